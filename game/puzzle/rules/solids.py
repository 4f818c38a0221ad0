"""What is solid in a level: its optics, lasers, targets, gems and switches."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.collision.footprint import Footprint, Geometries, lie_along, moved, overlap
from game.geometry.shapes.circles import CircularArcs, is_round
from game.geometry.shapes.outline import WEIGHT, Outline, Point
from game.puzzle.model.bodies import components, driven_scenery, local_shapes, mounted_dials, scenery
from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.kinds.media import varies_around_origin
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.parts import Part
from game.puzzle.model.state import State

LASER_RADIUS = 1 / 80
"""The disc that a laser keeps free, as a share of the field's size."""


@dataclass(frozen=True, eq=False)
class Solid:
    """A part's outline and footprint about its own origin, and where that origin stands."""

    part: Part
    outline: Outline
    footprint: Footprint
    at: Point = (0, 0)
    angle: float = 0

    def posed(self, at: Point, angle: float) -> "Solid":
        return Solid(self.part, self.outline, self.footprint, at, angle)

    @cached_property
    def shape(self) -> BaseGeometry:
        """In field coordinates."""
        return cast(BaseGeometry, moved(self.footprint.shape, self.at, self.angle))

    @cached_property
    def probes(self) -> Geometries:
        return np.asarray(moved(self.footprint.probes, self.at, self.angle))

    @cached_property
    def faces(self) -> NDArray[np.complex128]:
        """(n, 2): the ends of its straight edges, in field coordinates."""
        edges = self.outline.moved(self.at, self.angle).edges
        ends = np.ascontiguousarray(edges[edges[:, WEIGHT] == 0, :4]).view(complex)
        return np.asarray(ends[ends[:, 0] != ends[:, 1]])

    @cached_property
    def arcs(self) -> CircularArcs:
        """Its edges that are arcs of circles, in field coordinates."""
        return CircularArcs.of(self.outline.moved(self.at, self.angle))

    def overlaps(self, other: "Solid") -> bool:
        if math.dist(self.at, other.at) > self.footprint.reach + other.footprint.reach:
            return False
        shapes = np.array([self.shape, other.shape])
        if other.shape.intersects(self.shape) and overlap(shapes[1:], other.probes, shapes[:1], self.probes)[0]:
            return True
        return self.could_stack_on(other) and bool(lie_along(shapes[:1], shapes[1:], self.footprint.allowance)[0])

    def could_stack_on(self, other: "Solid") -> bool:
        """Two thin pieces on one line would only touch, yet one would vanish under the other. That is an overlap.

        So is a thin piece that lies along a driven part.
        """
        return any(solid._is_piece for solid in (self, other)) and self.is_stackable and other.is_stackable

    @property
    def is_stackable(self) -> bool:
        is_driven = isinstance(self.part, Optic) and self.part.is_driven
        return (self._is_piece or is_driven) and not self.footprint.is_filled

    @property
    def _is_piece(self) -> bool:
        return isinstance(self.part, Component) and self.part.tray > 0


@dataclass(frozen=True, eq=False)
class Fixtures:
    """The solids that never move, with a tree over their shapes."""

    solids: tuple[Solid, ...]
    tree: shapely.STRtree

    def near(self, shape: BaseGeometry) -> Iterator[Solid]:
        """Those whose bounding boxes meet the shape's, in the level's order."""
        return (self.solids[index] for index in sorted(self.tree.query(shape).tolist()))


@per_level
def fixtures(level: Level) -> Fixtures:
    scale = max(level.size)
    still = [_solid(body.optic, body.outline, scale) for body in scenery(level)]
    for laser in level.mounted_lasers:
        places = dict.fromkeys((laser.at, laser.second_pose(0)[0]))
        still += [_solid(laser, _disc(at, LASER_RADIUS * scale), scale) for at in places]
    still += [_solid(disc, _disc(disc.at, disc.radius), scale) for disc in level.discs]
    for door in (*mounted_dials(level), *driven_scenery(level)):  # in each of its poses, whether it is there or not
        for at, angle in dict.fromkeys(((door.at, door.angle), door.second_pose(door.angle))):
            still += [_solid(optic, outline.moved(at, angle), scale) for optic, outline in local_shapes(level)[door.id]]
    solids = tuple(still)
    shapes = [solid.footprint.shape for solid in solids]
    shapely.prepare(shapes)
    return Fixtures(solids, shapely.STRtree(shapes))


@per_level
def movable_solids(level: Level) -> dict[str, Solid]:
    """Each pivot and piece by id, posed as the file has it."""
    parts: tuple[Component, ...] = (*level.pivots, *level.pieces)
    return {part.id: _assembled(level, part).posed(part.at, part.opening_angle) for part in parts}


@per_level
def round_optics(level: Level) -> frozenset[str]:
    """The ids of the pivots and pieces that are the same at every angle."""
    solids = movable_solids(level).items()
    names = (name for name, solid in solids if isinstance(solid.part, Optic) and is_round(solid.outline))
    return frozenset(
        name for name in names if not any(varies_around_origin(optic) for optic, _ in local_shapes(level)[name])
    )


def _assembled(level: Level, part: Component) -> Solid:
    """One solid for a component and all that is `part_of` it."""
    scale = max(level.size)
    solids = [_solid(optic, outline, scale) for optic, outline in local_shapes(level)[part.id]]
    if isinstance(part, Laser):
        solids.insert(0, _solid(part, _disc((0, 0), LASER_RADIUS * scale), scale))
    if len(solids) == 1:
        return solids[0]
    outline = Outline.joined([solid.outline for solid in solids])
    return Solid(part, outline, Footprint.union([solid.footprint for solid in solids]))


def posed_pivots(level: Level, state: State) -> list[Solid]:
    pivots = (solid for name, solid in movable_solids(level).items() if not components(level)[name].tray)
    return [pivot.posed(pivot.at, state.aims.get(pivot.part.id, pivot.angle)) for pivot in pivots]


def posed_pieces(level: Level, state: State) -> list[Solid]:
    return [movable_solids(level)[placed.piece].posed(placed.at, placed.angle) for placed in state.placed]


@per_level
def mounts(level: Level) -> dict[str, frozenset[str]]:
    """For each pivot, the ids of what the level has it overlap from the start. Those never block it."""
    pivots = posed_pivots(level, State())
    return {
        pivot.part.id: frozenset(
            other.part.id for other in (*fixtures(level).near(pivot.shape), *pivots) if pivot.overlaps(other)
        )
        for pivot in pivots
    }


def _solid(part: Part, outline: Outline, scale: float) -> Solid:
    is_room = isinstance(part, Optic) and part.hollow
    return Solid(part, outline, Footprint.of(outline, filled=outline.closed and not is_room, scale=scale))


def _disc(center: Point, radius: float) -> Outline:
    return Outline.ellipse(center, (radius, radius))
