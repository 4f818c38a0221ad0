"""SVG path text as a list of steps whose points can be dragged."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import svgelements

from game.app.editor.data import tidy
from game.geometry.outline import Point


@dataclass(frozen=True)
class Step:
    """One command, in absolute coordinates."""

    command: str
    points: tuple[Point, ...] = ()
    """Any control points, then its end. Z has none."""
    arc: tuple[float, ...] = ()
    """An arc's two radii, rotation, large flag and sweep flag."""


def parse_steps(text: str) -> list[Step]:
    return [_step(segment) for segment in svgelements.Path(text)]


def path_text(steps: list[Step]) -> str:
    def words(step: Step) -> list[str]:
        numbers = *step.arc, *(value for point in step.points for value in point)
        return [step.command, *(str(tidy(number)) for number in numbers)]

    return " ".join(word for step in steps for word in words(step))


def mapped(steps: list[Step], move: Callable[[Point], Point], degrees: float = 0) -> list[Step]:
    """The steps after a rigid motion that turns by `degrees`."""
    return [
        Step(s.command, tuple(map(move, s.points)), s.arc and (*s.arc[:2], s.arc[2] + degrees, *s.arc[3:]))
        for s in steps
    ]


def with_point_moved(steps: list[Step], old: Point, new: Point) -> list[Step]:
    """Every use of a point moves, so that a path that returns to its start stays closed. Arcs keep their bulge."""
    moved = [replace(s, points=tuple(new if point == old else point for point in s.points)) for s in steps]
    for index, step in enumerate(steps):
        if step.arc and (chord := math.dist(start_of(steps, index), step.points[-1])):
            scale = math.dist(start_of(moved, index), moved[index].points[-1]) / chord
            if scale != 1:
                radii = _short_radius(step.arc[0] * scale), _short_radius(step.arc[1] * scale)
                moved[index] = replace(moved[index], arc=(*radii, *step.arc[2:]))
    return moved


def start_of(steps: list[Step], index: int) -> Point:
    """Where the pen is before a step."""
    before = steps[index - 1]
    return before.points[-1] if before.points else ring_start(steps, index - 1)


def ring_start(steps: list[Step], index: int) -> Point:
    """Where a Z at this index leads."""
    return next(step.points[0] for step in reversed(steps[:index]) if step.command == "M")


def bowed(start: Point, end: Point, toward: Point) -> Step:
    """The circular arc whose middle is as far from its chord as `toward` is, or the chord if that is on it."""
    (dx, dy), half = (end[0] - start[0], end[1] - start[1]), math.dist(start, end) / 2
    rise = (dy * (toward[0] - start[0]) - dx * (toward[1] - start[1])) / (2 * half) if half else 0
    if abs(rise) <= half / 50:
        return Step("L", (end,))
    radius = _short_radius((half**2 + rise**2) / (2 * abs(rise)))
    return Step("A", (end,), (radius, radius, 0, abs(rise) > half, rise > 0))


def middle_of(start: Point, end: Point, step: Step) -> Point:
    """The middle of a straight step or a circular arc."""
    (dx, dy), half, rise = (end[0] - start[0], end[1] - start[1]), math.dist(start, end) / 2, 0.0
    if step.arc:
        radius, large, anticlockwise = max(step.arc[0], half), step.arc[3], step.arc[4]
        rise = (radius + math.sqrt(radius**2 - half**2) * (1 if large else -1)) * (1 if anticlockwise else -1)
    return start[0] + (dx + dy * rise / half) / 2, start[1] + (dy - dx * rise / half) / 2


def _short_radius(radius: float) -> float:
    """Rounded down, because SVG enlarges a radius that is too small to the exact half circle."""
    unit = 10.0 ** (math.floor(math.log10(radius)) - 5) if radius else 1
    return math.floor(radius / unit + 1e-6) * unit


def _step(segment: svgelements.PathSegment) -> Step:
    def points(*names: str) -> tuple[Point, ...]:
        return tuple((tidy(getattr(segment, name).x), tidy(getattr(segment, name).y)) for name in names)

    match segment:
        case svgelements.Close():
            return Step("Z")
        case svgelements.Move():
            return Step("M", points("end"))
        case svgelements.QuadraticBezier():
            return Step("Q", points("control", "end"))
        case svgelements.CubicBezier():
            return Step("C", points("control1", "control2", "end"))
        case svgelements.Arc():
            flags = abs(segment.sweep) > math.pi + 1e-9, segment.sweep > 0
            return Step("A", points("end"), (segment.rx, segment.ry, segment.get_rotation().as_degrees, *flags))
    return Step("L", points("end"))
