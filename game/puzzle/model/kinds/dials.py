"""Polarisers and waveplates have an axis, which the player or a switch may turn apart from their angle on the bench."""

import math
from collections.abc import Iterator
from typing import Annotated, ClassVar, Self, TypeGuard

import numpy as np
from pydantic import Field

from game.geometry.shapes.outline import Point
from game.puzzle.model.components import Optic
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import Flag

HALF_TURN = 180
"""An axis has no direction, so it repeats after this many degrees."""
_NAMED_AXES = {"s": 0.0, "p": 90.0}


class Polarizing(Optic):
    """An optic with an axis."""

    axis_key: ClassVar[str]
    """The key that holds its axis."""

    dial: Flag | Annotated[float, Field(strict=True, ge=0.5, le=90)] | None = None
    """Whether the player may turn its axis, or in steps of how many degrees. Left out, a piece has a dial if its
    axis is a number."""

    @property
    def own_axis(self) -> float:
        """In degrees from s, before anything turns it."""
        axis = getattr(self, self.axis_key)
        return _NAMED_AXES[axis] if isinstance(axis, str) else float(axis)

    @property
    def axis_period(self) -> float:
        """Turned by this many degrees, it does the same to light."""
        return HALF_TURN

    @property
    def has_dial(self) -> bool:
        if self.dial is None:
            return bool(self.tray) and not isinstance(getattr(self, self.axis_key), str)
        return bool(self.dial)

    def with_axis(self, degrees: float) -> Self:
        return self.model_copy(update={self.axis_key: degrees})


def has_dial(part: object) -> TypeGuard[Polarizing]:
    return isinstance(part, Polarizing) and part.has_dial


def has_mounted_dial(part: object) -> TypeGuard[Polarizing]:
    """Whether it stays in its place, and its aim is its axis."""
    return has_dial(part) and not part.tray


def dial_center(part: Optic, at: Point, angle: float) -> Point:
    """The middle of its shape in a pose, since scenery is seldom drawn about its origin."""
    points = np.concatenate(part.outline().moved(at, angle).polylines(math.inf))
    x, y = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
    return x, y


def reduced(axis: float) -> float:
    """The same axis, from 0 up to 180."""
    return axis % HALF_TURN % HALF_TURN  # twice, since a tiny negative number first rounds to 180


def dial_faults(part: Polarizing) -> Iterator[Fault]:
    if not isinstance(step := part.dial, bool | None) and not math.isclose(round(HALF_TURN / step) * step, HALF_TURN):
        yield Fault(("dial",), f"steps of {step:g}° do not add up to half a turn", "try 15, 22.5, 30 or 45")
    if part.dial and part.is_pivot:
        yield Fault(("dial",), "a pivot cannot have a dial too", "make it a piece, or remove `turn`", ("turn", "tray"))
    if part.dial and part.part_of:
        yield Fault(("dial",), f"this moves with `{part.part_of}`, so it has no dial of its own", "remove `dial`")
    if part.dial and part.move and part.move.axis is not None:
        yield Fault(("move", "axis"), "the player turns this axis, so a switch cannot", "remove `dial`", ("dial",))
