"""Estimates a trace's cost without a clock, so that budgets are deterministic, and makes cheaper copies of levels."""

import numpy as np

from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.kinds.media import grade_of
from game.puzzle.model.kinds.wave_optics import Diffuser, Grating
from game.puzzle.model.level import Level, per_level
from game.puzzle.simulate.batch import preview
from game.solver.plays import PlaySpace

# Making and judging one play costs about as much as tracing this many legs.
_OVERHEAD_LEGS = 16
# Testing a leg against this many targets and gems costs as much as tracing it.
_RECEIVERS_PER_LEG = 32
# The legs that a piece adds to each ray, if more than one.
_LEGS_PER_PIECE = {"glass": 5, "fiber": 8, "splitter": 3}
_LEGS_IN_GRADED_PIECE = 100
# A run is taken to have a step for each switch, up to this many, and one more.
_MOST_SWITCHES = 6
_COARSE_BOUNCES = 80
# As a share of the field's size. A parallel beam narrower than this behaves much like one ray.
_NARROW = 1 / 60


@per_level
def trace_cost(level: Level) -> float:
    """What one trace costs: about 1 for one ray among a few mirrors."""
    plays = PlaySpace(level)
    rows = plays.with_random_aims(plays.opening, 8 if plays.controls else 1, np.random.default_rng(0))
    rays = sum(laser.rays * len(laser.wavelengths) for laser in level.laser)
    lights = (preview(level, plays.state(row), most_rays=7) for row in rows)
    legs = rays * np.mean([len(light.power) / max(1, (light.parent < 0).sum()) for light in lights])
    legs_in_pieces = sum(_legs_added(piece) for piece in plays.slots[:4])
    reading = 1 + len(level.receivers) // _RECEIVERS_PER_LEG
    steps = 1 + min(len(level.switch), _MOST_SWITCHES)
    return steps * reading * (1 + float(legs + rays * legs_in_pieces) / _OVERHEAD_LEGS)


def _legs_added(piece: Component) -> int:
    if isinstance(piece, Optic) and grade_of(piece):
        return _LEGS_IN_GRADED_PIECE
    if isinstance(piece, Grating | Diffuser):
        return len(piece.makeup().surface.front.branches) + 1
    return _LEGS_PER_PIECE.get(piece.kind, 1)


def scaled_traces(level: Level, cheap_traces: float) -> int:
    """How many of the level's traces cost as much as this many traces of cost 1."""
    return max(1, round(cheap_traces / trace_cost(level)))


def batch_size(level: Level) -> int:
    return max(8, round(512 / trace_cost(level) ** 0.5))


@per_level
def coarse_level(level: Level) -> Level:
    """The level with fewer rays and bounces: accurate enough to tell a promising play from a hopeless one."""
    lasers = tuple(_coarse_laser(level, laser) for laser in level.laser)
    return level.model_copy(update={"laser": lasers, "max_bounces": min(level.max_bounces, _COARSE_BOUNCES)})


def _coarse_laser(level: Level, laser: Laser) -> Laser:
    bands = [target.passband for target in level.target]
    useful = any(low <= wavelength <= high for low, high in bands for wavelength in laser.wavelengths)
    narrow, white = laser.width < _NARROW * max(level.size) and not laser.spread, laser.color == "white"
    rays = (1 if white else 3) if narrow else (5 if white else 15)
    return laser.model_copy(update={"rays": min(laser.rays, rays if useful else 1)})
