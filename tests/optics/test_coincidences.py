"""Lasers, detectors and thin optics that lie exactly on something else."""

import math
import random

import pytest
from pytest import approx

from game import Ended
from tests.support.bench import box
from tests.support.optics import exits, traced

EAST = {"at": [1, 4.2], "angle": 0}
FACE = [[8, 1], [8, 8]]
BLOCK = {"polygon": box(8, 1, 17, 8)}


@pytest.mark.parametrize(("angle", "absorbed"), [(45, 1), (1e-6, 1), (0, 0.5), (90, 0.5), (90.01, 0), (180, 0)])
@pytest.mark.parametrize("turn", [0, 31.7])
def test_a_laser_on_a_vertex_starts_in_the_sector_that_it_points_into(angle, absorbed, turn):
    block = {"polygon": box(0, 0, 2, 1), "at": [5.3, 3.1], "angle": turn}
    light = traced({"at": [5.3, 3.1], "angle": turn + angle}, wall=[block])
    assert light.energy["absorbed"] == approx(absorbed)
    assert light.length.min() > 0.9


@pytest.mark.parametrize("half_width", [1e-2, 1e-6, 1e-9, 1e-12])
@pytest.mark.parametrize("shape", ["wedge", "lens"])
def test_a_laser_in_the_tip_of_a_sliver_gets_past_its_middle_and_stays_inside(half_width, shape):
    path = {
        "wedge": f"M 3 4 L 9 {4 - half_width} L 9 {4 + half_width} Z",
        "lens": f"M 3 4 Q 6 {4 - 4 * half_width} 9 4 Q 6 {4 + 4 * half_width} 3 4 Z",
    }[shape]
    light = traced({"at": [3, 4], "angle": 0}, mirror=[{"path": path}], max_bounces=20)
    assert light.energy["cut"] == approx(1)
    assert 6 < light.segments[:, 2].max() < 9


@pytest.mark.parametrize("gap", [1e-6, 1e-10, 1e-12, 2e-13, 7e-14])
@pytest.mark.parametrize("angle", [0, 1e-7, 40])
def test_a_laser_on_one_surface_does_not_skip_the_next(gap, angle):
    tables = {"splitter": [{"line": [[1, 4], [15, 4]]}], "wall": [{"line": [[5 + gap, 1], [5 + gap, 8]]}]}
    assert traced({"at": [5, 4], "angle": angle}, **tables).energy["absorbed"] == approx(1)


def test_a_laser_with_no_room_is_absorbed_where_it_stands():
    tables = {"mirror": [{"line": [[9, 4], [5, 4], [9, 4 + 1e-9]]}, {"line": [[5.00001, 3], [5.00001, 5]]}]}
    light = traced({"at": [5, 4], "aim": [9, 4 + 5e-10]}, **tables)
    assert (light.ended.tolist(), light.length.tolist()) == ([Ended.ABSORBED], [0])


@pytest.mark.parametrize("seed", range(20))
def test_lasers_on_crossings_inside_a_thin_far_room_stay_in_it(seed):
    rng = random.Random(seed)
    far = 10.0 ** rng.randint(3, 9)
    at = [far + 8, far + 8]
    room = {"ellipse": {"center": at, "radii": [5, rng.uniform(0.001, 0.01)], "angle": rng.choice((0, 30, 45))}}
    light = traced(
        {"at": at, "angle": 22.5, "rays": 8, "spread": 360},
        size=[far + 16, far + 16],
        mirror=[room],
        glass=[{"circle": {"center": [far + 6, far + 8], "radius": 2}}],
        splitter=[{"line": [at, [far + 13, far + rng.choice((8, 13))]]}],
        max_bounces=40,
        min_power=0.05,
    )
    assert light.energy["escaped"] == 0


@pytest.mark.parametrize(
    "tables",
    [
        {"wall": [{"line": FACE}]},
        {"mirror": [{"line": FACE}]},
        {"splitter": [{"line": FACE}]},
        {"glass": [BLOCK]},
        {"fiber": [{"line": [[8, 4], [17, 4]], "width": 2, "cladding": 1.2}]},
        {"target": [{"at": [9, 4.2], "radius": 1}]},
        {"size": [8, 9]},
        {"wall": [{"line": [[15, 4.2], [15, 9]]}]},
    ],
    ids=["wall", "mirror", "splitter", "glass", "fibre", "target", "border", "where the beam parts"],
)
def test_a_detector_on_a_surface_counts_what_arrives_once(tables):
    screens = [{"id": "plain", "line": FACE}, {"id": "signed", "line": FACE, "signed": True}]
    detectors = traced(EAST, detector=screens, **tables).detectors
    assert (detectors["plain"].power, detectors["signed"].power) == approx((1, -1))


def test_a_detector_just_behind_a_wall_stays_dark():
    screen = {"line": [[8 + 1e-12, 1], [8 + 1e-12, 8]]}
    assert traced(EAST, wall=[{"line": FACE}], detector=[screen]).detectors["detector1"].power == 0


@pytest.mark.parametrize(("y", "bins"), [(2.1, [0.5, 0]), (3.3, [1, 0]), (4.2, [0.5, 0.5]), (6.3, [0, 0.5])])
def test_the_end_of_a_bin_parts_the_reading(y, bins):
    screen = {"line": [[8, 2.1], [8, 6.3]], "bins": 2}
    assert traced({"at": [1, 1], "aim": [8, y]}, detector=[screen]).detectors["detector1"].bins == approx(bins)


@pytest.mark.parametrize(
    ("thin", "back", "on"),
    [
        ({"filter": [{"line": FACE, "color": "red"}]}, 0.050240, 0.949760),
        ({"filter": [{"line": FACE, "color": "blue"}]}, 0, 0),
        ({"polarizer": [{"line": FACE, "passes": "s"}]}, 0.092013 / 2, 0.907987 / 2),
        ({"splitter": [{"line": FACE, "reflectance": 0.2}]}, 0.2 + 0.8 * 0.050240, 0.8 * 0.949760),
    ],
)
def test_what_a_thin_optic_on_glass_passes_is_refracted(thin, back, on):
    found = exits(traced({"at": [7, 1], "angle": 45}, glass=[{"polygon": box(8, -1, 17, 10)}], **thin))
    refracted = round(math.degrees(math.asin(math.sqrt(0.5) / 1.5)), 3)
    assert (found.get(135, 0), found.get(refracted, 0)) == approx((back, on), abs=1e-6)


def test_a_filter_on_glass_does_not_undo_total_reflection():
    tables = {"glass": [{"polygon": box(8, -1, 17, 10)}], "filter": [{"line": FACE, "color": "red"}]}
    assert exits(traced({"at": [9, 2], "angle": 120}, **tables)) == approx({60: 1})


def test_an_ideal_lens_on_glass_bends_light_before_the_glass_does():
    tables = {"glass": [{"polygon": box(8, -1, 17, 10)}], "lens": [{"line": FACE, "focal": 2}], "fresnel": False}
    angle = math.degrees(math.asin(math.sin(math.atan(1 / 2)) / 1.5))
    assert exits(traced({"at": [1, 3.5], "angle": 0}, **tables)) == approx({round(angle, 3): 1})


@pytest.mark.parametrize("y", [3.9, 4.1, 4.7])
def test_touching_the_rim_lights_a_gem_and_trips_no_sensor(y):
    disc = {"at": [8, y + 0.3], "radius": 0.3}
    light = traced({"at": [1, y], "angle": 0}, gem=[disc], target=[disc | {"through": True, "below": 0.1}])
    assert (light.readings["gem1"].power, light.readings["target1"].power) == (1, 0)


@pytest.mark.parametrize(
    ("shape", "lit"),
    [
        ({"line": FACE}, 0),
        ({"circle": {"center": [10, 4.2], "radius": 2}}, 0),
        ({"circle": {"center": [4, 4.2], "radius": 4}}, 0),
        ({"circle": {"center": [9, 4.2], "radius": 1}}, 1),
        ({"circle": {"center": [8.5, 4.2], "radius": 0.5}}, 1),
    ],
    ids=["line", "around the target", "around the laser", "on its rim", "inside it"],
)
@pytest.mark.parametrize("kind", ["wall", "mirror"])
def test_a_target_is_not_lit_through_a_surface_that_it_touches(kind, shape, lit):
    tables = {kind: [shape], "target": [{"at": [9, 4.2], "radius": 1}], "max_bounces": 1}
    assert traced({"at": [3, 2.9], "aim": [8, 4.2]}, **tables).energy["targets"] == lit
