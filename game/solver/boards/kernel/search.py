"""Lists the plays in which no light is wasted, by following each beam and deciding a hole when light first reaches it.

The order is part of what an id means: beams in turn, a splitter's reflection first, and a hole's choices as given.
"""

import numpy as np
from numpy.typing import NDArray

from game.compiled import compiled

Integers = NDArray[np.int64]

OPEN, LOST, NO_RAY = -1, -1, -1
SPLITS = 4
"""Added to the direction of a reflection if half of the light also goes straight on."""
MOST_BEAMS, FULL_POWER, WANTED_BITS = 4, 64, 7
_LAST_MIRROR = 2


@compiled
def list_wins(
    ahead: Integers,
    turns: Integers,
    goals: Integers,
    wanted: int,
    choices: Integers,
    tray: Integers,
    spare: int,
    backs: int,
    holes: Integers,
    rays: Integers,
    ray_count: int,
    frames: Integers,
    wins: Integers,
) -> int:
    """Fills the rows of `wins` with what each hole holds, and returns how many. It stops when they are full.

    `ahead[hole, direction]` is the next hole, LOST, or −2 − the slot of the rim. `turns[optic, beam, direction]` is
    the new direction. `wanted` packs the power that each goal lacks, and `goals[beam, slot]` is its first bit.
    `choices` has rows of an optic and its entry in `tray`; the first is the empty hole. `rays` is a linked stack, with
    rows of hole, direction, beam, power and the next row.
    Light may come `backs` times to a mirror that is already there.
    """
    found = depth = hole = direction = beam = power = 0
    waiting = ray_count - 1
    while True:
        if power == 0 and waiting != NO_RAY:
            hole, direction, beam, power = rays[waiting, 0], rays[waiting, 1], rays[waiting, 2], rays[waiting, 3]
            waiting = rays[waiting, 4]
        if power == 0:
            for each in range(len(holes)):
                wins[found, each] = max(holes[each], 0)
            found += 1
            if found == len(wins):
                return found
        elif hole < LOST:
            bit = goals[beam, -2 - hole]
            if bit >= 0 and (wanted >> bit) & ((1 << WANTED_BITS) - 1) >= power:
                wanted -= power << bit
                power = 0
                continue
        elif hole != LOST:
            if holes[hole] == OPEN and spare:
                frames[depth, 0], frames[depth, 1], frames[depth, 2], frames[depth, 3] = hole, direction, beam, power
                frames[depth, 4], frames[depth, 5], frames[depth, 6], frames[depth, 7] = waiting, ray_count, wanted, 0
                frames[depth, 8] = backs
                depth += 1
                holes[hole] = 0
            backs -= 0 < holes[hole] <= _LAST_MIRROR
            turned = turns[holes[hole], beam, direction] if holes[hole] > 0 else direction
            if turned >= SPLITS and power > 1:
                power //= 2
                turned -= SPLITS
                rays[ray_count, 0], rays[ray_count, 1], rays[ray_count, 2] = ahead[hole, direction], direction, beam
                rays[ray_count, 3], rays[ray_count, 4] = power, waiting
                waiting = ray_count
                ray_count += 1
            if 0 <= turned < SPLITS and backs >= 0:
                hole, direction = ahead[hole, turned], turned
                continue

        # Go back to the last hole that has another choice.
        while True:
            if depth == 0:
                return found
            top = depth - 1
            hole, direction, beam, choice = frames[top, 0], frames[top, 1], frames[top, 2], frames[top, 7]
            if choice:
                tray[choices[choice, 1]] += 1
                spare += 1
            choice += 1
            while choice < len(choices):
                turned = turns[choices[choice, 0], beam, direction]
                # Beam 0 goes first, so a dichroic that a later beam would pass here could reflect nothing.
                if tray[choices[choice, 1]] and turned != LOST and turned != direction:
                    break
                choice += 1
            if choice < len(choices):
                tray[choices[choice, 1]] -= 1
                spare -= 1
                holes[hole], frames[top, 7] = choices[choice, 0], choice
                power, waiting, ray_count, wanted = frames[top, 3], frames[top, 4], frames[top, 5], frames[top, 6]
                backs = frames[top, 8] + (holes[hole] <= _LAST_MIRROR)
                break
            holes[hole] = OPEN
            depth = top
