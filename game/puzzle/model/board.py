"""A breadboard: pieces stand in its holes, and everything turns in steps."""

import math
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import MAX_HOLES, Point, Positive, Table


class Board(Table):
    """Pieces stand only in holes, and everything turns in steps."""

    step: Positive | None = None
    """There is a hole wherever x and y are whole multiples of this."""
    holes: Annotated[tuple[Point, ...], Field(fail_fast=True, max_length=MAX_HOLES)] | None = None
    """The holes, in place of `step`."""
    turn: float = Field(45, strict=True, ge=0.5, le=360)
    """Pieces, pivots and lasers turn by whole multiples of this from their own angle. It divides 360."""

    @property
    def turns(self) -> int:
        """How many steps make a full turn."""
        return round(360 / self.turn)

    def points(self, size: tuple[float, float]) -> list[tuple[float, float]]:
        """Every hole, row by row for a `step`. Zones and solids are not considered."""
        if self.step is None:
            return list(self.holes or ())
        xs, ys = ([float(f"{k * self.step:.12g}") for k in range(count)] for count in _counts(size, self.step))
        return [(x, y) for y in ys for x in xs]

    def faults(self, size: tuple[float, float]) -> Iterator[Fault]:
        if not math.isclose(self.turns * self.turn, 360, rel_tol=1e-9):
            yield Fault(("turn",), f"steps of {self.turn:g}° do not add up to a full turn", "try 15, 30, 45, 60 or 90")
        if self.step is not None and self.holes is not None:
            yield Fault(("holes",), "`step` and `holes` cannot both be given", "keep one of them")
        elif self.step is None and self.holes is None:
            yield Fault((), "a board must say where its holes are", "add `step = 1`, or a list of `holes`")
        elif self.step is not None and math.prod(_counts(size, self.step)) > MAX_HOLES:
            yield Fault(("step",), f"the board is past the limit of {MAX_HOLES:,} holes", "raise `step`", ("size",))
        seen = set()
        for index, (x, y) in enumerate(self.holes or ()):
            if (x, y) in seen:
                yield Fault(("holes", index), f"the hole [{x:g}, {y:g}] is repeated", "remove one of the two")
            elif not (0 <= x <= size[0] and 0 <= y <= size[1]):
                yield Fault(("holes", index), f"the hole [{x:g}, {y:g}] is outside the field", rests_on=("size",))
            seen.add((x, y))


def _counts(size: tuple[float, float], step: float) -> list[int]:
    return [math.floor(min(side / step, MAX_HOLES) + 1e-9) + 1 for side in size]
