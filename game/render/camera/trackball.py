"""A virtual trackball: drags become rotations, and a flick becomes a spin."""

import math

import numpy as np

from game.geometry.shapes.outline import Floats, Point
from game.render.camera.rotation import Rotation

# A release is a flick if the mouse was moving in this last stretch of time.
_FLICK_SECONDS = 0.1
_SLOWEST_SPIN, _FASTEST_SPIN = 0.35, 5.0


def on_ball(pixel: Point, center: Point, radius: float) -> Floats:
    """The direction from the ball's centre to what a pixel touches: x right, y up, z out of the screen.

    Towards the rim the sphere becomes a hyperbola, so that there is no jump where the pointer leaves it.
    """
    x, y = (pixel[0] - center[0]) / radius, (center[1] - pixel[1]) / radius
    square = x * x + y * y
    point = np.array([x, y, math.sqrt(1 - square) if square <= 0.5 else 0.5 / math.sqrt(square)])
    return np.asarray(point / math.hypot(*point))


class Trackball:
    def __init__(self) -> None:
        self.spin = np.zeros(3)
        """The angular velocity about the screen's axes, in radians a second."""
        self._touch: Floats | None = None
        self._recent: list[tuple[float, Rotation]] = []
        self._time = 0.0
        self._frame = 1 / 60

    @property
    def held(self) -> bool:
        return self._touch is not None

    @property
    def spinning(self) -> bool:
        return bool(self.spin.any())

    def drag(self, touch: Floats) -> Rotation:
        """The turn that carries the last touch to this one. The first touch takes hold, and stops any spin."""
        turn = Rotation() if self._touch is None else Rotation.between(self._touch, touch)
        self._touch, self.spin = touch, np.zeros(3)
        self._recent.append((self._time, turn))
        return turn

    def release(self, *, flick: bool) -> None:
        if flick and self._recent:
            turn = Rotation()
            for _, step in self._recent:
                turn = turn.then(step)
            speed = turn.radians / (self._time - self._recent[0][0] + self._frame)
            if speed > _SLOWEST_SPIN:
                self.spin = np.copysign(min(speed, _FASTEST_SPIN), turn.w) * np.array(turn[1:]) / math.hypot(*turn[1:])
        self._touch, self._recent = None, []

    def stop(self) -> None:
        self.spin = np.zeros(3)

    def advance(self, seconds: float) -> Rotation:
        """The turn that the spin makes in this time."""
        # On a slow machine one frame may outlast a flick, so the last frame's moves always count.
        self._recent = [move for move in self._recent if move[0] >= self._time + min(seconds - _FLICK_SECONDS, 0)]
        self._time, self._frame = self._time + seconds, max(seconds, 1 / 120)
        return Rotation.about(self.spin, math.hypot(*self.spin) * seconds)
