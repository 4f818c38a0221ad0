"""Turns a shapely area back into a level's shape, restoring the arcs that were flattened into chords."""

import cmath
import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely

from game.files.level.writer import value_text
from game.files.rayoptics.conic_arcs import arc_distance, conic_head, conic_offset
from game.files.rayoptics.scene import circle_through
from game.geometry.shapes.conics import Arc
from game.geometry.shapes.outline import CONTROL, END, START, WEIGHT, Flags, Floats, Outline, points_on
from game.geometry.vectors import cross

FLATNESS = 1e-6
"""How far the chords that stand for a curve may stray, in the level's units."""
_ON_CURVE = 5 * FLATNESS
_SAME = 1e-10
_EXACT = 1e-13
_MOST_CORNER_SHIFT, _MOST_TANGENT_SHIFT = 1e-3, 0.1
_LEAST_SINE = 1e-5


class Circle(NamedTuple):
    center: complex
    radius: float


Carrier = Circle | Arc
"""What a curved edge lies on: a whole circle, or one arc of any other conic."""
_Run = tuple[Carrier | None, list[complex]]
"""The chords of one arc, or with no carrier one straight edge."""


def carriers_of(outline: Outline) -> list[Carrier]:
    curved = outline.edges[outline.edges[:, WEIGHT] > 0]
    arcs, others = curved[_is_circular(curved)], curved[~_is_circular(curved)]
    points = (arcs[:, START], points_on(arcs, np.full(len(arcs), 0.5)), arcs[:, END])
    circles = (circle_through(*(complex(*point) for point in three)) for three in zip(*points, strict=True))
    return _distinct(
        [*(Circle(*each) for each in circles if each), *(arc for arc in Arc.each_of(others) if not arc.is_straight)]
    )


def _is_circular(arcs: Floats) -> Flags:
    """A circular arc has its control point on the bisector, and the cosine of half its turn as its weight."""
    out, back, chord = (
        np.hypot(*(arcs[:, a] - arcs[:, b]).T) for a, b in ((CONTROL, START), (CONTROL, END), (END, START))
    )
    is_even = np.isclose(out, back, rtol=1e-9) & np.isclose(chord / (out + back), arcs[:, WEIGHT], rtol=1e-9)
    return np.asarray(is_even & (arcs[:, WEIGHT] < 1))


def straight_shape(area: shapely.Geometry) -> dict[str, Any]:
    rings = [shapely.get_coordinates(ring)[:-1].tolist() for ring in _rings(area)]
    if len(rings) == 1:
        return {"polygon": rings[0]}
    return {"path": " ".join(f"M {' '.join(value_text(v) for point in ring for v in point)} Z" for ring in rings)}


def curved_shape(area: shapely.Geometry, carriers: list[Carrier]) -> dict[str, Any] | None:
    """The area as a path with arcs. None if two edges meet at too fine an angle to locate the corner."""
    shapely.prepare(area)
    carriers = [each for each in _distinct(carriers) if _is_near(each, area)]
    rings = [_runs(shapely.get_coordinates(ring) @ (1, 1j), carriers) for ring in _rings(area)]
    if not any(carrier for runs in rings for carrier, _ in runs):
        return straight_shape(area)
    commands = []
    for runs in rings:
        corners = [corner for pair in pairwise([runs[-1], *runs]) if (corner := _corner(*pair)) is not None]
        if len(corners) < len(runs):
            return None
        commands.append(_command("M", corners[0]))
        for run, (start, end) in zip(runs, pairwise([*corners, corners[0]]), strict=True):
            commands += _commands(run, start, end)
        commands.append("Z")
    return {"path": " ".join(commands)}


def _rings(area: shapely.Geometry) -> list[shapely.Geometry]:
    return list(shapely.get_rings(shapely.get_parts(area)))


def _distinct(carriers: list[Carrier]) -> list[Carrier]:
    return list({np.round(np.divide(each, _SAME)).tobytes(): each for each in carriers}.values())


def _is_near(carrier: Carrier, area: shapely.Geometry) -> bool:
    if isinstance(carrier, Circle):
        return True
    hull = shapely.Polygon([(point.real, point.imag) for point in (carrier.start, carrier.control, carrier.end)])
    return bool(shapely.dwithin(area, hull, _ON_CURVE))


def _runs(ring: np.ndarray[Any, Any], carriers: list[Carrier]) -> list[_Run]:
    """Splits a ring into arcs and straight edges. A chord belongs to the carrier that its ends and middle lie on."""
    owners, least = np.full(len(ring) - 1, -1), np.full(len(ring) - 1, _ON_CURVE)
    samples = np.array([ring[:-1], (ring[:-1] + ring[1:]) / 2, ring[1:]])
    for number, each in enumerate(carriers):
        gaps = arc_distance(each, samples) if isinstance(each, Arc) else abs(abs(samples - each.center) - each.radius)
        is_nearer = (stray := gaps.max(axis=0)) < least - _SAME
        owners[is_nearer], least[is_nearer] = number, stray[is_nearer]
    firsts = np.flatnonzero((owners != np.roll(owners, 1)) | (owners < 0)).tolist() or [0]
    twice = np.concatenate([ring[:-1], ring])
    return [
        (carriers[owners[first]] if owners[first] >= 0 else None, twice[first : last + 1].tolist())
        for first, last in pairwise([*firsts, firsts[0] + len(owners)])
    ]


def _corner(before: _Run, after: _Run) -> complex | None:
    """Where the true edges meet, by Newton's method from where their chords do."""
    point = rough = after[1][0]
    if arcs := [carrier for carrier, _ in (before, after) if isinstance(carrier, Arc)]:
        for end in (end for arc in arcs for end in (arc.start, arc.end) if abs(end - rough) < _SAME):
            if all(abs(_offset(run, end)[0]) < _SAME for run in (before, after)):
                return end
    elif (contact := _tangent_point(before, after)) is not None:
        return contact if abs(contact - rough) < _MOST_TANGENT_SHIFT else None
    for _ in range(8):
        (gap, normal), (other_gap, other_normal) = _offset(before, point), _offset(after, point)
        sine, is_on_both = cross(normal, other_normal), max(abs(gap), abs(other_gap)) <= _EXACT
        if abs(sine) < _LEAST_SINE:
            return point if is_on_both else None
        point += 1j * (gap * other_normal - other_gap * normal) / sine
        if abs(point - rough) > _MOST_CORNER_SHIFT:
            return None
        if is_on_both:  # That last step took it to within rounding, which the tracer needs to see one interface.
            return point
    return None


def _tangent_point(first: _Run, second: _Run) -> complex | None:
    """The point at which two runs are tangent, if they are."""
    arc, other = (first, second) if first[0] else (second, first)
    if not isinstance(arc[0], Circle) or (other[0] and abs(other[0][0] - arc[0].center) < _SAME):
        return None
    center, radius = arc[0]
    normal = _offset(other, center)[1]
    candidates = center + radius * normal, center - radius * normal
    return next((point for point in candidates if abs(_offset(other, point)[0]) <= _EXACT), None)


def _offset(run: _Run, point: complex) -> tuple[float, complex]:
    """How far a point is from the run's carrier or line, and the direction in which that grows."""
    circle, points = run
    if isinstance(circle, Arc):
        distance, normal = conic_offset(circle, point)
        return float(distance), complex(normal)
    if circle:
        outward = point - circle[0]
        return abs(outward) - circle[1], outward / (abs(outward) or 1)
    along = (points[1] - points[0]) / abs(points[1] - points[0])
    return cross(along, point - points[0]), 1j * along


def _commands(run: _Run, start: complex, end: complex) -> list[str]:
    """An arc goes in parts of at most a quarter turn: near a half turn, its ends and radius fix it poorly."""
    circle, points = run
    if not circle:
        return [_command("L", end)] if abs(end - start) > _SAME else []
    if isinstance(circle, Arc):
        return [_command(conic_head(circle, start, end), end)] if abs(end - start) > _SAME else []
    center, radius = circle
    spokes = np.array([start, *points[1:-1], end]) - center
    sweep = float(np.angle(spokes[1:] / spokes[:-1]).sum())
    count = math.ceil(abs(sweep) / (math.pi / 2) - _SAME)
    stops = [center + (start - center) * cmath.exp(1j * sweep * k / count) for k in range(1, count)] + [end]
    return [_command(f"A {radius!r} {radius!r} 0 0 {sweep > 0:d}", stop) for stop in stops[:count]]


def _command(head: str, point: complex) -> str:
    return f"{head} {value_text(point.real)} {value_text(point.imag)}"
