"""Chooses walls that leave one solution, with none to spare, and as many false trails as the grade wants."""

import functools
import operator
from collections.abc import Iterable
from dataclasses import replace

from game.solver.boards.grading import Beams, false_trails, fewest_in_any_order, some_beams
from game.solver.boards.kernel.search import Integers
from game.solver.boards.lattice import Gap, Lattice
from game.solver.boards.splitmix import SplitMix
from game.solver.boards.walls import LENGTHS, Wall, bars, posts

_RIVALS = 200
_MOST_WALLS = 9
_CHANGES, _CHECKS = 8, 30
"""How many changes of the walls are tried between two searches for rivals, and how many of those there may be."""
_LEAST_CHECKS = 4
# Walls take most false trails away. With fewer than this many times those that are wanted, climbing is a waste.
_PROMISING = 3

Walls = tuple[Wall, ...]


class _Plays:
    """Sets of these plays are the bits of an integer."""

    def __init__(self) -> None:
        self.count, self._by_gap = 0, dict[Gap, int]()
        self.stopped_by = functools.cache(self._stopped_by)

    def add(self, lattice: Lattice, plays: Integers, beams: Beams) -> "_Plays":
        for gap, bits in lattice.crossings(plays, beams).items():
            self._by_gap[gap] = self._by_gap.get(gap, 0) | bits << self.count
        self.count += len(plays)
        self.stopped_by.cache_clear()
        return self

    def left_by(self, walls: Iterable[Wall]) -> int:
        return (1 << self.count) - 1 & ~functools.reduce(operator.or_, map(self.stopped_by, walls), 0)

    def _stopped_by(self, wall: Wall) -> int:
        return functools.reduce(operator.or_, (self._by_gap[gap] for gap in wall)) if self.count else 0


def walled(lattice: Lattice, band: range, rng: SplitMix) -> Lattice | None:
    """With false trails in the band, or as near to it as hill climbing gets. None if it takes too many walls.

    The climb knows only the rivals that have been found so far. Each search for more checks its walls.
    """
    climb, best = _Climb(lattice, band, rng), None
    walls: Walls = ()
    is_promising = climb.trails(()) >= _PROMISING * band[0]
    for check in range(_CHECKS):
        if climb.find_rivals(walls):
            if not (walls := climb.completed(walls) or ()):
                break
        else:
            best = min(best or walls, walls, key=climb.miss)
            if not climb.miss(best) or check >= _LEAST_CHECKS or not is_promising:
                break
        if is_promising:
            walls = climb.improved(walls)
    return replace(lattice, walls=best) if best else None


class _Climb:
    def __init__(self, lattice: Lattice, band: range, rng: SplitMix) -> None:
        self._lattice, self._band, self._rng, self._rivals = lattice, band, rng, _Plays()
        self._bars = sorted(rng.shuffled(bars(lattice)), key=lambda bar: LENGTHS.index(len(bar)))
        self._trails = {some: _Plays().add(lattice, false_trails(lattice, some), some) for some in some_beams(lattice)}

    def find_rivals(self, walls: Walls) -> bool:
        rivals = replace(self._lattice, walls=walls).rivals(_RIVALS)
        self._rivals.add(self._lattice, rivals, tuple(range(len(self._lattice.lasers))))
        return bool(len(rivals))

    def trails(self, walls: Walls) -> int:
        return self._fewest({some: plays.left_by(walls) for some, plays in self._trails.items()})

    def miss(self, walls: Walls) -> int:
        """How far the false trails that they leave are from the band."""
        count = self.trails(walls)
        return max(self._band[0] - count, count - self._band[-1], 0)

    def improved(self, walls: Walls) -> Walls:
        """Takes a wall or two away, and stops the rivals that this lets through somewhere else."""
        miss = self.miss(walls)
        for _ in range(_CHANGES):
            if not (miss and walls):
                break
            gone = self._rng.choice(walls), self._rng.choice(walls)
            other = self.completed(tuple(wall for wall in walls if wall not in gone), self._rng.choice(gone[0]))
            if other and (other_miss := self.miss(other)) <= miss:
                walls, miss = other, other_miss
        return walls

    def completed(self, walls: Walls, kept_open: Gap | None = None) -> Walls | None:
        """Adds walls until they stop all known rivals, and then takes away each that is not needed."""
        while rivals := self._rivals.left_by(walls):
            if len(walls) == _MOST_WALLS or not (bar := self._best_bar(walls, rivals, kept_open)):
                return None
            walls = *walls, bar
        for wall in walls:
            if not self._rivals.left_by(fewer := tuple(other for other in walls if other != wall)):
                walls = fewer
        return walls

    def _best_bar(self, walls: Walls, rivals: int, kept_open: Gap | None) -> Wall | None:
        taken, ends = (
            {kept_open, *(gap for wall in walls for gap in wall)},
            {end for wall in walls for end in posts(wall)},
        )
        trails = [(some, plays.left_by(walls), plays.stopped_by) for some, plays in self._trails.items()]
        enough, best, most = 4 * self._band[0], None, 0
        for bar in self._bars:
            if (stopped := (rivals & self._rivals.stopped_by(bar)).bit_count()) and taken.isdisjoint(bar):
                # A bar that joins another counts for more, and a stub for less.
                weight = stopped * (1 if len(bar) == 1 else 3 if ends.isdisjoint(posts(bar)) else 4)
                if weight * (1 + enough) ** 2 > most:
                    spared = self._fewest({some: left & ~stopped_by(bar) for some, left, stopped_by in trails})
                    if (worth := weight * (1 + min(spared, enough)) ** 2) > most:
                        best, most = bar, worth
        return best

    def _fewest(self, trails: dict[Beams, int]) -> int:
        return fewest_in_any_order({some: bits.bit_count() for some, bits in trails.items()})
