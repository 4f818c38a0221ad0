"""Sorting edges into cells, so that a ray tests only those along its way."""

import math
from typing import NamedTuple

import numpy as np

from game.compiled import Ints, Records
from game.geometry.rays.edges import CELL_OVERLAP
from game.geometry.rays.packs import pack_edges
from game.geometry.rays.traverse import BLOCK, Grid
from game.geometry.shapes.outline import Flags, Floats, Indices, Point

# A cell also lists those that reach into it, so this about fills one pack.
_EDGES_A_CELL = 10.0
# An arc is slower to test, so it counts for more.
_ARC_WEIGHT = 4
_LEAST_CROWD = 56
_EDGES_A_STRIP = 3.5
_EDGES_A_BLOCK = 1024
# Long edges lie in many cells. Cells are made coarser, to keep the memory near this many entries an edge.
_MOST_CELLS_AN_EDGE = 16
# The grid reaches this share past the field, so that the whole skin of its border lies inside.
_MARGIN = 2.0**-20


class _Bars(NamedTuple):
    """Chords, with how far to each side their edges matter."""

    ax: Floats
    ay: Floats
    bx: Floats
    by: Floats
    pad: Floats

    @classmethod
    def of(cls, edges: Records, slack: float) -> "_Bars":
        return cls(edges["ax"], edges["ay"], edges["bx"], edges["by"], edges["reach"] + slack)

    def take(self, which: Indices) -> "_Bars":
        return _Bars(*(column[which] for column in self))


def build_grid(edges: Records, size: Point) -> Grid:
    """Blocks of equal size, each with cells as fine as its own edges are dense."""
    margin = _MARGIN * max(size)
    bars = _Bars.of(edges, CELL_OVERLAP * max(size))
    top = np.array([(-margin, -margin, size[0] + 2 * margin, size[1] + 2 * margin, 0, 0, 1, 1, 0)], BLOCK)
    nowhere = np.zeros(len(edges), dtype=np.intp)
    _divide(top, bars, nowhere, np.array([len(edges) / _EDGES_A_BLOCK]))
    in_block, block_of = _cover(top, bars, nowhere)

    rows, columns = np.divmod(np.arange(top["rows"][0] * top["columns"][0]), top["columns"][0])
    blocks = np.repeat(top, len(rows))
    blocks["x"] += columns * blocks["cell_width"]
    blocks["y"] += rows * blocks["cell_height"]
    bars = bars.take(in_block)
    _divide(blocks, bars, block_of, _cells_wanted(blocks, bars, block_of, edges["curved"][in_block]))
    in_cell, cell_of = _cover(blocks, bars, block_of)
    cells = int((blocks["columns"] * blocks["rows"]).sum())
    starts, in_cells = _group(in_block[in_cell], cell_of, cells)
    return Grid(np.concatenate([top, blocks]), starts, in_cells, pack_edges(edges, max(size), starts, in_cells))


def build_strips(edges: Records, which: Indices, height: float) -> tuple[Ints, Ints]:
    """The chosen edges by horizontal strips of the field, however far to the side: starts, and edge indices."""
    bars = _Bars.of(edges[which], _MARGIN * height)
    low, high = np.minimum(bars.ay, bars.by) - bars.pad, np.maximum(bars.ay, bars.by) + bars.pad
    spans = float((high.clip(0, height) - low.clip(0, height)).sum()) / height
    strips = int(max(1, min(len(which) / _EDGES_A_STRIP, _MOST_CELLS_AN_EDGE * len(which) / (spans + 1))))
    in_strip, strip_of = _spread(low * strips / height, high * strips / height, np.full(len(which), strips))
    return _group(which[in_strip], strip_of, strips)


def _cells_wanted(blocks: Records, bars: _Bars, block_of: Indices, curved: Flags) -> Floats:
    """By the density where a block's edges are, which may be one small spot in it."""
    counts = np.bincount(block_of, minlength=len(blocks))
    crowding = np.ones(len(blocks))
    for middle, corner, side in (
        ((bars.ax + bars.bx) / 2, "x", "cell_width"),
        ((bars.ay + bars.by) / 2, "y", "cell_height"),
    ):
        share = ((middle - blocks[corner][block_of]) / blocks[side][block_of]).clip(0, 1)
        mean, square = (np.bincount(block_of, share**k, len(blocks)) / np.maximum(counts, 1) for k in (1, 2))
        # Evenly spread over a share s of the side, their variance would be s²/12.
        crowding /= np.sqrt((12 * (square - mean**2)).clip(1 / 64, 1))
    weights = np.bincount(block_of, np.where(curved, _ARC_WEIGHT, 1), len(blocks))
    return np.where(counts > _LEAST_CROWD, crowding, 1) * weights / _EDGES_A_CELL


def _divide(blocks: Records, bars: _Bars, block_of: Indices, cells: Floats) -> None:
    """Cut each block, so far one cell, into about this many square ones."""
    width, height = blocks["cell_width"].copy(), blocks["cell_height"].copy()
    wide = np.minimum(np.abs(bars.bx - bars.ax) / width[block_of], 1)
    tall = np.minimum(np.abs(bars.by - bars.ay) / height[block_of], 1)
    thick = np.minimum(2 * bars.pad / np.minimum(width, height)[block_of], 1)
    length, area, count = (
        np.bincount(block_of, each, len(blocks)) for each in (wide + tall, thick * (wide + tall + thick), None)
    )
    budget = _MOST_CELLS_AN_EDGE * count
    cells = np.minimum(cells, np.minimum((budget / (length + 1)) ** 2, budget / (area + 1))).clip(1, math.inf)
    blocks["columns"] = np.sqrt(cells * width / height).clip(1, cells).round()
    blocks["rows"] = (cells / blocks["columns"]).round().clip(1, math.inf)
    blocks["cell_width"], blocks["cell_height"] = width / blocks["columns"], height / blocks["rows"]
    blocks["per_width"], blocks["per_height"] = blocks["columns"] / width, blocks["rows"] / height
    counts = blocks["columns"] * blocks["rows"]
    blocks["first_cell"] = np.cumsum(counts) - counts


def _cover(blocks: Records, bars: _Bars, block_of: Indices) -> tuple[Indices, Indices]:
    """Pairs of a bar and a cell of its block that it may touch, found column by column."""
    left, width = blocks["x"][block_of], blocks["cell_width"][block_of]
    low, high = np.minimum(bars.ax, bars.bx) - bars.pad, np.maximum(bars.ax, bars.bx) + bars.pad
    in_column, column = _spread((low - left) / width, (high - left) / width, blocks["columns"][block_of])

    bars, block_of, width = bars.take(in_column), block_of[in_column], width[in_column]
    left = left[in_column] + column * width
    run = bars.bx - bars.ax
    run[np.abs(run) < bars.pad * 1e-9] = math.nan
    y0, y1 = (
        bars.ay + np.nan_to_num((x - bars.ax) / run, nan=upright).clip(0, 1) * (bars.by - bars.ay)
        for x, upright in ((left - bars.pad, 0), (left + width + bars.pad, 1))
    )
    bottom, height = blocks["y"][block_of], blocks["cell_height"][block_of]
    low, high = np.minimum(y0, y1) - bars.pad - bottom, np.maximum(y0, y1) + bars.pad - bottom
    in_row, row = _spread(low / height, high / height, blocks["rows"][block_of])
    block_of = block_of[in_row]
    return in_column[in_row], blocks["first_cell"][block_of] + row * blocks["columns"][block_of] + column[in_row]


def _spread(low: Floats, high: Floats, slots: Ints | Indices) -> tuple[Indices, Indices]:
    """Pairs of an interval and each of its unit slots, from 0 to below `slots`, that it overlaps."""
    first, stop = np.floor(low).clip(0, slots).astype(np.intp), (np.floor(high) + 1).clip(0, slots).astype(np.intp)
    counts = stop - first
    interval = np.repeat(np.arange(len(counts)), counts)
    return interval, np.arange(len(interval)) + (stop - np.cumsum(counts))[interval]


def _group(edges: Indices, cell_of: Indices, cells: int) -> tuple[Ints, Ints]:
    starts = np.concatenate([[0], np.cumsum(np.bincount(cell_of, minlength=cells))])
    return starts.astype(np.int32), edges[np.argsort(cell_of, kind="stable")].astype(np.int32)
