"""Arrays of plane vectors, with x and y on the last axis."""

import numpy as np

from game.geometry.shapes.outline import Floats


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def left_normals(vectors: Floats) -> Floats:
    return np.asarray(vectors[:, ::-1] * (-1, 1) / np.hypot(*vectors.T)[:, None])


def degrees(vectors: Floats) -> Floats:
    return np.degrees(np.arctan2(vectors[..., 1], vectors[..., 0]))
