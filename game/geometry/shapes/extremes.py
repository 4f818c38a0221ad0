"""Finds where a formula in x and y leaves its bounds inside a shape."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from game.geometry.shapes.outline import Floats, Outline

_GRID, _CANDIDATES, _ZOOMS = 65, 12, 20
_AROUND = (np.linspace(-1, 1, 7)[:, None] + 1j * np.linspace(-1, 1, 7)).ravel()
# As a share of the shape's size. On the outline itself, rounding alone can take a root below 0.
_MARGIN = 2e-5


class Stray(NamedTuple):
    x: float
    y: float
    value: float


def region_of(outline: Outline, tolerance: float) -> Any:
    """The inside of a closed outline, as a shapely geometry."""
    import shapely

    rings = [shapely.Polygon(ring) for ring in outline.polylines(tolerance) if len(ring) > 3]
    return shapely.make_valid(shapely.MultiPolygon(rings))


def stray_value(
    value_at: Callable[[Floats, Floats], Floats], outline: Outline, least: float, most: float
) -> Stray | None:
    """It samples a grid and the outline, then closes in on the lowest and the highest samples."""
    import shapely

    margin = _MARGIN * outline.extent
    region = shapely.buffer(region_of(outline, margin / 2), -margin, quad_segs=1)
    if region.is_empty:
        return None
    shapely.prepare(region)
    left, bottom, right, top = region.bounds
    spacing = complex(right - left, top - bottom) / (_GRID - 1)
    grid = (np.linspace(left, right, _GRID)[:, None] + 1j * np.linspace(bottom, top, _GRID)).ravel()
    rim = shapely.get_coordinates(shapely.segmentize(region, abs(spacing))).view(complex).ravel()
    points = np.concatenate([grid[shapely.contains_xy(region, grid.real, grid.imag)], rim[:: 1 + len(rim) // _GRID**2]])
    for _ in range(_ZOOMS):
        values = value_at(points.real, points.imag)
        order = np.argsort(values)  # NaN goes last
        for row in (order[-1], order[0]):
            if not least <= values[row] <= most:
                x, y = (round(each / margin / 50) * margin * 50 for each in (points[row].real, points[row].imag))
                return Stray(x, y, float(values[row]))
        best = points[np.concatenate([order[:_CANDIDATES], order[-_CANDIDATES:]])]
        near = (best[:, None] + _AROUND.real * spacing.real + 1j * _AROUND.imag * spacing.imag).ravel()
        points = np.unique(np.concatenate([best, near[shapely.contains_xy(region, near.real, near.imag)]]))
        spacing /= 2.5
    return None
