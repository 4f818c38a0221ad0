"""A maze router: the cheapest path along the rows and columns of a grid, with a cost for each bend."""

import numpy as np

from game.geometry.shapes.outline import Floats

Node = tuple[int, int]
"""A column and a row."""

_BEND = 6.0
_MOST_RUNS = 8


def cheapest_path(costs: Floats, starts: Floats, ends: Floats) -> list[Node]:
    """The corners of the path, from its start to its end.

    Each argument is (2, columns, rows), for travel along x and along y: the cost of entering a node, of starting at
    it, and of ending at it. Each round adds one straight run, which is a running minimum along the grid's lines.
    """
    # The cost from each line's first node. A step costs the mean of its two nodes, so it is the same either way.
    along = np.array([np.cumsum(costs[axis], axis) - costs[axis] / 2 for axis in (0, 1)])
    before, best, rounds = starts, np.full_like(costs, np.inf), []
    for _ in range(_MOST_RUNS):
        after = np.array([_after_a_run(before[axis], along[axis], axis) for axis in (0, 1)])
        rounds.append((before, after))
        frontier = after.min(where=after < best, initial=np.inf)
        before, best = after[::-1] + _BEND, np.minimum(best, after)
        if frontier + _BEND >= (best + ends).min():
            break
    totals = np.array([after + ends for _, after in rounds])
    last, axis, x, y = map(int, np.unravel_index(totals.argmin(), totals.shape))
    corners = [(x, y)]
    for before, _ in rounds[last::-1]:
        line, here = (np.s_[0, :, y], x) if axis == 0 else (np.s_[1, x, :], y)
        origin = int((before[line] + abs(along[line] - along[line][here])).argmin())
        x, y = (origin, y) if axis == 0 else (x, origin)
        corners.append((x, y))
        axis = 1 - axis
    return list(dict.fromkeys(reversed(corners)))


def _after_a_run(before: Floats, along: Floats, axis: int) -> Floats:
    forward = np.minimum.accumulate(before - along, axis) + along
    backward = np.flip(np.minimum.accumulate(np.flip(before + along, axis), axis), axis) - along
    return np.asarray(np.minimum(forward, backward))
