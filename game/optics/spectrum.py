"""The colours and polarisations that a level can name."""

import math
from typing import Literal, NamedTuple

import numpy as np

ColorName = Literal["red", "yellow", "green", "blue"]


class NamedColor(NamedTuple):
    wavelength: float
    band: tuple[float, float]


COLORS: dict[ColorName, NamedColor] = {
    "red": NamedColor(650, (600, 780)),
    "yellow": NamedColor(580, (565, 600)),
    "green": NamedColor(530, (495, 565)),
    "blue": NamedColor(460, (380, 495)),
}
WHITE: tuple[float, ...] = tuple(np.linspace(400, 700, 24).tolist())

S_SHARES = {"none": 0.5, "s": 1.0, "p": 0.0}
"""The share of each polarisation's power that is s. The rest is p."""


def band_of(color: ColorName | None, band: tuple[float, float] | None) -> tuple[float, float]:
    """The wavelengths that either of a part's two keys asks for, or all if neither does."""
    return COLORS[color].band if color else band or (0.0, math.inf)
