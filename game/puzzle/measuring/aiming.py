"""The angle at which a mirror sends a given ray through a point."""

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import CONTROL, END, START, WEIGHT, Floats, Outline, Point
from game.geometry.vectors import dot
from game.optics.ended import Ended
from game.puzzle.dragging.snap_grid import FINE_ANGLE_STEP
from game.puzzle.measuring.probe import direction_of
from game.puzzle.model.components import Component
from game.puzzle.model.kinds.ray_optics import Mirror, Splitter
from game.puzzle.rules.turns import may_turn_to, shortest_turn
from game.puzzle.simulate.light import Light

_Vectors = NDArray[np.complex128]

_MOST_EDGES = 32
_MOST_LEGS = 200
"""How far back a path is followed."""
_TURN_COST = 0.02
"""Degrees of miss that one degree of turning is worth, which chooses among faces that aim alike."""


def reflection_before(light: Light, row: int) -> list[int]:
    """If the leg has come straight from a mirror or a splitter: the leg that met it, and then those before that."""
    way = direction_of(light, row)
    rows: list[int] = []
    while light.parent[row] >= 0 and len(rows) < _MOST_LEGS:
        row = int(light.parent[row])
        if rows or (light.ended[row] != Ended.PARTED and abs(direction_of(light, row) - way) > 1e-6):
            rows.append(row)
    if not rows or light.struck[rows[0]] < 0 or not isinstance(light.parts[light.struck[rows[0]]], Mirror | Splitter):
        return []
    return rows if dot(complex(*light.normal[rows[0]]), way) > 0 else []


class Reflections:
    """Where a fixed ray goes at each angle of a mirror, in the finest steps of a drag."""

    def __init__(self, part: Component, optic: Mirror | Splitter, outline: Outline, at: Point, leg: Floats) -> None:
        """`outline` is the optic's about the origin of `part`, which stands `at`. `leg` is the ray, up to the optic."""
        angles: Floats = np.arange(0, 360, FINE_ANGLE_STEP, dtype=np.float64)
        angles = angles[may_turn_to(part, angles)]
        start, end = complex(*leg[:2]) - complex(*at), complex(*leg[2:]) - complex(*at)
        turns = np.exp(1j * np.radians(angles))
        way = (end - start) / abs(end - start) / turns
        points, tangents = _first_hits(_edges_near(outline, abs(end)), start / turns, way)
        leaving = (way / tangents).conjugate()  # Along the surface, and to its left.
        if isinstance(optic, Mirror) and optic.focal:
            middle = outline.edges[0, :4].reshape(2, 2).mean(axis=0) @ (1, 1j)
            leaving -= abs(leaving.imag) * ((points - middle) / tangents).real / optic.focal
        is_two_sided = not isinstance(optic, Mirror) or optic.back == "mirror"
        reflects = np.isfinite(points) & (is_two_sided | (leaving.imag > 0))
        self._angles = angles[reflects]
        self._points = (points * turns + complex(*at))[reflects]
        self._ways = (leaving * tangents * turns)[reflects]

    def angle_towards(self, point: Point, now: float) -> float:
        """The angle whose beam passes nearest the point. `now` is the mirror's present one."""
        if not len(self._angles):
            return now
        cost = self._misses(point) + _TURN_COST * abs(shortest_turn(now, self._angles))
        return float(self._angles[cost.argmin()])

    def miss(self, point: Point, angle: float) -> float:
        """How far the beam passes from the point at this angle, along an arc about the mirror."""
        rows = np.flatnonzero(abs(shortest_turn(angle, self._angles)) < FINE_ANGLE_STEP / 2)
        arcs = np.radians(self._misses(point)[rows]) * abs(complex(*point) - self._points[rows])
        return float(arcs.min(initial=np.inf))

    def _misses(self, point: Point) -> Floats:
        return np.asarray(abs(np.angle((complex(*point) - self._points) / self._ways, deg=True)))


def _edges_near(outline: Outline, radius: float) -> Floats:
    """Of many edges, those that pass nearest to a point at this radius as they turn."""
    middles = (outline.edges[:, START] + outline.edges[:, END]) / 2
    return outline.edges[np.argsort(abs(np.hypot(*middles.T) - radius), kind="stable")[:_MOST_EDGES]]


def _first_hits(edges: Floats, starts: _Vectors, ways: _Vectors) -> tuple[_Vectors, _Vectors]:
    """For each ray, the point and unit tangent where it first meets an edge. A miss is NaN."""
    first, last = edges[:, START] @ (1, 1j), edges[:, END] @ (1, 1j)
    is_straight = edges[:, WEIGHT] == 0
    control = np.where(is_straight, (first + last) / 2, edges[:, CONTROL] @ (1, 1j))
    weight = np.where(is_straight, 1, edges[:, WEIGHT])
    # In each ray's own frame it runs along the real axis, so an edge meets it where a quadratic in t is zero.
    p0, p1, p2 = ((point - starts[:, None]) / ways[:, None] for point in (first, control, last))
    a, b, c = (p0 - 2 * weight * p1 + p2).imag, 2 * (weight * p1 - p0).imag, p0.imag
    with np.errstate(all="ignore"):
        q = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        t = np.stack([q / a, c / q])
        total = 1 + 2 * t * (1 - t) * (weight - 1)
        hits = ((1 - t) ** 2 * p0 + 2 * t * (1 - t) * weight * p1 + t * t * p2) / total
        tangents = weight * (1 - t) ** 2 * (p1 - p0) + t * (1 - t) * (p2 - p0) + weight * t * t * (p2 - p1)
        distances = np.hstack(list(np.where((t >= 0) & (t <= 1) & (hits.real > 0), hits.real, np.inf)))
        nearest = np.arange(len(starts)), distances.argmin(axis=1)
        is_hit = np.isfinite(distances[nearest])
        tangent = np.where(is_hit, np.hstack(list(tangents))[nearest], 1)
    return starts + ways * np.where(is_hit, distances[nearest], np.nan), ways * tangent / abs(tangent)
