"""Tracing for searches: in bounded memory, and within the current deadline."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.batch import FIRST_ROOM, GROWTH, run_play, run_plays
from game.optics.deadline import current_deadline
from game.optics.kernel.receivers import COUNTED, MISS
from game.puzzle.model.bodies import movable_poses
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.simulate.light import Light, posed_tables, trace_light
from game.puzzle.simulate.tables import level_tables

_MOST_LEGS_IN_A_PREVIEW = 1 << 18


class Outcomes(NamedTuple):
    """By play, then by target and gem. NaN for a play that was given up."""

    power: Floats
    """What `trace_light` reads: bit for bit, or to rounding if the play was so long that it was traced in parts."""
    miss: Floats
    """How near to the disc the nearest light passes that would count; 0 if it arrives."""


def trace_batch(level: Level, pieces: Sequence[str], aims: Floats, poses: Floats) -> Outcomes:
    """Trace plays, legal or not.

    A row of `aims` holds degrees for the lasers and then the pivots. A row of `poses` holds x, y and degrees for
    each of `pieces`, or NaN for one that stays in the tray.
    """
    tables, pivots, lasers = level_tables(level), movable_poses(level, State()), len(level.laser)
    all_poses = np.empty((len(aims), len(pivots) + len(pieces), 3))
    for column, (_, at, _) in enumerate(pivots):
        all_poses[:, column, :2], all_poses[:, column, 2] = at, aims[:, lasers + column]
    all_poses[:, len(pivots) :] = poses
    shapes = [tables.movable_edges[name] for name in (*(name for name, _, _ in pivots), *pieces)]
    readings = run_plays(tables.scene, tables.sources, tables.receivers, shapes, aims[:, :lasers], all_poses)
    return Outcomes(readings[:, :, COUNTED], readings[:, :, MISS])


def trace_power(level: Level, state: State) -> Floats:
    """One row of `Outcomes.power`."""
    return run_play(*posed_tables(level, state), level_tables(level).receivers)[:, COUNTED]


def preview(level: Level, state: State, most_rays: int | None) -> Light:
    """The light, or if that is long or time is short, its first legs. It guides guesses, and decides nothing."""
    room = FIRST_ROOM
    while True:
        started = time.monotonic()
        light = trace_light(level, state, most_rays, room)
        room, expected = GROWTH * room, GROWTH * (time.monotonic() - started)
        if not light.truncated or room > _MOST_LEGS_IN_A_PREVIEW or not current_deadline().allows(expected):
            return light
