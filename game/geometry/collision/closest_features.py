"""Lin–Canny: the closest features of two convex polygons, found by a walk that starts from the last answer.

Two points are closest when each lies in the Voronoi region of the other's feature. While one does not, the walk
steps across the region's border to a nearer feature. From one frame to the next that takes a step or none, however
many vertices there are. Points are complex numbers, so that a product turns them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.geometry.vectors import cross, dot

Convex = Sequence[complex]
"""Distinct vertices, anticlockwise. Two make a segment."""


@dataclass(slots=True)
class Features:
    """The caller's memory of one pair of polygons. Feature 2i is vertex i, and 2i + 1 is the edge that leaves it."""

    moving: int = 0
    fixed: int = 0


class Gap(NamedTuple):
    """The distance is 0 if the polygons meet."""

    distance: float
    on_moving: complex
    on_fixed: complex


class _Placed:
    """A polygon whose vertices are moved only when the walk comes to them."""

    __slots__ = ("count", "shift", "turn", "vertices")

    def __init__(self, vertices: Convex, turn: complex, shift: complex) -> None:
        self.vertices, self.turn, self.shift, self.count = vertices, turn, shift, len(vertices)

    def vertex(self, index: int) -> complex:
        return self.vertices[index % self.count] * self.turn + self.shift

    def ends(self, feature: int) -> tuple[complex, complex]:
        start = self.vertex(feature >> 1)
        return start, self.vertex((feature >> 1) + 1) if feature & 1 else start


class _Pair(NamedTuple):
    distance: float
    point: complex
    other_point: complex
    feature: int
    other_feature: int

    def swapped(self) -> "_Pair":
        return _Pair(self.distance, self.other_point, self.point, self.other_feature, self.feature)


def closest(moving: Convex, turn: complex, shift: complex, fixed: Convex, cache: Features) -> Gap:
    """The gap between `moving`, multiplied by `turn` and shifted, and `fixed`. Starts from `cache` and updates it."""
    one, other = _Placed(moving, turn, shift), _Placed(fixed, 1, 0)
    pair = _measure(one, cache.moving, other, cache.fixed)
    # Each step is strictly nearer, as computed, so rounding cannot make the walk go round in a circle.
    while pair.distance > 0:
        if nearer := _step(one, other, pair):
            pair = nearer
        elif nearer := _step(other, one, pair.swapped()):
            pair = nearer.swapped()
        else:
            break
    cache.moving, cache.fixed = pair.feature % (2 * one.count), pair.other_feature % (2 * other.count)
    return Gap(*pair[:3])


def _step(one: _Placed, other: _Placed, pair: _Pair) -> _Pair | None:
    """A nearer pair, if the other point lies outside the Voronoi region of `one`'s feature."""
    if pair.feature & 1:
        start, end = one.ends(pair.feature)
        if one.count == 2 or cross(end - start, pair.other_point - start) <= 0:
            return None
        return _leave_far_side(one, other, pair)
    for side in (1, -1):
        leads_nearer = dot(one.vertex((pair.feature >> 1) + side) - pair.point, pair.other_point - pair.point) > 0
        if leads_nearer and (nearer := _stride(one, other, pair, side)) is not pair:
            return nearer
    return None


def _stride(one: _Placed, other: _Placed, pair: _Pair, side: int) -> _Pair:
    """From a vertex round one side, in strides that double while they gain: a fine curve has many edges to pass."""
    stride = side
    while not pair.feature & 1:
        further = _measure(one, pair.feature + stride, other, pair.other_feature)
        if further.distance >= pair.distance:
            break
        pair, stride = further, 2 * stride + side
    return pair


def _leave_far_side(one: _Placed, other: _Placed, pair: _Pair) -> _Pair | None:
    """Behind an edge no neighbour is nearer: the point is inside, or across the polygon. Only here are all scanned."""
    point = pair.other_point
    edges = [(edge, *one.ends(edge)) for edge in range(1, 2 * one.count, 2)]
    facing = [edge for edge, start, end in edges if cross(end - start, point - start) < 0]
    if not facing:
        return pair._replace(distance=0.0, point=point)
    nearest = min((_measure(one, edge, other, pair.other_feature) for edge in facing), key=lambda found: found.distance)
    return nearest if nearest.distance < pair.distance else None


def _measure(one: _Placed, feature: int, other: _Placed, other_feature: int) -> _Pair:
    """The closest points of two features, each with the least feature that holds it."""
    a, b = one.ends(feature)
    c, d = other.ends(other_feature)
    if not other_feature & 1:
        return _to_vertex(a, b, feature, c, other_feature)
    if not feature & 1:
        return _to_vertex(c, d, other_feature, a, feature).swapped()
    ends = (
        _to_vertex(a, b, feature, c, other_feature - 1),
        _to_vertex(a, b, feature, d, other_feature + 1),
        _to_vertex(c, d, other_feature, a, feature - 1).swapped(),
        _to_vertex(c, d, other_feature, b, feature + 1).swapped(),
    )
    nearest = min(ends, key=lambda pair: pair.distance)
    from_c, from_d = cross(b - a, c - a), cross(b - a, d - a)
    if from_c * from_d < 0:
        # Measured, not taken from signs, because those of edges on one line are all rounding.
        crossing = c + (d - c) * (from_c / (from_c - from_d))
        if 0 < dot(crossing - a, b - a) < dot(b - a, b - a):
            return _Pair(0.0, crossing, crossing, feature, other_feature)
    return nearest


def _to_vertex(start: complex, end: complex, feature: int, point: complex, vertex: int) -> _Pair:
    foot = start
    if end != start:
        along = ((point - start) / (end - start)).real
        if along <= 0:
            feature -= 1
        elif along >= 1:
            foot, feature = end, feature + 1
        else:
            foot += along * (end - start)
    return _Pair(abs(point - foot), foot, point, feature, vertex)
