"""No leg passes through an opaque surface, and no light is dropped."""

from fractions import Fraction

import numpy as np
import pytest
import shapely
from pytest import approx

import game
from benchmarks import rooms
from benchmarks.soak import inspect
from game.puzzle.model.bodies import scenery
from tests.support.bench import box
from tests.support.optics import exits, traced


@pytest.mark.parametrize("build", rooms.ROOMS)
def test_hostile_rooms_keep_their_light(build):
    for seed in range(12):
        found = inspect(rooms.hostile_level(build, seed, lasers=16, bounces=400))
        assert (found.leaked, found.stuck) == (0, 0), f"seed {seed}"
        assert found.legs > 16 * 400


def side(a, b, point):
    area = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return (area > 0) - (area < 0)


def exactly(row):
    return [(Fraction(row[0]), Fraction(row[1])), (Fraction(row[2]), Fraction(row[3]))]


@pytest.mark.parametrize("build", [rooms.star, rooms.slivers, rooms.butted_lines])
@pytest.mark.parametrize("seed", range(4))
def test_in_exact_fractions_no_leg_even_touches_a_mirror(build, seed):
    level = rooms.hostile_level(build, seed, lasers=8, bounces=15)
    edges = [exactly(edge) for body in scenery(level) for edge in body.outline.edges.tolist()]
    for p, q in map(exactly, game.trace(level).segments.tolist()):
        assert not any(side(a, b, p) != side(a, b, q) and side(p, q, a) != side(p, q, b) for a, b in edges)


@pytest.mark.parametrize("seed", range(12))
def test_a_beam_never_loses_track_of_the_glass_that_it_is_in(seed):
    level = rooms.hostile_level(rooms.glazed, seed, lasers=16, bounces=300)
    light, tolerance = game.trace(level).light, 1e-5 * level.size[0]
    middles = shapely.points((light.segments[:, :2] + light.segments[:, 2:]) / 2)
    expected, is_sure = np.full(len(middles), -1), np.ones(len(middles), dtype=bool)
    for index, body in enumerate(scenery(level)[: len(level.glass)]):
        shape = shapely.Polygon(body.outline.polylines(tolerance / 2)[0])
        expected[shapely.contains(shape, middles)] = index
        is_sure &= ~shapely.dwithin(shape.exterior, middles, tolerance)
    assert is_sure.sum() > 1000
    assert (light.medium == expected)[is_sure].all()


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-10, 1e-12, 1e-13, 2e-15, 0])
def test_there_is_no_minimum_hit_distance(gap):
    walls = {"splitter": [{"line": [[8, 1], [8, 8]]}], "wall": [{"line": [[8 + gap, 1], [8 + gap, 8]]}]}
    assert traced({"at": [2, 3], "angle": 11}, **walls).segments[:, 2].max() < 8 + gap


def test_a_wall_that_reaches_far_past_the_field_is_as_thin_as_any():
    light = traced({"at": [2, 2], "angle": 0}, mirror=[{"line": [[6 - 1e12, -1e12], [1e12, 1e12 - 6]]}])
    assert light.segments[0, 2] == approx(8, abs=1e-12)
    assert exits(light) == approx({90: 1})


def test_glass_that_reaches_far_past_the_field_still_has_an_inside():
    sea = [{"polygon": box(-1e12, -1e12, 1e12, 4)}]
    assert traced({"at": [2, 2], "angle": 80}, glass=sea, fresnel=False).index.tolist() == [1.5, 1]


def test_a_huge_circle_is_met_where_it_is():
    light = traced({"at": [8, 8], "angle": -90}, wall=[{"circle": {"center": [8, 2 - 1e6], "radius": 1e6}}])
    assert light.segments[0, 3] == approx(2, abs=1e-7)


def test_a_ray_that_skims_a_wall_for_long_stays_on_its_side():
    room = {"polygon": box(0, 0, 0.01, 1), "at": [7.7, 4.3], "angle": 31}
    start = np.array(room["at"]) + 0.005 * np.array([np.cos(np.radians(31)), np.sin(np.radians(31))]) + [0, 6e-14]
    light = traced({"at": start.tolist(), "angle": 31}, mirror=[room], max_bounces=200_000)
    assert light.energy["cut"] == approx(1)
    assert light.length @ light.power == approx(2000, rel=0.01)


@pytest.mark.parametrize("depth", range(8))
def test_a_gasket_lets_no_light_into_its_holes(depth):
    gasket = {"gasket": {"triangle": [[4, 1], [12, 1], [8, 8]], "depth": depth}}
    hole = [{"circle": {"center": [8, 3.3], "radius": 1}}]
    lasers = [{"at": [1, 5], "aim": point} for point in ([6, 4.5], [5, 2.75], [4, 1], [7, 6.25], [7, 3])]
    assert traced(lasers, mirror=[gasket], wall=hole).energy["escaped"] == approx(5)
