"""The solver's source of chance, and plane vectors along an array's last axis."""

import numpy as np

from game.geometry.shapes.outline import Floats

Random = np.random.Generator


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def degrees(vectors: Floats) -> Floats:
    return np.degrees(np.arctan2(vectors[..., 1], vectors[..., 0]))
