"""Follows the light of many plays, to find which of them a wall would stop."""

import numpy as np
from numpy.typing import NDArray

from game.compiled import compiled
from game.solver.boards.kernel.search import FULL_POWER, SPLITS, Integers


@compiled
def mark_crossings(
    ahead: Integers, turns: Integers, beams: Integers, plays: Integers, rays: Integers, leaves: NDArray[np.bool_]
) -> None:
    """Sets `leaves[hole, direction, play]`. `beams` has rows of a beam and its slot. No play may waste light."""
    for play in range(len(plays)):
        for each in range(len(beams)):
            beam, waiting = beams[each, 0], 1
            rays[0, 0], rays[0, 1], rays[0, 2] = beams[each, 1] // 4, beams[each, 1] % 4 ^ 2, FULL_POWER
            while waiting:
                waiting -= 1
                hole, direction, power = rays[waiting, 0], rays[waiting, 1], rays[waiting, 2]
                while hole >= 0:
                    turned = turns[plays[play, hole], beam, direction]
                    if turned >= SPLITS:
                        power //= 2
                        leaves[hole, direction, play] = True
                        rays[waiting, 0], rays[waiting, 1], rays[waiting, 2] = ahead[hole, direction], direction, power
                        waiting += 1
                    direction = turned % SPLITS
                    leaves[hole, direction, play] = True
                    hole = ahead[hole, direction]
