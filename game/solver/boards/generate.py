"""Generates a board with exactly one solution, for a seed and a grade."""

from collections.abc import Iterator
from itertools import islice

from game.puzzle.model.level import Level
from game.solver.boards.grading import deduction, false_trails, needs_foresight
from game.solver.boards.lattice import Lattice
from game.solver.boards.layout import board_level
from game.solver.boards.planting import plant
from game.solver.boards.recipes import Family, recipe
from game.solver.boards.splitmix import SplitMix
from game.solver.boards.walls import outlines, walled

EASIEST, MIDDLE, HARDEST = 1, 4, 7
FALSE_TRAILS = (range(1), range(1, 3), range(3, 5), range(5, 8), range(8, 12), range(12, 18), range(18, 100))
"""For each grade."""

_PLANTINGS = 100
_WALLINGS = (60, 60, 40, 20, 10, 8, 6)
"""For each grade, how many plantings get walls. That is the slow step."""


def generate_board(seed: int, grade: int = MIDDLE) -> Level:
    """The same level everywhere for the same seed and grade. Neighbouring seeds take the families in turn."""
    if grade not in range(EASIEST, HARDEST + 1):
        raise ValueError(f"the grade must be from {EASIEST} to {HARDEST}, not {grade!r}")
    family, rng = family_of(seed), SplitMix(8 * seed + grade)
    return board_level(graded_lattice(family, grade, rng), family, grade, rng)


def family_of(seed: int) -> Family:
    return list(Family)[seed % len(Family)]


def graded_lattice(family: Family, grade: int, rng: SplitMix) -> Lattice:
    """The first try that is within the grade's false trails, or else the nearest.

    If no try gives a puzzle at all, the recipes of the lower grades follow, and last a seed that is known to give one.
    """
    band = FALSE_TRAILS[grade - 1]
    for eased in range(grade, 0, -1):
        misses = []
        for planted in islice(_plantings(family, eased, grade >= MIDDLE, rng), _WALLINGS[eased - 1]):
            lattice = walled(planted, band[0], rng)
            if lattice and outlines(lattice.walls):
                if (trails := deduction(lattice).false_trails) in band:
                    return lattice
                misses.append((max(band[0] - trails, trails - band[-1]), lattice))
        if misses:
            return min(misses, key=lambda miss: miss[0])[1]
    return graded_lattice(family, EASIEST, SplitMix(0))


def _plantings(family: Family, grade: int, is_deep: bool, rng: SplitMix) -> Iterator[Lattice]:
    """Walls only take false trails away, so the first tries must have some for every beam."""
    for number in range(_PLANTINGS):
        if planted := plant(recipe(family, grade), rng):
            least = FALSE_TRAILS[grade - 1][0] * (_PLANTINGS - number) // (2 * _PLANTINGS)
            is_open = all(len(false_trails(planted, (beam,))) >= least for beam in range(len(planted.lasers)))
            if is_open and (not is_deep or needs_foresight(planted)):
                yield planted
