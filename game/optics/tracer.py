"""Running the kernel: its memory, its threads and the limit on legs."""

import functools
import math
import os
import warnings
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from game.compiled import Records
from game.geometry.rays.intersect import CONTACT
from game.geometry.shapes.outline import Floats
from game.jit.waiting import result_of
from game.optics.kernel.tables import BEAM, FULL_BEAM, FULL_LEG, LEDGER_ENTRIES, LEG, UNFINISHED, Legs, Scene, Scratch
from game.optics.kernel.trace import trace_rays

MAX_LEGS = 10_000_000

_FIRST_RAYS = 32
_LEGS_A_BATCH = 16_384
# A short trace is shared among the threads too, in batches that are still worth handing over.
_LEAST_BATCHES, _LEAST_LEGS_A_BATCH = 4, 1024
_MOST_LEGS_AHEAD = 1 << 20


class Trace(NamedTuple):
    legs: Legs
    ledger: Floats


def thread_count() -> int:
    """`BEAMWRIGHT_THREADS`, or one for each core."""
    asked = os.environ.get("BEAMWRIGHT_THREADS", "").strip()
    if asked and not asked.isdecimal():
        warnings.warn(f"BEAMWRIGHT_THREADS must be a whole number, so {asked!r} is ignored", stacklevel=1)
    return max(1, int(asked)) if asked.isdecimal() else os.cpu_count() or 1


@functools.cache
def thread_pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="tracer")


if hasattr(os, "register_at_fork"):  # a forked child has the pool but none of its threads
    os.register_at_fork(after_in_child=thread_pool.cache_clear)


def new_scratch(scene: Scene) -> Scratch:
    depth, edges = scene.stack_depth, len(scene.space.edges)
    return Scratch(
        np.empty(depth, BEAM if scene.full is None else FULL_BEAM),
        np.empty((depth, len(scene.bodies)), np.int32),
        np.empty(edges + 1, np.int32),
        np.empty(2 * edges + 2, CONTACT),
    )


def new_legs(room: int, scene: Scene) -> Legs:
    return Legs(np.empty((room, 4)), np.empty(room, LEG if scene.full is None else FULL_LEG))


def some_legs(legs: Legs, first: int, stop: int) -> Legs:
    return Legs(legs.segments[first:stop], legs.rows[first:stop])


def run(scene: Scene, sources: Records, rays: int) -> Trace:
    """Trace all rays. They go in batches whose sizes and order do not depend on the threads, so nor does the result."""
    output = _Output(scene, sources, rays)
    output.trace(0, min(rays, _FIRST_RAYS))
    if rays > _FIRST_RAYS:
        legs_a_ray = max(output.count / _FIRST_RAYS, 1)
        legs_a_batch = min(max(rays * legs_a_ray / _LEAST_BATCHES, _LEAST_LEGS_A_BATCH), _LEGS_A_BATCH)
        _trace_in_batches(output, math.ceil(legs_a_batch / legs_a_ray))
    return Trace(some_legs(output.legs, 0, output.count), output.ledger)


def run_some(scene: Scene, sources: Records, rays: int, most_legs: int) -> Trace:
    """The first legs of `run`, traced on this thread."""
    legs, ledger = new_legs(most_legs, scene), np.zeros(LEDGER_ENTRIES)
    return Trace(some_legs(legs, 0, trace_rays(scene, sources, 0, rays, new_scratch(scene), legs, ledger)), ledger)


class _Batch:
    """A thread's buffer, small enough to stay in the processor's cache, and what was last traced into it."""

    def __init__(self, scene: Scene, sources: Records) -> None:
        self.scene, self.sources, self.scratch = scene, sources, new_scratch(scene)
        self.legs, self.count, self.ledger = new_legs(4 * _LEGS_A_BATCH, scene), 0, np.zeros(LEDGER_ENTRIES)

    def trace(self, first: int, stop: int) -> "_Batch":
        while True:
            self.ledger[:] = 0
            self.count = trace_rays(self.scene, self.sources, first, stop, self.scratch, self.legs, self.ledger)
            if not self.ledger[UNFINISHED] or self.count >= _MOST_LEGS_AHEAD:
                return self
            self.legs = new_legs(4 * self.count, self.scene)


class _Output:
    """The legs so far, in the order of their rays."""

    def __init__(self, scene: Scene, sources: Records, rays: int) -> None:
        self.scene, self.sources, self.rays, self.scratch = scene, sources, rays, new_scratch(scene)
        self.legs, self.count, self.ledger = new_legs(min(1024, MAX_LEGS), scene), 0, np.zeros(LEDGER_ENTRIES)

    def trace(self, first: int, stop: int) -> None:
        """Trace straight into the output, again with more room for as long as the limit allows."""
        while True:
            ledger, room = np.zeros(LEDGER_ENTRIES), len(self.legs.rows)
            free = some_legs(self.legs, self.count, room)
            count = trace_rays(self.scene, self.sources, first, stop, self.scratch, free, ledger)
            if not ledger[UNFINISHED] or room == MAX_LEGS:
                self.count += count
                self.ledger += ledger
                return
            self._grow(8 * room)

    def take(self, batch: _Batch, stop: int) -> None:
        count = self.count + batch.count
        if count > len(self.legs.rows):
            self._grow(count * self.rays // stop * 3 // 2)  # room that is never touched costs no memory
        self._copy(batch.legs, batch.count, self.count)
        self.count = count
        self.ledger += batch.ledger

    def _grow(self, room: int) -> None:
        old, self.legs = self.legs, new_legs(min(room, MAX_LEGS), self.scene)
        self._copy(old, self.count, 0)

    def _copy(self, legs: Legs, count: int, to: int) -> None:
        self.legs.segments[to : to + count] = legs.segments[:count]
        # As plain words, since numpy copies records field by field and holds the interpreter meanwhile.
        self.legs.rows[to : to + count].view(np.uint64)[:] = legs.rows[:count].view(np.uint64)


def _trace_in_batches(output: _Output, rays_a_batch: int) -> None:
    threads = thread_count()
    starts = iter(range(_FIRST_RAYS, output.rays, rays_a_batch))
    running: deque[tuple[int, int, Future[_Batch]]] = deque()

    def start_next(batch: _Batch | None) -> None:
        if (first := next(starts, None)) is not None:
            stop, batch = min(first + rays_a_batch, output.rays), batch or _Batch(output.scene, output.sources)
            running.append((first, stop, thread_pool(threads).submit(batch.trace, first, stop)))

    for _ in range(threads + 2):
        start_next(None)
    while running:
        first, stop, future = running.popleft()
        batch = result_of(future)
        if batch.ledger[UNFINISHED] or output.count + batch.count > MAX_LEGS:
            output.trace(first, stop)
        else:
            output.take(batch, stop)
        if output.count == MAX_LEGS:
            output.trace(stop, output.rays)
            return
        start_next(batch)
