"""Plants a solution: lasers on the rim, and optics on their light."""

from collections import Counter

import numpy as np

from game.solver.boards.kernel.climb import IS_FREE, IS_PLAIN, MAY_SHARE, MODULUS, MUST_SORT, Bench, Wishes, climb
from game.solver.boards.kernel.search import FULL_POWER, MOST_BEAMS
from game.solver.boards.lattice import TURN_TABLE, Lattice, Play, next_holes
from game.solver.boards.optics import EAST, KIND, NORTH, POSES, SOUTH, TURNS, WEST, Optic
from game.solver.boards.recipes import Family, Recipe
from game.solver.boards.splitmix import SplitMix
from game.solver.boards.walls import can_be_walled

_CLIMBS, _MOVES = 20, 2000
_LASER_SIDES = ((WEST,), (WEST, SOUTH), (WEST, NORTH), (SOUTH,), (WEST, EAST))
_LEAST_LIT_PERCENT = 60
_FIBER_HOLES = (5, 4, 3)
_DUTIES = {"mirror": MAY_SHARE, "dichroic": MUST_SORT, "flap": IS_FREE, "splitter": IS_PLAIN}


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
    """Mirrors that serve once become elbows, and a stretch of one beam round one of them becomes a fixed fibre."""
    visits, optics = lattice.light.visits, dict(lattice.solution)
    passes = Counter(hole for _, hole, _ in visits)
    for beam, hole, leaves in visits:
        if hole in optics and passes[hole] == 1:
            arrives = TURNS[optics[hole]][beam][leaves]
            optics[hole] = next(pose for pose in POSES["elbow"] if TURNS[pose][beam][arrives] == leaves)
    for length in _FIBER_HOLES:
        for start in rng.shuffled(range(len(visits) - length + 1)):
            stretch = visits[start : start + length]
            is_alone = all(passes[hole] == 1 and beam == stretch[0][0] for beam, hole, _ in stretch)
            bends = [number for number, (_, hole, _) in enumerate(stretch) if hole in optics]
            if is_alone and len(bends) == 1 and 0 < bends[0] < length - 1:
                fixed = {hole: optics.get(hole, POSES["fiber"][leaves % 2]) for _, hole, leaves in stretch}
                made = Lattice(lattice.grid, lattice.lasers, _without(optics, fixed), fixed)
                return made if "elbow" in made.tray else None
    return None
