"""The steps of a board, as a hand meets them: from hole to hole, and from one angle to the next."""

import functools
from collections.abc import Callable, Iterator

import numpy as np
import shapely

from game.geometry.shapes.outline import Floats, Point
from game.puzzle.model.bodies import components
from game.puzzle.model.components import Component
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.holes import board_angles
from game.puzzle.rules.legality import holes_for, open_holes
from game.puzzle.rules.symmetry import Figures
from game.puzzle.rules.turns import turn_range

# As shares of the field's size.
_WIDEST_PITCH = 1 / 12
_SAME_PLACE = 1e-4


@per_level
def hole_pitch(level: Level) -> float:
    """The usual distance from a hole to the next."""
    points, widest = np.asarray(shapely.points(holes_for(level))), _WIDEST_PITCH * max(level.size)
    _, gaps = shapely.STRtree(points).query_nearest(points, exclusive=True, all_matches=False, return_distance=True)
    return min(float(np.median(gaps)), widest) if len(gaps) else widest


def hole_under(level: Level, point: Point) -> Point | None:
    """The open hole whose square of the board holds the point."""
    holes = open_holes(level)
    gaps = abs(holes - point).max(axis=1)
    if not len(holes) or gaps.min() > hole_pitch(level) / 2:
        return None
    x, y = holes[gaps.argmin()].tolist()
    return x, y


def next_point(points: Floats, start: Point, way: tuple[int, int]) -> Point:
    """The nearest of the points within 45° of a direction, or `start` if there is none."""
    offsets = points - start
    along, across = offsets @ way, abs(offsets @ (-way[1], way[0]))
    ahead = np.flatnonzero((along > 0) & (across <= along * (1 + 1e-9)))
    if not len(ahead):
        return start
    x, y = points[ahead[np.argmin(along[ahead] + 2 * across[ahead])]].tolist()
    return x, y


def next_in_rows(points: Floats, start: Point, way: int) -> Point:
    """The next point in reading order, or with -1 the one before. Unlike `next_point`, it passes every one."""
    rows = sorted({start, *((x, y) for x, y in points.tolist())}, key=lambda point: (-point[1], point[0]))
    return rows[(rows.index(start) + way) % len(rows)]


def next_angles(level: Level, part: Component, angle: float, way: int, *, wraps: bool = True) -> Iterator[float]:
    """The steps from an angle, anticlockwise or with -1 clockwise, without those that leave the part as it is.

    Without `wraps` they stop at the end of the part's range.
    """
    start, span = turn_range(part)
    room = 360 if wraps or span == 360 else span * (way > 0) - way * ((angle - start + 1e-6) % 360)
    for other in sorted(board_angles(level.board, part) if level.board else (), key=lambda a: way * (a - angle) % 360):
        if way * (other - angle) % 360 <= room + 1e-3 and not is_same_pose(level, part, angle, other):
            yield other


def is_same_pose(level: Level, part: Component, angle: float, other: float) -> bool:
    """Whether the part looks and acts the same at two angles."""
    (figure, shift), (other_figure, other_shift) = (_figure(level)(part.id, each % 360) for each in (angle, other))
    return figure == other_figure and abs(shift - other_shift) <= _SAME_PLACE * max(level.size)


@per_level
def _figure(level: Level) -> Callable[[str, float], tuple[int, complex]]:
    # A copy, since a cached value that held the level itself would keep it alive.
    figures, parts = Figures(level.model_copy()), components(level)
    return functools.cache(lambda name, angle: figures.identify(parts[name], [angle])[0])
