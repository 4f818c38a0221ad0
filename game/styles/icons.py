"""The format of a line icon: a few polylines in a square from -10 to 10, with y down."""

import math
from collections.abc import Sequence

from game.geometry.shapes.outline import Point

Icon = Sequence[Sequence[Point]]


def arc(x: float, y: float, radius: float, start: float = 0, stop: float = 360) -> list[Point]:
    """Degrees run clockwise on screen."""
    steps = max(1, round(abs(stop - start) / 15))
    angles = (math.radians(start + (stop - start) * i / steps) for i in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def frame(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
