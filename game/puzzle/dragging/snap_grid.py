"""The steps that aims and pieces snap to."""

import math

from game.geometry.shapes.outline import Point

ANGLE_STEP = 2.5
GRID_STEP = 0.25
FINE_ANGLE_STEP = 0.1
FINE_GRID_STEP = 0.01


def snap_angle(degrees: float, step: float = ANGLE_STEP) -> float:
    """The nearest step, from 0 up to 360."""
    return _nearest(degrees % 360, step) % 360


def snap_point(point: Point, step: float = GRID_STEP) -> Point:
    return _nearest(point[0], step), _nearest(point[1], step)


def grid_unit(scale: float) -> float:
    """The power of ten by which the grid's steps grow or shrink, on a field far from the usual size of 16."""
    return float(10.0 ** round(math.log10(scale / 16)))


def _nearest(value: float, step: float) -> float:
    # Rounding again gives the number that a person would type: 0.3, not 0.30000000000000004.
    return float(f"{round(value / step) * step:.12g}")
