import csv
import io
import math

import numpy as np
import pytest

import game
from game.files.detector_csv import as_text, detector_csv

SCENE = """
format = 1
name = "Two beams"
[[laser]]
at = [1, 2]
aim = [5, 5]
wavelength = 600
[[laser]]
at = [8, 3]
angle = 180
wavelength = 450
power = 0.25
[[detector]]
id = "écran"
line = [[5, 1], [5, 6]]
bin_size = 1.5
signed = true
[[detector]]
id = "=1+1"
line = [[14, 1], [15, 1]]
"""


@pytest.fixture(scope="module")
def result():
    return game.trace(game.parse_level(SCENE))


def rows(result, table):
    data = detector_csv(result, table)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC))


def test_a_hit_has_its_place_angle_and_time(result):
    hits = result.hits["écran"]
    assert hits.at == pytest.approx(np.array([(5, 5), (5, 3)]))
    assert hits.along == pytest.approx([4, 2])
    assert hits.angle == pytest.approx([math.degrees(math.atan2(3, 4)), 0], abs=1e-9)
    assert hits.time == pytest.approx([5, 3])
    assert hits.power.tolist() == [-1, 0.25]
    assert len(result.hits["=1+1"]) == 0


def test_the_profile_has_edges_and_a_spectrum(result):
    profile = result.detectors["écran"]
    assert profile.edges == pytest.approx([0, 1.5, 3, 4.5, 5])
    assert dict(zip(profile.wavelengths, profile.spectrum, strict=True)) == {450: 0.25, 600: -1}


@pytest.mark.parametrize(
    ("table", "total"), [("hits", -0.75), ("profile", -0.75), ("spectrum", -0.75), ("arrivals", 1.25)]
)
def test_each_table_holds_all_the_power(result, table, total):
    header, *body = rows(result, table)
    assert sum(row[header.index("power")] for row in body if row[0] == "écran") == pytest.approx(total)
    assert {row[0] for row in body} <= {"écran", "'=1+1"}


@pytest.mark.parametrize(
    "name", ["=A1", "+x", "-x", "@x", "007", "1e5", "3-4", "12:30", "MARCH1", "Sep 2", "TRUE", "'a"]
)
def test_an_id_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["screen", "écran", "detector2", "marker1", "may", "検出器"])
def test_other_ids_are_left_alone(name):
    assert as_text(name) == name
