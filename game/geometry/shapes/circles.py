"""Finds the edges of an outline that are arcs of circles."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import WEIGHT, Floats, Outline

SAME_LENGTH = 1e-9
"""Lengths that differ by less than this share are equal on paper."""


class CircularArcs(NamedTuple):
    edges: Floats
    centers: NDArray[np.complex128]
    radii: Floats

    @classmethod
    def of(cls, outline: Outline) -> Self:
        edges = outline.edges[(outline.edges[:, WEIGHT] > 0) & (outline.edges[:, WEIGHT] < 1)]
        starts, ends, controls = np.ascontiguousarray(edges[:, :WEIGHT]).view(complex).T
        # Its control point is as far from both ends, and its weight is the cosine of the angle at each.
        half_chords = abs(ends - starts) / 2
        legs = abs(np.array([starts, ends]) - controls) * edges[:, WEIGHT]
        heights = ((controls - starts) * (ends - starts).conj()).imag
        rows = (abs(legs - half_chords) <= SAME_LENGTH * half_chords).all(axis=0) & (heights != 0)
        starts, ends = starts[rows], ends[rows]
        centers = (starts + ends) / 2 - 1j * (ends - starts) * half_chords[rows] ** 2 / heights[rows]
        return cls(edges[rows], centers, abs(starts - centers))


def is_round(outline: Outline) -> bool:
    """Whether it is made of whole circles about the origin, so that turning it changes nothing."""
    arcs = CircularArcs.of(outline)
    is_centered = abs(arcs.centers) <= SAME_LENGTH * arcs.radii
    return outline.closed and int(is_centered.sum()) == len(outline.edges)
