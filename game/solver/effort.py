"""Scales work to what a level's traces cost, without looking at a clock."""

import numpy as np

from game.puzzle.model.level import Level, per_level
from game.puzzle.simulate.batch import preview
from game.solver.plays import Plays

# Making and judging one play costs about as much as tracing this many legs.
_OVERHEAD_LEGS = 16
# Reading so many targets and gems off a leg costs as much as tracing it.
_RECEIVERS_A_LEG = 32
# What a piece adds to each ray, if more than one leg.
_LEGS_OF_A_PIECE = {"glass": 5, "fiber": 8, "splitter": 3}


@per_level
def weight(level: Level) -> float:
    """What one trace costs: about 1 for one ray among a few mirrors."""
    plays = Plays(level)
    rows = plays.with_random_aims(plays.opening, 8 if plays.controls else 1, np.random.default_rng(0))
    rays = sum(laser.rays * len(laser.wavelengths) for laser in level.laser)
    lights = (preview(level, plays.state(row), most_rays=7) for row in rows)
    legs = rays * np.mean([len(light.power) / max(1, (light.parent < 0).sum()) for light in lights])
    legs_in_pieces = sum(_LEGS_OF_A_PIECE.get(piece.kind, 1) for piece in plays.slots[:4])
    reading = 1 + len(level.receivers) // _RECEIVERS_A_LEG
    return reading * (1 + float(legs + rays * legs_in_pieces) / _OVERHEAD_LEGS)


def affordable(level: Level, light_traces: float) -> int:
    """How many of the level's traces cost as much as so many light ones."""
    return max(1, round(light_traces / weight(level)))


def batch_size(level: Level) -> int:
    return max(8, round(512 / weight(level) ** 0.5))
