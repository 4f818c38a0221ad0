"""A sign is a few round-ended lines about a point of the field."""

from collections.abc import Iterable
from typing import NamedTuple

from game.geometry.shapes.outline import Point
from game.optics.color import Color


class Line(NamedTuple):
    points: tuple[complex, ...]
    """In bench units, with y up. A single point is a disc."""
    width: float
    color: Color

    @classmethod
    def disc(cls, radius: float, color: Color, at: complex = 0) -> "Line":
        return cls((at,), 2 * radius, color)


Drawing = tuple[Line, ...]
"""Later lines lie on top."""


class Sign(NamedTuple):
    at: Point
    """On the field."""
    drawing: Drawing
    heading: complex = 0
    """A direction on the field with which the drawing turns, or 0 if it stays upright."""


def moved(lines: Iterable[Line], by: complex = 0, times: complex = 1) -> Drawing:
    """Scaled and turned, and then shifted."""
    return tuple(Line(tuple(by + times * at for at in points), width * abs(times), ink) for points, width, ink in lines)
