"""SVG path text as a list of editable steps."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from game.app.editor.document.data import tidy
from game.geometry.shapes.outline import Point
from game.geometry.shapes.svg_path import path_commands

_SHORTHANDS = {"H": "L", "V": "L", "T": "Q", "S": "C"}


@dataclass(frozen=True)
class PathStep:
    """One command, in absolute coordinates."""

    command: str
    points: tuple[Point, ...] = ()
    """Any control points, then its end. Z has none."""
    arc: tuple[float, ...] = ()
    """An arc's two radii, rotation, large flag and sweep flag."""


@functools.lru_cache(maxsize=4)
def parse_steps(text: str) -> list[PathStep]:
    """Parse a valid path, expanding relative commands and shorthands."""
    steps: list[PathStep] = []
    for letter, numbers in path_commands(text):
        command, pen = letter.upper(), start_of(steps, len(steps)) if steps else (0, 0)
        points = _points(command, numbers, pen, letter.islower())
        expanded = _SHORTHANDS.get(command, command)
        if command in "TS":
            x, y = steps[-1].points[-2] if steps[-1].command == expanded else pen
            points.insert(0, (tidy(2 * pen[0] - x), tidy(2 * pen[1] - y)))
        arc = (abs(numbers[0]), abs(numbers[1]), *numbers[2:5]) if command == "A" else ()
        steps.append(PathStep(expanded, tuple(points), arc))
    return steps


def path_text(steps: list[PathStep]) -> str:
    def words(step: PathStep) -> list[str]:
        numbers = *step.arc, *(value for point in step.points for value in point)
        return [step.command, *(str(tidy(number)) for number in numbers)]

    return " ".join(word for step in steps for word in words(step))


def mapped(steps: list[PathStep], move: Callable[[Point], Point], degrees: float = 0) -> list[PathStep]:
    """The steps after a rigid motion that turns by `degrees`."""
    return [
        PathStep(s.command, tuple(map(move, s.points)), s.arc and (*s.arc[:2], s.arc[2] + degrees, *s.arc[3:]))
        for s in steps
    ]


def with_point_moved(steps: list[PathStep], old: Point, new: Point) -> list[PathStep]:
    """Every use of a point moves, so that a path that returns to its start stays closed. Arcs keep their bulge."""
    moved = [replace(s, points=tuple(new if point == old else point for point in s.points)) for s in steps]
    for index, step in enumerate(steps):
        if step.arc and (chord := math.dist(start_of(steps, index), step.points[-1])):
            scale = math.dist(start_of(moved, index), moved[index].points[-1]) / chord
            if scale != 1:
                radii = _rounded_radius(step.arc[0] * scale), _rounded_radius(step.arc[1] * scale)
                moved[index] = replace(moved[index], arc=(*radii, *step.arc[2:]))
    return moved


def start_of(steps: list[PathStep], index: int) -> Point:
    """Where the pen is before a step."""
    before = steps[index - 1]
    return before.points[-1] if before.points else subpath_start(steps, index - 1)


def subpath_start(steps: list[PathStep], index: int) -> Point:
    """The start of the subpath, to which a Z at this index returns."""
    return next(steps[i].points[0] for i in reversed(range(index)) if steps[i].command == "M")


def arc_through(start: Point, end: Point, toward: Point) -> PathStep:
    """The circular arc whose middle is as far from its chord as `toward` is, or the chord if that is on it."""
    (dx, dy), half = (end[0] - start[0], end[1] - start[1]), math.dist(start, end) / 2
    rise = (dy * (toward[0] - start[0]) - dx * (toward[1] - start[1])) / (2 * half) if half else 0
    if abs(rise) <= half / 50:
        return PathStep("L", (end,))
    radius = _rounded_radius((half**2 + rise**2) / (2 * abs(rise)))
    return PathStep("A", (end,), (radius, radius, 0, abs(rise) > half, rise > 0))


def middle_of(start: Point, end: Point, step: PathStep) -> Point:
    """The middle of a straight step or a circular arc."""
    (dx, dy), half, rise = (end[0] - start[0], end[1] - start[1]), math.dist(start, end) / 2, 0.0
    if step.arc:
        radius, large, anticlockwise = max(step.arc[0], half), step.arc[3], step.arc[4]
        rise = (radius + math.sqrt(radius**2 - half**2) * (1 if large else -1)) * (1 if anticlockwise else -1)
    return start[0] + (dx + dy * rise / half) / 2, start[1] + (dy - dx * rise / half) / 2


def _rounded_radius(radius: float) -> float:
    """Rounded down, because SVG enlarges a radius that is too small to the exact half circle."""
    unit = 10.0 ** (math.floor(math.log10(radius)) - 5) if radius else 1
    return math.floor(radius / unit + 1e-6) * unit


def _points(command: str, numbers: list[float], pen: Point, is_relative: bool) -> list[Point]:
    x, y = pen if is_relative else (0, 0)
    if command in "HV":
        return [(tidy(x + numbers[0]), pen[1]) if command == "H" else (pen[0], tidy(y + numbers[0]))]
    pairs = numbers[5:] if command == "A" else numbers
    return [(tidy(x + dx), tidy(y + dy)) for dx, dy in zip(pairs[::2], pairs[1::2], strict=True)]
