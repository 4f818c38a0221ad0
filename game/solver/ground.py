"""Where on the field a piece could stand."""

import shapely

from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.legality import allowed_area
from game.puzzle.rules.solids import fixtures, movable_solids


@per_level
def ground(level: Level) -> shapely.Geometry:
    """The allowed area less the insides of solids. It only guides guesses: legality has the last word."""
    shapes = fixtures(level).tree.geometries
    filled = shapely.simplify(shapes[shapely.area(shapes) > 0], max(level.size) / 1000)
    free = shapely.difference(allowed_area(level), shapely.union_all(shapely.buffer(filled, 0)))
    shapely.prepare(free)
    return free


@per_level
def within_reach(level: Level) -> shapely.Geometry:
    """Where some part of a piece could be. A zone that no light crosses may still hold a piece that meets it."""
    reach = max(movable_solids(level)[piece.id].footprint.reach for piece in level.pieces)
    area = shapely.buffer(ground(level), reach, quad_segs=4)
    shapely.prepare(area)
    return area
