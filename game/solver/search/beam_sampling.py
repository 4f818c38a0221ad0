"""The legs of light that a player would put a piece on: the live beam, and the beam run backwards from a target."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import shapely

from game.geometry.shapes.outline import Floats
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.parts import Laser, Target
from game.puzzle.model.state import State
from game.puzzle.simulate.batch import preview
from game.solver.search.free_space import free_space
from game.solver.vectors import Random, cross

BACKWARD_RAYS = 120
_BACKWARD_LASER = "backward laser"
# A wide beam is shown well enough by this many of its rays.
_LIVE_RAYS = 7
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

    def draw(self, count: int, rng: Random) -> "BeamPoints":
        chosen = rng.integers(len(self), size=count)
        return BeamPoints(self.points[chosen], self.directions[chosen])


@dataclass(frozen=True, eq=False)
class TracedBeam:
    starts: Floats
    directions: Floats
    lengths: Floats
    weights: Floats
    """How much each leg draws a player's eye. They add up to 1."""

    @classmethod
    def of(cls, level: Level, state: State, most_rays: int | None = _LIVE_RAYS) -> Self:
        light = preview(level, state, most_rays)
        starts, along = light.segments[:, :2], light.segments[:, 2:] - light.segments[:, :2]
        lengths = np.hypot(*along.T)
        seen = (lengths > 0) & (light.power > _STRAY * light.power[light.parent < 0].min(initial=np.inf))
        # A piece on a late leg of a long path is likely to block an early one.
        weights = (lengths * np.sqrt(light.power) / (1 + light.depth / 6))[seen]
        return cls(starts[seen], along[seen] / lengths[seen, None], lengths[seen], weights / weights.sum())

    def spots(self, area: shapely.Geometry, tries: int, rng: Random) -> BeamPoints:
        """Those of some random points on the beam that lie in an area."""
        if not len(self.weights):
            return BeamPoints(self.starts, self.directions)
        leg = rng.choice(len(self.weights), tries, p=self.weights)
        points = self.starts[leg] + (self.lengths[leg] * rng.random(tries))[:, None] * self.directions[leg]
        free = shapely.contains_xy(area, *points.T)
        return BeamPoints(points[free], self.directions[leg[free]])

    def meetings(self, other: "TracedBeam", level: Level, rng: Random) -> tuple[BeamPoints, Floats]:
        """Where the two beams cross on free ground, and the other's direction there."""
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
        free = shapely.contains_xy(free_space(level), *points.T)
        return BeamPoints(points[free], self.directions[mine[a[free]]]), other.directions[theirs[b[free]]]


def backward_beam(level: Level, state: State, target: int, rng: Random) -> TracedBeam:
    """Light is reversible, so a fan from a target shows the ways into it."""
    aims = {pivot.id: state.aims[pivot.id] for pivot in level.pivots if pivot.id in state.aims}
    aims[_BACKWARD_LASER] = (level.target[target].facing or 0) + rng.uniform(-180, 180) / BACKWARD_RAYS
    return TracedBeam.of(_reversed_levels(level)[target], State(aims, state.placed), most_rays=None)


@per_level
def _reversed_levels(level: Level) -> list[Level]:
    simpler = {"target": (), "gem": (), "fresnel": False, "min_power": 0.1, "max_bounces": min(level.max_bounces, 8)}
    return [level.model_copy(update=simpler | {"laser": (_fan_from(level, target),)}) for target in level.target]


def _fan_from(level: Level, target: Target) -> Laser:
    shone = [wavelength for laser in level.laser for wavelength in laser.wavelengths]
    low, high = target.passband
    wanted = [wavelength for wavelength in shone if low <= wavelength <= high] or shone
    spread = 360 if target.facing is None else 180
    return Laser(
        id=_BACKWARD_LASER,
        at=target.at,
        angle=0,
        wavelength=wanted[len(wanted) // 2],
        rays=BACKWARD_RAYS,
        spread=spread,
    )
