"""Chains of points as a table of edges, each with what it needs to know of its neighbours."""

from collections.abc import Sequence

import numpy as np

from game.geometry.shapes.outline import Floats

# The columns, as strokes.glsl reads them. A turn is the tangent of half the angle to the left.
START, DIRECTION, LENGTH, ALONG, TURNS, JOINED = slice(0, 2), slice(2, 4), 4, 5, slice(6, 8), slice(8, 10)
COLUMNS = 10


def edge_rows(chains: Sequence[Floats]) -> Floats:
    """A chain that ends where it starts is a ring."""
    if not chains:
        return np.empty((0, COLUMNS))
    points = np.concatenate(chains)
    owner = np.repeat(np.arange(len(chains)), [len(chain) for chain in chains])
    step = np.diff(points, axis=0)
    length = np.hypot(*step.T)
    real = (owner[:-1] == owner[1:]) & (length > 1e-9)
    start, step, length, owner = points[:-1][real], step[real], length[real], owner[:-1][real]
    if not len(start):
        return np.empty((0, COLUMNS))

    row = np.arange(len(start))
    first, last = np.searchsorted(owner, owner), np.searchsorted(owner, owner, side="right") - 1
    ring = np.hypot(*(start[last] + step[last] - start[first]).T) < 1e-8
    before, after = np.where(row == first, last, row - 1), np.where(row == last, first, row + 1)
    direction = step / length[:, None]
    previous = direction[before]
    sine = previous[:, 0] * direction[:, 1] - previous[:, 1] * direction[:, 0]
    joined = ring | (row != first)
    turn = joined * sine / np.maximum(1 + (previous * direction).sum(axis=1), 1e-4)
    along = np.cumsum(length) - length
    return np.column_stack([start, direction, length, along - along[first], turn, turn[after], joined, joined[after]])
