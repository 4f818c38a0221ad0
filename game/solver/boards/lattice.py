"""An exact model, in integers, of a board whose light runs along the rows and columns of its holes.

The goals need all of the light, so a play wins just when none is wasted. Holes are numbered row by row.
"""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from game.solver.boards.kernel.crossings import mark_crossings
from game.solver.boards.kernel.search import (
    FULL_POWER,
    LOST,
    MOST_BEAMS,
    OPEN,
    SPLITS,
    WANTED_BITS,
    Integers,
    list_wins,
)
from game.solver.boards.optics import KIND, POSES, TURNS, Optic

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))

Play = Mapping[int, Optic]
"""What stands in each hole that is not empty."""
Gap = tuple[int, int]
"""The place between two holes, in half steps from the first hole."""

TURN_TABLE = np.array(TURNS, np.int64)


class Grid(NamedTuple):
    columns: int
    rows: int

    def place(self, hole: int) -> tuple[int, int]:
        return hole % self.columns, hole // self.columns

    def gap(self, hole: int, direction: int) -> Gap:
        return 2 * (hole % self.columns) + STEPS[direction][0], 2 * (hole // self.columns) + STEPS[direction][1]

    def rim(self, side: int) -> list[int]:
        """The slots on a side. A slot is 4 × a hole + the direction in which light leaves the board from it."""
        return [4 * hole + side for hole, ahead in enumerate(next_holes(self)) if ahead[side] < LOST]


@functools.cache
def next_holes(grid: Grid) -> list[list[int]]:
    def after(hole: int, direction: int) -> int:
        x, y = (start + step for start, step in zip(grid.place(hole), STEPS[direction], strict=True))
        return y * grid.columns + x if 0 <= x < grid.columns and 0 <= y < grid.rows else -2 - (4 * hole + direction)

    return [[after(hole, direction) for direction in range(4)] for hole in range(grid.columns * grid.rows)]


@functools.cache
def _ahead(grid: Grid) -> Integers:
    return np.array(next_holes(grid), np.int64)


class Light(NamedTuple):
    visits: list[tuple[int, int, int]]
    """The beam, the hole and the direction of leaving it, in order along each branch."""
    exits: dict[tuple[int, int], int]
    """The power of each beam at each slot."""


def shine(grid: Grid, lasers: Iterable[int], optics: Play) -> Light:
    """The light from the lasers' slots, with no walls."""
    ahead, visits, exits = next_holes(grid), [], dict[tuple[int, int], int]()
    for beam, slot in enumerate(lasers):
        rays = [(slot // 4, slot % 4 ^ 2, FULL_POWER)]
        while rays:
            hole, direction, power = rays.pop()
            while hole >= 0:
                if hole in optics:
                    turned = TURNS[optics[hole]][beam][direction]
                    if turned >= SPLITS and power > 1:
                        power, turned = power // 2, turned - SPLITS
                        visits.append((beam, hole, direction))
                        rays.append((ahead[hole][direction], direction, power))
                    if not 0 <= turned < SPLITS:
                        break
                    direction = turned
                visits.append((beam, hole, direction))
                hole = ahead[hole][direction]
            else:
                exits[beam, -2 - hole] = exits.get((beam, -2 - hole), 0) + power
    return Light(visits, exits)


@dataclass(frozen=True)
class Lattice:
    """A puzzle and its solution. The tray holds the solution's pieces, and the goals are where its light leaves."""

    grid: Grid
    lasers: tuple[int, ...]
    """The slot of each beam."""
    solution: Play
    fixed: Play = field(default_factory=dict)
    walls: tuple[tuple[Gap, ...], ...] = ()
    two_faced: int | None = None
    """If only so many of the mirrors have two faces. The others stand for elbows or prisms."""

    @functools.cached_property
    def light(self) -> Light:
        return self.shine(self.solution)

    def with_elbows(self) -> "Lattice":
        """The same puzzle, with an elbow for each mirror that serves once."""
        passes, optics = Counter(hole for _, hole, _ in self.light.visits), dict(self.solution)
        for beam, hole, leaves in self.light.visits:
            if hole in optics and passes[hole] == 1:
                arrives = TURNS[optics[hole]][beam][leaves]
                optics[hole] = next(pose for pose in POSES["elbow"] if TURNS[pose][beam][arrives] == leaves)
        return replace(self, solution=optics, two_faced=None)

    @property
    def tray(self) -> dict[str, int]:
        counts = Counter(KIND[optic] for optic in self.solution.values())
        return {kind: counts[kind] for kind in POSES if counts[kind]}

    def shine(self, play: Play) -> Light:
        return shine(self.grid, self.lasers, {**self.fixed, **play})

    def crossings(self, plays: Integers, beams: Iterable[int]) -> dict[Gap, int]:
        """For each gap, a bit for each of these rows of `wins` in which one of the beams crosses it."""
        ahead, starts = _ahead(self.grid), np.array([(beam, self.lasers[beam]) for beam in beams], np.int64)
        leaves = np.zeros((*ahead.shape, len(plays)), bool)
        mark_crossings(ahead, TURN_TABLE, starts, plays, np.empty((FULL_POWER, 3), np.int64), leaves)
        holes, ways = (ahead[:, :2] >= 0).nonzero()
        crossed = np.packbits(leaves[holes, ways] | leaves[ahead[holes, ways], ways ^ 2], axis=1, bitorder="little")
        gaps = map(self.grid.gap, holes.tolist(), ways.tolist())
        return {gap: int.from_bytes(bits.tobytes(), "little") for gap, bits in zip(gaps, crossed, strict=True)}

    def wins(self, limit: int, beams: Iterable[int] | None = None, most_pieces: int | None = None) -> Integers:
        """The first plays that bring these beams to their goals and turn light at each piece, as rows of optics."""
        ahead, tray = _ahead(self.grid).copy(), self.tray
        for x, y in (gap for wall in self.walls for gap in wall):
            hole, direction = y // 2 * self.grid.columns + x // 2, y % 2
            ahead[ahead[hole, direction], direction ^ 2] = LOST
            ahead[hole, direction] = LOST
        goals, wanted = np.full((MOST_BEAMS, ahead.size), -1, np.int64), 0
        for number, (goal, power) in enumerate(self.light.exits.items()):
            goals[goal] = number * WANTED_BITS
            wanted += power << number * WANTED_BITS
        choices = [(0, 0)] + [(optic, entry) for entry, kind in enumerate(tray) for optic in POSES[kind]]
        order = list(range(len(self.lasers)) if beams is None else beams)
        rays = np.empty((MOST_BEAMS * FULL_POWER, 5), np.int64)
        for row, beam in enumerate(reversed(order)):
            rays[row] = self.lasers[beam] // 4, self.lasers[beam] % 4 ^ 2, beam, FULL_POWER, row - 1
        holes = np.array([self.fixed.get(hole, OPEN) for hole in range(len(ahead))], np.int64)
        frames, wins = np.empty((len(holes), 9), np.int64), np.empty((limit, len(holes)), np.int64)
        spare = len(self.solution) if most_pieces is None else most_pieces
        backs = np.iinfo(np.int32).max if self.two_faced is None else self.two_faced
        pieces = np.array(choices, np.int64), np.array(list(tray.values()), np.int64), spare, backs
        return wins[: list_wins(ahead, TURN_TABLE, goals, wanted, *pieces, holes, rays, len(order), frames, wins)]

    def rivals(self, limit: int) -> Integers:
        """The first rows of `wins` other than the solution's."""
        optics, plays = {**self.fixed, **self.solution}, self.wins(limit + 1)
        own = [optics.get(hole, 0) for hole in range(plays.shape[1])]
        return np.compress((plays != own).any(axis=1), plays, axis=0)[:limit]
