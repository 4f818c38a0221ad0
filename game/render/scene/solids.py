"""Vertex data from outlines: tables of edges for strokes, and triangles for extrusions, tubes and spheres.

A triangle's vertex is a row as solid.glsl reads it: position, thickness, normal, gloss, colour, opacity.
"""

import functools
from collections.abc import Sequence

import mapbox_earcut
import numpy as np
from numpy.typing import ArrayLike

from game.geometry.shapes.outline import Floats
from game.styles.solid import TABLE, Material

# An edge's columns, as strokes.glsl reads them. A turn is the tangent of half the angle to the left.
START, DIRECTION, LENGTH, ALONG, TURNS, JOINED = slice(0, 2), slice(2, 4), 4, 5, slice(6, 8), slice(8, 10)
_EDGE_COLUMNS = 10
COLUMNS = 12
_QUAD = [0, 1, 2, 2, 1, 3]
# Edges that turn by less than 25° belong to one curve, and share their normal.
_SMOOTH_TURN = 0.22
_TUBE_SIDES = 16


def edge_rows(chains: Sequence[Floats]) -> Floats:
    """One row for each edge of the polylines, with its joints. A chain that ends where it starts is a ring."""
    if not chains:
        return np.empty((0, _EDGE_COLUMNS))
    points = np.concatenate(chains)
    owner = np.repeat(np.arange(len(chains)), [len(chain) for chain in chains])
    step = np.diff(points, axis=0)
    length = np.hypot(*step.T)
    real = (owner[:-1] == owner[1:]) & (length > 1e-9)
    start, step, length, owner = points[:-1][real], step[real], length[real], owner[:-1][real]
    if not len(start):
        return np.empty((0, _EDGE_COLUMNS))

    row = np.arange(len(start))
    first, last = np.searchsorted(owner, owner), np.searchsorted(owner, owner, side="right") - 1
    ring = np.hypot(*(start[last] + step[last] - start[first]).T) < 1e-8
    before, after = np.where(row == first, last, row - 1), np.where(row == last, first, row + 1)
    direction = step / length[:, None]
    previous = direction[before]
    sine = previous[:, 0] * direction[:, 1] - previous[:, 1] * direction[:, 0]
    joined = ring | (row != first)
    turn = joined * sine / np.maximum(1 + (previous * direction).sum(axis=1), 1e-4)
    along = np.cumsum(length) - length
    return np.column_stack([start, direction, length, along - along[first], turn, turn[after], joined, joined[after]])


def vertices(positions: ArrayLike, normals: ArrayLike, material: Material, thickness: float = 0) -> Floats:
    """The shader pushes each vertex along its normal by `thickness`, so that lines stay thin when zoomed."""
    places = np.asarray(positions)
    rows = np.empty((*places.shape[:-1], COLUMNS))
    rows[..., :3], rows[..., 3], rows[..., 4:7] = places, thickness, normals
    rows[..., 7:] = material.gloss, *material.color, material.opacity
    return rows.reshape(-1, COLUMNS)


def faceted(triangles: Floats, material: Material) -> Floats:
    """For (n, 3, 3) triangles, anticlockwise from outside."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-300)
    return vertices(triangles, normals[:, None], material)


def sides(table: Floats, top: float, material: Material, thickness: float, facing: int = 1) -> Floats:
    """The upright faces on the right of a table's edges, or with `facing` −1 on their left."""
    start, direction = table[:, START], table[:, DIRECTION]
    ends = np.stack([start, start + direction * table[:, LENGTH, None]], axis=1)
    turns = table[:, TURNS] * (np.abs(table[:, TURNS]) < _SMOOTH_TURN) * (-1, 1)
    right = direction[:, ::-1] * (1, -1)
    positions, normals = np.zeros((2, len(table), 4, 3))
    positions[:, :, :2], positions[:, :, 2] = np.tile(ends, (1, 2, 1)), (TABLE, TABLE, top, top)
    normals[:, :, :2] = np.tile(facing * (right[:, None] + turns[:, :, None] * direction[:, None]), (1, 2, 1))
    return vertices(positions[:, _QUAD], normals[:, _QUAD], material, thickness)


def cap(polygons: list[list[Floats]], top: float, material: Material) -> Floats:
    """The tops of polygons, each of which is its outer ring and then its holes."""
    corners = [np.empty((0, 2))]
    for rings in polygons:
        points = np.concatenate(rings)
        stops = np.cumsum([len(ring) for ring in rings], dtype=np.uint32)
        corners.append(points[mapbox_earcut.triangulate_float64(points, stops)])
    flat = np.concatenate(corners)
    return vertices(np.column_stack([flat, np.full(len(flat), top)]), (0, 0, 1), material)


def tube(left: Floats, right: Floats, material: Material) -> Floats:
    """A round tube through pairs of points that face each other across it."""
    middle, across = (np.pad((left + sign * right) / 2, ((0, 0), (0, 1)))[:, None] for sign in (1, -1))
    radius = np.maximum(np.linalg.norm(across, axis=2, keepdims=True), 1e-9)
    angle = np.linspace(0, 2 * np.pi, _TUBE_SIDES + 1)[:, None]
    normals = across / radius * np.cos(angle) + np.sin(angle) * (0, 0, 1)
    grid = np.concatenate([middle + normals * radius, normals], axis=2)
    quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]], axis=2)[:, :, _QUAD]
    return vertices(quads[..., :3], quads[..., 3:], material)


@functools.cache
def unit_sphere(subdivisions: int) -> Floats:
    """An octahedron whose triangles are quartered this many times, with every corner on the sphere."""
    if subdivisions <= 0:
        x, y, z = np.eye(3)
        return np.array([(a, b, c) for a in (x, -x) for b in (y, -y) for c in (z, -z)])
    a, b, c = unit_sphere(subdivisions - 1).transpose(1, 0, 2)
    ab, bc, ca = (middle / np.linalg.norm(middle, axis=1, keepdims=True) for middle in (a + b, b + c, c + a))
    return np.concatenate([np.stack(part, axis=1) for part in ((a, ab, ca), (ab, b, bc), (ca, bc, c), (ab, bc, ca))])
