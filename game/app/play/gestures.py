"""How the pointer's way becomes a place or an angle for what is in hand."""

import math
from dataclasses import dataclass

from game.geometry.shapes.outline import Point
from game.puzzle.dragging.drag import Drag
from game.puzzle.dragging.snap_grid import snap_angle
from game.puzzle.rules.turns import shortest_turn
from game.render.camera import Camera

FINE_GEARING = 0.2
# In points: turning snaps this far beyond the dial, and farther out only this near to a step.
SNAPPING_BAND = 45
_MAGNET = 2.5
# Near the centre, the pointer's direction is noise.
_DEAD_ZONE = 6


@dataclass(frozen=True)
class Manner:
    """How the player wants it moved."""

    snap: bool = True
    geared: bool = False
    """It moves only a share of the pointer's way, and does not snap."""
    lift: bool = False


@dataclass
class Slide:
    drag: Drag
    pointer: Point
    """On the field."""
    wanted: Point
    """Where the piece would be if nothing snapped or stopped it."""

    def follow(self, camera: Camera, pixel: Point, manner: Manner) -> None:
        (x, y), gearing = camera.to_field(pixel), FINE_GEARING if manner.geared else 1
        self.wanted = self.wanted[0] + (x - self.pointer[0]) * gearing, self.wanted[1] + (y - self.pointer[1]) * gearing
        self.pointer = x, y
        self.drag.slide_to(self.wanted, fine=manner.geared or not manner.snap, lift=manner.lift)


@dataclass
class Turn:
    drag: Drag
    dial: float
    bearing: float
    """Of the pointer from the centre, in degrees."""
    wanted: float

    def follow(self, camera: Camera, pixel: Point, manner: Manner) -> None:
        point = camera.to_field(pixel)
        lever = math.dist(point, self.drag.at) * camera.scale
        if lever < _DEAD_ZONE:
            return
        now = bearing(self.drag.at, point)
        self.wanted += shortest_turn(self.bearing, now) * (FINE_GEARING if manner.geared else 1)
        self.bearing = now
        off_step = math.radians(abs(shortest_turn(self.wanted, snap_angle(self.wanted)))) * lever
        snaps = lever < self.dial * camera.scale + SNAPPING_BAND or off_step < _MAGNET
        self.drag.turn_to(self.wanted, fine=manner.geared or not (manner.snap and snaps), lift=manner.lift)


def bearing(center: Point, point: Point) -> float:
    return math.degrees(math.atan2(point[1] - center[1], point[0] - center[0]))
