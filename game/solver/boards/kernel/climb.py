"""Hill climbing in integers: moves optics about on the light until it fills the board and leaves it tidily."""

from typing import NamedTuple

from game.compiled import compiled, inner
from game.solver.boards.kernel.search import FULL_POWER, MOST_BEAMS, SPLITS, Integers

MODULUS = 2**31 - 1
"""Of the Lehmer generator, MINSTD."""
# What an optic must do to be worth its place.
MAY_SHARE, MUST_SORT, IS_FIXED, IS_PLAIN = range(4)


class Wishes(NamedTuple):
    columns: int
    rows: int
    lit: int
    """The least number of holes with light."""
    shared: int
    """The least number of mirrors that serve twice."""
    goals: int
    merged: int
    """How many goals may lie on another."""


class Bench(NamedTuple):
    ahead: Integers
    turns: Integers
    lasers: Integers
    optics: Integers
    """Rows of the first of an optic's two poses, and what it must do."""
    holes: Integers
    """What stands in each."""
    places: Integers
    """Rows of each optic's hole and pose, now and before the move. A pose of 0 is off the board."""
    leaving: Integers
    """For each hole, bit 4 × beam + direction for the light that leaves it."""
    rays: Integers
    exits: Integers
    """Rows of beam, slot and power."""


@compiled
def climb(bench: Bench, wishes: Wishes, random: int, moves: int) -> bool:
    """Goes on from `bench.places`. Whether a layout with no flaw was reached, which is then in `bench.holes`."""
    places, holes, flaws = bench.places, bench.holes, MODULUS
    for _ in range(moves):
        for each in range(len(places)):
            places[each, 2], places[each, 3] = places[each, 0], places[each, 1]
        random = _next(random)
        for _lifted in range(1 + random % 2):
            random = _next(random)
            places[random % len(places), 1] = 0
        for each in range(len(places)):
            if places[each, 1] == 0:
                _shine(bench)
                for _try in range(len(holes)):
                    random = _next(random)
                    hole = random // 2 % len(holes)
                    if bench.leaving[hole] and not holes[hole]:
                        places[each, 0], places[each, 1] = hole, bench.optics[each, 0] + random % 2
                        break
        count = _flaws(bench, wishes, _shine(bench))
        if count == 0:
            return True
        # Now and then a slightly worse move is kept, to get out of a dead end.
        random = _next(random)
        if count <= flaws + (random % 12 == 0):
            flaws = count
        else:
            for each in range(len(places)):
                places[each, 0], places[each, 1] = places[each, 2], places[each, 3]
    return False


@inner
def _next(random: int) -> int:
    return random * 48271 % MODULUS


@inner
def _shine(bench: Bench) -> int:
    """Sets `holes`, `leaving` and `exits` from `places`, and returns the number of exits."""
    holes, leaving, rays, exits, count = bench.holes, bench.leaving, bench.rays, bench.exits, 0
    for hole in range(len(holes)):
        holes[hole] = leaving[hole] = 0
    for each in range(len(bench.places)):
        if bench.places[each, 1]:
            holes[bench.places[each, 0]] = bench.places[each, 1]
    for beam in range(len(bench.lasers)):
        rays[0, 0], rays[0, 1], rays[0, 2] = bench.lasers[beam] // 4, bench.lasers[beam] % 4 ^ 2, FULL_POWER
        waiting = 1
        while waiting:
            waiting -= 1
            hole, direction, power = rays[waiting, 0], rays[waiting, 1], rays[waiting, 2]
            while hole >= 0 and power:
                turned = bench.turns[holes[hole], beam, direction]
                if turned >= SPLITS:
                    power //= 2
                    leaving[hole] |= 1 << 4 * beam + direction
                    rays[waiting, 0], rays[waiting, 1], rays[waiting, 2] = (
                        bench.ahead[hole, direction],
                        direction,
                        power,
                    )
                    waiting += 1
                direction = turned % SPLITS
                leaving[hole] |= 1 << 4 * beam + direction
                hole = bench.ahead[hole, direction]
            exits[count, 0], exits[count, 1], exits[count, 2] = beam, -2 - hole, power
            count += 1
    return count


@inner
def _flaws(bench: Bench, wishes: Wishes, exit_count: int) -> int:
    flaws = shared = lit = right = top = 0
    left, bottom = wishes.columns, wishes.rows
    for hole in range(len(bench.holes)):
        lit += bench.leaving[hole] != 0

    # Each optic does what only its kind can, and each beam needs two pieces.
    once = twice = 0
    for each in range(len(bench.places)):
        hole, duty = bench.places[each, 0], bench.optics[each, 1]
        light = bench.leaving[hole] if bench.places[each, 1] else 0
        if not light:
            flaws += 2
            continue
        x, y = hole % wishes.columns, hole // wishes.columns
        left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
        flaws += duty == IS_FIXED and not (0 < x < wishes.columns - 1 and 0 < y < wishes.rows - 1)
        shared += duty == MAY_SHARE and light & (light - 1) != 0
        flaws += duty == MUST_SORT and (light & 15 == 0 or light < 16)
        for beam in range(MOST_BEAMS):
            if duty != IS_FIXED and light >> 4 * beam & 15:
                twice |= once & 1 << beam
                once |= 1 << beam
    for beam in range(len(bench.lasers)):
        flaws += 2 - (once >> beam & 1) - (twice >> beam & 1)

    # The optics reach every side of the board, and the light covers it.
    flaws += max(0, wishes.columns - 2 - (right - left)) + max(0, wishes.rows - 1 - (wishes.rows > 4) - (top - bottom))
    flaws += max(0, wishes.shared - shared) + max(0, wishes.lit - lit + 1) // 2

    # Goals keep off the lasers' sides and off each other, and each gets a quarter of a beam or more.
    merged = 0
    for each in range(min(exit_count, wishes.goals)):
        slot, is_behind = bench.exits[each, 1], False
        for laser in range(len(bench.lasers)):
            is_behind |= bench.lasers[laser] % 4 == slot % 4
        flaws += int(is_behind) + (bench.exits[each, 2] < FULL_POWER // 4)
        for other in range(each):
            merged += bench.exits[other, 1] == slot
    return flaws + max(0, merged - wishes.merged) + min(3, abs(exit_count - wishes.goals))
