"""The arrays that the kernel writes. Those of a long trace are used again once nothing refers to them."""

import threading
import weakref
from collections import deque
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.geometry.rays.intersect import CONTACT
from game.optics.kernel.tables import BEAM, FULL_BEAM, FULL_LEG, LEG, Legs, Scene, Scratch

_SEGMENT = np.dtype((np.float64, 4))
# The system clears fresh pages on their first touch, which can take as long as the trace. malloc keeps small blocks.
_LEAST_KEPT_BYTES, _MOST_KEPT_BYTES = 4 << 20, 96 << 20
_spare: deque[NDArray[np.uint8]] = deque(maxlen=2)
"""The segments and the rows of the last result that was dropped."""


class _LastScratch(threading.local):
    shape: tuple[int, ...] = ()
    scratch: Scratch


_last = _LastScratch()


def new_scratch(scene: Scene) -> Scratch:
    return _scratch(scene.stack_depth, len(scene.space.edges), len(scene.bodies), scene.full is not None)


def thread_scratch(scene: Scene) -> Scratch:
    """For one call of the kernel on this thread. Allocating it would be a tenth of a short trace."""
    shape = scene.stack_depth, len(scene.space.edges), len(scene.bodies), scene.full is not None
    if _last.shape != shape:
        _last.shape, _last.scratch = shape, _scratch(*shape)
    return _last.scratch


def _scratch(depth: int, edges: int, bodies: int, is_full: bool) -> Scratch:
    return Scratch(
        np.empty(depth, FULL_BEAM if is_full else BEAM),
        np.empty((depth, bodies), np.int32),
        np.empty(2 * edges + 2, CONTACT),
    )


def new_legs(room: int, scene: Scene) -> Legs:
    row = LEG if scene.full is None else FULL_LEG
    if room * _SEGMENT.itemsize < _LEAST_KEPT_BYTES:
        return Legs(np.empty((room, 4)), np.empty(room, row))
    return Legs(_recycled(room, _SEGMENT), _recycled(room, row))


def some_legs(legs: Legs, first: int, stop: int) -> Legs:
    return Legs(legs.segments[first:stop], legs.rows[first:stop])


def copy_legs(source: Legs, count: int, target: Legs, to: int) -> None:
    target.segments[to : to + count] = source.segments[:count]
    # As plain words, since numpy copies records field by field and holds the GIL meanwhile.
    target.rows[to : to + count].view(np.uint64)[:] = source.rows[:count].view(np.uint64)


def _recycled(count: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    size = count * dtype.itemsize
    if size > _MOST_KEPT_BYTES:
        return np.empty(count, dtype)
    block = _spare_block(size)
    # Every view of the lease keeps the lease itself alive, because its own base is no array.
    lease = np.frombuffer(block.data, np.uint8, size)
    weakref.finalize(lease, _spare.append, block)
    return lease.view(dtype.base).reshape(count, *dtype.shape)


def _spare_block(size: int) -> NDArray[np.uint8]:
    """Each step is atomic, since a finalizer may run on any thread and at any time."""
    with suppress(IndexError):
        for _ in range(len(_spare)):
            if size <= len(block := _spare.popleft()) <= 2 * size:
                return block
            _spare.append(block)
    return np.empty(size + size // 8, np.uint8)  # The next trace may be a little longer.
