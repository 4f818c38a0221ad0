"""How much deduction a board needs. Every measure is a fact about its plays, whatever search finds them."""

from itertools import combinations, permutations
from typing import NamedTuple

from game.solver.boards.kernel.search import Integers
from game.solver.boards.lattice import Lattice
from game.solver.boards.optics import KIND

_MOST_PLAYS = 2000


class Deduction(NamedTuple):
    false_trails: int
    """How many wrong layouts a player must rule out, who takes the beams in the best order."""
    order: tuple[int, ...]


def deduction(lattice: Lattice) -> Deduction:
    """A player brings one beam home, then a second as well, and so on, and tries the cheapest layouts first.

    A false trail is a set of holes that serves the beams so far with no more pieces than the solution spends on them,
    and is not the solution's. With none, each step is forced.
    """
    beams = range(len(lattice.lasers))
    trails = {some: len(false_trails(lattice, some)) for count in beams[1:] for some in combinations(beams, count)}
    return min(
        Deduction(sum(trails[tuple(sorted(order[:count]))] for count in beams[1:]), order)
        for order in permutations(beams)
    )


def pieces_met(lattice: Lattice, beams: tuple[int, ...]) -> set[int]:
    """The holes of the solution's pieces that turn any of these beams."""
    met = [(beam, hole) for beam, hole, _ in lattice.light.visits if beam in beams and hole in lattice.solution]
    return {hole for beam, hole in met if not (beam and KIND[lattice.solution[hole]] == "dichroic")}


def false_trails(lattice: Lattice, beams: tuple[int, ...]) -> list[Integers]:
    """A row of `Lattice.wins` for each, among its first 2,000."""
    met = pieces_met(lattice, beams)
    own = bytes(hole in met or hole in lattice.fixed for hole in range(lattice.grid.columns * lattice.grid.rows))
    plays = lattice.wins(_MOST_PLAYS, beams, len(met))
    by_holes = {holes.tobytes(): play for holes, play in zip(plays > 0, plays, strict=True)}
    return [play for holes, play in by_holes.items() if holes != own]


def trails_by_beam(lattice: Lattice) -> list[tuple[int, list[Integers]]]:
    """Each beam's own false trails, fewest first. A fibre all but fixes one beam, which is left out."""
    trails = [(beam, false_trails(lattice, (beam,))) for beam in range(len(lattice.lasers))]
    return sorted(trails, key=lambda each: len(each[1]))[lattice.two_faced is not None :]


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
