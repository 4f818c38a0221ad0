"""A seeded search for a win in any level. It proves nothing, and never reads the stored solution."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.deadline import current_deadline
from game.puzzle.model.kinds import Fiber, Glass
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.solver.budget import Budget
from game.solver.plays import PlaySpace, is_win
from game.solver.search import mutations
from game.solver.search.archive import Archive, Elite
from game.solver.search.differential_evolution import evolve
from game.solver.search.evaluation import Evaluations, Evaluator
from game.solver.search.free_space import waypoints
from game.solver.search.mutations import slid
from game.solver.search.placement import PlacementSampler

# Batches without progress before the search forgets its leads and starts afresh. Each round has this many more.
_PATIENCE = 80
_BATCHES_BETWEEN_POLISHES = 40
# Of one batch's wins, how many are put to the rules before going on.
_MOST_CLAIMS = 48


def search(
    level: Level, budget: Budget, seed: int = 0, *, most_pieces: int | None = None, start: State | None = None
) -> State | None:
    """A play that the rules accept and that wins, or None once the budget is spent.

    The pieces of `start` stay where they are, and its aims are tried first.
    """
    if not level.target or not level.laser:
        return None
    with budget.enforced():
        run = _Search(level, budget, seed, most_pieces, start or State())
        for trials in run.batches():
            if (found := run.confirmed_win(trials)) is not None:
                return found
            if budget.exhausted:
                break
    return None


class _Search:
    def __init__(self, level: Level, budget: Budget, seed: int, most_pieces: int | None, start: State) -> None:
        self.level, self.budget = level, budget
        self.plays = PlaySpace(level)
        self.tester = Evaluator(self.plays, rough=True)
        self.landmarks = waypoints(level)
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
                # A sketch can hide a win, so some rounds do without.
                self.tester = Evaluator(self.plays, rough=round_number % 3 != 0)
            yield self._try(self.start[None])
            if self.plays.controls:
                yield self._try(self.plays.with_random_aims(self.start, self.tester.batch_size, self.rng))
            if not self._spare(self.start) and not len(self.plays.adjustable(self.start)):
                return
            yield from self._round(round_number * _PATIENCE)

    def _round(self, patience: int) -> Iterator[Evaluations]:
        """Follows leads until so many batches in a row have come no nearer to a win."""
        record, stale, polished = math.inf, 0, None
        while stale < patience:
            for _ in range(_BATCHES_BETWEEN_POLISHES):
                yield from self._follow(self.archive.pick())
            if (best := self.archive.best()) is not polished:
                yield from self._polish(polished := best)
            cost = self.archive.best().cost
            record, stale = (cost, 0) if cost < 0.9 * record else (record, stale + _BATCHES_BETWEEN_POLISHES)

    def confirmed_win(self, trials: Evaluations) -> State | None:
        """One of the batch's wins that holds under the rules, in numbers as round as still win."""
        claims = self.rng.permutation(trials.rows[trials.won])[:_MOST_CLAIMS]
        for row in claims[self.plays.legal(claims)][:3]:
            if is_win(self.level, found := self.plays.state(row)):
                rounder = self.plays.state(_rounded(self.plays, row))
                return rounder if is_win(self.level, rounder) else found
        return None

    def _follow(self, lead: Elite) -> Iterator[Evaluations]:
        """Tries one of the things that a player might do next."""
        plays, row, rng = self.plays, lead.row, self.rng
        columns = plays.adjustable(row)
        angles = columns[plays.is_angle[columns]]
        loose = [slot for slot in plays.placed(row) if plays.columns(slot)[0] in columns]
        spare = self._spare(row)
        pairs = [(a, b) for a in loose for b in (*loose, *plays.spare(row)) if plays.slot_ids[a] != plays.slot_ids[b]]
        odds = {"place": 5 * bool(spare), "move": 1.5 * bool(loose), "exchange": bool(pairs)}
        odds |= {"turn": 1.5 * bool(len(angles)), "nudge": bool(len(columns))}
        odds["slide"] = 0.7 * any(isinstance(plays.slots[slot], Glass | Fiber) for slot in loose)
        # Most often, the light has just come to a landmark and the thing to do is to take it up there.
        landmark = lead.landmark if lead.landmark in range(len(self.landmarks.points)) and rng.random() < 0.7 else None
        if landmark is not None and landmark < self.landmarks.pivots and len(self.level.laser) + landmark in angles:
            odds, angles = {"turn": 1}, np.array([len(self.level.laser) + landmark])
        elif landmark is not None and spare:
            odds = {"place": 1}

        before = lead.reached
        match rng.choice(list(odds), p=np.divide(list(odds.values()), sum(odds.values()))):
            case "place":
                rows = PlacementSampler(plays, row, rng.choice(spare), rng).rows(self.tester.batch_size, landmark)
            case "move":
                slot, row = rng.choice(loose), row.copy()
                row[plays.columns(slot)] = np.nan
                lifted = self._try(row[None], before)
                yield lifted
                rows, before = (
                    PlacementSampler(plays, row, slot, rng).rows(self.tester.batch_size, None),
                    lifted.reached[0],
                )
            case "exchange":
                rows = mutations.exchanged(plays, row, *rng.choice(pairs))
            case "slide":
                rows = slid(plays, row, loose, self.tester.batch_size // 2, rng)
            case "turn":
                rows = mutations.turned(plays, row, rng.choice(angles), self.tester.batch_size // 2, rng)
            case _:
                rows = mutations.nudged(plays, row, self.tester.batch_size, rng)
        yield self._try(rows[plays.on_ground(rows)], before)

    def _spare(self, row: Floats) -> list[int]:
        return self.plays.spare(row) if len(self.plays.placed(row)) < self.most_pieces else []

    def _polish(self, lead: Elite) -> Iterator[Evaluations]:
        """Differential evolution learns which numbers must change together, as two mirrors of one route do."""
        plays, columns = self.plays, self.plays.adjustable(lead.row)
        batches: list[Evaluations] = []

        def cost(numbers: Floats) -> Floats:
            rows = np.tile(lead.row, (len(numbers), 1))
            rows[:, columns] = numbers
            rows = plays.within_range(rows)
            allowed, costs = plays.legal(rows), np.full(len(rows), len(self.level.target) + 1.0)
            batches.append(self._try(rows[allowed], lead.reached))
            costs[allowed] = batches[-1].cost
            return costs

        if len(columns):
            middle, reach = lead.row[columns], 6 * plays.steps[columns]
            spread = self.rng.uniform(-1, 1, (max(16, self.tester.batch_size // 4), len(columns)))
            spread *= 10 ** self.rng.uniform(-2, 0, (len(spread), 1))
            spread[0] = 0
            for _ in evolve(cost, middle - reach, middle + reach, middle + reach * spread, self.rng):
                if batches[-1].won.any() or self.budget.exhausted:
                    break
        yield from batches

    def _try(self, rows: Floats, reached_before: Floats | None = None) -> Evaluations:
        trials, work = self.tester.run(rows)
        # A batch that the deadline cut short was not all traced.
        self.budget.spend(math.ceil(work) if current_deadline().allows() else 0)
        self.archive.add(trials, reached_before)
        return trials


def _rounded(plays: PlaySpace, row: Floats) -> Floats:
    """A winning row with each number in turn on a snap step, or else to as few decimal places as keep the win."""
    for column in plays.adjustable(row):
        values = [plays.snapped(row)[column], *(round(row[column], places) for places in range(1, 5))]
        rows = np.tile(row, (len(values), 1))
        rows[:, column] = values
        row = next(iter(rows[plays.legal_wins(rows)]), row)
    return row
