"""The one form that every shape takes: chains of straight edges and conic arcs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.geometry.vectors import unit_vector

Point = tuple[float, float]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

# The columns of `Outline.edges`.
START, END, CONTROL, WEIGHT = slice(0, 2), slice(2, 4), slice(4, 6), 6
EDGE_COLUMNS = 7

_QUARTER_TURNS = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))


@dataclass(frozen=True, eq=False)
class Outline:
    """Edges in order along one or more chains. Neighbours share their common point bit for bit.

    An edge with weight 0 is straight, and its control point is its start. Any other is a rational quadratic
    Bézier: weight 1 is a parabola, and the cosine of half its sweep (at most 90°) is an elliptical arc.
    """

    edges: Floats
    closed: bool
    """Whether every chain is a ring. The inside is then by the even-odd rule."""
    chain_starts: tuple[int, ...] = (0,)
    mouths: tuple[int, ...] = ()
    """The edges that are a fibre's open ends."""

    @classmethod
    def through(cls, points: Sequence[Point] | Floats, *, closed: bool) -> Self:
        """Straight edges from point to point."""
        corners = np.asarray(points, dtype=float)
        edges = np.zeros((len(corners), EDGE_COLUMNS))
        edges[:, START] = edges[:, CONTROL] = corners
        edges[:-1, END], edges[-1, END] = corners[1:], corners[0]
        return cls(edges if closed else edges[:-1], closed)

    @classmethod
    def ellipse(cls, center: Point, radii: Point, angle: float = 0) -> Self:
        """Four quarter arcs, anticlockwise."""
        starts = np.array(_QUARTER_TURNS) * radii
        ends = np.roll(starts, -1, axis=0)
        edges = np.column_stack([starts, ends, starts + ends, np.full(4, math.sqrt(0.5))])
        return cls(edges, closed=True).moved(center, angle)

    @classmethod
    def joined(cls, outlines: Sequence["Outline"]) -> Self:
        """All their chains as one outline."""
        firsts = np.cumsum([0, *(len(outline.edges) for outline in outlines)]).tolist()
        starts = tuple(
            first + start for first, each in zip(firsts, outlines, strict=False) for start in each.chain_starts
        )
        return cls(np.vstack([each.edges for each in outlines]), all(each.closed for each in outlines), starts)

    def moved(self, at: Point, angle: float = 0) -> Self:
        """Turned about the origin by `angle` degrees, then shifted by `at`."""
        if angle == 0 and at == (0, 0):
            return self
        cos, sin = unit_vector(angle)
        x, y = self.edges[:, 0:WEIGHT:2], self.edges[:, 1:WEIGHT:2]
        edges = self.edges.copy()
        edges[:, 0:WEIGHT:2] = cos * x - sin * y + at[0]
        edges[:, 1:WEIGHT:2] = sin * x + cos * y + at[1]
        return replace(self, edges=edges)

    @property
    def extent(self) -> float:
        """The longer side of a box around it."""
        return float(np.ptp(self.edges[:, :WEIGHT].reshape(-1, 2), axis=0).max())

    def bounding_box(self) -> Floats:
        """The lower left and upper right corners of the smallest box around the true curves."""
        edges = self.edges
        rise, fall = edges[:, CONTROL] - edges[:, START], edges[:, END] - edges[:, CONTROL]
        # A coordinate turns back where w·fall·s² + (rise + fall)·s + w·rise = 0, with s = t / (1 − t).
        edge, axis = np.nonzero(rise * fall < 0)
        a, b, w = rise[edge, axis], fall[edge, axis], edges[edge, WEIGHT]
        s = (np.copysign(np.sqrt((a + b) ** 2 - 4 * w**2 * a * b), b) - (a + b)) / (2 * w * b)
        points = np.vstack([edges[:, START], edges[:, END], points_on(edges[edge], s / (1 + s))])
        return np.array([points.min(axis=0), points.max(axis=0)])

    def chains(self) -> list[Floats]:
        """The edges of each chain."""
        return [self.edges[first:stop] for first, stop in pairwise((*self.chain_starts, len(self.edges)))]

    def polylines(self, tolerance: float) -> list[Floats]:
        """Each chain as points that stray at most `tolerance` from it; a ring repeats its first point last.

        For drawing and contact only: light meets the true curves.
        """
        return [_flatten(chain, tolerance) for chain in self.chains()]


def points_on(edges: Floats, fraction: Floats) -> Floats:
    """The point of each edge at its Bézier parameter."""
    t = fraction[:, None]
    start, end, middle = (1 - t) ** 2, t**2, 2 * t * (1 - t) * edges[:, WEIGHT, None]
    total: Floats = start * edges[:, START] + middle * edges[:, CONTROL] + end * edges[:, END]
    return total / (start + middle + end)


def _flatten(chain: Floats, tolerance: float) -> Floats:
    if not chain[:, WEIGHT].any():
        return np.vstack([chain[:, START], chain[-1, END]])
    # A chord over 1/n of the parameter strays by at most 1/n² of the whole arc's bulge.
    bulge = np.hypot(*(chain[:, CONTROL] - (chain[:, START] + chain[:, END]) / 2).T) / 2
    steps = np.where(chain[:, WEIGHT] > 0, np.ceil(np.sqrt(bulge / tolerance)).clip(1, 1024), 1).astype(int)
    edge = np.repeat(np.arange(len(chain)), steps)
    step = np.arange(len(edge)) - (np.cumsum(steps) - steps)[edge]
    return np.vstack([points_on(chain[edge], step / steps[edge]), chain[-1, END]])
