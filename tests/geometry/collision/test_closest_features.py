import cmath
import math

import numpy as np
import pytest
import shapely

from game.geometry.collision.closest_features import Features, closest
from game.geometry.collision.convex import ConvexParts
from game.geometry.vectors import cross


def as_shape(points):
    return shapely.MultiPoint([(point.real, point.imag) for point in points]).convex_hull


def random_convex(rng, on_grid):
    """Segments, slivers and round ones. On the grid, faces are often parallel and corners often touch."""
    while True:
        count = rng.choice([2, 3, 5, 40])
        if on_grid:
            points = rng.integers(-2, 3, (count, 2)) @ (1, 1j)
        else:
            round_points = np.exp(1j * rng.uniform(0, 7, count))
            points = round_points.real + 1j * round_points.imag * rng.choice([1, 0.2, 1e-6])
        if (hull := as_shape(points)).length > 0:
            return ConvexParts.of(hull).polygons[0]


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize("on_grid", [False, True])
def test_distances_match_shapely_from_any_start(scale, on_grid):
    rng = np.random.default_rng(3)
    for _ in range(80):
        moving, fixed = ([point * scale for point in random_convex(rng, on_grid)] for _ in range(2))
        for _ in range(6):
            if on_grid:
                turn, shift = 1j ** int(rng.integers(4)), complex(*rng.integers(-5, 6, 2)) * scale
            else:
                turn, shift = cmath.rect(1, rng.uniform(0, 7)), complex(*rng.normal(0, 1.5, 2)) * scale
            cache = Features(int(rng.integers(2 * len(moving))), int(rng.integers(2 * len(fixed))))
            gap = closest(moving, turn, shift, fixed, cache)
            shapes = as_shape([point * turn + shift for point in moving]), as_shape(fixed)
            assert gap.distance == pytest.approx(shapely.distance(*shapes), abs=1e-9 * scale)
            for shape, point in zip(shapes, gap[1:], strict=True):
                assert shape.distance(as_shape([point])) < 1e-9 * scale


class Counted(list):
    reads = 0

    def __getitem__(self, index):
        self.reads += 1
        return super().__getitem__(index)


@pytest.mark.parametrize("count", [16, 4096])
def test_a_small_move_reads_a_few_vertices(count):
    ring = Counted(cmath.rect(1, math.tau * step / count) for step in range(count))
    cache = Features()
    closest(ring, 1, 3, ring, cache)
    ring.reads = 0
    for frame in range(100):
        closest(ring, 1, cmath.rect(3, frame * math.tau / count / 4), ring, cache)
    assert ring.reads < 100 * 20


def test_convex_parts_tile_any_area():
    rng = np.random.default_rng(4)
    for _ in range(30):
        corners = rng.integers(0, 7, (12, 2)) if rng.random() < 0.5 else rng.uniform(0, 6, (12, 2))
        area = shapely.make_valid(shapely.Polygon(corners)).buffer(0).difference(shapely.Point(3, 3).buffer(0.7))
        polygons = ConvexParts.of(area).polygons
        shapes = [as_shape(polygon) for polygon in polygons]
        assert sum(shape.area for shape in shapes) == pytest.approx(area.area)
        assert shapely.union_all(shapes).symmetric_difference(area).area < 1e-9
        assert all(cross(p[i - 1] - p[i - 2], p[i] - p[i - 1]) >= 0 for p in polygons for i in range(len(p)))


def test_convex_parts_are_few():
    ell = shapely.Polygon([(0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)])
    assert len(ConvexParts.of(ell).polygons) == 2
    assert len(ConvexParts.of(shapely.Point(0, 0).buffer(1)).polygons) == 1
