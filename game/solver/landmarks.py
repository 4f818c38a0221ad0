"""The places where a player could take up the beam: the pivots, and the ground where pieces may go, patch by patch."""

from dataclasses import dataclass

import numpy as np
import shapely

from game.geometry.shapes.outline import Floats
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.solids import movable_solids
from game.solver.ground import ground

# Each one adds to the cost of every trace.
_MOST_PIVOTS, _MOST_PATCHES = 16, 20
# Of the field's size.
_LEAST_PATCH = 1 / 8


@dataclass(frozen=True, eq=False)
class Landmarks:
    """The pivots come first, in the level's order."""

    points: Floats
    reaches: Floats
    pivots: int


@per_level
def landmarks(level: Level) -> Landmarks:
    pivots = level.pivots[:_MOST_PIVOTS]
    patches = _patches(level) if level.pieces else []
    points = [pivot.at for pivot in pivots] + shapely.get_coordinates(shapely.point_on_surface(patches)).tolist()
    reaches = [0.6 * movable_solids(level)[pivot.id].footprint.reach for pivot in pivots]
    reaches += (0.5 * np.sqrt(shapely.area(patches))).tolist()
    return Landmarks(np.array(points, dtype=float).reshape(-1, 2), np.array(reaches, dtype=float), len(pivots))


def _patches(level: Level) -> list[shapely.Geometry]:
    side = max(_LEAST_PATCH * max(level.size), np.sqrt(shapely.area(ground(level)) / _MOST_PATCHES))
    patches: list[shapely.Geometry] = []
    for part in shapely.get_parts(ground(level)):
        if shapely.area(part) > 0:
            low, high = shapely.bounds(part).reshape(2, 2)
            counts = np.round((high - low) / side).clip(1).astype(int)
            corners = low + (high - low) / counts * np.indices(counts.tolist()).reshape(2, -1).T
            cells = shapely.box(*corners.T, *(corners + (high - low) / counts).T)
            patches += [patch for patch in shapely.intersection(part, cells) if shapely.area(patch) > 0]
    return sorted(patches, key=lambda patch: -shapely.area(patch))[: _MOST_PATCHES + 4]
