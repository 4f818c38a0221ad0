"""Draws outlines edge by edge. Points are complex numbers here, which makes turns and offsets short to write."""

import math
import sys
from collections.abc import Callable

import numpy as np

from game.geometry.shapes.outline import Outline
from game.geometry.vectors import cross

CUBIC_ERROR = 1e-6
"""How far the parabolas that stand for a cubic curve may stray, as a share of its control polygon's length."""

# Typing a coordinate and a few operations on it round it by less than this share of its size.
ROUNDING = 8 * sys.float_info.epsilon


class ShapeError(ValueError):
    """A shape that cannot be drawn."""

    def __init__(self, cause: str, suggestion: str = "", key: str = "") -> None:
        super().__init__(cause)
        self.suggestion = suggestion
        self.key = key
        """The parameter at fault, where there are several."""
        self.edges = 0
        """How many edges had been drawn. They count against the limit, or broken shapes could take any time."""


def _to_the_right(direction: complex) -> complex:
    return direction * -1j


class Pen:
    """Each edge starts exactly where the last one ended. An edge no longer than rounding is left out."""

    def __init__(self, start: complex) -> None:
        self.at = self.start = start
        self.edges: list[list[float]] = []
        self._chain_starts = [0]
        self._closed = True
        self._reach = abs(start)

    def move_to(self, point: complex) -> None:
        self._end_chain()
        self.at = self.start = point

    def line_to(self, point: complex) -> None:
        self._draw(self.at, 0, point)

    def parabola_to(self, control: complex, end: complex) -> None:
        out, back = control - self.at, control - end
        if abs(cross(out, back)) > ROUNDING * abs(control) * (abs(out) + abs(back)):
            self._draw(control, 1, end)
            return
        if (out * back.conjugate()).real > 0:  # Flat, and it doubles back at its farthest point.
            self.line_to(self.at + out * abs(out) / abs(out + back))
        self.line_to(end)

    def conic_to(self, control: complex, weight: float, end: complex) -> None:
        """An arc of a parabola if the weight is 1, or of an ellipse if it is less."""
        out, back = control - self.at, control - end
        if weight < 1 and abs(cross(out, back)) > ROUNDING * abs(control) * (abs(out) + abs(back)):
            self._draw(control, weight, end)
        else:
            self.parabola_to(control, end)

    def cubic_to(self, first: complex, second: complex, end: complex) -> None:
        start = self.at
        a, b, c = end - start + 3 * (first - second), 3 * (start - 2 * first + second), 3 * (first - start)
        length = abs(first - start) + abs(second - first) + abs(end - second)
        # One parabola strays by √3/36 of the cubic term, and each of n by 1/n³ of that.
        count = max(1, math.ceil(math.cbrt(math.sqrt(3) / 36 * abs(a) / length / CUBIC_ERROR))) if length else 1
        slope = c
        for step in range(1, count + 1):
            t = step / count
            point = start + ((a * t + b) * t + c) * t if step < count else end
            next_slope = (3 * a * t + 2 * b) * t + c
            self.parabola_to((self.at + point) / 2 + (slope - next_slope) / (4 * count), point)
            slope = next_slope

    def arc_to(self, end: complex, sweep: float, across: Callable[[complex], complex] = _to_the_right) -> None:
        """An arc of `sweep` radians, anticlockwise if positive. An ellipse gives its own quarter turn as `across`.

        It is built from its chord, because a nearly flat arc's centre is too far away to be precise.
        """
        middle, bulge = (self.at + end) / 2, across((end - self.at) / 2)
        if abs(sweep) > math.pi / 2 * (1 + ROUNDING):
            self.arc_to(middle + bulge * math.tan(sweep / 4), sweep / 2, across)
            self.arc_to(end, sweep / 2, across)
        elif abs(bulge * sweep) <= ROUNDING * abs(middle):
            self.line_to(end)
        else:
            self._draw(middle + bulge * math.tan(sweep / 2), math.cos(sweep / 2), end)

    def close(self) -> None:
        if not self._is_at(self.start):
            self.line_to(self.start)
        self.move_to(self.start)

    def outline(self) -> Outline:
        self._end_chain()
        if not self.edges:
            raise ShapeError("the shape has no edge of any length")
        return Outline(np.array(self.edges), self._closed, tuple(self._chain_starts[:-1]))

    def _draw(self, control: complex, weight: float, end: complex) -> None:
        self._reach = max(self._reach, abs(end))
        if abs(end - self.at) > ROUNDING * self._reach:
            self.edges.append([self.at.real, self.at.imag, end.real, end.imag, control.real, control.imag, weight])
            self.at = end

    def _is_at(self, point: complex) -> bool:
        # Relative steps add up their rounding, as a random walk does.
        steps = len(self.edges) - self._chain_starts[-1]
        return abs(point - self.at) <= ROUNDING * self._reach * math.sqrt(steps)

    def _end_chain(self) -> None:
        if len(self.edges) == self._chain_starts[-1]:
            return
        if self._is_at(self.start):
            self.edges[-1][2:4] = self.start.real, self.start.imag
        else:
            self._closed = False
        self._chain_starts.append(len(self.edges))
