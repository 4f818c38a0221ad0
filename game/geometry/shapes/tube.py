"""The outline of a fibre: a centre line, swept to a width."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from game.geometry.shapes.center_line import Stretch
from game.geometry.shapes.outline import Outline, Point
from game.geometry.shapes.pen import ROUNDING, Pen, ShapeError


class _Corner(NamedTuple):
    at: complex
    before: complex
    """The direction in which the centre line arrives."""
    after: complex
    half_width: float

    @property
    def turn(self) -> float:
        return cmath.phase(self.after / self.before)

    def setback(self, radius: float) -> float:
        """How far before the corner an arc of this radius begins."""
        return radius * math.tan(abs(self.turn) / 2)

    def reversed(self) -> "_Corner":
        return _Corner(self.at, -self.after, -self.before, self.half_width)

    def right_side(self, bend: float) -> tuple[complex, complex]:
        """Where the right side enters and leaves this corner."""
        if bend == 0 or self.turn == 0:
            bisector = self.before + self.after
            mitre = self.at - 2j * self.half_width / bisector.conjugate()
            return mitre, mitre
        along, aside = self.setback(bend), -1j * self.half_width
        return self.at + (aside - along) * self.before, self.at + (aside + along) * self.after


def tube_outline(line: Sequence[Point], widths: Sequence[float], bend: float) -> Outline:
    """One anticlockwise ring: the right side, the far mouth, the left side backwards, the near mouth.

    Corners are mitred if `bend` is 0, and otherwise arcs about a centre line of that radius.
    """
    corners = _corners(line, widths)
    _require_room(corners, bend)
    pen, mouths = Pen(corners[0].right_side(bend)[0]), []
    backwards = [corner.reversed() for corner in reversed(corners)]
    for side, other in ((corners, backwards), (backwards, corners)):
        for corner in side[1:]:
            enters, leaves = corner.right_side(bend)
            pen.line_to(enters)
            pen.arc_to(leaves, corner.turn if bend else 0)
        mouths.append(len(pen.edges))
        pen.line_to(other[0].right_side(bend)[0])
        if len(pen.edges) == mouths[-1]:
            raise ShapeError("the fibre is too thin to tell its sides apart", key="width")
    return replace(pen.outline(), mouths=tuple(mouths))


def tube_stretches(line: Sequence[Point], widths: Sequence[float], bend: float) -> list[Stretch]:
    """The centre line of `tube_outline`."""
    corners = _corners(line, widths)
    stretches, at, half = [], corners[0].at, corners[0].half_width
    for corner in corners[1:]:
        along = corner.setback(bend)
        enters, leaves = corner.at - along * corner.before, corner.at + along * corner.after
        stretches += [Stretch(at, enters, 0, half), Stretch(enters, leaves, corner.turn, corner.half_width)]
        at, half = leaves, corner.half_width
    # The direction of a shorter one would be mostly rounding.
    return [each for each in stretches if abs(each.end - each.start) > 2**20 * ROUNDING * abs(each.end)]


def _corners(line: Sequence[Point], widths: Sequence[float]) -> list[_Corner]:
    points = [complex(*point) for point in line]
    directions = [(end - start) / abs(end - start) for start, end in pairwise(points)]
    arriving, leaving = [directions[0], *directions], [*directions, directions[-1]]
    return list(map(_Corner, points, arriving, leaving, (width / 2 for width in widths)))


def _require_room(corners: list[_Corner], bend: float) -> None:
    for corner in corners:
        if abs(corner.before + corner.after) <= ROUNDING:
            raise ShapeError(f"the fibre doubles back on itself at {_shown(corner)}", key="line")
        if abs(corner.turn) > ROUNDING and 0 < bend < corner.half_width:
            raise ShapeError(
                f"the fibre is bent tighter than its width at {_shown(corner)}",
                _bend_advice(corners, wider=True),
                key="bend",
            )
    for first, second in pairwise(corners):
        length, stretch = abs(second.at - first.at), f"from {_shown(first)} to {_shown(second)}"
        room = length + ROUNDING * (length + abs(first.at))
        if bend and first.setback(bend) + second.setback(bend) > room:
            raise ShapeError(
                f"a bend of {bend:g} does not fit the stretch {stretch}",
                _bend_advice(corners, wider=False),
                key="bend",
            )
        if not bend and _mitre_length(first, second) > room:
            raise ShapeError(
                f"the fibre is bent tighter than its width {stretch}",
                "lengthen that stretch, or make the fibre narrower",
                key="line",
            )


def _mitre_length(first: _Corner, second: _Corner) -> float:
    """How much of the stretch between two sharp corners their mitres take up."""
    return abs(sum(corner.half_width * math.tan(corner.turn / 2) for corner in (first, second)))


def _bend_advice(corners: list[_Corner], wider: bool) -> str:
    """A `bend` that fits every corner and stretch: the least if it must get `wider`, else about the largest."""
    stretches = [(first, second, abs(second.at - first.at)) for first, second in pairwise(corners)]
    least = max((corner.half_width for corner in corners if abs(corner.turn) > ROUNDING), default=0)
    most = min(length / needed for a, b, length in stretches if (needed := a.setback(1) + b.setback(1)))
    if least > most:
        if all(_mitre_length(a, b) <= length for a, b, length in stretches):
            return "no round bend fits: lengthen the short stretches, or write `bend = 0` for sharp corners"
        return "no bend fits: lengthen the short stretches, or make the fibre narrower"
    if wider:
        return f"it must be at least half the width: write `bend = {least}`"
    return f"lengthen the stretch, or write `bend = {max(float(f'{most * 0.995:.3g}'), least)}`"


def _shown(corner: _Corner) -> str:
    return f"[{corner.at.real:g}, {corner.at.imag:g}]"
