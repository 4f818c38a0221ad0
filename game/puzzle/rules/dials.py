"""The axes to which the player may turn a dial."""

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.puzzle.model.kinds.dials import HALF_TURN, Polarizing, reduced
from game.puzzle.model.level import Level

BOARD_STEP = 22.5
"""Of a dial that names no step, on a board. It lets a half-wave plate turn light by 45°."""
SNAP_STEP = 7.5
"""A free dial snaps to multiples of this, which include those of 15° and of 22.5°."""
_ROUNDING = 1e-9


def dial_step(level: Level, part: Polarizing) -> float | None:
    """The degrees between its stops, or None if it turns freely."""
    if isinstance(part.dial, bool | None):
        return BOARD_STEP if level.board else None
    return part.dial


def dial_stops(level: Level, part: Polarizing) -> list[float]:
    """Every axis of a dial that turns in steps, from its own on. Empty if it turns freely."""
    count = round(HALF_TURN / step) if (step := dial_step(level, part)) else 0
    return [reduced(part.own_axis + number * HALF_TURN / count) for number in range(count)]


def nearest_stop(level: Level, part: Polarizing, axis: float) -> float:
    """The nearest axis that the dial allows, from 0 up to 180."""
    stops = dial_stops(level, part)
    return stops[round((axis - part.own_axis) * len(stops) / HALF_TURN) % len(stops)] if stops else reduced(axis)


def may_dial_to(level: Level, part: Polarizing, axes: Floats | float) -> Flags:
    step = dial_step(level, part) if part.has_dial else HALF_TURN
    off = (np.asarray(axes) - part.own_axis) / (step or 1)
    return np.asarray(abs(off - np.round(off)) * (step or 0) <= _ROUNDING)


def stored_axis(part: Polarizing, axis: float) -> float | None:
    """As a `Placement` holds it, so that the same play is always equal."""
    return None if reduced(axis) == reduced(part.own_axis) else reduced(axis)
