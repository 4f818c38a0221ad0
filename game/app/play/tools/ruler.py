"""A ruler from a vertex to an end, with a second arm that makes it a protractor."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from game.app.play.input.mouse import bearing
from game.geometry.shapes.outline import Floats, Point
from game.puzzle.rules.turns import shortest_turn
from game.render.camera.camera import Camera

Grip = Literal["vertex", "end", "arm"]

# In points.
_GRIP_REACH = 11
_SNAP_REACH = 10
_RESTING_ARM = 96


@dataclass(frozen=True)
class Ruler:
    vertex: Point
    end: Point
    arm: Point | None = None
    """Until it is moved, the arm lies along +x, and the angle is the ruler's direction."""

    @property
    def length(self) -> float:
        return math.dist(self.vertex, self.end)

    @property
    def sweep(self) -> tuple[float, float]:
        """The arm's direction, and the degrees anticlockwise from there to the ruler."""
        to_end = bearing(self.vertex, self.end)
        if self.arm is None:
            return 0, to_end % 360
        to_arm = bearing(self.vertex, self.arm)
        return to_arm, shortest_turn(to_arm, to_end)

    def grips(self, camera: Camera) -> dict[Grip, Point]:
        arm = self.arm or (self.vertex[0] + _RESTING_ARM / camera.scale, self.vertex[1])
        return {"end": self.end, "vertex": self.vertex, "arm": arm}

    def grip_at(self, camera: Camera, pixel: Point) -> Grip | None:
        gaps = {grip: math.dist(camera.to_pixel(at), pixel) for grip, at in self.grips(camera).items()}
        return min((grip for grip in gaps if gaps[grip] <= _GRIP_REACH), key=gaps.__getitem__, default=None)

    def with_grip(self, grip: Grip, at: Point) -> "Ruler":
        return replace(self, **{grip: at})


def snapped(camera: Camera, pixel: Point, landmarks: Floats) -> Point:
    """The nearest landmark within reach, or else the point under the pixel."""
    point = camera.to_field(pixel)
    gaps = np.hypot(*(landmarks - point).T)
    if gaps.min(initial=math.inf) * camera.scale > _SNAP_REACH:
        return point
    x, y = landmarks[gaps.argmin()].tolist()
    return x, y
