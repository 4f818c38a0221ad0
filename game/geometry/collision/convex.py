"""Any area or lines as convex parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import shapely
from numpy.typing import NDArray

from game.geometry.collision.closest_features import Convex
from game.geometry.shapes.outline import Floats
from game.geometry.vectors import cross

Points = NDArray[np.complex128]


@dataclass(frozen=True, eq=False)
class ConvexParts:
    """Convex polygons and segments that make up a shape, each with a circle and a capsule around it."""

    polygons: list[Convex]
    centers: Points
    axes: Points
    """From each centre to its farthest vertex: the circle's radius, and half the capsule's axis."""
    widths: Floats
    """The radius of each capsule."""
    reaches: Floats
    """How far each part extends from the origin."""

    @classmethod
    def of(cls, shape: shapely.Geometry) -> Self:
        polygons = list(_convex_parts(shapely.remove_repeated_points(shape)))
        counts = np.array([len(polygon) for polygon in polygons], dtype=int)
        firsts, points = np.cumsum(counts) - counts, np.array([point for polygon in polygons for point in polygon])
        owners = np.repeat(np.arange(len(polygons)), counts)
        centers = np.add.reduceat(points, firsts) / counts
        offsets = points - centers[owners]
        axes = offsets[np.lexsort((-abs(offsets), owners))[firsts]]
        widths = np.maximum.reduceat(distance_from_axis(offsets, axes[owners]), firsts)
        return cls(polygons, centers, axes, widths, np.maximum.reduceat(abs(points), firsts))


def distance_from_axis(offsets: Points, axes: Points) -> Floats:
    """From each point to the segment between minus and plus its axis."""
    return np.asarray(abs(offsets - axes * np.minimum(np.maximum((offsets / axes).real, -1), 1)))


def _convex_parts(shape: shapely.Geometry) -> Iterator[Convex]:
    if isinstance(shape, shapely.LineString):
        yield from pairwise(_points(shape))
    elif isinstance(shape, shapely.Polygon):
        ring = _anticlockwise(shape)
        if not shape.interiors and all(_turns_left(ring[i - 2], ring[i - 1], ring[i]) for i in range(len(ring))):
            yield ring
        else:
            yield from _merged(
                [_anticlockwise(t) for t in shapely.get_parts(shapely.constrained_delaunay_triangles(shape))]
            )
    elif not isinstance(shape, shapely.Point):
        for part in shapely.get_parts(shape):
            yield from _convex_parts(part)


def _merged(triangles: list[list[complex]]) -> Iterator[Convex]:
    """Hertel–Mehlhorn: drop each diagonal without which both its ends stay convex."""
    after = {(t[i - 2], t[i - 1]): t[i] for t in triangles for i in range(3)}
    before = {(t[i - 1], t[i]): t[i - 2] for t in triangles for i in range(3)}
    for a, b in list(after):
        if (a, b) not in after or (b, a) not in after:
            continue
        corners = (before[a, b], a, after[b, a]), (before[b, a], b, after[a, b])
        if all(_turns_left(*corner) for corner in corners):
            del after[a, b], after[b, a]
            for previous, vertex, following in corners:
                after[previous, vertex], before[vertex, following] = following, previous
    while after:
        ring = list(next(iter(after)))
        while (edge := (ring[-2], ring[-1])) in after:
            ring.append(after.pop(edge))
        yield ring[:-2]


def _turns_left(previous: complex, vertex: complex, following: complex) -> bool:
    """Or goes straight on."""
    return previous != following and cross(vertex - previous, following - vertex) >= 0


def _anticlockwise(polygon: shapely.Polygon) -> list[complex]:
    ring = polygon.exterior
    return _points(ring)[:-1] if ring.is_ccw else _points(ring)[:0:-1]


def _points(line: shapely.LineString) -> list[complex]:
    return [complex(x, y) for x, y in shapely.get_coordinates(line).tolist()]
