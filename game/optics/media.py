"""How a medium varies from place to place, as data."""

from dataclasses import dataclass

from game.formulas.tree import Formula
from game.geometry.shapes.center_line import Stretch

NOMINAL_INDEX = 1.5
"""In `Scene.indices`, the index of graded glass without dispersion."""
LEAST_INDEX, MOST_INDEX = 0.01, 100.0
MAX_STEPS = 50_000
"""The short legs of one path between two surfaces. Light can circle in graded glass for ever."""


@dataclass(frozen=True)
class GradedCore:
    """A fibre's: n² = index² − (index² − cladding²)·(r / half the width)^profile."""

    stretches: tuple[Stretch, ...]
    last_half_width: float
    index: float
    cladding: float
    profile: float


@dataclass(frozen=True)
class Grade:
    """Formulas are in the shape's own x and y, and the wavelength. What is None is even throughout."""

    index: Formula | None = None
    absorption: Formula | None = None
    core: GradedCore | None = None
