"""How much deduction a board needs. Every measure is a fact about its plays, whatever search finds them."""

import functools
from collections.abc import Mapping
from itertools import combinations, permutations
from typing import NamedTuple

from game.solver.boards.kernel.search import Integers
from game.solver.boards.lattice import Lattice
from game.solver.boards.optics import KIND

_MOST_PLAYS = 2000

Beams = tuple[int, ...]


class Deduction(NamedTuple):
    false_trails: int
    """How many wrong layouts a player must rule out, who takes the beams in the best order."""
    order: tuple[int, ...]


def deduction(lattice: Lattice) -> Deduction:
    """A player brings one beam home, then a second as well, and so on, and tries the cheapest layouts first.

    A false trail is a set of holes that serves the beams so far with no more pieces than the solution spends on them,
    and is not the solution's. With none, each step is forced.
    """
    trails = {some: len(false_trails(lattice, some)) for some in some_beams(lattice)}
    beams = range(len(lattice.lasers))
    return min(
        Deduction(sum(trails[tuple(sorted(order[:count]))] for count in beams[1:]), order)
        for order in permutations(beams)
    )


def some_beams(lattice: Lattice) -> list[Beams]:
    """Each set of them that is neither empty nor all."""
    beams = range(len(lattice.lasers))
    return [some for count in beams[1:] for some in combinations(beams, count)]


def fewest_in_any_order(trails: Mapping[Beams, int]) -> int:
    """`Deduction.false_trails`, from their count for each of `some_beams`, in that order."""
    up_to: dict[Beams, int] = {(): 0}
    for some, count in trails.items():
        up_to[some] = count + min(map(up_to.__getitem__, _with_one_less(some)))
    return min(total for each, total in up_to.items() if len(each) == len(some))


@functools.cache
def _with_one_less(some: Beams) -> list[Beams]:
    return list(combinations(some, len(some) - 1))


def pieces_met(lattice: Lattice, beams: Beams) -> set[int]:
    """The holes of the solution's pieces that turn any of these beams."""
    met = [(beam, hole) for beam, hole, _ in lattice.light.visits if beam in beams and hole in lattice.solution]
    return {hole for beam, hole in met if not (beam and KIND[lattice.solution[hole]] == "dichroic")}


def false_trails(lattice: Lattice, beams: Beams) -> Integers:
    """A row of `Lattice.wins` for each, among its first 2,000."""
    met = pieces_met(lattice, beams)
    own = bytes(hole in met or hole in lattice.fixed for hole in range(lattice.grid.columns * lattice.grid.rows))
    plays = lattice.wins(_MOST_PLAYS, beams, len(met))
    by_holes = {holes.tobytes(): row for row, holes in enumerate(plays > 0)}
    return plays[[row for holes, row in by_holes.items() if holes != own]]


def fewest_of_one_beam(lattice: Lattice) -> int:
    """The false trails of the beam that has fewest. A fibre all but fixes one beam, which is left out."""
    counts = sorted(len(false_trails(lattice, (beam,))) for beam in range(len(lattice.lasers)))
    return counts[lattice.two_faced is not None]


def needs_foresight(lattice: Lattice) -> bool:
    """Whether every order of placing the solution has two moves that light nothing new.

    A greedy player makes such a move at random, and so seldom gets both right. Walls are left out, which can only
    make more moves seem to light a goal.
    """

    def lit(holes: frozenset[int]) -> int:
        exits = lattice.shine({hole: lattice.solution[hole] for hole in holes}).exits
        return sum(exits.get(goal, 0) >= power for goal, power in lattice.light.exits.items())

    waiting, seen = [(frozenset[int](), 0)], set[tuple[frozenset[int], int]]()
    while waiting:
        holes, blind = waiting.pop()
        if len(holes) == len(lattice.solution):
            return False
        before = lit(holes)
        for more in (holes | {hole} for hole in lattice.solution if hole not in holes):
            state = more, blind + (lit(more) <= before)
            if state[1] < 2 and state not in seen:
                seen.add(state)
                waiting.append(state)
    return True
