"""The foci, tangents and curvature of an outline's edges. Points are complex numbers."""

import cmath
import math
from typing import NamedTuple

from game.geometry.shapes.outline import Floats
from game.geometry.vectors import cross, dot

_SAME = 1e-3
"""Foci nearer than this share of an arc's size are one. A double root keeps only half its digits."""


class Arc(NamedTuple):
    """One edge of an `Outline`."""

    start: complex
    end: complex
    control: complex
    weight: float

    @classmethod
    def each_of(cls, edges: Floats) -> list["Arc"]:
        return [cls(complex(a, b), complex(c, d), complex(e, f), w) for a, b, c, d, e, f, w in edges.tolist()]

    @property
    def is_straight(self) -> bool:
        chord = self.end - self.start
        return not self.weight or abs(cross(self.control - self.start, chord)) <= 1e-12 * abs(chord) ** 2

    def at(self, t: float) -> "CurvePoint":
        if self.is_straight:
            chord = self.end - self.start
            return CurvePoint(self.start + t * chord, chord / abs(chord), 0.0)
        w, control, end = self.weight, self.control - self.start, self.end - self.start
        top, bottom = 2 * t * (1 - t) * w * control + t * t * end, 1 + 2 * t * (1 - t) * (w - 1)
        way = bottom * ((2 - 4 * t) * w * control + 2 * t * end) - (2 - 4 * t) * (w - 1) * top
        curvature = 4 * w * cross(control, end) * (bottom / abs(way)) ** 3
        return CurvePoint(self.start + top / bottom, way / abs(way), curvature)

    def foci(self) -> tuple[complex, ...]:
        """None for a line, a circle's centre, a parabola's focus or an ellipse's two.

        They are the roots of (z − start)(z − end) = weight² (z − control)².
        """
        if self.is_straight:
            return ()
        start, end, square = self.start - self.control, self.end - self.control, 1 - self.weight**2
        if not square:
            return (self.control + start * end / (start + end),)
        middle = (start + end) / (2 * square)
        half = cmath.sqrt(middle * middle - start * end / square)
        is_circle = abs(half) <= _SAME * abs(middle)
        return (self.control + middle,) if is_circle else (self.control + middle - half, self.control + middle + half)

    def flows_into(self, other: "Arc") -> bool:
        """Whether the other, which starts at its end, goes on with no corner."""
        return dot(self.at(1).tangent, other.at(0).tangent) > math.cos(math.radians(0.5))

    def shares_conic(self, other: "Arc") -> bool:
        mine, theirs = self.foci(), other.foci()
        return len(mine) == len(theirs) > 0 and all(
            min(abs(focus - each) for each in theirs) <= _SAME * abs(focus - self.start) for focus in mine
        )


class CurvePoint(NamedTuple):
    at: complex
    tangent: complex
    curvature: float
    """Positive where the curve bends left."""


def middle_of(arcs: list[Arc]) -> CurvePoint:
    """Halfway along a run of edges: by angle on a circle, and otherwise by their parameters."""
    first = arcs[0]
    if 0 < first.weight < 1 and len(first.foci()) == 1 and all(map(first.shares_conic, arcs)):
        start, (center,) = first.at(0), first.foci()
        turn = cmath.rect(1, math.copysign(sum(math.acos(arc.weight) for arc in arcs), start.curvature))
        return CurvePoint(center + (start.at - center) * turn, start.tangent * turn, start.curvature)
    return arcs[len(arcs) // 2].at(len(arcs) % 2 / 2)
