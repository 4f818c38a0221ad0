"""Samples points to put a piece on: along the laser's light, and along light traced backwards from a target."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely
from numpy.random import Generator

from game.geometry.shapes.outline import Floats
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.receivers import Switch, Target
from game.puzzle.model.state import State
from game.puzzle.simulate.batch import preview, preview_run
from game.puzzle.simulate.light import Light
from game.solver.vectors import cross

BACKWARD_RAYS = 120
_BACKWARD_LASER = "backward laser"
# A wide beam is approximated by this many of its rays.
_PREVIEW_RAYS = 7
# Legs weaker than this share of the weakest ray are stray reflections.
_STRAY = 0.03


@dataclass(frozen=True, eq=False)
class BeamPoints:
    """Points on a beam, and the unit direction of its light at each."""

    points: Floats
    directions: Floats

    def __len__(self) -> int:
        return len(self.points)

    def near(self, point: Floats, reach: float) -> "BeamPoints":
        close = np.hypot(*(self.points - point).T) < reach
        return BeamPoints(self.points[close], self.directions[close])

    def sample(self, count: int, rng: Generator) -> "BeamPoints":
        chosen = rng.integers(len(self), size=count)
        return BeamPoints(self.points[chosen], self.directions[chosen])


@dataclass(frozen=True, eq=False)
class TracedBeam:
    starts: Floats
    directions: Floats
    lengths: Floats
    weights: Floats
    """The probability of sampling each leg: higher if it is long, bright and early."""

    @classmethod
    def of(cls, level: Level, state: State) -> Self:
        """The light of every step of the play's run."""
        return cls.of_lights(preview_run(level, state, _PREVIEW_RAYS))

    @classmethod
    def of_lights(cls, lights: list[Light]) -> Self:
        legs = np.vstack([np.c_[light.segments, light.power, light.depth, light.parent < 0] for light in lights])
        if len(lights) > 1:  # Most legs are the same in every step.
            legs = np.unique(legs, axis=0)
        starts, along, (power, depth, is_first) = legs[:, :2], legs[:, 2:4] - legs[:, :2], legs[:, 4:].T
        lengths = np.hypot(*along.T)
        seen = (lengths > 0) & (power > _STRAY * power[is_first > 0].min(initial=np.inf))
        # A piece on a late leg of a long path is likely to block an early one.
        weights = (lengths * np.sqrt(power) / (1 + depth / 6))[seen]
        return cls(starts[seen], along[seen] / lengths[seen, None], lengths[seen], weights / weights.sum())

    def points_in(self, area: shapely.Geometry, tries: int, rng: Generator) -> BeamPoints:
        """Samples `tries` points on the beam, and keeps those that lie in an area."""
        if not len(self.weights):
            return BeamPoints(self.starts, self.directions)
        leg = rng.choice(len(self.weights), tries, p=self.weights)
        points = self.starts[leg] + (self.lengths[leg] * rng.random(tries))[:, None] * self.directions[leg]
        free = shapely.contains_xy(area, *points.T)
        return BeamPoints(points[free], self.directions[leg[free]])

    def crossings(
        self, other: "TracedBeam", area: shapely.Geometry, count: int, rng: Generator
    ) -> tuple[BeamPoints, Floats]:
        """Up to `count` samples of where the two beams cross in an area, and the other's direction there."""
        mine, theirs = (rng.permutation(len(beam.weights))[:most] for beam, most in ((self, 16), (other, 600)))
        between = other.starts[theirs] - self.starts[mine, None]
        with np.errstate(divide="ignore", invalid="ignore"):
            skew = cross(self.directions[mine, None], other.directions[theirs])
            along_mine = cross(between, other.directions[theirs]) / skew
            along_theirs = cross(between, self.directions[mine, None]) / skew
        # Legs that only share an end, at a surface, do not cross.
        within = np.abs(along_mine / self.lengths[mine, None] - 0.5) < 0.499
        a, b = np.nonzero(within & (along_theirs > 0) & (along_theirs < other.lengths[theirs]))
        points = self.starts[mine[a]] + along_mine[a, b, None] * self.directions[mine[a]]
        free = np.flatnonzero(shapely.contains_xy(area, *points.T))
        chosen = free[rng.integers(len(free) or 1, size=min(4 * len(free), count))]
        return BeamPoints(points[chosen], self.directions[mine[a[chosen]]]), other.directions[theirs[b[chosen]]]


def destinations(level: Level) -> tuple[Target | Switch, ...]:
    """What light is steered at."""
    return *level.target, *level.switch


def backward_beam(level: Level, state: State, rng: Generator) -> TracedBeam:
    """A fan of rays from a random target or switch. Light paths are reversible, so light sent back along one arrives.

    The switches are set at random, since it is not yet known in which step the light will come.
    """
    target = rng.choice([number for number, disc in enumerate(destinations(level)) if disc.least_power] or [0])
    aims = {pivot.id: state.aims[pivot.id] for pivot in level.pivots if pivot.id in state.aims}
    aims[_BACKWARD_LASER] = (destinations(level)[target].facing or 0) + rng.uniform(-180, 180) / BACKWARD_RAYS
    on = frozenset(switch.id for switch in level.switch if rng.random() < 0.5)
    lasers = {laser.id for laser in level.laser}
    optics = tuple(placed for placed in state.placed if placed.piece not in lasers)
    return TracedBeam.of_lights([preview(_reversed_levels(level)[target], State(aims, optics), None, on)])


@per_level
def _reversed_levels(level: Level) -> list[Level]:
    simpler = {"target": (), "gem": (), "fresnel": False, "min_power": 0.1, "max_bounces": min(level.max_bounces, 8)}
    simpler["switch"] = tuple(switch.model_copy(update={"through": True}) for switch in level.switch)
    return [level.model_copy(update=simpler | {"laser": (_fan_from(level, disc),)}) for disc in destinations(level)]


def _fan_from(level: Level, target: Target | Switch) -> Laser:
    emitted = level.wavelengths
    low, high = target.passband
    wanted = [wavelength for wavelength in emitted if low <= wavelength <= high] or emitted
    wavelength, spread = wanted[len(wanted) // 2], 360 if target.facing is None else 180
    return Laser(id=_BACKWARD_LASER, at=target.at, angle=0, wavelength=wavelength, rays=BACKWARD_RAYS, spread=spread)
