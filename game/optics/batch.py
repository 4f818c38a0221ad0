"""Running many plays of one scene on all cores, in bounded memory and within the current deadline.

The kernel cannot be interrupted, so each call of it gets room for only so many legs. A play that is given up reads NaN.
"""

import time
from collections.abc import Sequence

import numpy as np

from game.compiled import Records
from game.geometry.rays.edges import EDGE
from game.geometry.shapes.outline import Floats
from game.jit.waiting import result_of
from game.optics.deadline import Deadline, current_deadline
from game.optics.kernel.batch import Plays, trace_plays
from game.optics.kernel.receivers import MISS, PATH, READINGS, add_readings
from game.optics.kernel.tables import LEDGER_ENTRIES, UNFINISHED, Scene
from game.optics.kernel.trace import trace_rays
from game.optics.memory import new_legs, new_scratch, some_legs
from game.optics.scene import with_loose_edges
from game.optics.tracer import MAX_LEGS, thread_count, thread_pool

# With fewer, handing the plays to another thread costs more than it saves.
_LEAST_PLAYS_A_THREAD = 128
FIRST_ROOM, GROWTH = 256, 4
"""Room for legs starts at this, and grows by this factor."""
# One call may test a leg against an edge or a receiver this often, which takes at most some tenths of a second.
_TESTS_A_CALL = 1 << 25
_MOST_LEGS_A_CALL = 1 << 17
# A ray cannot be traced in parts, so it may have more. These take 100 MB.
_MOST_LEGS_A_RAY = 1 << 20


def run_plays(
    scene: Scene,
    sources: Records,
    receivers: Records,
    shapes: Sequence[Records],
    emitters: Floats,
    poses: Floats,
    *,
    only_short: bool = False,
) -> Floats:
    """The receivers' readings for each row of poses for the lasers and for the shapes.

    With `only_short`, a play that is too long for one call is given up, and so may be those after it.
    """
    readings = np.empty((len(emitters), len(receivers), READINGS))
    starts = np.cumsum([0, *map(len, shapes)], dtype=np.int32)
    edges = np.concatenate([np.zeros(0, EDGE), *shapes], dtype=EDGE)
    emitters, poses = np.ascontiguousarray(emitters, dtype=float), np.ascontiguousarray(poses, dtype=float)

    deadline = current_deadline()

    def run_part(part: slice) -> range:
        own_scene = with_loose_edges(scene, [(edges, (0, 0), 0)])
        plays = Plays(emitters[part], sources, poses[part], starts, edges, readings[part])
        return range(len(emitters))[part][_run_short(own_scene, sources.copy(), receivers, plays, deadline) :]

    size = max(_LEAST_PLAYS_A_THREAD, -(-len(emitters) // thread_count()))
    others = [
        thread_pool(thread_count()).submit(run_part, slice(at, at + size)) for at in range(size, len(emitters), size)
    ]
    left = [*run_part(slice(size)), *(play for other in others for play in result_of(other))]
    # On this thread alone, so that the memory does not grow with the cores.
    for number, play in enumerate(left):
        if only_short or not deadline.allows():
            readings[left[number:]] = np.nan
            deadline.untraced += len(left) - number
            break
        placed = [each for each in zip(shapes, poses[play].tolist(), strict=True) if not np.isnan(sum(each[1][:3]))]
        loose = [(shape, (x, y), angle) for shape, (x, y, angle, *_) in placed]
        dials = [dial for _, pose in placed for dial in pose[3:]]
        aimed = sources.copy()
        aimed["x"], aimed["y"], aimed["degrees"] = emitters[play, sources["laser"]].T
        aimed = aimed[~np.isnan(emitters[play, sources["laser"]]).any(axis=1)]
        aimed["first_ray"] = np.cumsum(aimed["rays"]) - aimed["rays"]
        readings[play] = run_play(with_loose_edges(scene, loose, dials), aimed, receivers)
    return readings


def _run_short(scene: Scene, sources: Records, receivers: Records, plays: Plays, deadline: Deadline) -> int:
    """Traces plays until one is too long for a call, or the time is up. Returns how many are done."""
    scratch, most = new_scratch(scene), _legs_a_call(scene, receivers)
    room, done = min(FIRST_ROOM, most), 0
    while done < len(plays.emitters) and room <= most and deadline.allows():
        ledger, some = np.zeros(LEDGER_ENTRIES), plays._replace(emitters=plays.emitters[: done + most // room])
        legs, paths = new_legs(room, scene), np.empty(room, PATH)
        done = trace_plays(scene, sources, receivers, some, done, scratch, legs, paths, ledger)
        if ledger[UNFINISHED]:
            room, done = GROWTH * room, done - 1
    return done


def run_play(scene: Scene, sources: Records, receivers: Records) -> Floats:
    """The receivers' readings for one play. A long one is traced some rays at a time, and its legs are not kept."""
    deadline, scratch, most = current_deadline(), new_scratch(scene), _legs_a_call(scene, receivers)
    longest = min(_MOST_LEGS_A_RAY, GROWTH * _TESTS_A_CALL // max(1, len(receivers)))
    total = np.zeros((len(receivers), READINGS))
    total[:, MISS] = 2 * scene.space.field
    rays, legs_left = int(sources["rays"].sum()), MAX_LEGS
    first, step, room, expected = 0, min(rays, max(1, most // 8)), min(FIRST_ROOM, most), 0.0
    while first < rays and legs_left:
        if room > longest or not deadline.allows(expected):
            deadline.untraced += 1
            return np.full_like(total, np.nan)
        started, legs, ledger = time.monotonic(), new_legs(min(room, legs_left), scene), np.zeros(LEDGER_ENTRIES)
        used = trace_rays(scene, sources, first, first + step, scratch, legs, ledger)
        if not ledger[UNFINISHED] or used == legs_left:
            add_readings(scene, receivers, some_legs(legs, 0, used), np.empty(used, PATH), total)
            first, legs_left, room, expected = first + step, legs_left - used, most, 0.0
            step *= 2 if GROWTH * used < most else 1
        elif room < most:
            room = min(GROWTH * room, most)
        elif step > 1:
            step = max(1, step // GROWTH)
        else:
            room = min(GROWTH * room, max(longest, room + 1))
            expected = GROWTH * (time.monotonic() - started)
    return total


def _legs_a_call(scene: Scene, receivers: Records) -> int:
    return min(_MOST_LEGS_A_CALL, max(1, _TESTS_A_CALL // (len(scene.space.edges) + len(receivers))))
