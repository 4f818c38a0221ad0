"""Refractive index as a function of wavelength.

The Sellmeier terms are from the refractiveindex.info database (CC0): Schott for the three glasses, Malitson
for fused silica, Daimon for water at 20 °C and Peter for diamond.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.geometry.shapes.outline import Floats

MaterialName = Literal["N-BK7", "F2", "N-SF11", "fused-silica", "water", "diamond"]

# The Fraunhofer lines that define the Abbe number, in µm.
_BLUE_F, _YELLOW_D, _RED_C = 0.48613, 0.58756, 0.65627


@dataclass(frozen=True)
class Sellmeier:
    """n² = 1 + Σ Bλ²/(λ² − C), with λ in µm."""

    b: tuple[float, ...]
    c: tuple[float, ...]

    def index(self, nanometres: Floats) -> Floats:
        square = (nanometres[:, None] / 1000) ** 2
        return np.asarray(np.sqrt(1 + (self.b * square / (square - self.c)).sum(axis=1)))

    def group_index(self, nanometres: Floats) -> Floats:
        """n − λ·dn/dλ: the speed of light over that of a pulse."""
        square, index = (nanometres[:, None] / 1000) ** 2, self.index(nanometres)
        return np.asarray(index + (self.b * square * self.c / (square - self.c) ** 2).sum(axis=1) / index)


@dataclass(frozen=True)
class Cauchy:
    """n = A + B/λ² + C/λ⁴ + …, with λ in µm."""

    terms: tuple[float, ...]

    @classmethod
    def from_abbe(cls, index: float, abbe: float) -> "Cauchy":
        """The two terms that give this index at the d line, and this Abbe number."""
        b = (index - 1) / abbe / (_BLUE_F**-2 - _RED_C**-2)
        return cls((index - b / _YELLOW_D**2, b))

    def index(self, nanometres: Floats) -> Floats:
        return np.asarray(np.polyval(self.terms[::-1], (1000 / nanometres) ** 2))

    def group_index(self, nanometres: Floats) -> Floats:
        return Cauchy(tuple((2 * power + 1) * term for power, term in enumerate(self.terms))).index(nanometres)


Material = Sellmeier | Cauchy

MATERIALS: dict[MaterialName, Sellmeier] = {
    "N-BK7": Sellmeier((1.03961212, 0.231792344, 1.01046945), (0.00600069867, 0.0200179144, 103.560653)),
    "F2": Sellmeier((1.34533359, 0.209073176, 0.937357162), (0.00997743871, 0.0470450767, 111.886764)),
    "N-SF11": Sellmeier((1.73759695, 0.313747346, 1.89878101), (0.013188707, 0.0623068142, 155.23629)),
    "fused-silica": Sellmeier((0.6961663, 0.4079426, 0.8974794), (0.0684043**2, 0.1162414**2, 9.896161**2)),
    "water": Sellmeier(
        (0.5684027565, 0.1726177391, 0.02086189578, 0.1130748688),
        (0.005101829712, 0.01821153936, 0.02620722293, 10.69792721),
    ),
    "diamond": Sellmeier((0.3306, 4.3356), (0.1750**2, 0.1060**2)),
}
