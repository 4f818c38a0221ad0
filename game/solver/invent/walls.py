"""Puts walls across the short cuts of a route, all in one style."""

from collections.abc import Callable

import numpy as np
import shapely

from game.geometry.footprint import Geometries
from game.puzzle.parts import Wall
from game.solver.arrays import Random
from game.solver.invent.elements import Table
from game.solver.invent.route import SIZE, snapped
from game.solver.invent.themes import one_of

_CANDIDATES = 700
_MOST_WALLS = 8
# Between a wall and the route, and between two walls.
_CLEAR, _APART = 0.3, 0.6


class Walls:
    """Chooses from many shapes that are clear of what must stay free."""

    def __init__(self, keep_free: shapely.Geometry, rng: Random) -> None:
        style = one_of(_STYLES, rng)
        tables = [style(rng) for _ in range(_CANDIDATES)]
        shapes = np.array([_shape(table) for table in tables])
        inset = shapely.distance(shapes, shapely.box(0, 0, *SIZE).boundary)
        shapely.prepare(keep_free)
        # A wall stands against the border or well off it, and a sliver between them would look like a mistake.
        fits = ~shapely.dwithin(keep_free, shapes, _CLEAR) & ((inset == 0) | (inset >= 0.5))
        fits &= shapely.covers(shapely.box(0, 0, *SIZE), shapes)
        self._tables = [table for table, fit in zip(tables, fits, strict=True) if fit]
        self._shapes: Geometries = shapes[fits]
        self._free = np.ones(len(self._shapes), dtype=bool)
        self._chosen: list[int] = []

    @property
    def tables(self) -> list[Table]:
        return [self._tables[number] for number in self._chosen]

    def block(self, lines: Geometries, most: int) -> bool:
        """Adds up to `most` walls, each across as many of the lines that are still open as can be. False if none."""
        crossed = shapely.intersects(self._shapes[:, None], lines)
        before = len(self._chosen)
        while len(self._chosen) < min(before + most, _MOST_WALLS):
            gain = crossed[:, ~crossed[self._chosen].any(axis=0)].sum(axis=1) * self._free
            if not gain.any():
                break
            self._choose(int((gain + (gain > 0) * shapely.area(self._shapes) / 4).argmax()))
        return len(self._chosen) > before

    def furnish(self, least: int, occupied: shapely.Geometry) -> None:
        """Adds walls where the field is emptiest, until there are enough to make a picture."""
        while len(self._chosen) < least and self._free.any():
            taken = shapely.GeometryCollection([occupied, *self._shapes[self._chosen]])
            score = shapely.distance(taken, self._shapes).clip(0, 1.5) + np.sqrt(shapely.area(self._shapes))
            self._choose(int((score * self._free).argmax()))

    def _choose(self, number: int) -> None:
        self._chosen.append(number)
        self._free &= ~shapely.dwithin(self._shapes[number], self._shapes, _APART)


def _shape(table: Table) -> shapely.Geometry:
    return shapely.Polygon(Wall.model_validate(table).outline().edges[:, :2])


def _rectangle(width: float, height: float, rng: Random) -> Table:
    """On the half-unit grid, and pushed back onto the field, so that many stand against the border."""
    left, bottom = snapped(np.clip(rng.uniform(-2, SIZE), 0, np.subtract(SIZE, (width, height))), 0.5)
    return {"rectangle": [[left, bottom], [left + width, bottom + height]]}


def _partition(rng: Random) -> Table:
    length = int(rng.integers(2, 11)) / 2
    return _rectangle(*one_of(((0.5, length), (length, 0.5)), rng), rng)


def _block(rng: Random) -> Table:
    return _rectangle(int(rng.integers(1, 6)) / 2, int(rng.integers(1, 6)) / 2, rng)


def _slat(rng: Random) -> Table:
    size = int(rng.integers(2, 9)) / 2, 0.4
    return {"rectangle": {"center": snapped(rng.uniform(0, SIZE)), "size": size, "angle": one_of((45, 135), rng)}}


def _pillars(sides: int, angle: float) -> Callable[[Random], Table]:
    def pillar(rng: Random) -> Table:
        radius = one_of((0.45, 0.7, 0.95, 1.2), rng)
        return {"regular": {"center": snapped(rng.uniform(0, SIZE)), "sides": sides, "radius": radius, "angle": angle}}

    return pillar


_STYLES = (_partition, _partition, _block, _slat, _pillars(6, 0), _pillars(4, 45), _pillars(8, 0))
