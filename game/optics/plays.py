"""Running many plays of one scene on all cores."""

from collections.abc import Sequence

import numpy as np

from game.compiled import Records
from game.geometry.outline import Floats
from game.geometry.rays.edges import EDGE
from game.optics.kernel.plays import Plays, trace_plays
from game.optics.kernel.receivers import PATH, READINGS
from game.optics.kernel.tables import LEDGER_ENTRIES, UNFINISHED, Scene
from game.optics.scenery import with_loose_edges
from game.optics.tracer import MAX_LEGS, new_legs, new_scratch, thread_count, thread_pool

# With fewer, handing the plays to another thread costs more than it saves.
_LEAST_PLAYS_A_THREAD = 128


def run_plays(
    scene: Scene, sources: Records, receivers: Records, shapes: Sequence[Records], aims: Floats, poses: Floats
) -> Floats:
    """The receivers' readings for each row of laser angles and of poses for the shapes."""
    readings = np.empty((len(aims), len(receivers), READINGS))
    starts = np.cumsum([0, *map(len, shapes)], dtype=np.int32)
    edges = np.concatenate([np.zeros(0, EDGE), *shapes], dtype=EDGE)
    aims, poses = np.ascontiguousarray(aims, dtype=float), np.ascontiguousarray(poses, dtype=float)

    def run_part(part: slice) -> None:
        own_scene = with_loose_edges(scene, [(edges, (0, 0), 0)])
        _run(own_scene, sources.copy(), receivers, Plays(aims[part], poses[part], starts, edges, readings[part]))

    size = max(_LEAST_PLAYS_A_THREAD, -(-len(aims) // thread_count()))
    others = [thread_pool(thread_count()).submit(run_part, slice(at, at + size)) for at in range(size, len(aims), size)]
    run_part(slice(size))
    for other in others:
        other.result()
    return readings


def _run(scene: Scene, sources: Records, receivers: Records, plays: Plays) -> None:
    scratch, room, done = new_scratch(scene), 2048, 0
    while done < len(plays.aims):
        ledger = np.zeros(LEDGER_ENTRIES)
        done = trace_plays(
            scene, sources, receivers, plays, done, scratch, new_legs(room), np.empty(room, PATH), ledger
        )
        if ledger[UNFINISHED] and room < MAX_LEGS:
            room, done = min(8 * room, MAX_LEGS), done - 1
