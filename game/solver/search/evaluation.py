"""Traces batches of plays, and says how near each comes to a win and where its light gets to."""

from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.puzzle.model.level import Level
from game.puzzle.model.parts import Gem
from game.puzzle.rules.verdict import wins
from game.puzzle.simulate.batch import trace_batch
from game.solver.plays import PlaySpace
from game.solver.search.free_space import waypoints
from game.solver.trace_cost import batch_size, coarse_level, trace_cost

# Of the field's size: light that misses a target by this much is halfway to it.
_NEAR = 1 / 16
# A search ignores branches that are this much weaker than the least power that any target cares about.
_NEGLIGIBLE = 0.02
# A play whose sketch costs less than this may be a win, and only a full trace can tell.
_PROMISING = 0.2


class Evaluations(NamedTuple):
    rows: Floats
    won: Flags
    cost: Floats
    """0 for a win, and up to 1 for each target that is not content."""
    lit: Flags
    """By row and target: whether it has the power that it needs, and not too much. A sensor is never lit."""
    reached: Floats
    """By row, and by landmark and then target: the share of all the light, or of what it needs, that gets there."""


class Evaluator:
    """Landmarks are traced as gems. A rough tester traces a sketch of the level first."""

    def __init__(self, plays: PlaySpace, *, rough: bool) -> None:
        level = plays.level
        self._plays = plays
        self._needs = np.array([target.least_power for target in level.target])
        self._below = np.array([target.below or np.inf for target in level.target])
        self._emitted = sum(laser.power for laser in level.laser)
        self._saving = trace_cost(level) / trace_cost(coarse_level(level)) if rough else 1
        self._full = self._probed(level)
        self._sketch = self._probed(coarse_level(level)) if rough else None
        self.batch_size = batch_size(coarse_level(level) if self._sketch else level)

    def run(self, rows: Floats) -> tuple[Evaluations, float]:
        """The trials, and what they cost in full traces. Only a full trace is ever a win, or near one."""
        # Guesses that came to nothing cost time too, and a search that can make none must still end.
        work = max(len(rows), self.batch_size / 4)
        if self._sketch is None:
            return self._trace(self._full, rows), work
        rough = self._trace(self._sketch, rows)
        promising = rough.cost < _PROMISING
        best = rough.cost.argsort(kind="stable")[: min(promising.sum(), max(2, round(work / max(4, self._saving))))]
        rough.cost[promising], rough.won[:] = _PROMISING, False
        for column, exact in zip(rough, self._trace(self._full, rows[best]), strict=True):
            np.asarray(column)[best] = exact
        return rough, work / self._saving + len(best)

    def _probed(self, level: Level) -> Level:
        known = waypoints(self._plays.level)
        probes = tuple(
            Gem(id=f"landmark {number}", at=at, radius=reach)
            for number, (at, reach) in enumerate(zip(known.points.tolist(), known.reaches.tolist(), strict=True))
        )
        faintest = min(self._needs[self._needs > 0].min(initial=np.inf), self._below.min())
        floor = _NEGLIGIBLE * min(1, faintest / self._emitted)
        return level.model_copy(update={"gem": probes, "min_power": max(level.min_power, floor)})

    def _trace(self, level: Level, rows: Floats) -> Evaluations:
        plays, targets = self._plays, len(self._needs)
        received, miss = trace_batch(level, plays.slot_ids, rows[:, : len(plays.aimed)], plays.poses(rows))
        won, untraced = wins(level, received), np.isnan(received)
        received[untraced], miss[untraced] = 0, np.inf
        power, wanting = received[:, :targets], self._needs > 0
        fill = np.minimum(1, power / np.where(wanting, self._needs, np.inf))
        nearness = 1 / (1 + miss[:, :targets] / (_NEAR * max(level.size)))
        too_bright = power >= self._below
        excess = 1 - np.divide(self._below, power, out=np.ones_like(power), where=too_bright)
        cost = wanting * (1 - fill) * (1 - nearness / 2) + too_bright * (0.1 + excess / 2)
        reached = np.hstack([received[:, targets:] / self._emitted, fill])
        return Evaluations(rows, won, cost.sum(axis=1), (fill > 1 - 1e-9) & ~too_bright, reached)
