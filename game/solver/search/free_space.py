"""Where a piece could stand, and the waypoints at which the search measures light."""

import functools
from dataclasses import dataclass

import numpy as np
import shapely

from game.geometry.shapes.outline import Floats
from game.puzzle.model.components import Component
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.legality import allowed_area, holes_for
from game.puzzle.rules.solids import fixtures, movable_solids

# Each waypoint adds to the cost of every trace.
_MOST_PIVOTS, _MOST_PATCHES = 16, 20
# As a share of the field's size.
_LEAST_PATCH = 1 / 8


def free_space(level: Level, piece: str) -> shapely.Geometry:
    """The piece's allowed area less the insides of solids. It is approximate, so plays are still checked for legality.

    A rail or a hole has no area for light to cross, so it is widened by the piece's reach.
    """
    return _free_spaces(level)[piece]


def reachable_space(level: Level, piece: str) -> shapely.Geometry:
    """Where some part of the piece could be. A zone that no light crosses may still hold a piece that meets it."""
    return _reachable_spaces(level)[piece]


@per_level
def _free_spaces(level: Level) -> dict[str, shapely.Geometry]:
    shapes = fixtures(level).tree.geometries
    filled = shapely.simplify(shapes[shapely.area(shapes) > 0], max(level.size) / 1000)
    solids = shapely.union_all(shapely.buffer(filled, 0))
    areas = {piece.id: _origin_area(level, piece) for piece in level.pieces}
    free = {area: shapely.difference(area, solids) for area in set(areas.values())}
    shapely.prepare(list(free.values()))
    return {piece: free[area] for piece, area in areas.items()}


def _origin_area(level: Level, piece: Component) -> shapely.Geometry:
    if not (level.board or piece.rail):
        return allowed_area(level, piece.id)
    places = shapely.MultiPoint(holes_for(level, piece.id)) if level.board else allowed_area(level, piece.id)
    return shapely.buffer(places, movable_solids(level)[piece.id].footprint.reach, quad_segs=2)


@per_level
def _reachable_spaces(level: Level) -> dict[str, shapely.Geometry]:
    reach = max(movable_solids(level)[piece.id].footprint.reach for piece in level.pieces)
    wider = {free: shapely.buffer(free, reach, quad_segs=4) for free in set(_free_spaces(level).values())}
    shapely.prepare(list(wider.values()))
    return {piece: wider[free] for piece, free in _free_spaces(level).items()}


@dataclass(frozen=True, eq=False)
class Waypoints:
    """Discs where a player could redirect the light: the pivots in the level's order, then patches of free space."""

    points: Floats
    radii: Floats
    pivot_count: int


@per_level
def waypoints(level: Level) -> Waypoints:
    pivots = level.pivots[:_MOST_PIVOTS]
    patches = _patches(level) if level.pieces else []
    points = [pivot.at for pivot in pivots] + shapely.get_coordinates(shapely.point_on_surface(patches)).tolist()
    radii = [0.6 * movable_solids(level)[pivot.id].footprint.reach for pivot in pivots]
    radii += (0.5 * np.sqrt(shapely.area(patches))).tolist()
    return Waypoints(np.array(points, dtype=float).reshape(-1, 2), np.array(radii, dtype=float), len(pivots))


def _patches(level: Level) -> list[shapely.Geometry]:
    free = functools.reduce(shapely.union, dict.fromkeys(_free_spaces(level).values()))
    side = max(_LEAST_PATCH * max(level.size), np.sqrt(shapely.area(free) / _MOST_PATCHES))
    patches: list[shapely.Geometry] = []
    for part in shapely.get_parts(free):
        if shapely.area(part) > 0:
            low, high = shapely.bounds(part).reshape(2, 2)
            counts = np.round((high - low) / side).clip(1).astype(int)
            corners = low + (high - low) / counts * np.indices(counts.tolist()).reshape(2, -1).T
            cells = shapely.box(*corners.T, *(corners + (high - low) / counts).T)
            patches += [patch for patch in shapely.intersection(part, cells) if shapely.area(patch) > 0]
    return sorted(patches, key=lambda patch: -shapely.area(patch))[: _MOST_PATCHES + 4]
