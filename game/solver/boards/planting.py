"""Plants a solution: lasers on the rim, and optics on their light."""

from collections import Counter

import numpy as np

from game.solver.boards.kernel.climb import IS_FIXED, IS_PLAIN, MAY_SHARE, MODULUS, MUST_SORT, Bench, Wishes, climb
from game.solver.boards.kernel.search import FULL_POWER, MOST_BEAMS
from game.solver.boards.lattice import TURN_TABLE, Lattice, Play, next_holes
from game.solver.boards.optics import EAST, KIND, NORTH, POSES, SOUTH, WEST, Optic
from game.solver.boards.recipes import Family, Recipe
from game.solver.boards.splitmix import SplitMix
from game.solver.boards.walls import can_be_walled

_CLIMBS, _MOVES = 8, 3000
_LASER_SIDES = ((WEST,), (WEST, SOUTH), (WEST, NORTH), (SOUTH,), (WEST, EAST))
_LEAST_LIT_PERCENT = 60
_FIBER_HOLES = (5, 4, 3)
_CROWDED = 8
_DUTIES = {"mirror": MAY_SHARE, "dichroic": MUST_SORT, "flap": IS_FIXED, "splitter": IS_PLAIN}


def plant(recipe: Recipe, rng: SplitMix) -> Lattice | None:
    """A puzzle with no walls yet. None if the climbs do not get there."""
    grid, lasers = recipe.grid, _lasers(recipe, rng)
    holes, goals = grid.columns * grid.rows, recipe.beams + recipe.optics.count("splitter")
    wishes = Wishes(*grid, holes * _LEAST_LIT_PERCENT // 100, recipe.shared, goals, int(recipe.family is Family.COLORS))
    bench = Bench(
        ahead=np.array(next_holes(grid), np.int64),
        turns=TURN_TABLE,
        lasers=np.array(lasers, np.int64),
        optics=np.array([(POSES[kind][0], _DUTIES[kind]) for kind in recipe.optics], np.int64),
        holes=np.zeros(holes, np.int64),
        places=np.zeros((len(recipe.optics), 4), np.int64),
        leaving=np.zeros(holes, np.int64),
        rays=np.zeros((FULL_POWER, 3), np.int64),
        exits=np.zeros((2 * MOST_BEAMS * FULL_POWER, 3), np.int64),
    )
    for _ in range(_CLIMBS):
        if not climb(bench, wishes, 1 + rng.below(MODULUS - 1), _MOVES):
            return None
        optics = {hole: Optic(optic) for hole, optic in enumerate(bench.holes.tolist()) if optic}
        fixed = {hole: optic for hole, optic in optics.items() if KIND[optic] == "flap"}
        plain = Lattice(grid, lasers, _without(optics, fixed), fixed)
        lattice = _in_fiber(plain, rng) if recipe.family is Family.FIBER else plain
        if lattice and can_be_walled(lattice):
            return lattice
        bench.places[:] = 0
    return None


def _without(optics: Play, holes: Play) -> Play:
    return {hole: optic for hole, optic in optics.items() if hole not in holes}


def _lasers(recipe: Recipe, rng: SplitMix) -> tuple[int, ...]:
    """Evenly spaced, on one side or two."""
    is_machine = recipe.family is Family.MACHINES
    count, sides, slots = recipe.beams - is_machine, rng.choice(_LASER_SIDES), list[int]()
    for number, side in enumerate(sides):
        rim, here = recipe.grid.rim(side), len(range(number, count, len(sides)))
        spacing = min(2, (len(rim) - 1) // max(1, here - 1))
        slots += rim[rng.below(len(rim) - spacing * (here - 1)) :: spacing][:here]
    slots = rng.shuffled(slots)
    return (*slots[:is_machine], *slots)


def _in_fiber(lattice: Lattice, rng: SplitMix) -> Lattice | None:
    """A stretch of one beam round one corner becomes a fixed fibre, and only the shared mirrors keep two faces."""
    visits, optics = lattice.light.visits, lattice.with_elbows().solution
    passes = Counter(hole for _, hole, _ in visits)
    two_faced = sum(KIND[optic] == "mirror" for optic in optics.values())
    for length in _FIBER_HOLES:
        for start in rng.shuffled(range(1, len(visits) - length)):
            stretch = visits[start : start + length]
            # One that ends at a laser or a goal gives its beam away, but a crowded board seldom has room for another.
            beams = {beam for beam, _, _ in (stretch if len(optics) >= _CROWDED else visits[start - 1 :][: length + 2])}
            is_alone = len(beams) == 1 and all(passes[hole] == 1 for _, hole, _ in stretch)
            bends = [number for number, (_, hole, _) in enumerate(stretch) if hole in optics]
            if is_alone and len(bends) == 1 and 0 < bends[0] < length - 1:
                fixed = {hole: optics.get(hole, POSES["fiber"][leaves % 2]) for _, hole, leaves in stretch}
                rest = _without(lattice.solution, fixed)
                return (
                    Lattice(lattice.grid, lattice.lasers, rest, fixed, (), two_faced) if len(rest) > two_faced else None
                )
    return None
