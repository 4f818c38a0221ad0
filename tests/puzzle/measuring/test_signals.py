"""Polarisation and time, as the bench shows them."""

import math
from xml.etree import ElementTree

import pytest

import game
from game.files.svg import level_svg
from game.puzzle.measuring.polarization import Ellipse, axis_marks, depends_on_polarization, sample_beams
from game.puzzle.measuring.probe import read_beam
from game.puzzle.measuring.timing import timings
from game.puzzle.model.level import Level
from game.puzzle.model.state import AT_REST, State

LASER = {"at": [1, 4], "angle": 0}
SLAB = {"rectangle": [[3, 3], [5, 5]], "index": 1.5}
SCREEN = {"id": "screen", "line": [[11, 0.5], [11, 8.5]]}


def traced(**tables):
    return game.trace(Level.model_validate({"laser": [LASER], "fresnel": False} | tables))


def samples(light):
    return sample_beams(light, light.power > 0, [])


@pytest.mark.parametrize(
    ("stokes", "words"),
    [
        ((0, 0, 0), "unpolarised"),
        ((-1, 0, 0), "all p"),
        ((0.6, 0, 0), "60% linear at 0°"),
        ((0, -1, 0), "linear at 135°"),
        ((0, 0, 1), "right circular"),
        ((0, 0.6, -0.8), "left elliptical at 45°, 1 : 0.50"),
    ],
)
def test_every_state_has_words(stokes, words):
    assert Ellipse.of(*stokes).words == words


def test_only_a_level_that_depends_on_polarisation_shows_it():
    assert not depends_on_polarization(traced(laser=[LASER | {"polarization": 30}], glass=[SLAB]).light.level)
    assert depends_on_polarization(traced(splitter=[{"line": [[3, 3], [5, 5]], "reflects": "s"}]).light.level)
    assert depends_on_polarization(traced(gem=[{"at": [5, 5], "polarization": 0}]).light.level)


@pytest.mark.parametrize("line", [[[6, 3], [6, 5]], [[6, 5], [6, 3]], [[7, 5], [5, 3]]])
def test_a_polariser_shows_the_same_bar_as_the_light_that_it_passes(line):
    light = traced(polarizer=[{"line": line, "passes": 30}]).light
    (mark,) = axis_marks(light.level, State(), AT_REST, light)
    assert mark.seen == pytest.approx(Ellipse.of(*light.stokes[1]).angle)


def test_light_that_comes_back_on_its_own_line_has_its_own_glyph():
    tables = {"waveplate": [{"line": [[4, 3], [4, 5]]}], "mirror": [{"line": [[7, 3], [7, 5]]}]}
    found = samples(traced(laser=[LASER | {"polarization": "s"}], **tables).light)
    assert sorted(row for row, _ in found) == [0, 1, 2, 3]
    assert min(math.dist(a, b) for i, (_, a) in enumerate(found) for _, b in found[:i]) > 0.36


def test_glyphs_of_two_colours_on_a_short_leg_keep_off_the_parts():
    lasers = [LASER | {"id": hue, "color": hue, "polarization": axis} for hue, axis in (("red", "s"), ("green", "p"))]
    plates = [{"line": [[x, 3], [x, 5]], "retardance": 0.5} for x in (5, 6.2)]
    found = samples(traced(laser=lasers, waveplate=plates).light)
    assert len(found) >= 4 and min(abs(at[0] - x) for _, at in found for x in (5, 6.2)) > 0.4


def test_a_wide_beam_and_its_stray_reflections_get_few_glyphs():
    light = traced(laser=[LASER | {"rays": 200, "width": 1, "color": "white"}], glass=[SLAB], fresnel=True).light
    assert 3 <= len(found := samples(light)) <= 6
    assert all(light.segments[row, 2] > light.segments[row, 0] for row, _ in found)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"delay": [9, 9.5]}, "due at 9.25  ·  0.5 too late"),
        ({"delay": [12.05, 20], "through": True}, "due 12.05 to 20  ·  2.3 too early"),
        ({"delay": [9.75, 10]}, "due at 9.875  ·  on time"),
        ({"delay": [0, 1], "color": "blue"}, "due by 1"),
    ],
)
def test_a_gauge_says_by_how_much_light_misses(keys, words):
    result = traced(glass=[SLAB], target=[{"at": [10, 4]} | keys])
    (timing,) = timings(result.light.level, result.light)
    assert timing.caption == words and timing.is_on_time == result.solved
    svg = ElementTree.fromstring(level_svg(result.light.level, State(), result.light))
    assert words in [each.text or "" for each in svg.iter("{http://www.w3.org/2000/svg}text")]


def test_the_probe_reads_the_time_inside_glass():
    assert read_beam(traced(glass=[SLAB]).light, (4, 4), 0.1).times == pytest.approx((3.5, 3.5))


def test_a_detector_sorts_light_by_its_arrival():
    lasers = [
        LASER,
        LASER | {"at": [1, 7], "power": 3},
        LASER | {"at": [0, 4.5], "power": 0.01},
        LASER | {"at": [1, 0.2]},
    ]
    arrivals = traced(laser=lasers, glass=[SLAB], detector=[SCREEN]).arrivals["screen"]
    assert (arrivals.first, arrivals.last, arrivals.mean) == pytest.approx((10, 11, 10.25))
    assert (arrivals.spread, arrivals.later) == pytest.approx((math.sqrt(3) / 4, 0.01))
    assert arrivals.bins.tolist() == pytest.approx([3, *[0] * 30, 1])


def test_a_level_pulse_has_no_spread_and_a_dark_detector_no_arrivals():
    dark = {"id": "dark", "line": [[1, 8], [2, 8]]}
    arrivals = traced(laser=[LASER | {"rays": 9, "width": 1}], glass=[SLAB], detector=[SCREEN, dark]).arrivals
    assert (arrivals["screen"].spread, arrivals["screen"].bins[0]) == (0, pytest.approx(1))
    assert not arrivals["dark"].bins.any()
