"""Traces batches of plays, and says how near each comes to a win and where its light gets to."""

from dataclasses import dataclass

import numpy as np
import shapely

from game.geometry.outline import Floats
from game.puzzle.batch import shine_many
from game.puzzle.level import Level
from game.puzzle.parts import Gem
from game.puzzle.verdict import wins
from game.solver.arrays import Bools
from game.solver.ground import ground
from game.solver.plays import Plays

_MOST_LANDMARKS = 32
# Of the field's size.
_LANDMARK_REACH = 1 / 32
# A search ignores branches that are this much weaker than the least power that any target cares about.
_NEGLIGIBLE = 0.02


@dataclass(frozen=True, eq=False)
class Trials:
    rows: Floats
    won: Bools
    cost: Floats
    """0 for a win, and up to 1 for each target that is not content."""
    lit: Bools
    """By row and target: whether it has the power that it needs. A sensor is never lit."""
    reached: Bools
    """By row, and by target and then landmark: whether any light gets there."""


class Tester:
    """Landmarks are the places where a player could take up the beam. They are traced as gems too small to hit."""

    def __init__(self, plays: Plays) -> None:
        level = plays.level
        self._plays = plays
        self._reach = _LANDMARK_REACH * max(level.size)
        self.landmarks = _landmarks(level)
        probes = [
            Gem(id=f"landmark {k}", at=at, radius=1e-9 * self._reach) for k, at in enumerate(self.landmarks.tolist())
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
        nearness = 1 / (1 + miss[:, :targets] / self._reach / 2)
        over = 1 - np.minimum(1, self._below / np.maximum(power, np.finfo(float).tiny * 1e13))
        cost = short * (1 - nearness / 2) + np.where(power >= self._below, 0.1 + over / 2, 0)
        reached = np.hstack([(power > 0) & wanting, miss[:, targets:] < self._reach])
        return Trials(rows, won, cost.sum(axis=1), wanting & (short < 1e-9), reached)


def _landmarks(level: Level) -> Floats:
    """The pivots, and points spread evenly over each place where pieces may go."""
    pivots = np.array([pivot.at for pivot in level.pivots], dtype=float).reshape(-1, 2)
    if not level.pieces:
        return pivots[:_MOST_LANDMARKS]
    free = ground(level)
    spacing = max(2 * _LANDMARK_REACH * max(level.size), np.sqrt(shapely.area(free) / 20))
    lattice = np.stack(np.meshgrid(*(np.arange(spacing / 2, side, spacing) for side in level.size)), axis=-1)
    lattice = lattice.reshape(-1, 2)
    middles = shapely.get_coordinates(shapely.point_on_surface(shapely.get_parts(free)))
    return np.vstack([pivots, middles[:12], lattice[shapely.contains_xy(free, *lattice.T)]])[:_MOST_LANDMARKS]
