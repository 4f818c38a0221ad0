"""Which way round a closed outline is walked."""

from dataclasses import replace

import numpy as np
import shapely

from game.geometry.shapes.outline import CONTROL, END, START, WEIGHT, Floats, Outline, points_on

_FLATNESS = 1e-6
"""How far the chords that stand for a curve may stray from it, as a share of the outline's extent."""


def with_inside_on_the_right(outline: Outline) -> Outline:
    """Each ring clockwise, and each hole anticlockwise, however they were typed."""
    lines = outline.polylines(_FLATNESS * outline.extent)
    chains = zip(outline.chains(), map(is_anticlockwise, lines), _are_holes(outline, lines), strict=True)
    edges = [chain if anticlockwise == is_hole else _backwards(chain) for chain, anticlockwise, is_hole in chains]
    return replace(outline, edges=np.vstack(edges))


def is_anticlockwise(ring: Floats) -> bool:
    x, y = (ring - ring[0]).T
    return bool(x[:-1] @ y[1:] > x[1:] @ y[:-1])


def _are_holes(outline: Outline, rings: list[Floats]) -> list[bool]:
    """By the even-odd rule, tried at the middle of each ring's first edge."""
    middles = shapely.points(points_on(outline.edges[list(outline.chain_starts)], np.full(len(rings), 0.5)))
    areas = [shapely.Polygon(ring if len(ring) > 3 else None) for ring in rings]
    around, inside = shapely.STRtree(np.asarray(middles)).query(areas, predicate="contains")
    return [depth % 2 == 1 for depth in np.bincount(inside[around != inside], minlength=len(rings)).tolist()]


def _backwards(chain: Floats) -> Floats:
    edges = chain[::-1].copy()
    edges[:, START], edges[:, END] = chain[::-1, END], chain[::-1, START]
    straight = edges[:, WEIGHT] == 0
    edges[straight, CONTROL] = edges[straight, START]
    return edges
