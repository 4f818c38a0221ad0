"""What a board of each family and grade is made of."""

from enum import Enum
from typing import NamedTuple

from game.solver.boards.lattice import Grid


class Family(Enum):
    MIRRORS = "mirrors"
    POWER = "splitters and power"
    COLORS = "colours"
    FIBER = "glass and fibre"
    MACHINES = "machines"


class Recipe(NamedTuple):
    family: Family
    grid: Grid
    beams: int
    """In a machine, the first laser counts twice: before the switch is set, and after."""
    optics: tuple[str, ...]
    """The kind of each optic to lay on the light."""
    shared: int
    """How many mirrors at least serve twice."""
    plantings: int
    wallings: int
    """How many solutions may be planted, and how many of them may get walls. These bound the time."""


_GRIDS = (Grid(6, 4), Grid(7, 4), Grid(7, 5), Grid(8, 5), Grid(8, 5), Grid(9, 5), Grid(8, 6))
_SHARED = (1, 1, 1, 2, 2, 3, 3)
_SHARED_BY_COLORS = (1, 1, 1, 2, 3, 4, 4)
"""Beams that a dichroic has joined share each mirror after it."""
_PATIENCE = (8, 8, 4, 2, 1, 1, 1)
_TRIES = {
    Family.MIRRORS: (150, 8),
    Family.POWER: (60, 4),
    Family.COLORS: (200, 10),
    Family.FIBER: (200, 14),
    Family.MACHINES: (120, 10),
}
_SPECIAL = {Family.POWER: "splitter", Family.COLORS: "dichroic", Family.MACHINES: "flap"}
# By grade: the beams, the mirrors, and the family's special optics. A fibre board turns most mirrors into elbows.
_COUNTS = {
    Family.MIRRORS: ((2, 4, 0), (2, 5, 0), (3, 5, 0), (3, 6, 0), (3, 7, 0), (4, 7, 0), (4, 8, 0)),
    Family.POWER: ((2, 3, 1), (2, 4, 1), (2, 4, 1), (2, 4, 2), (3, 6, 1), (3, 6, 1), (3, 6, 1)),
    Family.COLORS: ((2, 3, 1), (2, 4, 1), (3, 4, 1), (3, 5, 1), (3, 6, 1), (3, 6, 1), (3, 6, 1)),
    Family.FIBER: ((2, 5, 0), (2, 6, 0), (3, 6, 0), (3, 7, 0), (3, 8, 0), (4, 8, 0), (4, 8, 0)),
    Family.MACHINES: ((3, 4, 1), (3, 4, 1), (3, 5, 1), (3, 6, 1), (3, 7, 1), (4, 7, 1), (4, 8, 1)),
}


def recipe(family: Family, grade: int) -> Recipe:
    beams, mirrors, special = _COUNTS[family][grade - 1]
    optics = (_SPECIAL.get(family, ""),) * special + ("mirror",) * mirrors
    plantings, wallings = _TRIES[family]
    shared = (_SHARED_BY_COLORS if family is Family.COLORS else _SHARED)[grade - 1]
    return Recipe(family, _GRIDS[grade - 1], beams, optics, shared, plantings, wallings * _PATIENCE[grade - 1])
