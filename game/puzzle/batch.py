"""What many plays of one level deliver, without their legs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.geometry.outline import Floats
from game.optics.kernel.receivers import COUNTED, MISS
from game.optics.plays import run_plays
from game.puzzle.bodies import movable_poses
from game.puzzle.level import Level
from game.puzzle.scene import level_tables
from game.puzzle.state import State


class Outcomes(NamedTuple):
    """By play, then by target and gem."""

    power: Floats
    """Bit for bit what `shine` reads."""
    miss: Floats
    """How near to the disc the nearest light passes that would count; 0 if it arrives."""


def shine_many(level: Level, pieces: Sequence[str], aims: Floats, poses: Floats) -> Outcomes:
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
