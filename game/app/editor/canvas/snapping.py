"""Snaps a pointer position to a vertex, to a board's hole, to the grid, or else to a round number."""

import math
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from game.app.editor.document.transform import minus, plus
from game.geometry.shapes.outline import Floats, Point
from game.puzzle.dragging.snap_grid import ANGLE_STEP

REACH_PIXELS = 8
"""How near the pointer must be to a handle, an edge or a vertex."""
_FINEST_GRID_PIXELS = 6.5
_HOLE_PULL_PIXELS = 36


@dataclass(frozen=True)
class Snapping:
    pixel: float
    """The length on the field of one pixel of the interface."""
    grid: bool = True
    vertices: Floats = field(default_factory=lambda: np.empty((0, 2)))
    holes: Floats = field(default_factory=lambda: np.empty((0, 2)))

    @property
    def reach(self) -> float:
        return REACH_PIXELS * self.pixel

    @property
    def step(self) -> float:
        """The grid's spacing: 0.25 with the usual field in view, and finer when zoomed in."""
        least = _FINEST_GRID_PIXELS * self.pixel
        decade = 10.0 ** math.floor(math.log10(least))
        return next(decade * factor for factor in (1, 2.5, 5, 10, 25) if decade * factor >= least)

    def vertex_near(self, point: Point) -> Point | None:
        return _nearest(self.vertices, point, self.reach)

    def hole_near(self, point: Point, is_pulled: bool = False) -> Point | None:
        """What belongs in a hole, such as a laser, `is_pulled` from farther than a corner of a wall is."""
        return _nearest(self.holes, point, _HOLE_PULL_PIXELS * self.pixel if is_pulled else self.reach)

    def point(self, point: Point, is_pulled: bool = False) -> Point:
        return self.vertex_near(point) or self.hole_near(point, is_pulled) or self.on_grid(point)

    def on_grid(self, point: Point) -> Point:
        step = self.step if self.grid else 10.0 ** math.floor(math.log10(self.pixel))
        return round(point[0] / step) * step, round(point[1] / step) * step

    def angle(self, degrees: float) -> float:
        step = ANGLE_STEP if self.grid else 0.01
        return round(degrees / step) * step

    def shift(self, origin: Point, shift: Point) -> Point:
        """A shift that brings `origin` onto the grid or, with no grid, is itself rounded."""
        return minus(self.on_grid(plus(origin, shift)), origin) if self.grid else self.on_grid(shift)

    def finer(self) -> Self:
        return replace(self, pixel=self.pixel / 3)


def _nearest(points: Floats, point: Point, reach: float) -> Point | None:
    if not len(points):
        return None
    x, y = points[np.hypot(*(points - point).T).argmin()].tolist()
    return (x, y) if math.dist((x, y), point) <= reach else None
