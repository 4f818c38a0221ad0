"""3D rotations, as unit quaternions."""

import math
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import Floats

Vector = tuple[float, float, float]


class Rotation(NamedTuple):
    w: float = 1.0
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    @classmethod
    def about(cls, axis: Vector | Floats, radians: float) -> "Rotation":
        length = math.hypot(*axis)
        if length == 0:
            return cls()
        return cls(math.cos(radians / 2), *(float(part) / length * math.sin(radians / 2) for part in axis))

    @classmethod
    def between(cls, start: Vector | Floats, end: Vector | Floats) -> "Rotation":
        """The smallest turn that takes one direction to another."""
        axis = np.cross(start, end)
        return cls.about(axis, math.atan2(math.hypot(*axis), np.dot(start, end)))

    @property
    def radians(self) -> float:
        """The angle of the shorter way round."""
        return 2 * math.atan2(math.hypot(self.x, self.y, self.z), abs(self.w))

    def then(self, other: "Rotation") -> "Rotation":
        w, x, y, z = self
        product = (
            other.w * w - other.x * x - other.y * y - other.z * z,
            other.w * x + other.x * w + other.y * z - other.z * y,
            other.w * y - other.x * z + other.y * w + other.z * x,
            other.w * z + other.x * y - other.y * x + other.z * w,
        )
        length = math.hypot(*product)
        return Rotation(*(part / length for part in product))

    def inverse(self) -> "Rotation":
        return Rotation(self.w, -self.x, -self.y, -self.z)

    def scaled(self, share: float) -> "Rotation":
        """The same axis, and a share of the angle."""
        return Rotation.about((self.x, self.y, self.z), math.copysign(self.radians, self.w) * share)

    def towards(self, other: "Rotation", share: float) -> "Rotation":
        """Spherical linear interpolation."""
        return self.then(self.inverse().then(other).scaled(share))

    def matrix(self) -> Floats:
        w, x, y, z = self
        return np.array(
            [
                [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
                [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
                [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
            ]
        )
