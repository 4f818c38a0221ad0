"""The greedy player, who always makes the move that satisfies most and takes nothing back."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.legality import holes_for
from game.puzzle.rules.verdict import met
from game.solver.budget import Budget
from game.solver.plays import PlaySpace, varied
from game.solver.search import mutations
from game.solver.search.placement import PlacementSampler

TRIES = 100
# With free placement: the moves that are sampled for each aim and each kind of piece, as the budget allows.
_LEAST_SAMPLE, _MOST_SAMPLE = 48, 256
# Checking legality is slow, so moves are checked from the best down, this many at first.
_FIRST_CHECKED = 8
# A board with more holes times steps than this is sampled too, which bounds the memory.
_MOST_POSES = 20_000


class GreedyRecord(NamedTuple):
    tries: int
    """Fewer than were asked for if the budget ran out."""
    wins: int
    win: State | None
    """The first."""


def weighs_every_move(level: Level) -> bool:
    return level.board is not None and len(holes_for(level)) * level.board.turns <= _MOST_POSES


def play_greedily(level: Level, budget: Budget | None = None, seed: int = 0, tries: int = TRIES) -> GreedyRecord:
    """A move places a piece, or turns a laser, pivot or mounted dial that has not been turned yet.

    The best move leaves most targets met, and of those most switches reached. Ties are broken at random. On a board
    every legal move is weighed, and otherwise a sample of those that the search would try.
    """
    budget = budget or Budget()
    player, ends = _Player(level, budget, seed, tries), list[State | None]()
    with budget.enforced():
        while len(ends) < tries and not budget.exhausted:
            ends.append(player.play())
    wins = [end for end in ends if end]
    return GreedyRecord(len(ends), len(wins), next(iter(wins), None))


class _Player:
    def __init__(self, level: Level, budget: Budget, seed: int, tries: int) -> None:
        self._level, self._budget, self._rng = level, budget, np.random.default_rng(seed)
        self._plays = plays = PlaySpace(level)
        self._is_exhaustive = weighs_every_move(level)
        turns, kinds = len(plays.slots) + len(plays.controls), len(level.pieces) + len(plays.controls)
        self._sample = int(np.clip(budget.traces / max(1, tries * turns * kinds), _LEAST_SAMPLE, _MOST_SAMPLE))

    def play(self) -> State | None:
        """One try, and its win if it ends in one."""
        plays, row, unturned = self._plays, self._plays.opening, list(self._plays.controls)
        while moves := list(self._moves(row, unturned)):
            rows = np.vstack([rows for _, rows in moves])
            columns = np.concatenate([np.full(len(rows), column) for column, rows in moves])
            scores, won = self._scores(rows)
            if (best := self._best_legal(rows, scores)) is None:
                break
            if won[best]:
                return plays.state(rows[best])
            row, unturned = rows[best], [column for column in unturned if column != columns[best]]
        return None

    def _moves(self, row: Floats, unturned: list[int]) -> Iterator[tuple[int, Floats]]:
        """Batches of the plays that are one move on, each with the column of the aim that it turns, or −1."""
        plays = self._plays
        for column in unturned:
            if column in plays.board_steps:
                yield column, varied(row, column, plays.board_steps[column])
            else:
                yield column, mutations.turned(plays, row, column, self._sample, self._rng)
        for slot in plays.spare(row):
            if self._is_exhaustive:
                yield -1, varied(row, plays.all_columns(slot), plays.board_poses[plays.slot_ids[slot]])
            else:
                rows = plays.constrained(PlacementSampler(plays, row, slot, self._rng).rows(self._sample, None))
                yield -1, rows[plays.in_zones(rows)]

    def _scores(self, rows: Floats) -> tuple[Floats, Flags]:
        """How much each play satisfies, and whether it wins."""
        level, plays = self._level, self._plays
        power, _, switch_miss = plays.trace(rows)
        self._budget.spend(max(1, len(rows)))
        targets = met(level, power)[:, : len(level.target)].sum(axis=1)
        return targets + (switch_miss == 0).sum(axis=1) / (1 + len(level.switch)), targets == len(level.target)

    def _best_legal(self, rows: Floats, scores: Floats) -> int | None:
        order, count = np.lexsort((self._rng.random(len(rows)), -scores)), _FIRST_CHECKED
        while len(order):
            if len(allowed := order[:count][self._plays.legal(rows[order[:count]])]):
                return int(allowed[0])
            order, count = order[count:], 4 * count
        return None
