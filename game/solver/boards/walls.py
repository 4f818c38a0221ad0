"""The walls that can stand between a board's holes, and the shapes that they join into."""

import functools
from dataclasses import replace

from game.solver.boards.lattice import Gap, Grid, Lattice

LENGTHS = (2, 3, 4, 1)
"""From the most welcome."""

Wall = tuple[Gap, ...]


def can_be_walled(lattice: Lattice) -> bool:
    """Whether one solution is left with a wall in every gap that its light does not cross."""
    return not len(replace(lattice, walls=tuple(bars(lattice, (1,)))).rivals(1))


def bars(lattice: Lattice, lengths: tuple[int, ...] = LENGTHS) -> list[Wall]:
    """The straight walls that the solution's light does not cross."""
    lit = {lattice.grid.gap(hole, way) for _, hole, way in lattice.light.visits}
    return [bar for bar in _all_bars(lattice.grid, lengths) if lit.isdisjoint(bar)]


@functools.cache
def _all_bars(grid: Grid, lengths: tuple[int, ...]) -> list[Wall]:
    lines = [[(x, y) for y in range(0, 2 * grid.rows, 2)] for x in range(1, 2 * grid.columns - 1, 2)]
    lines += [[(x, y) for x in range(0, 2 * grid.columns, 2)] for y in range(1, 2 * grid.rows - 1, 2)]
    return [
        tuple(line[start : start + length])
        for line in lines
        for length in lengths
        for start in range(len(line) - length + 1)
    ]


@functools.cache
def posts(wall: Wall) -> list[tuple[int, int]]:
    """The ends of each of its gaps, where four holes meet."""
    return [(x, y + end) if x % 2 else (x + end, y) for x, y in wall for end in (-1, 1)]


def outlines(walls: tuple[Wall, ...]) -> list[list[tuple[int, int]]] | None:
    """The corners of each shape that the walls join into, or None if they close a ring.

    Gaps and posts are taken as unit squares, each with its bottom left corner at its place in half steps.
    """
    squares = {square for wall in walls for square in (*wall, *posts(wall))}
    following = {}
    for x, y in squares:
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        for side, beside in enumerate(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))):
            if beside not in squares:
                following[corners[side]] = corners[(side + 1) % 4]
    shapes = []
    while following:
        ring = [min(following)]
        while (point := following.pop(ring[-1])) != ring[0]:
            ring.append(point)
        if ring[1][0] == ring[0][0]:
            return None
        around = zip([ring[-1], *ring[:-1]], ring, [*ring[1:], ring[0]], strict=True)
        shapes.append([point for last, point, after in around if last[0] != after[0] and last[1] != after[1]])
    return shapes
