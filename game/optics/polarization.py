"""States of polarisation.

s is across the plane of the field, and p is in it. An angle runs from s, anticlockwise for someone who looks into the
beam. For them, right-handed light turns clockwise.
"""

import math
from typing import Literal, NamedTuple

from game.geometry.vectors import unit_vector

PolarizationName = Literal["none", "s", "p", "left", "right"]


class Stokes(NamedTuple):
    """The Stokes vector of light of unit power."""

    q: float
    """1 for s, and −1 for p."""
    u: float
    """1 for 45°, and −1 for −45°."""
    v: float
    """1 for right-handed light, and −1 for left-handed."""

    @property
    def s_share(self) -> float:
        return (1 + self.q) / 2

    @property
    def coherence(self) -> complex:
        """The degree of coherence of s with p, as the tracer carries it."""
        return complex(self.u, self.v) / math.sqrt(1 - self.q**2) if abs(self.q) < 1 else 0j


_NAMED = {"none": (0, 0, 0), "s": (1, 0, 0), "p": (-1, 0, 0), "left": (0, 0, -1), "right": (0, 0, 1)}


def stokes_of(polarization: PolarizationName | float) -> Stokes:
    """By its name, or for linear light by its degrees from s.

    >>> stokes_of(45)
    Stokes(q=0.0, u=1.0, v=0.0)
    """
    if isinstance(polarization, str):
        return Stokes(*map(float, _NAMED[polarization]))
    return Stokes(*unit_vector(2 * polarization), 0.0)
