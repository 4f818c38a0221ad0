"""Moves a piece or a pivot towards a pose until it collides with something."""

import functools
import math
from collections.abc import Callable, Hashable
from typing import TypeVar, cast
from weakref import WeakKeyDictionary

import shapely

from game.geometry.collision.advancement import Sweep
from game.geometry.collision.convex import ConvexParts
from game.geometry.collision.footprint import flattened
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import Level
from game.puzzle.rules.legality import blocks, objection
from game.puzzle.rules.solids import Solid, fixtures
from game.puzzle.rules.turns import shortest_turn

T = TypeVar("T")

SKIN = 2.0**-13
"""The gap at which a piece stops unless it is laid flush, as a share of the field's size: a sixth of a pixel."""

_LONGEST_STEP = 1 / 400
"""The longest step of a wedged piece, as a share of the field's size."""

_CELL = 1 / 32
"""What is near is looked up once for each square of this share of the field's size."""

_parts: WeakKeyDictionary[Solid, ConvexParts] = WeakKeyDictionary()


class Surroundings:
    """All that is solid to one moving thing, while everything else stands still."""

    def __init__(self, level: Level, mover: Solid, others: list[Solid]) -> None:
        self.level, self.scale = level, max(level.size)
        self._mover, self._others = mover, others
        self.at_origin = mover.posed((0, 0), 0)
        self._sweep = Sweep(self._parts_of(self.at_origin), self._parts_near, self.skin)
        self._near_circle = functools.lru_cache(8)(self._find_near)
        self._results = functools.lru_cache(64)(lambda function, *arguments: function(*arguments))
        self._objections: dict[tuple[Point, float], str | None] = {}

    @property
    def skin(self) -> float:
        return SKIN * self.scale

    def objection(self, solid: Solid) -> str | None:
        """For the moving thing in some pose. One step of a drag asks about the same few several times."""
        if (pose := (solid.at, solid.angle)) not in self._objections:
            if len(self._objections) > 16:
                self._objections.clear()
            self._objections[pose] = objection(self.level, solid, self._others)
        return self._objections[pose]

    def remembered(self, function: Callable[..., T], *arguments: Hashable) -> T:
        """A cached call, whose result is let go with the drag."""
        return cast(T, self._results(function, *arguments))

    def near(self, at: Point, radius: float) -> tuple[Solid, ...]:
        """At least the solids that reach into a circle."""
        return self._near_circle(*self.coarse_circle(at, radius))

    def coarse_circle(self, at: Point, radius: float) -> tuple[Point, float]:
        """One that holds this circle, and stays the same while that moves a little."""
        cell = _CELL * self.scale
        return (round(at[0] / cell) * cell, round(at[1] / cell) * cell), (math.ceil(radius / cell) + 1) * cell

    def _find_near(self, at: Point, radius: float) -> tuple[Solid, ...]:
        x, y = at
        square = shapely.box(x - radius, y - radius, x + radius, y + radius)
        others = (other for other in self._others if math.dist(at, other.at) <= radius + other.footprint.reach)
        found = *fixtures(self.level).near(square), *others
        return tuple(solid for solid in found if blocks(self.level, solid, self._mover))

    def approach(self, start: Solid, goal: Solid, *, slides: bool) -> tuple[Solid, Point | None]:
        """From a legal pose, slide and then turn towards `goal`. Also gives the point of contact, if it is stopped."""
        angle, place = math.radians(start.angle), complex(*start.at)
        if slides:
            loose = self._sweep.loosened(place, angle, towards=complex(*goal.at))
        else:
            loose = place if self._sweep.is_clear(place, angle) else None
        if loose is None:
            return self._step_towards(start, goal), None
        place, pressed = self._sweep.slide(loose, angle, complex(*goal.at))
        turned, stopped = self._sweep.turn(place, angle, math.radians(shortest_turn(start.angle, goal.angle)))
        reached = start.posed((place.real, place.imag), start.angle + math.degrees(turned) if stopped else goal.angle)
        contact = stopped or pressed
        return reached, (contact.point.real, contact.point.imag) if contact else None

    def _step_towards(self, start: Solid, goal: Solid) -> Solid:
        """Test small steps one by one, for what has no clearance to sweep with: a door on its hinge, a tight fit."""
        way, turn = complex(*goal.at) - complex(*start.at), shortest_turn(start.angle, goal.angle)
        length = abs(way) + abs(math.radians(turn)) * start.footprint.reach
        reached, done, step = start, 0.0, _LONGEST_STEP * self.scale
        while done < length and step > self.skin:
            share = (done + step) / length
            place = complex(*start.at) + way * share
            further = goal if share >= 1 else start.posed((place.real, place.imag), start.angle + turn * share)
            if self.objection(further):
                step /= 2
            else:
                reached, done = further, done + step
        return reached

    def _parts_near(self, center: complex, radius: float) -> list[ConvexParts]:
        return [self._parts_of(solid) for solid in self.near((center.real, center.imag), radius)]

    def _parts_of(self, solid: Solid) -> ConvexParts:
        if solid not in _parts:
            outline = solid.outline.moved(solid.at, solid.angle)
            # Two curves stray by a quarter of the skin together, which is less than a sweep ever leaves.
            _parts[solid] = ConvexParts.of(
                flattened(outline, self.skin / 8, filled=solid.footprint.is_filled and outline.closed)
            )
        return _parts[solid]
