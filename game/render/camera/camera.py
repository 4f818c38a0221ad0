"""The projection between the field and the screen, flat or tilted, with pan and zoom.

Drawing is done in bench units, in which every field just fits 16 × 9. Light travels in the plane z = 0.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from game.geometry.shapes.outline import Floats, Point
from game.render.camera.rotation import Rotation
from game.styles.solid import bench_unit

HOME_POSE = Rotation.about((1, 0, 0), math.radians(-44))
TILT_LIMIT = math.radians(72)
LEAST_ZOOM, MOST_ZOOM = 0.5, 40.0

_EYE_DISTANCE = 28.0
_DEPTH_RANGE = 60.0
# A pointer at or above the horizon stands for a point about this many eye distances away.
_FARTHEST = 50.0


@dataclass(frozen=True)
class Camera:
    """Pixels are window coordinates: from the window's top left, with y down."""

    field: Point
    """The level's size."""
    window: Point
    margins: tuple[float, float, float, float] = (0, 0, 0, 0)
    """Pixels that the field keeps clear of, until it is zoomed: left, top, right, bottom."""
    density: float = 1.0
    """Framebuffer pixels to one of the window's: 2 on a HiDPI screen."""
    zoom: float = 1.0
    """In perspective, this dollies the eye."""
    pan: Point = (0.0, 0.0)
    """From the field's centre to the point in the middle of the view."""
    tilt: float = 0.0
    """From 0, the flat view, to 1, the bench in its `pose`."""
    pose: Rotation = HOME_POSE
    perspective: float = 1.0
    """From 0, orthographic, to 1. The flat view is always orthographic."""

    def to_pixel(self, point: Point, height: float = 0.0) -> Point:
        """Where a point of the field shows. `height` is above the light, in bench units."""
        px, py = point
        xx, xy, xz, x1, yx, yy, yz, y1, wx, wy, wz, w1 = self._to_pixel
        w = max(wx * px + wy * py + wz * height + w1, 1 / _FARTHEST**2)
        return (xx * px + xy * py + xz * height + x1) / w, (yx * px + yy * py + yz * height + y1) / w

    def to_pixels(self, points: Floats, height: float = 0.0) -> list[Point]:
        """`to_pixel` for many points."""
        rows = np.reshape(self._to_pixel, (3, 4))
        x, y, w = rows[:, :2] @ points.T + rows[:, 2:3] * height + rows[:, 3:]
        w = np.maximum(w, 1 / _FARTHEST**2)
        return list(zip((x / w).tolist(), (y / w).tolist(), strict=True))

    def to_field(self, pixel: Point) -> Point:
        """The point of the field under a pixel."""
        across, up = 2 * pixel[0] / self._size[0] - 1, 1 - 2 * pixel[1] / self._size[1]
        x, y, w = [a * across + b * up + c for a, b, c in self._unproject]
        if w < 1 / _FARTHEST:
            center = self._focus
            x, y, w = x + center[0] * (1 / _FARTHEST - w), y + center[1] * (1 / _FARTHEST - w), 1 / _FARTHEST
        return float(x / w * self.unit), float(y / w * self.unit)

    @cached_property
    def scale(self) -> float:
        """Pixels to one unit of the field, across the middle of the view."""
        return self.bench_scale / self.unit

    def zoomed(self, factor: float, pixel: Point) -> Self:
        """Closer by `factor`, with the same point under `pixel`."""
        closer = replace(self, zoom=min(max(self.zoom * factor, LEAST_ZOOM), MOST_ZOOM))
        return closer.holding(self.to_field(pixel), pixel)

    def holding(self, point: Point, pixel: Point) -> Self:
        """Panned so that `point` is under `pixel`, as far as the middle of the view stays on the field."""
        half = np.array(self.field) / 2
        x, y = np.clip(np.add(self.pan, point) - self.to_field(pixel), -half, half).tolist()
        return replace(self, pan=(x, y))

    def turned(self, turn: Rotation) -> Self:
        """The bench turned about the screen's axes, as far as the tilt limit lets it."""
        pose = self.pose.then(turn)
        up = pose.matrix()[:, 2]
        excess = math.acos(min(max(up[2], -1), 1)) - TILT_LIMIT
        if excess > 0:
            pose = pose.then(Rotation.about((up[1], -up[0], 0) if up[:2].any() else (1, 0, 0), excess))
        return replace(self, pose=pose)

    def reset(self) -> Self:
        return replace(self, zoom=1.0, pan=(0.0, 0.0), pose=HOME_POSE)

    @cached_property
    def unit(self) -> float:
        return bench_unit(self.field)

    @cached_property
    def bench_size(self) -> Point:
        return self.field[0] / self.unit, self.field[1] / self.unit

    @cached_property
    def pixels(self) -> tuple[int, int]:
        """The framebuffer's size."""
        return max(round(self.window[0] * self.density), 1), max(round(self.window[1] * self.density), 1)

    @property
    def room(self) -> Point:
        """The size of the window within its margins."""
        left, top, right, bottom = self.margins
        return max(self.window[0] - left - right, 1), max(self.window[1] - top - bottom, 1)

    @property
    def center(self) -> Point:
        """The pixel in the middle of the view."""
        return self.margins[0] + self.room[0] / 2, self.margins[1] + self.room[1] / 2

    @cached_property
    def bench_scale(self) -> float:
        """Pixels to one bench unit, across the middle of the view."""
        half_x, half_y = self.bench_size[0] / 2, self.bench_size[1] / 2
        lean = HOME_POSE.radians * self.tilt
        # Perspective enlarges the near edge, which must still fit.
        near_scale = 1 / (1 - self.tilt * self.perspective / _EYE_DISTANCE * half_y * math.sin(lean))
        tall = half_y * math.cos(lean) + 0.6 * self.tilt
        return self.zoom * min(self.room[0] / (half_x + 0.1 * self.tilt), self.room[1] / tall) / 2 / near_scale

    @cached_property
    def axes(self) -> Floats:
        """The screen's right, up and outward directions on the bench, as rows."""
        return self.pose.scaled(self.tilt).matrix()

    @cached_property
    def eye(self) -> Floats:
        """Homogeneous, so that it lies at infinity when the view is orthographic."""
        return np.append(self.axes[2] + self._focus * self._convergence, self._convergence)

    @cached_property
    def matrix(self) -> Floats:
        """From bench units to OpenGL's clip space."""
        view = np.eye(4)
        view[:3, :3], view[:3, 3] = self.axes, -self.axes @ self._focus
        width, height = self._size
        w = np.array([0, 0, -self._convergence, 1])
        x = np.array([2 * self.bench_scale / width, 0, 0, 0]) + w * (2 * self.center[0] / width - 1)
        y = np.array([0, 2 * self.bench_scale / height, 0, 0]) + w * (1 - 2 * self.center[1] / height)
        return np.asarray(np.array([x, y, [0, 0, -1 / _DEPTH_RANGE, 0], w]) @ view)

    @cached_property
    def _size(self) -> Point:
        return max(self.window[0], 1), max(self.window[1], 1)

    @property
    def _focus(self) -> Floats:
        return np.append((np.divide(self.field, 2) + self.pan) / self.unit, 0)

    @property
    def _convergence(self) -> float:
        """One over the eye's distance."""
        return self.tilt * self.perspective * self.zoom / _EYE_DISTANCE

    @cached_property
    def _to_pixel(self) -> list[float]:
        """Three rows of plain floats: the interface projects hundreds of single points a frame."""
        (x, y, _, w), (width, height) = self.matrix / (self.unit, self.unit, 1, 1), self._size
        rows: list[float] = np.concatenate([(w + x) * width / 2, (w - y) * height / 2, w]).tolist()
        return rows

    @cached_property
    def _unproject(self) -> list[list[float]]:
        rows: list[list[float]] = np.linalg.inv(self.matrix[np.ix_((0, 1, 3), (0, 1, 3))]).tolist()
        return rows
