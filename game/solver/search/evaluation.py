"""The search's cost function: traces batches of plays, and measures how near each is to a win and what it lights."""

from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Gem
from game.puzzle.rules.verdict import wins
from game.solver.plays import PlaySpace
from game.solver.search.free_space import waypoints
from game.solver.trace_cost import batch_size, coarse_level, trace_cost

# As a share of the field's size. Light that misses a target by this much has a nearness of 1/2.
_HALF_COST_MISS = 1 / 16
# A search ignores branches that are this much weaker than the least power that any target cares about.
_NEGLIGIBLE = 0.02
# A play that costs less than this on the coarse level may be a win, and only a full trace can tell.
_PROMISING = 0.2
# What a switch that light is nowhere near adds to the cost. It is small, since a win may need a switch to stay off.
_SWITCH_COST = 0.2


class Evaluations(NamedTuple):
    rows: Floats
    won: Flags
    cost: Floats
    """0 for a win, and up to 1 for each target whose condition is not met, and a little for each dark switch."""
    lit: Flags
    """By row and target: whether it has the power that it needs, and not too much. A sensor is never lit.

    Then by switch: whether light reaches it in some step.
    """
    reached: Floats
    """By row: the share of the emitted power at each waypoint, the share of its need at each target, and 1 for
    each switch that is reached."""


class Evaluator:
    """With `rough`, every play is traced on the coarse level, and only the promising ones in full.

    A machine always gets its own full light, since any other could set a switch differently.
    """

    def __init__(self, plays: PlaySpace, *, rough: bool) -> None:
        level = plays.level
        self._plays, rough = plays, rough and not level.switch
        self._needs = np.array([target.least_power for target in level.target])
        self._below = np.array([target.below or np.inf for target in level.target])
        self._emitted = sum(laser.power for laser in level.laser)
        self._speedup = trace_cost(level) / trace_cost(coarse_level(level)) if rough else 1
        self._full = self._with_probes(level)
        self._coarse = self._with_probes(coarse_level(level)) if rough else None
        self.batch_size = batch_size(coarse_level(level) if self._coarse else level)

    def run(self, rows: Floats) -> tuple[Evaluations, float]:
        """The evaluations, and the work done in full traces. Only a full trace can report a win or a low cost."""
        # A small or empty batch is charged a minimum, so that a search that can make no plays still ends.
        work = max(len(rows), self.batch_size / 4)
        if self._coarse is None:
            return self._trace(self._full, rows), work
        rough = self._trace(self._coarse, rows)
        promising = rough.cost < _PROMISING
        best = rough.cost.argsort(kind="stable")[: min(promising.sum(), max(2, round(work / max(4, self._speedup))))]
        rough.cost[promising], rough.won[:] = _PROMISING, False
        for column, exact in zip(rough, self._trace(self._full, rows[best]), strict=True):
            np.asarray(column)[best] = exact
        return rough, work / self._speedup + len(best)

    def _with_probes(self, level: Level) -> Level:
        """The level with a gem at each waypoint to measure the light there, and with faint branches cut off."""
        places = waypoints(self._plays.level)
        probes = tuple(
            Gem(id=f"waypoint {number}", at=at, radius=reach, latch=True)
            for number, (at, reach) in enumerate(zip(places.points.tolist(), places.radii.tolist(), strict=True))
        )
        faintest = min(self._needs[self._needs > 0].min(initial=np.inf), self._below.min())
        floor = 0 if level.switch else _NEGLIGIBLE * min(1, faintest / self._emitted)
        return level.model_copy(update={"gem": probes, "min_power": max(level.min_power, floor)})

    def _trace(self, level: Level, rows: Floats) -> Evaluations:
        plays, targets = self._plays, len(self._needs)
        received, miss, switch_miss = plays.trace(rows, level)
        won, untraced = wins(level, received), np.isnan(received)
        received[untraced], miss[untraced] = 0, np.inf
        power, wanting = received[:, :targets], self._needs > 0
        fill = np.minimum(1, power / np.where(wanting, self._needs, np.inf))
        nearness = 1 / (1 + miss[:, :targets] / (_HALF_COST_MISS * max(level.size)))
        too_bright = power >= self._below
        excess = 1 - np.divide(self._below, power, out=np.ones_like(power), where=too_bright)
        cost = wanting * (1 - fill) * (1 - nearness / 2) + too_bright * (0.1 + excess / 2)
        reached = np.hstack([received[:, targets:] / self._emitted, fill])
        lit = (fill > 1 - 1e-9) & ~too_bright
        if level.switch:
            far = 1 - 1 / (1 + np.nan_to_num(switch_miss, nan=np.inf) / (_HALF_COST_MISS * max(level.size)))
            cost = np.hstack([cost, _SWITCH_COST * (1 + far) / 2 * ((far > 0) & ~won[:, None])])
            lit, reached = np.hstack([lit, far == 0]), np.hstack([reached, far == 0])
        return Evaluations(rows, won, cost.sum(axis=1), lit, reached)
