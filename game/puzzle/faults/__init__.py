"""What can be wrong with a level whose every value is of the right kind."""

from collections.abc import Iterator

from game.puzzle.faults.fault import Fault
from game.puzzle.faults.geometry import shape_faults
from game.puzzle.faults.keys import key_faults
from game.puzzle.faults.limits import limit_fault
from game.puzzle.faults.names import name_faults
from game.puzzle.level import PART_TYPES, Level


def faults(level: Level) -> Iterator[Fault]:
    """Every fault of a level. A level with none can be built and traced."""
    if past_limit := limit_fault(level):
        yield past_limit
        return
    for kind in PART_TYPES:
        for index, part in enumerate(getattr(level, kind)):
            for fault in (*key_faults(part, level), *shape_faults(part)):
                yield fault.under(kind, index)
    yield from name_faults(level)
