"""Generates a board with exactly one solution, for a seed and a grade."""

from collections.abc import Iterator
from itertools import islice

from game.puzzle.model.level import Level
from game.solver.boards.grading import deduction, fewest_of_one_beam, needs_foresight
from game.solver.boards.lattice import Lattice
from game.solver.boards.layout import board_level
from game.solver.boards.planting import plant
from game.solver.boards.recipes import Family, Recipe, recipe
from game.solver.boards.splitmix import SplitMix
from game.solver.boards.walling import walled
from game.solver.boards.walls import outlines

EASIEST, MIDDLE, HARDEST = 1, 4, 7
FALSE_TRAILS = (range(1), range(1, 3), range(3, 5), range(5, 7), range(7, 10), range(10, 16), range(16, 100))
"""For each grade."""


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

    If no try gives a puzzle at all, the first of a lower grade will do, and last a seed that is known to give one.
    """
    band = FALSE_TRAILS[grade - 1]
    for eased in range(grade, 0, -1):
        misses, made_of = [], recipe(family, eased)
        for planted in islice(_plantings(made_of, band[0], grade >= MIDDLE, rng), made_of.wallings):
            lattice = walled(planted, band, rng)
            if lattice and outlines(lattice.walls):
                if (trails := deduction(lattice).false_trails) in band or eased < grade:
                    return lattice
                misses.append((max(band[0] - trails, trails - band[-1]), lattice))
        if misses:
            return min(misses, key=lambda miss: miss[0])[1]
    return graded_lattice(family, EASIEST, SplitMix(0))


def _plantings(made_of: Recipe, least_trails: int, is_deep: bool, rng: SplitMix) -> Iterator[Lattice]:
    """Walls only take false trails away, so every beam must start with some. The last tries need fewer."""
    for number in range(made_of.plantings):
        if planted := plant(made_of, rng):
            least = least_trails * (2 * made_of.plantings - number) // (4 * made_of.plantings)
            if fewest_of_one_beam(planted) >= least and (not is_deep or needs_foresight(planted)):
                yield planted
