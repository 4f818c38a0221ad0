"""The size of what is drawn for the eye and has no size in the physics."""

from collections import Counter

import numpy as np
import shapely

from game.puzzle.model.bodies import scenery
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level, per_level
from game.styles.solid import bench_unit

_HOUSING_ROOM, _SMALLEST_HOUSING, _MOST_LASERS = 1.0, 0.45, 200
"""In view units, the room round a laser that a whole housing needs; its least share; how many lasers are measured."""


def view_unit(level: Level) -> float:
    """The bench unit of the opening view."""
    unit = bench_unit(level.size)
    if level.view is None:
        return unit
    (x0, y0), (x1, y1) = level.view
    return min(bench_unit((abs(x1 - x0), abs(y1 - y0))), unit)


def housed(level: Level, laser: Laser) -> Laser:
    """The laser whose housing is drawn. Fixed rays from one point of a scene share a lamp."""
    return _lamps(level).get(laser.id, laser)


@per_level
def _lamps(level: Level) -> dict[str, Laser]:
    narrow = [] if level.target else [each for each in level.mounted_lasers if not (each.width or each.turn)]
    counts = Counter(laser.at for laser in narrow)
    return {laser.id: laser.model_copy(update={"spread": 360}) for laser in narrow if counts[laser.at] > 1}


@per_level
def housing_scale(level: Level) -> float:
    """Housings keep their size on screen in a close view. In a scene with no target they shrink to spare the parts."""
    unit = view_unit(level)
    share = unit / bench_unit(level.size)
    spots = np.unique([laser.at for laser in level.mounted_lasers[:_MOST_LASERS]], axis=0)
    if level.target or not len(spots):
        return share
    if _lamps(level):
        return share * _SMALLEST_HOUSING
    lasers = list(map(shapely.Point, spots))
    lines = [line for body in scenery(level) for line in body.outline.polylines(unit / 10)]
    others = shapely.STRtree([*lasers, *map(shapely.LineString, lines)])
    room = others.query_nearest(lasers, return_distance=True, exclusive=True)[1].min(initial=np.inf)
    return share * float(np.clip(round(min(room / unit / _HOUSING_ROOM, 1), 1), _SMALLEST_HOUSING, 1))
