"""Turns a curve that is given as a function into edges. Points are complex numbers, in the scene's coordinates.

A line, a Bézier curve or an ellipse is recognised and kept exact. Any other curve becomes parabolas, each as long as
fits, so that a corner or a step of the curve falls between two of them.
"""

import cmath
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from game.geometry.shapes.outline import Floats
from game.geometry.vectors import cross, dot

ERROR = 1e-6
"""How far an edge may stray, as a share of the curve's size."""
MAX_EDGES = 5000

_EXACT = 1e-10
_CORNER_REACH = 100
"""In tolerances. At a shallow corner, an edge runs far past it before it strays."""
_FINEST = 1e-13
"""The share of the parameter's range to which a step is located."""
_TRIES = np.arange(1, 17) / 16
# Uneven, so that a periodic curve cannot pass for a flat one.
_PROBES = np.concatenate([[0, 0.5, 1], (np.arange(1, 14) * (math.sqrt(5) - 1) / 2) % 1])
_SURVEY = np.concatenate([[0], (np.arange(4095) + 0.382) / 4095, [1]])

Curve = Callable[[Floats], Any]
"""From parameters to points. Where it has none, it gives NaN."""


class Edge(NamedTuple):
    points: tuple[complex, ...]
    """The start, any control points of a Bézier curve, and the end."""
    ellipse: tuple[float, float, float, bool] | None = None
    """For an arc of at most a quarter turn: the radii, the first one's angle in radians, and whether angles grow."""

    def reversed(self) -> "Edge":
        return Edge(self.points[::-1], self.ellipse and (*self.ellipse[:3], not self.ellipse[3]))


def reversed_edges(edges: list[Edge]) -> list[Edge]:
    return [edge.reversed() for edge in reversed(edges)]


def fit_curve(curve: Curve, first: float, last: float) -> list[Edge]:
    """Raises `ValueError` if it has no point, or needs too many edges."""

    def along(shares: Floats) -> Any:
        return curve((first * (1 - shares) + last * shares).ravel()).reshape(shares.shape)

    with np.errstate(all="ignore"):
        points = along(_SURVEY)
        known = points[np.isfinite(points)]
        if not len(known):
            raise ValueError("its equation gives no point")
        size = float(np.hypot(np.ptp(known.real), np.ptp(known.imag)))
        if size <= 1e-12 * abs(known[0]):
            return []
        if len(known) == len(points) and (exact := _bezier(along, points, size) or _ellipse(points, size)):
            return exact
        # Fitted from the same end, two objects that share a curve get the same edges, whichever way they run.
        if (round((known[-1] - known[0]).real / size, 9), (known[-1] - known[0]).imag) < (0, 0):
            return reversed_edges(_parabolas(lambda shares: along(1 - shares), size))
        return _parabolas(along, size)


def _bezier(along: Curve, points: Any, size: float) -> list[Edge]:
    start, third, middle, two_thirds, end = map(complex, along(np.array([0, 1 / 3, 1 / 2, 2 / 3, 1])))
    first = (18 * third - 9 * two_thirds - 5 * start + 2 * end) / 6
    second = (18 * two_thirds - 9 * third - 5 * end + 2 * start) / 6
    for controls in ((start, end), (start, 2 * middle - (start + end) / 2, end), (start, first, second, end)):
        n, t = len(controls) - 1, _SURVEY
        fitted = sum(math.comb(n, k) * t**k * (1 - t) ** (n - k) * point for k, point in enumerate(controls))
        if abs(fitted - points).max() <= _EXACT * size:
            return [Edge(controls)]
    return []


def _ellipse(points: Any, size: float) -> list[Edge]:
    mean = points.mean()
    x, y = (points - mean).real / size, (points - mean).imag / size
    terms = np.column_stack([x * x, 2 * x * y, y * y, 2 * x, 2 * y, np.ones(len(x))])
    a, b, c, d, e, f = np.linalg.svd(terms[::16], full_matrices=False)[2][-1]
    if a * c - b * b < 1e-6 * (a + c) ** 2 or not a + c:
        return []
    middle = np.linalg.solve([[a, b], [b, c]], [-d, -e])
    inverse_squares, axes = np.linalg.eigh(np.array([[a, b], [b, c]]) / -(f + middle @ (d, e)))
    if not inverse_squares.min() > 1e-4:
        return []
    (major, minor), axis = size / np.sqrt(inverse_squares), complex(*axes[:, 0])
    center = mean + size * complex(*middle)
    local = (points - center) / axis
    on_circle = local.real / major + 1j * local.imag / minor
    turns = np.angle(on_circle[1:] / on_circle[:-1])
    sweep = float(turns.sum())
    if abs(abs(on_circle) - 1).max() > 100 * _EXACT or (turns * sweep < 0).any() or abs(turns).max() > 0.1:
        return []
    is_whole = abs(sweep) > math.tau - 1e-9
    sweep = math.copysign(math.tau, sweep) if is_whole else sweep
    count = math.ceil(abs(sweep) / (math.pi / 2) - 1e-6) or 1
    stops = on_circle[0] * np.exp(1j * sweep * np.arange(1, count) / count)
    ends = [points[0], *(center + axis * (stops.real * major + 1j * stops.imag * minor)), points[0 if is_whole else -1]]
    radii = float(f"{major:.12g}"), float(f"{minor:.12g}")
    shape = (*radii, cmath.phase(axis) if radii[0] != radii[1] else 0.0, sweep > 0)
    return [Edge((complex(ends[k]), complex(ends[k + 1])), shape) for k in range(count)]


def _parabolas(along: Curve, size: float) -> list[Edge]:
    edges: list[Edge] = []
    at, tolerance = 0.0, ERROR * size
    while at < 1:
        if len(edges) > MAX_EDGES:
            raise ValueError(f"its curve is past the limit of {MAX_EDGES:,} edges")
        if not np.isfinite(along(np.array([at]))[0]):
            at = _next_point(along, at)
            continue
        end, beyond = _reach(along, at, tolerance)
        start, early, middle, late, stop = map(complex, along(at + (end - at) * np.array([0, 0.2, 0.5, 0.7, 1])))
        after = complex(along(np.array([beyond]))[0])
        if abs(late - early) > _EXACT * size:
            way = (late - early) / abs(late - early)
            if abs(cross(way, middle - early)) <= _EXACT * size / 100:
                # An end may have rounded a corner. Off the line, it would leave a sliver beside a flat face.
                edges.append(Edge(tuple(early + way * dot(way, point - early) for point in (start, stop))))
            else:
                edges.append(Edge((start, 2 * middle - (start + stop) / 2, stop)))
        is_step = beyond - end <= _FINEST
        # A step at either end of the range is the value at one point, which has no width.
        if is_step and abs(after - stop) > tolerance and _FINEST < end < 1 - 2 * _FINEST:
            edges.append(Edge((stop, after)))
        at = beyond if is_step else end
    for number in range(1, len(edges)):
        edges[number - 1 : number + 1] = _joined(edges[number - 1], edges[number], _CORNER_REACH * tolerance)
    return edges


def _joined(before: Edge, after: Edge, reach: float) -> tuple[Edge, Edge]:
    """With one point in common, if they nearly have. Straight edges stay on their lines."""
    end, start = before.points[-1], after.points[0]
    joint = end if len(before.points) == 2 else start
    if len(before.points) == len(after.points) == 2:
        first, second = end - before.points[0], after.points[1] - start
        joint += first * cross(start - end, second) / (cross(first, second) or math.inf)
    if max(abs(joint - end), abs(joint - start)) > reach:
        return before, after
    return Edge((*before.points[:-1], joint)), Edge((joint, *after.points[1:]))


def _next_point(along: Curve, at: float) -> float:
    """The first parameter after a gap at which the curve has a point, or 1."""
    tries = _SURVEY[at < _SURVEY]
    while (known := np.isfinite(along(tries))).any():
        first = int(known.argmax())
        at, found = float(tries[first - 1]) if first else at, float(tries[first])
        if found - at <= _FINEST:
            return found
        tries = np.append(at + (found - at) * _TRIES[:-1], found)
    return 1


def _reach(along: Curve, start: float, tolerance: float) -> tuple[float, float]:
    """A parameter up to which one parabola fits, and one just beyond, where it does not."""
    fits, fails = start, 1.0
    tries = np.append(start + (1 - start) * 0.5 ** np.arange(15, 0, -1), 1)
    while True:
        errors = _errors(along, start, tries, _PROBES)
        count = int(np.argmin(np.append(errors <= tolerance, False)))
        if count and tries[count - 1] - start > 0.01:  # A long edge may have passed over something narrow.
            dense = _SURVEY[1 : -1 : math.ceil(1 / (tries[count - 1] - start))]
            errors[:count] = _errors(along, start, tries[:count], np.append(_PROBES, dense))
            count = int(np.argmin(np.append(errors <= tolerance, False)))
        if count == len(tries):
            return float(tries[-1]), float(tries[-1])
        fits, fails = float(tries[count - 1]) if count else fits, float(tries[count])
        is_gradual = errors[count] < 2 * tolerance and fails - fits < (fits - start) / 8
        if is_gradual or fails - fits <= _FINEST:
            return fits, fails
        tries = np.append(fits + (fails - fits) * _TRIES[:-1], fails)


def _errors(along: Curve, start: float, ends: Floats, shares: Floats) -> Floats:
    """How far the curve is from the parabola through its start, middle and end, for each end."""
    points = along(start + (ends[:, None] - start) * shares)
    first, middle, last = points[:, :1], points[:, 1:2], points[:, 2:3]
    bend = 4 * middle - 2 * (first + last)
    miss = points - (first + shares * (last - first) + shares * (1 - shares) * bend)
    tangent = last - first + (1 - 2 * shares) * bend
    # Running ahead along the parabola is no error, as long as it is slight.
    errors: Floats = np.fmax(abs((miss / tangent).imag * tangent), abs(miss) / 1000).max(axis=1)
    return errors
