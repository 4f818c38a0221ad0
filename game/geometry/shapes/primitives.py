"""Outlines of figures that are given by a few numbers."""

import math
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from game.geometry.shapes.outline import EDGE_COLUMNS, Outline, Point
from game.geometry.shapes.pen import ROUNDING, Pen, ShapeError
from game.geometry.vectors import unit_vector


def box(corner: Point, opposite: Point) -> Outline:
    (left, right), (bottom, top) = map(sorted, zip(corner, opposite, strict=True))
    return Outline.through([(left, bottom), (right, bottom), (right, top), (left, top)], closed=True)


def regular_polygon(sides: int, radius: float) -> Outline:
    """About the origin, standing on a level side."""
    first = 180 / sides - 90
    return Outline.through(radius * np.array([unit_vector(first + 360 * k / sides) for k in range(sides)]), closed=True)


def sierpinski(triangle: Sequence[Point], depth: int) -> Outline:
    """One ring for each of the 3^depth solid triangles. Neighbours share their corner bit for bit."""
    corners = np.array([triangle], dtype=float)
    for _ in range(depth):
        corners = ((corners[:, :, None] + corners[:, None, :]) / 2).reshape(-1, 3, 2)
    starts, ends = corners.reshape(-1, 2), np.roll(corners, -1, axis=1).reshape(-1, 2)
    edges = np.column_stack([starts, ends, starts, np.zeros(len(starts))])
    return Outline(edges, closed=True, chain_starts=tuple(range(0, len(edges), 3)))


def spherical_lens(diameter: float, radii: Point, thickness: float | None) -> Outline:
    """About the middle of its rim, with its axis along x. A face is convex if its radius is positive, flat at 0."""
    half = diameter / 2
    sweeps, _, rim = _lens_measures(diameter, radii, thickness)
    pen = Pen(complex(-rim, half))
    pen.arc_to(complex(-rim, -half), sweeps[0])
    pen.line_to(complex(rim, -half))
    pen.arc_to(complex(rim, half), sweeps[1])
    pen.close()
    return pen.outline()


def lens_vertices(diameter: float, radii: Point, thickness: float | None) -> tuple[float, float]:
    """The x at which the left and the right face of a `spherical_lens` cross its axis."""
    _, sags, rim = _lens_measures(diameter, radii, thickness)
    return -rim - sags[0], rim + sags[1]


def _lens_measures(diameter: float, radii: Point, thickness: float | None) -> tuple[list[float], list[float], float]:
    """Each face's sweep in radians, each face's sag, and half the thickness of the rim."""
    half = diameter / 2
    if any(0 < abs(radius) < half for radius in radii):
        raise ShapeError("a face's radius is less than half the lens's diameter", f"make it at least {half}")
    sweeps = [2 * math.asin(half / radius) if radius else 0 for radius in radii]
    sags = [half * math.tan(sweep / 4) for sweep in sweeps]
    bulge = sum(sags)
    if thickness is None:
        thickness = bulge if bulge > 0 else diameter / 20
    if thickness < bulge * (1 - ROUNDING):
        raise ShapeError("the lens is too thin for its faces", f"make `thickness` at least {bulge * 1.005:.3g}")
    return sweeps, sags, max(thickness - bulge, 0) / 2


def repeated(outline: Outline, count: int, step: Point, angle: float) -> Outline:
    """Copy k is turned about the origin by k × `angle`, then shifted by k × `step`."""
    edges = np.empty((count, len(outline.edges), EDGE_COLUMNS))
    for k in range(count):
        edges[k] = outline.moved((k * step[0], k * step[1]), k * angle).edges
    lengths = [len(chain) for chain in outline.chains()] * count
    return Outline(edges.reshape(-1, EDGE_COLUMNS), outline.closed, tuple(accumulate(lengths[:-1], initial=0)))
