"""The corner rule: a beam is the mean of itself shifted a hair to each side."""

import math
import random

import numpy as np
import pytest
from pytest import approx

from game import Ended
from tests.support.bench import box
from tests.support.optics import exits, traced

EAST = {"at": [1, 4], "angle": 0}


@pytest.mark.parametrize(
    ("scene", "out"),
    [
        ({"mirror": [{"line": [[9, 5], [8, 4], [9, 3]]}]}, {90: 0.5, 270: 0.5}),
        ({"mirror": [{"line": [[7, 5], [8, 4], [7, 3]]}]}, {180: 1}),
        ({"wall": [{"line": [[8, 4], [8, 9]]}]}, {0: 0.5}),
        ({"wall": [{"polygon": box(6, 1, 9, 4)}]}, {0: 0.5}),
        ({"mirror": [{"line": [[6, 4], [9, 4]]}]}, {0: 1}),
        ({"mirror": [{"line": [[7, 3], [9, 5]]}], "wall": [{"line": [[7, 5], [9, 3]]}]}, {}),
        ({"wall": [{"path": "M 6 2 L 9 2 A 1 1 0 0 1 9 4 L 6 4 A 1 1 0 0 1 6 2 Z"}]}, {0: 0.5}),
        ({"mirror": [{"circle": {"center": [9, 4 + side], "radius": 2**0.5}} for side in (1, -1)]}, {180: 1}),
    ],
    ids=["knife", "right angle", "tip", "along a face", "edge on", "crossing", "along a stadium", "circles cross"],
)
def test_a_corner_parts_the_beam(scene, out):
    light = traced(EAST, **scene)
    assert light.ended[0] == Ended.PARTED
    assert exits(light) == approx(out)


@pytest.mark.parametrize(
    "scene",
    [
        {},
        {"mirror": [{"line": [[7, 3], [8, 4], [9, 5]]}]},
        {"glass": [{"circle": {"center": [8, 4], "radius": 1}}]},
        {"mirror": [{"line": [[3, 3], [5, 5]]}], "target": [{"at": [4, 8]}]},
        {"wall": [{"line": [[8, 4 + 1.7e-8], [8, 9]]}]},
        {"wall": [{"line": [[8, 1], [8, 9]]}], "mirror": [{"line": [[9, 4], [9, 5]]}]},
    ],
    ids=["nothing", "straight joint", "arcs' joint", "target's joint", "near miss", "hidden corner"],
)
def test_these_are_no_corners(scene):
    assert Ended.PARTED not in traced(EAST, **scene).ended


@pytest.mark.parametrize("kind", ["mirror", "glass"])
@pytest.mark.parametrize("angle", [0, 30])
def test_a_tangent_goes_on(kind, angle):
    center = [1 + 6 * math.cos(math.radians(angle)) - math.sin(math.radians(angle)), 0]
    center[1] = 4 + 6 * math.sin(math.radians(angle)) + math.cos(math.radians(angle))
    light = traced(EAST | {"angle": angle}, **{kind: [{"circle": {"center": center, "radius": 1}}]})
    assert exits(light) == approx({angle: 1})


def test_a_corner_on_paper_is_hit_after_a_hundred_bounces():
    channel = [{"line": [[0.5, 1.1], [15, 1.1]]}, {"line": [[0.5, 1.2], [11.15, 1.2]]}]
    assert exits(traced({"at": [1.1, 1.15], "angle": 45}, mirror=channel)) == approx({45: 1})
    assert Ended.PARTED in traced({"at": [1.1, 1.15], "angle": 45}, mirror=channel).ended


@pytest.mark.parametrize(("angle", "absorbed"), [(10, 0), (170, 0), (1e-5, 0), (-1e-5, 1), (-90, 1), (0, 0.5)])
def test_a_laser_on_a_surface_starts_on_the_side_that_it_points_into(angle, absorbed):
    slab = {"polygon": box(-2, -1, 2, 0), "at": [7.3, 4.1], "angle": 33}
    assert traced({"at": [7.3, 4.1], "angle": 33 + angle}, wall=[slab]).energy["absorbed"] == approx(absorbed)


def test_a_laser_in_the_corner_of_a_room_stays_in_it():
    light = traced({"at": [2, 2], "angle": 20}, mirror=[{"polygon": box(2, 2, 9, 7)}], max_bounces=50)
    assert light.energy["cut"] == approx(1)


@pytest.mark.parametrize("seed", range(60))
def test_the_result_is_the_mean_of_two_shifted_beams(seed):
    rng = random.Random(seed)

    def points(count):
        return rng.sample([[x, y] for x in range(5, 10) for y in range(2, 7)], count)

    x, y = points(1)[0]
    scene = {
        "mirror": [{"line": points(2), "reflectance": 0.8} for _ in range(3)],
        "splitter": [{"line": points(2)}],
        "glass": [{"polygon": box(x, y, x + 2, y + 1)}],
        "max_bounces": 12,
        "min_power": 0,
    }
    start = np.array([1, rng.randint(2, 6)])
    way = rng.choice(scene["mirror"])["line"][0] - start
    aside = np.array([-way[1], way[0]]) * 1e-8

    def exits_from(at):
        return exits(traced({"at": at.tolist(), "aim": (at + way).tolist()}, **scene))

    left, right = exits_from(start + aside), exits_from(start - aside)
    assert exits_from(start) == approx({key: (left.get(key, 0) + right.get(key, 0)) / 2 for key in left | right})
