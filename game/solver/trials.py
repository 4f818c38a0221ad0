"""Traces batches of plays, and says how near each comes to a win and where its light gets to."""

from dataclasses import dataclass

import numpy as np

from game.geometry.outline import Floats
from game.puzzle.batch import shine_many
from game.puzzle.parts import Gem
from game.puzzle.verdict import wins
from game.solver.arrays import Bools
from game.solver.landmarks import landmarks
from game.solver.plays import Plays

# Of the field's size: light that misses a target by this much is halfway to it.
_NEAR = 1 / 16
# A search ignores branches that are this much weaker than the least power that any target cares about.
_NEGLIGIBLE = 0.02


@dataclass(frozen=True, eq=False)
class Trials:
    rows: Floats
    won: Bools
    cost: Floats
    """0 for a win, and up to 1 for each target that is not content."""
    lit: Bools
    """By row and target: whether it has the power that it needs, and not too much. A sensor is never lit."""
    reached: Bools
    """By row, and by landmark and then target: whether any light gets there."""


class Tester:
    """Landmarks are traced as gems that are too small to hit, for how near the light passes."""

    def __init__(self, plays: Plays) -> None:
        level = plays.level
        self._plays, self._landmarks = plays, landmarks(level)
        probes = [
            Gem(id=f"landmark {number}", at=at, radius=1e-9 * max(level.size))
            for number, at in enumerate(self._landmarks.points.tolist())
        ]
        self._needs = np.array([target.least_power for target in level.target])
        self._below = np.array([target.below or np.inf for target in level.target])
        faintest = min(self._needs[self._needs > 0].min(initial=np.inf), self._below.min())
        floor = _NEGLIGIBLE * min(1, faintest / sum(laser.power for laser in level.laser))
        self._probed = level.model_copy(update={"gem": tuple(probes), "min_power": max(level.min_power, floor)})

    def run(self, rows: Floats) -> Trials:
        plays, targets = self._plays, len(self._needs)
        power, miss = shine_many(self._probed, plays.slot_ids, rows[:, : len(plays.aimed)], plays.poses(rows))
        won = wins(self._probed, power)
        power = power[:, :targets]
        wanting = self._needs > 0
        short = np.where(wanting, 1 - power / np.where(wanting, self._needs, 1), 0).clip(0, 1)
        nearness = 1 / (1 + miss[:, :targets] / (_NEAR * max(plays.level.size)))
        over = 1 - np.minimum(1, self._below / np.maximum(power, np.finfo(float).tiny * 1e13))
        cost = short * (1 - nearness / 2) + np.where(power >= self._below, 0.1 + over / 2, 0)
        reached = np.hstack([miss[:, targets:] < self._landmarks.reaches, (power > 0) & wanting])
        return Trials(rows, won, cost.sum(axis=1), wanting & (short < 1e-9) & (power < self._below), reached)
