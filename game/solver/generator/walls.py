"""Places walls, all in one style, across the shortcuts of a route."""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.random import Generator

from game.geometry.collision.footprint import Geometries
from game.geometry.shapes.outline import Flags, Floats
from game.puzzle.model.kinds.ray_optics import Wall
from game.solver.generator.route import SIZE, snapped
from game.solver.generator.themes import TomlTable, one_of

_CANDIDATES = 900
_LEAST_WALLS, _MOST_WALLS = 4, 7
# Between a wall and the route, and between two walls.
_CLEARANCE, _SPACING = 0.25, 0.45
# Blocking a known side solution is worth as much as blocking this many sight lines.
_SIDE_SOLUTION_WEIGHT = 30


class WallPlacer:
    """Samples many walls that are clear of `keep_free`, and chooses a few that block the sight lines."""

    def __init__(self, keep_free: shapely.Geometry, sight_lines: Geometries, rng: Generator) -> None:
        style, field = one_of(_STYLES, rng), shapely.box(0, 0, *SIZE)
        places = rng.uniform(0, SIZE, (_CANDIDATES, 2))
        if len(sight_lines):
            lines = rng.choice(sight_lines, _CANDIDATES // 2)
            on_lines = shapely.line_interpolate_point(lines, rng.random(len(lines)), normalized=True)
            places[: len(lines)] = shapely.get_coordinates(on_lines) + rng.normal(0, 0.4, (len(lines), 2))
        shapely.prepare(keep_free)
        tables = [style(at, rng) for at in places[~shapely.dwithin(keep_free, shapely.points(places), 2 * _CLEARANCE)]]
        shapes = np.array([_shape(table) for table in tables])
        inset = shapely.distance(shapes, field.boundary)
        # A wall stands against the border or well off it: a sliver between them would look like a mistake.
        fits = ((inset == 0) | (inset >= 0.5)) & shapely.covers(field, shapes)
        fits &= ~shapely.dwithin(keep_free, shapes, _CLEARANCE)
        self._tables = [table for table, fit in zip(tables, fits, strict=True) if fit]
        self._shapes: Geometries = shapes[fits]
        self._keep_free = keep_free
        self._crossed: Flags = shapely.intersects(self._shapes[:, None], sight_lines)
        self._weights = np.ones(len(sight_lines))
        self._chosen = self._choose()

    @property
    def tables(self) -> list[TomlTable]:
        return [self._tables[number] for number in self._chosen]

    def block(self, light_path: shapely.Geometry) -> bool:
        """Chooses the walls again, to block this side solution too. False if any known one stays open."""
        self._crossed = np.column_stack([self._crossed, shapely.intersects(self._shapes, light_path)])
        self._weights = np.append(self._weights, _SIDE_SOLUTION_WEIGHT)
        self._chosen = self._choose()
        return bool(self._crossed[self._chosen][:, self._weights > 1].any(axis=0).all())

    def _choose(self) -> list[int]:
        """Greedy weighted set cover of the lines. If that takes few walls, more are added to fill empty space."""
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
            free &= ~shapely.dwithin(self._shapes[chosen[-1]], self._shapes, _SPACING)
        return chosen


def _shape(table: TomlTable) -> shapely.Geometry:
    return shapely.Polygon(Wall.model_validate(table).outline().edges[:, :2])


def _rectangle(at: Floats, size: tuple[float, float]) -> TomlTable:
    """Pushed back onto the field if need be, so that many stand against the border."""
    left, bottom = snapped(np.clip(at - np.divide(size, 2), 0, np.subtract(SIZE, size)))
    return {"rectangle": [[left, bottom], [left + size[0], bottom + size[1]]]}


def _partition(at: Floats, rng: Generator) -> TomlTable:
    length = int(rng.integers(2, 11)) / 2
    return _rectangle(at, one_of(((0.5, length), (length, 0.5)), rng))


def _block(at: Floats, rng: Generator) -> TomlTable:
    return _rectangle(at, (int(rng.integers(1, 6)) / 2, int(rng.integers(1, 6)) / 2))


def _slat(at: Floats, rng: Generator) -> TomlTable:
    size = int(rng.integers(2, 9)) / 2, 0.4
    return {"rectangle": {"center": snapped(at), "size": size, "angle": one_of((45, 135), rng)}}


def _pillars(sides: int, angle: float) -> Callable[[Floats, Generator], TomlTable]:
    def pillar(at: Floats, rng: Generator) -> TomlTable:
        radius = one_of((0.45, 0.7, 0.95, 1.2), rng)
        return {"regular": {"center": snapped(at), "sides": sides, "radius": radius, "angle": angle}}

    return pillar


_STYLES = (_partition, _partition, _block, _slat, _pillars(6, 0), _pillars(4, 45), _pillars(8, 0))
