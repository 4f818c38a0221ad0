"""The index of a graded medium as bands of shading, for OpenGL and SVG. The brighter, the higher."""

import functools
from typing import Any, NamedTuple

import numpy as np

from game.formulas.tree import Formula
from game.geometry.shapes.extremes import region_of
from game.geometry.shapes.outline import Floats
from game.geometry.vectors import unit_vector
from game.optics.color import Color
from game.puzzle.model.components import Optic
from game.puzzle.model.kinds.media import Fiber, Glass
from game.styles.palette import ICE, TEAL

_GLASS_BANDS, _FIBER_BANDS, _BANDS_A_CONTOUR = 24, 8, 4
_GRID, _FLATNESS = 81, 2e-4
_BRIGHTEST = 0.22
# Each copy of a shape is shaded, up to this many.
_MOST_COPIES = 200


class Shading(NamedTuple):
    """About the optic's own origin."""

    color: Color
    bands: list[tuple[float, list[list[Floats]]]]
    """An opacity, and polygons, each of which is its outer ring and then its holes. Bands do not overlap."""
    contours: list[Floats]
    """Lines of equal index."""


def shading_of(optic: Optic) -> Shading | None:
    """None for an even index."""
    is_graded = (
        isinstance(optic.index, Formula) if isinstance(optic, Glass) else isinstance(optic, Fiber) and optic.grade
    )
    return _shading(optic.model_copy(update={"at": (0, 0), "angle": 0})) if is_graded else None


@functools.lru_cache(maxsize=64)
def _shading(optic: Glass | Fiber) -> Shading:
    return _glass_shading(optic) if isinstance(optic, Glass) else _fiber_shading(optic)


def _glass_shading(glass: Glass) -> Shading:
    import contourpy
    import shapely

    outline = glass.single_outline()
    region = region_of(outline, _FLATNESS * outline.extent)
    if region.is_empty:
        return Shading(ICE, [], [])
    left, bottom, right, top = region.bounds
    x, y = np.meshgrid(np.linspace(left, right, _GRID), np.linspace(bottom, top, _GRID))
    index = glass.index_at(x, y)
    inside = index[shapely.intersects_xy(region, x, y) & np.isfinite(index)]
    if not len(inside) or np.ptp(inside) < 1e-9:
        return Shading(ICE, [], [])
    # A narrow peak must not take all the shades.
    low, high = np.percentile(inside, (0.5, 99.5))
    low, high = (low, high) if high - low > np.ptp(inside) / 4 else (inside.min(), inside.max())
    level = np.nan_to_num((index - low) / (high - low) * _GLASS_BANDS).clip(-_GLASS_BANDS, 2 * _GLASS_BANDS)
    lines: Any = contourpy.contour_generator(x, y, level, fill_type="OuterOffset", line_type="Separate")

    def copies(points: Floats) -> list[Floats]:
        return [posed(points, at, angle) for at, angle in glass.frames[:_MOST_COPIES]]

    bands, contours = [], []
    for band in range(1, _GLASS_BANDS):
        filled = zip(*lines.filled(band, band + 1 if band < _GLASS_BANDS - 1 else np.inf), strict=True)
        ringed = (np.split(points, starts[1:-1]) for points, starts in filled)
        areas = shapely.make_valid([shapely.Polygon(rings[0], rings[1:]) for rings in ringed if len(rings[0]) > 3])
        polygons = _polygons(shapely.intersection(areas, region))
        repeated = [list(each) for rings in polygons for each in zip(*map(copies, rings), strict=True)]
        bands.append((_BRIGHTEST * band / _GLASS_BANDS, repeated))
        if band % _BANDS_A_CONTOUR == 0:
            parts = shapely.get_parts(shapely.MultiLineString(lines.lines(band)).intersection(region))
            contours += [each for part in parts if part.length for each in copies(shapely.get_coordinates(part))]
    return Shading(ICE, bands, contours)


def _fiber_shading(fiber: Fiber) -> Shading:
    """Each band lies between two narrower copies of the fibre."""
    import shapely

    def narrowed(share: float) -> Any:
        widths = tuple(share * each for each in fiber.widths)
        return region_of(fiber.model_copy(update={"width": widths}).outline(), min(fiber.widths) / 200)

    shares = np.arange(_FIBER_BANDS - 1, 0, -1) / _FIBER_BANDS
    tubes = [*map(narrowed, shares.tolist()), shapely.Polygon()]
    heights = 1 - (shares - 0.5 / _FIBER_BANDS) ** (fiber.profile or 2)
    if isinstance(fiber.cladding, float) and fiber.cladding > fiber.core_index:
        heights = 1 - heights
    areas = shapely.difference(tubes[:-1], tubes[1:])
    return Shading(TEAL, [(_BRIGHTEST * h * h, _polygons(area)) for h, area in zip(heights, areas, strict=True)], [])


def _polygons(areas: Any) -> list[list[Floats]]:
    import shapely

    parts = (part for part in shapely.get_parts(shapely.get_parts(areas)) if part.area)
    return [[shapely.get_coordinates(ring) for ring in shapely.get_rings(part)] for part in parts]


def posed(points: Floats, at: tuple[float, float], angle: float) -> Floats:
    """Turned about the origin by `angle` degrees, then shifted by `at`."""
    cos, sin = unit_vector(angle)
    return np.asarray(points @ np.array([(cos, sin), (-sin, cos)]) + at)
