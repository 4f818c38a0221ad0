"""A seeded random search for a win in any level: it mutates plays from an archive, and restarts when it stalls.

Generated levels depend on the order of the random draws in this package, so that order must not change.
"""

import itertools
import math
from collections.abc import Iterator
from enum import Enum, auto

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.deadline import current_deadline
from game.puzzle.model.kinds.media import Fiber, Glass
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.solver.budget import Budget
from game.solver.plays import PlaySpace, is_win, varied
from game.solver.search import mutations
from game.solver.search.archive import Archive, Elite
from game.solver.search.differential_evolution import evolve
from game.solver.search.evaluation import Evaluations, Evaluator
from game.solver.search.free_space import waypoints
from game.solver.search.placement import PlacementSampler

# Batches without progress before the search restarts with an empty archive. Each round has this many more.
_PATIENCE = 80
_BATCHES_BETWEEN_REFINEMENTS = 40
# How many of one batch's wins are checked for legality.
_MOST_WINS_CHECKED = 48


class _Move(Enum):
    PLACE = auto()
    RELOCATE = auto()
    EXCHANGE = auto()
    TURN = auto()
    NUDGE = auto()
    SLIDE = auto()


def search(
    level: Level, budget: Budget, seed: int = 0, *, most_pieces: int | None = None, start: State | None = None
) -> State | None:
    """A legal play that wins, or None once the budget is spent.

    The pieces of `start` stay where they are, and its aims are tried first.
    """
    if not level.target or not level.laser:
        return None
    with budget.enforced():
        run = _Search(level, budget, seed, most_pieces, start or State())
        for batch in run.batches():
            if (found := run.confirmed_win(batch)) is not None:
                return found
            if budget.exhausted:
                break
    return None


class _Search:
    def __init__(self, level: Level, budget: Budget, seed: int, most_pieces: int | None, start: State) -> None:
        self.level, self.budget = level, budget
        self.plays = PlaySpace(level)
        self.evaluator = Evaluator(self.plays, rough=True)
        self.waypoints = waypoints(level)
        self.rng = np.random.default_rng(seed)
        self.start = self.plays.row(start)
        for slot in self.plays.placed(self.start):
            self.plays.pin(slot, self.start)
        self.most_pieces = len(self.plays.slots) if most_pieces is None else most_pieces
        self.archive = Archive(self.plays, self.rng)

    def batches(self) -> Iterator[Evaluations]:
        for round_number in itertools.count(1):
            self.archive = Archive(self.plays, self.rng)
            if round_number > 1:
                # The coarse level can hide a win, so every third round traces in full.
                self.evaluator = Evaluator(self.plays, rough=round_number % 3 != 0)
            yield self._evaluate(self.start[None])
            if self.plays.controls:
                yield self._evaluate(self.plays.with_random_aims(self.start, self.evaluator.batch_size, self.rng))
            if not self._spare(self.start) and not len(self.plays.adjustable(self.start)):
                return
            yield from self._round(round_number * _PATIENCE)

    def _round(self, patience: int) -> Iterator[Evaluations]:
        """Mutates elites until `patience` batches in a row have not lowered the best cost by a tenth."""
        best_cost, stale, refined = math.inf, 0, None
        while stale < patience:
            for _ in range(_BATCHES_BETWEEN_REFINEMENTS):
                yield from self._mutate(self.archive.pick())
            if (best := self.archive.best()) is not refined:
                yield from self._refine(refined := best)
            cost = self.archive.best().cost
            best_cost, stale = (
                (cost, 0) if cost < 0.9 * best_cost else (best_cost, stale + _BATCHES_BETWEEN_REFINEMENTS)
            )

    def confirmed_win(self, batch: Evaluations) -> State | None:
        """One of the batch's wins that is legal, with its numbers rounded as far as it still wins."""
        wins = self.rng.permutation(batch.rows[batch.won])[:_MOST_WINS_CHECKED]
        for row in wins[self.plays.legal(wins)][:3]:
            if is_win(self.level, found := self.plays.state(row)):
                rounder = self.plays.state(_rounded(self.plays, row))
                return rounder if is_win(self.level, rounder) else found
        return None

    def _mutate(self, elite: Elite) -> Iterator[Evaluations]:
        """Evaluates a batch of variants of a play, made by one randomly chosen kind of move."""
        plays, row, rng = self.plays, elite.row, self.rng
        columns = plays.adjustable(row)
        angles = columns[plays.is_angle[columns]]
        movable = [slot for slot in plays.placed(row) if plays.columns(slot)[0] in columns]
        spare = self._spare(row)
        pairs = [
            (a, b) for a in movable for b in (*movable, *plays.spare(row)) if plays.slot_ids[a] != plays.slot_ids[b]
        ]
        odds: dict[_Move, float] = {
            _Move.PLACE: 5 * bool(spare),
            _Move.RELOCATE: 1.5 * bool(movable),
            _Move.EXCHANGE: bool(pairs),
            _Move.TURN: 1.5 * bool(len(angles)),
            _Move.NUDGE: bool(len(columns)),
            _Move.SLIDE: 0.7 * any(plays.is_made_of(slot, Glass, Fiber) for slot in movable),
        }
        # If the play newly reached a waypoint, usually turn the pivot or place a piece there.
        waypoint = (
            elite.waypoint if elite.waypoint in range(len(self.waypoints.points)) and rng.random() < 0.7 else None
        )
        lasers = len(self.level.mounted_lasers)
        if waypoint is not None and waypoint < self.waypoints.pivot_count and lasers + waypoint in angles:
            odds, angles = {_Move.TURN: 1}, np.array([lasers + waypoint])
        elif waypoint is not None and spare:
            odds = {_Move.PLACE: 1}

        before, count = elite.reached, self.evaluator.batch_size
        match list(odds)[rng.choice(len(odds), p=np.divide(list(odds.values()), sum(odds.values())))]:
            case _Move.PLACE:
                rows = PlacementSampler(plays, row, rng.choice(spare), rng).rows(count, waypoint)
            case _Move.RELOCATE:
                slot, row = rng.choice(movable), row.copy()
                row[plays.columns(slot)] = np.nan
                yield (lifted := self._evaluate(row[None], before))
                rows, before = PlacementSampler(plays, row, slot, rng).rows(count, None), lifted.reached[0]
            case _Move.EXCHANGE:
                rows = mutations.exchanged(plays, row, *rng.choice(pairs))
            case _Move.TURN:
                rows = mutations.turned(plays, row, rng.choice(angles), count // 2, rng)
            case _Move.NUDGE:
                rows = mutations.nudged(plays, row, count, rng)
            case _Move.SLIDE:
                rows = mutations.slid(plays, row, movable, count // 2, rng)
        rows = plays.constrained(rows)
        if self.level.board:  # Many poses come to the same hole and step.
            rows = rows[np.unique(np.nan_to_num(rows, nan=-1), axis=0, return_index=True)[1]]
        yield self._evaluate(rows[plays.in_zones(rows)], before)

    def _spare(self, row: Floats) -> list[int]:
        return self.plays.spare(row) if len(self.plays.placed(row)) < self.most_pieces else []

    def _refine(self, elite: Elite) -> Iterator[Evaluations]:
        """Local optimisation by differential evolution, which can change coupled numbers together."""
        plays, columns = self.plays, self.plays.adjustable(elite.row)
        batches: list[Evaluations] = []

        def cost(numbers: Floats) -> Floats:
            rows = plays.constrained(plays.within_range(varied(elite.row, columns, numbers)))
            allowed, costs = plays.legal(rows), np.full(len(rows), len(self.level.target) + 1.0)
            batches.append(self._evaluate(rows[allowed], elite.reached))
            costs[allowed] = batches[-1].cost
            return costs

        if len(columns) and not self.level.board:
            middle, reach = elite.row[columns], 6 * plays.steps[columns]
            spread = self.rng.uniform(-1, 1, (max(16, self.evaluator.batch_size // 4), len(columns)))
            spread *= 10 ** self.rng.uniform(-2, 0, (len(spread), 1))
            spread[0] = 0
            for _ in evolve(cost, middle - reach, middle + reach, middle + reach * spread, self.rng):
                if batches[-1].won.any() or self.budget.exhausted:
                    break
        yield from batches

    def _evaluate(self, rows: Floats, reached_before: Floats | None = None) -> Evaluations:
        batch, work = self.evaluator.run(rows)
        # A batch that the deadline cut short is not charged, since it was not all traced.
        self.budget.spend(math.ceil(work) if current_deadline().allows() else 0)
        self.archive.add(batch, reached_before)
        return batch


def _rounded(plays: PlaySpace, row: Floats) -> Floats:
    """A winning row with each number in turn on a snap step, or else to as few decimal places as keep the win."""
    for column in plays.adjustable(row):
        if column in plays.dials and column in plays.board_steps:
            continue
        values = [plays.snapped(row)[column], *(round(row[column], places) for places in range(1, 5))]
        rows = varied(row, column, np.array(values))
        row = next(iter(rows[plays.legal_wins(rows)]), row)
    return row
