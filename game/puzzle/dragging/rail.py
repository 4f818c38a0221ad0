"""Slides a piece along its rail until something is in the way."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from game.geometry.shapes.outline import Point
from game.puzzle.dragging.collision import Surroundings
from game.puzzle.rules.solids import Solid

_STEP = 1 / 400
"""Between the places that are tried, as a share of the field's size."""
_MOST_STEPS = 400


class Rail:
    def __init__(self, points: Sequence[Point], around: Surroundings) -> None:
        self._line, self._around = shapely.LineString(points), around

    def slide(self, start: Solid, goal: Point) -> Solid:
        """From a legal pose, as far towards a point of the rail as the piece gets."""
        here, length = self._along(start.at), self._line.length
        way = self._along(goal) - here
        if self._line.is_closed:
            way = (way + length / 2) % length - length / 2
        free = here
        for along in np.linspace(here, here + way, self._steps(abs(way)) + 1)[1:].tolist():
            if self._around.objection(self._posed(start, along)):
                return self._stopped(start, here, free, along)
            free = along
        arrived = start.posed(goal, start.angle)
        return start if self._around.objection(arrived) else arrived

    def nearest_free(self, piece: Solid) -> Solid | None:
        """The piece itself if it has room, or else the piece at the nearest place on the rail that has."""
        here, length = self._along(piece.at), self._line.length
        if not self._around.objection(piece):
            return piece
        places = sorted(np.linspace(0, length, self._steps(length) + 1).tolist(), key=lambda along: abs(along - here))
        poses = (self._posed(piece, along) for along in places)
        return next((pose for pose in poses if not self._around.objection(pose)), None)

    def _stopped(self, start: Solid, here: float, free: float, blocked: float) -> Solid:
        """Bisects to the contact, and stops a skin or two short of it so that the piece can still turn away."""
        skin = math.copysign(self._around.skin, blocked - here)
        while abs(blocked - free) > abs(skin):
            middle = (free + blocked) / 2
            free, blocked = (free, middle) if self._around.objection(self._posed(start, middle)) else (middle, blocked)
        stopped = self._posed(start, free - skin)
        return start if abs(free - here) < 4 * abs(skin) or self._around.objection(stopped) else stopped

    def _steps(self, length: float) -> int:
        return min(math.ceil(length / (_STEP * self._around.scale)), _MOST_STEPS)

    def _along(self, point: Point) -> float:
        return float(self._line.project(shapely.Point(point)))

    def _posed(self, piece: Solid, along: float) -> Solid:
        point = self._line.interpolate(along % self._line.length if self._line.is_closed else max(along, 0))
        return piece.posed((point.x, point.y), piece.angle)
