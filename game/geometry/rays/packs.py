"""A cell's edges in 32-bit floats, packed so that SIMD can rule most of them out at once.

The test only ever errs towards keeping an edge, and what it keeps is tested exactly. So it changes no result.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import Ints, Records, inlined
from game.geometry.rays.edges import SKIN
from game.jit.lanes import LANES, lanes, times_sign, unflagged

Packs = NDArray[np.float32]
"""Indexed by pack, column and lane. Lengths are shares of the field. A cell's first pack has the cell's own number."""

# A chord's middle, its direction, half its length, and how far from it a ray can still concern the edge.
_X, _Y, _ALONG_X, _ALONG_Y, _HALF, _PAD = range(6)
# As a share of an edge's largest coordinate, or of the field: three times the rounding that the test can pile up.
_ROUNDING = 2.0**-18
_CACHE_LINE = 64


class Stretch(NamedTuple):
    """Part of a ray. Its start and its two distances are shares of the field."""

    x: float
    y: float
    dx: float
    dy: float
    since: float
    until: float


@inlined
def candidates(packs: Packs, pack: int, ray: Stretch) -> int:
    """A bit for each edge that the ray's line passes near, if the stretch also comes near the edge's line."""
    x, y, pad = lanes(packs, pack, _X) - ray.x, lanes(packs, pack, _Y) - ray.y, lanes(packs, pack, _PAD)
    along_x, along_y = lanes(packs, pack, _ALONG_X), lanes(packs, pack, _ALONG_Y)
    slant = ray.dx * along_y - ray.dy * along_x
    rate, ahead = abs(slant), times_sign(x * along_y - y * along_x, slant)
    is_beside = abs(ray.dx * y - ray.dy * x) > lanes(packs, pack, _HALF) * rate + pad
    return unflagged(is_beside | (ray.since * rate > ahead + pad) | (ahead - pad > ray.until * rate))


@inlined
def next_pack(cells: int, slot: int) -> int:
    """The pack that follows the one whose first edge is in this slot of `Grid.cell_edges`."""
    return cells + slot // LANES


def pack_edges(edges: Records, field: float, cell_starts: Ints, cell_edges: Ints) -> Packs:
    middle_x, middle_y = (edges["ax"] + edges["bx"]) / (2 * field), (edges["ay"] + edges["by"]) / (2 * field)
    pad = (edges["reach"] + edges["skin"] * (_ROUNDING / SKIN)) / field
    rows = np.column_stack([middle_x, middle_y, edges["ny"], -edges["nx"], edges["half"] / field, pad])
    rows[pad > 2] = 0, 0, 0, 0, 0, 2  # Too vast for 32 bits, so it is always kept.

    cells, slots = len(cell_starts) - 1, np.arange(len(cell_edges))
    cell = np.repeat(np.arange(cells), np.diff(cell_starts))
    number, lane = np.divmod(slots - cell_starts[cell], LANES)
    pack = np.where(number == 0, cell, next_pack(cells, slots - lane - LANES))  # type: ignore[arg-type]
    packs = _aligned((max(cells, int(pack.max(initial=0)) + 1), rows.shape[1], LANES))
    packs[:, _PAD] = -4  # An empty lane is never kept.
    packs[pack, :, lane] = rows.astype(np.float32)[cell_edges]
    return packs


def _aligned(shape: tuple[int, int, int]) -> Packs:
    """Zeros, with no column across two cache lines."""
    size = 4 * shape[0] * shape[1] * shape[2]
    block = np.zeros(size + _CACHE_LINE, np.uint8)
    return block[-block.ctypes.data % _CACHE_LINE :][:size].view(np.float32).reshape(shape)
