"""A marking is a shape in bench units, and the ink that it is drawn in."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.collision.footprint import Geometries
from game.geometry.shapes.outline import Floats, Point
from game.optics.color import Color

DARK: Color = (0.025, 0.035, 0.05)


class Ink(NamedTuple):
    layer: int
    """Higher layers are drawn later."""
    color: Color
    width: float
    """Of its line, which is round at the ends. 0 is no line."""
    opacity: float = 1
    fill: Color | None = None
    fill_opacity: float = 1
    dash: tuple[float, float] = (1, 1)
    """The period, and the share of it that is drawn."""
    glow: float = 0
    """The opacity of a soft band along the line."""


class Marking(NamedTuple):
    ink: Ink
    shape: BaseGeometry


def by_ink(markings: Iterable[Marking]) -> list[tuple[Ink, list[list[Floats]], list[Floats]]]:
    """In the order of drawing: each ink, its polygons as rings with the inside on the left, and its lines."""
    shapes = defaultdict(list)
    for ink, shape in markings:
        shapes[ink].append(shape)
    batches = []
    for ink in sorted(shapes, key=lambda ink: ink.layer):
        parts = shapely.orient_polygons(shapely.get_parts(shapely.get_parts(shapes[ink])))
        parts = parts[~shapely.is_empty(parts)]
        polygons = parts[shapely.get_dimensions(parts) == 2]
        rings, owners = shapely.get_rings(polygons, return_index=True)
        chains, starts = _chains(rings), np.searchsorted(owners, np.arange(len(polygons) + 1))
        lines = _chains(parts[shapely.get_dimensions(parts) == 1])
        batches.append((ink, [chains[start:stop] for start, stop in pairwise(starts)], lines))
    return batches


def _chains(lines: Geometries) -> list[Floats]:
    return np.split(shapely.get_coordinates(lines), np.cumsum(shapely.get_num_coordinates(lines)))[:-1]


def placed(shape: BaseGeometry, at: Point | Floats = (0, 0), angle: float = 0, scale: float = 1) -> BaseGeometry:
    """Scaled and turned about its origin, then moved."""
    cos, sin = scale * np.cos(np.radians(angle)), scale * np.sin(np.radians(angle))
    return shapely.transform(shape, lambda points: points @ np.array([(cos, sin), (-sin, cos)]) + at)


def all_placed(markings: Iterable[Marking], at: Point, angle: float = 0) -> list[Marking]:
    return [Marking(ink, placed(shape, at, angle)) for ink, shape in markings]


def disc(at: Point, radius: float) -> BaseGeometry:
    return shapely.Point(at).buffer(radius, quad_segs=8)


def rounded_box(at: Point, half_width: float, half_height: float, corner: float) -> BaseGeometry:
    (x, y), across, up = at, half_width - corner, half_height - corner
    return shapely.box(x - across, y - up, x + across, y + up).buffer(corner, quad_segs=6)


def arc(at: Point, radius: float, start: float, stop: float) -> shapely.LineString:
    """Degrees run anticlockwise."""
    angles = np.radians(np.linspace(start, stop, 2 + int(abs(stop - start) / 8)))
    return shapely.LineString(at + radius * np.column_stack([np.cos(angles), np.sin(angles)]))
