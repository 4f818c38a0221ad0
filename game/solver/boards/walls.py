"""Adds walls between the holes until one solution is left, and takes away each that is not needed."""

from collections.abc import Iterator
from dataclasses import replace

from game.solver.boards.grading import trails_by_beam
from game.solver.boards.lattice import Gap, Lattice
from game.solver.boards.splitmix import SplitMix

_RIVALS, _TRAILS = 40, 24
_MOST_WALLS = 9
_LENGTHS = (2, 3, 4, 1)

Wall = tuple[Gap, ...]


def walled(lattice: Lattice, least_trails: int, rng: SplitMix) -> Lattice | None:
    """Walls that stop the rivals, and spare some false trails of each beam. None if it takes too many."""
    trails = [
        [lattice.gaps_crossed(lattice.play_of(row), beam) for row in rows[:_TRAILS]]
        for beam, rows in trails_by_beam(lattice)
    ]
    free = sorted(rng.shuffled(_bars(lattice)), key=lambda bar: _LENGTHS.index(len(bar)))
    rivals = _rivals(lattice)
    known = list(rivals)
    while rivals:
        possible, posts = {gap for bar in free for gap in bar}, {post for bar in lattice.walls for post in _posts(bar)}
        if len(lattice.walls) == _MOST_WALLS or any(possible.isdisjoint(rival) for rival in rivals):
            return None
        # A bar that joins another counts for more, and a stub for less.
        weights = [1 if len(bar) == 1 else 3 if posts.isdisjoint(_posts(bar)) else 4 for bar in free]
        stopped = [sum(not rival.isdisjoint(bar) for rival in rivals) for bar in free]
        spared = [min(least_trails, *(sum(way.isdisjoint(bar) for way in ways) for ways in trails)) for bar in free]
        best = free[max(range(len(free)), key=lambda n: weights[n] * stopped[n] * (1 + spared[n]) ** 2)]
        trails = [[way for way in ways if way.isdisjoint(best)] for ways in trails]
        lattice = replace(lattice, walls=(*lattice.walls, best))
        free = [bar for bar in free if set(best).isdisjoint(bar)]
        if len(rivals) < _RIVALS:
            rivals = [rival for rival in rivals if rival.isdisjoint(best)]
        else:
            known += (rivals := _rivals(lattice))
    for wall in lattice.walls:
        fewer = replace(lattice, walls=tuple(other for other in lattice.walls if other != wall))
        closed = [gap for other in fewer.walls for gap in other]
        if not any(rival.isdisjoint(closed) for rival in known) and not fewer.rivals(1):
            lattice = fewer
    return lattice


def can_be_walled(lattice: Lattice) -> bool:
    """Whether one solution is left with a wall in every gap that its light does not cross."""
    return not replace(lattice, walls=tuple(_bars(lattice, (1,)))).rivals(1)


def _rivals(lattice: Lattice) -> list[set[Gap]]:
    return [lattice.gaps_crossed(rival) for rival in lattice.rivals(_RIVALS)]


def _bars(lattice: Lattice, lengths: tuple[int, ...] = _LENGTHS) -> Iterator[Wall]:
    """The straight walls that the solution's light does not cross."""
    lit, (columns, rows) = lattice.gaps_crossed(lattice.solution), lattice.grid
    lines = [[(x, y) for y in range(0, 2 * rows, 2)] for x in range(1, 2 * columns - 1, 2)]
    lines += [[(x, y) for x in range(0, 2 * columns, 2)] for y in range(1, 2 * rows - 1, 2)]
    for line in lines:
        for length in lengths:
            for start in range(len(line) - length + 1):
                if lit.isdisjoint(bar := tuple(line[start : start + length])):
                    yield bar


def _posts(wall: Wall) -> list[tuple[int, int]]:
    """The ends of each of its gaps, where four holes meet."""
    return [(x, y + end) if x % 2 else (x + end, y) for x, y in wall for end in (-1, 1)]


def outlines(walls: tuple[Wall, ...]) -> list[list[tuple[int, int]]] | None:
    """The corners of each shape that the walls join into, or None if they close a ring.

    Gaps and posts are taken as unit squares, each with its bottom left corner at its place in half steps.
    """
    squares = {square for wall in walls for square in (*wall, *_posts(wall))}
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
