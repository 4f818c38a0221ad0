"""Running the kernel: its threads, where its legs go, and the limits on them."""

import functools
import math
import os
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from game.compiled import Records
from game.geometry.shapes.outline import Floats
from game.jit.waiting import HELPER_THREAD
from game.optics.kernel.tables import LEDGER_ENTRIES, UNFINISHED, Legs, Scene
from game.optics.kernel.trace import trace_rays
from game.optics.memory import copy_legs, new_legs, some_legs, thread_scratch
from game.ordered_work import run_in_order

MAX_LEGS = 10_000_000
MAX_STREAMED_LEGS = 1_000_000_000
"""Where the legs are not kept. One ray's legs have to be, so it still has at most `MAX_LEGS`."""

_FIRST_RAYS, _FIRST_ROOM = 32, 1024
_LEGS_A_BATCH = 16_384
# A short trace is shared among the threads too, in batches that are still worth handing over.
_LEAST_BATCHES, _LEAST_LEGS_A_BATCH, _LEAST_LEGS_FOR_THREADS = 4, 1024, 3000
_MOST_LEGS_AHEAD = 1 << 20

_last = SimpleNamespace(legs=0)
"""The next trace is likely to be as long, as in a drag. With too little room at first, it would be done twice."""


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
    return ThreadPoolExecutor(threads, thread_name_prefix=HELPER_THREAD)


if hasattr(os, "register_at_fork"):  # a forked child has the pool but none of its threads
    os.register_at_fork(after_in_child=thread_pool.cache_clear)


def run(scene: Scene, sources: Records, rays: int) -> Trace:
    """Trace all rays. They go in batches whose sizes and order do not depend on the threads, so nor does the result."""
    output = _KeptLegs(scene, sources, rays, MAX_LEGS)
    _trace_all(output)
    return Trace(some_legs(output.legs, 0, output.count), output.ledger)


def stream(scene: Scene, sources: Records, rays: int, read: Callable[[Legs], None]) -> Floats:
    """The ledger of `run`. The legs go to `read` in order, some whole rays at a time, and are then overwritten."""
    output = _StreamedLegs(scene, sources, rays, read)
    _trace_all(output)
    return output.ledger


def run_some(scene: Scene, sources: Records, rays: int, most_legs: int) -> Trace:
    """The first legs of `run`, traced on this thread."""
    legs, ledger = new_legs(most_legs, scene), np.zeros(LEDGER_ENTRIES)
    return Trace(some_legs(legs, 0, _trace(scene, sources, 0, rays, legs, ledger)), ledger)


def _trace(scene: Scene, sources: Records, first: int, stop: int, legs: Legs, ledger: Floats) -> int:
    return trace_rays(scene, sources, first, stop, thread_scratch(scene), legs, ledger)


class _Batch:
    """A thread's buffer, small enough to stay in the processor's cache, and what was last traced into it."""

    def __init__(self, scene: Scene, sources: Records) -> None:
        self.scene, self.sources = scene, sources
        self.legs, self.count = new_legs(4 * _LEGS_A_BATCH, scene), 0
        # Every leg writes to it, so it is padded to share no cache line with another thread's.
        self.ledger = np.zeros(LEDGER_ENTRIES + 32)[16:-16]

    def trace(self, first: int, stop: int) -> "_Batch":
        while True:
            self.ledger[:] = 0
            self.count = _trace(self.scene, self.sources, first, stop, self.legs, self.ledger)
            if not self.ledger[UNFINISHED] or self.count >= _MOST_LEGS_AHEAD:
                return self
            self.legs = new_legs(4 * self.count, self.scene)


class _Output(ABC):
    """Where the legs go, in the order of their rays."""

    def __init__(self, scene: Scene, sources: Records, rays: int, most_legs: int) -> None:
        self.scene, self.sources, self.rays, self.most_legs = scene, sources, rays, most_legs
        room = min(max(2 * _last.legs, _FIRST_ROOM), _LEGS_A_BATCH, MAX_LEGS)
        self.legs, self.count, self.ledger = new_legs(room, scene), 0, np.zeros(LEDGER_ENTRIES)

    @abstractmethod
    def trace(self, first: int, stop: int) -> None:
        """Trace the next rays on this thread. Once there are `most_legs`, they are cut."""

    @abstractmethod
    def take(self, batch: _Batch, stop: int) -> None:
        """Add the next rays, up to `stop`, from a batch that has all their legs."""

    def expect(self, legs: int) -> None:  # noqa: B027
        """About so many will come in all."""


class _KeptLegs(_Output):
    def trace(self, first: int, stop: int) -> None:
        """Straight into the output, and again with more room for as long as the limit allows."""
        while True:
            ledger, room = np.zeros(LEDGER_ENTRIES), len(self.legs.rows)
            free = some_legs(self.legs, self.count, room) if self.count else self.legs
            count = _trace(self.scene, self.sources, first, stop, free, ledger)
            if room == MAX_LEGS or not ledger[UNFINISHED]:
                self.count, self.ledger = self.count + count, self.ledger + ledger if first else ledger
                return
            self._grow(8 * room)

    def take(self, batch: _Batch, stop: int) -> None:
        count = self.count + batch.count
        if count > len(self.legs.rows):
            self.expect(count * self.rays // stop)
        copy_legs(batch.legs, batch.count, self.legs, self.count)
        self.count = count
        self.ledger += batch.ledger

    def expect(self, legs: int) -> None:
        if min(legs, MAX_LEGS) > len(self.legs.rows):
            self._grow(legs * 3 // 2)  # Room that is never touched costs no memory.

    def _grow(self, room: int) -> None:
        old, self.legs = self.legs, new_legs(min(room, MAX_LEGS), self.scene)
        copy_legs(old, self.count, self.legs, 0)


class _StreamedLegs(_Output):
    def __init__(self, scene: Scene, sources: Records, rays: int, read: Callable[[Legs], None]) -> None:
        super().__init__(scene, sources, rays, MAX_STREAMED_LEGS)
        self._read = read

    def trace(self, first: int, stop: int) -> None:
        """As many rays at a time as fit. They share one ledger, so that its sums are rounded as in a single call."""
        ledger, step = np.zeros(LEDGER_ENTRIES), stop - first
        while first < stop:
            room, left, trial = len(self.legs.rows), self.most_legs - self.count, ledger.copy()
            free, last = some_legs(self.legs, 0, left), min(first + step, stop) if left > room else stop
            count = _trace(self.scene, self.sources, first, last, free, trial)
            is_one = last - first == 1
            if trial[UNFINISHED] == ledger[UNFINISHED] or left <= room or (is_one and room == MAX_LEGS):
                self._add(free, count)
                first, ledger, step = last, trial, step * (2 if 4 * count < room else 1)
            elif is_one or room < 4 * _LEGS_A_BATCH <= MAX_LEGS:
                self.legs = new_legs(min(4 * room, MAX_LEGS), self.scene)
            else:
                step = max(1, (last - first) // 4)
        self.ledger += ledger

    def take(self, batch: _Batch, stop: int) -> None:
        self._add(batch.legs, batch.count)
        self.ledger += batch.ledger

    def _add(self, legs: Legs, count: int) -> None:
        self._read(some_legs(legs, 0, count))
        self.count += count


def _trace_all(output: _Output) -> None:
    rays = output.rays
    output.trace(0, min(rays, _FIRST_RAYS))
    if rays > _FIRST_RAYS:
        legs_a_ray = max(output.count / _FIRST_RAYS, 1)
        if (rays - _FIRST_RAYS) * legs_a_ray <= _LEAST_LEGS_A_BATCH:
            output.trace(_FIRST_RAYS, rays)
        else:
            _trace_in_batches(output, legs_a_ray)
    _last.legs = output.count


def _trace_in_batches(output: _Output, legs_a_ray: float) -> None:
    rays = output.rays
    legs_a_batch = min(max(rays * legs_a_ray / _LEAST_BATCHES, _LEAST_LEGS_A_BATCH), _LEGS_A_BATCH)
    starts = range(_FIRST_RAYS, rays, math.ceil(legs_a_batch / legs_a_ray))
    output.expect(int(rays * legs_a_ray))

    def fill(number: int, batch: _Batch | None) -> _Batch:
        first = starts[number]
        return (batch or _Batch(output.scene, output.sources)).trace(first, min(first + starts.step, rays))

    def take(number: int, batch: _Batch | None) -> bool:
        first, stop = starts[number], min(starts[number] + starts.step, rays)
        if batch is None or batch.ledger[UNFINISHED] or output.count + batch.count > output.most_legs:
            output.trace(first, stop)
        else:
            output.take(batch, stop)
        if output.count == output.most_legs:
            output.trace(stop, rays)
        return output.count < output.most_legs

    if rays * legs_a_ray < _LEAST_LEGS_FOR_THREADS or (threads := thread_count()) == 1:
        all(take(number, None) for number in range(len(starts)))
    else:
        run_in_order(thread_pool(threads), threads, len(starts), fill, take)
