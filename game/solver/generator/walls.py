"""Puts walls across the short cuts of a route, all in one style."""

from collections.abc import Callable

import numpy as np
import shapely

from game.geometry.collision.footprint import Geometries
from game.geometry.shapes.outline import Flags, Floats
from game.puzzle.model.kinds import Wall
from game.solver.generator.elements import TomlTable
from game.solver.generator.route import SIZE, snapped
from game.solver.generator.themes import one_of
from game.solver.vectors import Random

_CANDIDATES = 900
_LEAST_WALLS, _MOST_WALLS = 4, 7
# Between a wall and the route, and between two walls.
_CLEAR, _APART = 0.25, 0.45
# A side door that has been seen to win outweighs this many sight lines that only might.
_WEIGHT_OF_A_DOOR = 30


class WallPlacer:
    """Many shapes that are clear of what must stay free, and a choice among them."""

    def __init__(self, keep_free: shapely.Geometry, sight_lines: Geometries, rng: Random) -> None:
        style, field = one_of(_STYLES, rng), shapely.box(0, 0, *SIZE)
        places = rng.uniform(0, SIZE, (_CANDIDATES, 2))
        if len(sight_lines):
            lines = rng.choice(sight_lines, _CANDIDATES // 2)
            on_lines = shapely.line_interpolate_point(lines, rng.random(len(lines)), normalized=True)
            places[: len(lines)] = shapely.get_coordinates(on_lines) + rng.normal(0, 0.4, (len(lines), 2))
        shapely.prepare(keep_free)
        tables = [style(at, rng) for at in places[~shapely.dwithin(keep_free, shapely.points(places), 2 * _CLEAR)]]
        shapes = np.array([_shape(table) for table in tables])
        inset = shapely.distance(shapes, field.boundary)
        # A wall stands against the border or well off it: a sliver between them would look like a mistake.
        fits = ((inset == 0) | (inset >= 0.5)) & shapely.covers(field, shapes)
        fits &= ~shapely.dwithin(keep_free, shapes, _CLEAR)
        self._tables = [table for table, fit in zip(tables, fits, strict=True) if fit]
        self._shapes: Geometries = shapes[fits]
        self._keep_free = keep_free
        self._crossed: Flags = shapely.intersects(self._shapes[:, None], sight_lines)
        self._weights = np.ones(len(sight_lines))
        self._chosen = self._choose()

    @property
    def tables(self) -> list[TomlTable]:
        return [self._tables[number] for number in self._chosen]

    def close(self, door: shapely.Geometry) -> bool:
        """Chooses afresh, so as to block this way too. False if some door that has been seen stays open."""
        self._crossed = np.column_stack([self._crossed, shapely.intersects(self._shapes, door)])
        self._weights = np.append(self._weights, _WEIGHT_OF_A_DOOR)
        self._chosen = self._choose()
        return bool(self._crossed[self._chosen][:, self._weights > 1].any(axis=0).all())

    def _choose(self) -> list[int]:
        """One by one, the wall that blocks most of what is still open. Then any that the picture needs."""
        chosen: list[int] = []
        free, sizes = np.ones(len(self._shapes), dtype=bool), np.sqrt(shapely.area(self._shapes))
        while len(chosen) < _MOST_WALLS and free.any():
            score = free * (self._crossed @ (self._weights * ~self._crossed[chosen].any(axis=0)))
            if score.max() < 2:
                if len(chosen) >= _LEAST_WALLS:
                    break
                taken = shapely.GeometryCollection([self._keep_free, *self._shapes[chosen]])
                score = free * shapely.distance(taken, self._shapes).clip(0, 1.5)
            chosen.append(int((score + (score > 0) * sizes).argmax()))
            free &= ~shapely.dwithin(self._shapes[chosen[-1]], self._shapes, _APART)
        return chosen


def _shape(table: TomlTable) -> shapely.Geometry:
    return shapely.Polygon(Wall.model_validate(table).outline().edges[:, :2])


def _rectangle(at: Floats, size: tuple[float, float]) -> TomlTable:
    """Pushed back onto the field if need be, so that many stand against the border."""
    left, bottom = snapped(np.clip(at - np.divide(size, 2), 0, np.subtract(SIZE, size)))
    return {"rectangle": [[left, bottom], [left + size[0], bottom + size[1]]]}


def _partition(at: Floats, rng: Random) -> TomlTable:
    length = int(rng.integers(2, 11)) / 2
    return _rectangle(at, one_of(((0.5, length), (length, 0.5)), rng))


def _block(at: Floats, rng: Random) -> TomlTable:
    return _rectangle(at, (int(rng.integers(1, 6)) / 2, int(rng.integers(1, 6)) / 2))


def _slat(at: Floats, rng: Random) -> TomlTable:
    size = int(rng.integers(2, 9)) / 2, 0.4
    return {"rectangle": {"center": snapped(at), "size": size, "angle": one_of((45, 135), rng)}}


def _pillars(sides: int, angle: float) -> Callable[[Floats, Random], TomlTable]:
    def pillar(at: Floats, rng: Random) -> TomlTable:
        radius = one_of((0.45, 0.7, 0.95, 1.2), rng)
        return {"regular": {"center": snapped(at), "sides": sides, "radius": radius, "angle": angle}}

    return pillar


_STYLES = (_partition, _partition, _block, _slat, _pillars(6, 0), _pillars(4, 45), _pillars(8, 0))
