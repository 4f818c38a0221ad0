"""Where to draw a level's surface normals."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray

from game.geometry.shapes.outline import END, START, WEIGHT, Floats, Outline, points_on

_MOST = 600
_NUDGE = 1e-4
"""Of an edge's parameter, for its tangent."""


def normals(outlines: Iterable[Outline], spacing: float) -> Floats:
    """Rows of a point and a unit normal, on each edge and about `spacing` apart.

    They point out of a closed shape, and to the left of an open one, which is a one-sided mirror's front.
    """
    rows = np.vstack([np.empty((0, 4)), *(_of_outline(outline, spacing) for outline in outlines)])
    return rows[:: len(rows) // _MOST + 1]


def _of_outline(outline: Outline, spacing: float) -> Floats:
    edges = outline.edges[:: len(outline.edges) // _MOST + 1].copy()
    chords = np.hypot(*(edges[:, END] - edges[:, START]).T)
    is_curved = edges[:, WEIGHT] > 0
    counts = np.rint(chords / spacing * np.where(is_curved, 2, 1)).clip(1, 32).astype(int)
    # A straight edge as a parabola about its middle runs at an even pace.
    edges[~is_curved, 4:] = np.column_stack([(edges[:, START] + edges[:, END]) / 2, np.ones(len(edges))])[~is_curved]
    edges = np.repeat(edges, counts, axis=0)
    fractions = np.concatenate([(np.arange(count) + 0.5) / count for count in counts])
    points = points_on(edges, fractions)
    tangents = points_on(edges, fractions + _NUDGE) - points_on(edges, fractions - _NUDGE)
    left = tangents[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*tangents.T), 1e-300)[:, None]
    if outline.closed:
        step = np.repeat(chords / counts, counts)[:, None] / 100
        left[_is_inside(outline, points + left * step, float(step.min()) / 4 or spacing)] *= -1
    return np.column_stack([points, left])


def _is_inside(outline: Outline, points: Floats, tolerance: float) -> NDArray[np.bool_]:
    rings = [shapely.Polygon(ring) for ring in outline.polylines(tolerance) if len(ring) > 3]
    inside, _ = shapely.STRtree(rings).query(shapely.points(points), predicate="within")
    return np.asarray(np.bincount(inside, minlength=len(points)) % 2 == 1)
