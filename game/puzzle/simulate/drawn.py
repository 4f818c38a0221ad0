"""Light as a picture shows it. Nothing here decides a verdict."""

from typing import TYPE_CHECKING

import numpy as np

from game.compiled import Records
from game.geometry.shapes.outline import Floats, Indices
from game.optics.kernel.drawn import DRAWN, TRACED, draw_legs
from game.puzzle.model.kinds.media import Fiber
from game.puzzle.model.level import Level, per_level

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

_NO_ORDERS = np.zeros(0, np.int32)


def drawn_legs(light: "Light", unit: float) -> Records:
    """Rows of `DrawnRow`. `unit` is the length on the field of one bench unit."""
    level, count = light.level, light.leg_count
    orders = light.order if level.grating or level.diffuser else _NO_ORDERS
    drawn = np.empty(2 * count if level.fiber else count, DRAWN)
    return drawn[: draw_legs(*light.traced, orders, _claddings(level), float(unit), np.zeros(count, TRACED), drawn)]


def ends_of(legs: Records) -> Floats:
    """(n, 4): of rows that start with x0, y0, x1 and y1."""
    return legs.view(np.float64).reshape(len(legs), legs.itemsize // 8)[:, :4]


def first_legs(light: "Light") -> Indices:
    """For each leg, the row of the one in which its ray left the laser."""
    return np.maximum.accumulate((light.parent < 0) * np.arange(len(light.parent)))


@per_level
def _claddings(level: Level) -> Floats:
    """By body. It is 1 where no light can leak into one."""
    claddings = [part.cladding if isinstance(part, Fiber) else None for part in level.optics]
    return np.array([each if isinstance(each, float) else 1.0 for each in claddings], float)
