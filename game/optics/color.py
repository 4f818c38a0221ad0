"""Named colours and polarisations, and what light looks like on a screen, in sRGB from 0 to 1 unless called linear."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.shapes.outline import Floats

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


def band_of(color: ColorName | None, band: tuple[float, float] | None) -> tuple[float, float]:
    """The wavelengths that either of a part's two keys asks for, or all if neither does."""
    return COLORS[color].band if color else band or (0.0, math.inf)


Color = tuple[float, float, float]

GAMMA = 2.2


def _lobe(nm: Floats, peak: float, below: float, above: float) -> Floats:
    return np.exp(-0.5 * ((nm - peak) / np.where(nm < peak, below, above)) ** 2)


def _hues(nm: Floats) -> Floats:
    """Wyman, Sloan and Shirley's fit to the CIE 1931 observer, as linear sRGB whose strongest channel is 1."""
    x = 1.056 * _lobe(nm, 599.8, 37.9, 31) + 0.362 * _lobe(nm, 442, 16, 26.7) - 0.065 * _lobe(nm, 501.1, 20.4, 26.2)
    y = 0.821 * _lobe(nm, 568.8, 46.9, 40.5) + 0.286 * _lobe(nm, 530.9, 16.3, 31.1)
    z = 1.217 * _lobe(nm, 437, 11.8, 36) + 0.681 * _lobe(nm, 459, 26, 13.8)
    to_rgb = np.array([[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]])
    rgb = np.column_stack([x, y, z]) @ to_rgb.T
    # No screen shows a pure wavelength. A little white keeps hues apart that clipping alone would merge.
    rgb = np.maximum(rgb - 0.14 * np.minimum(rgb.min(axis=1, keepdims=True), 0), 0)
    rgb = rgb / rgb.max(axis=1, keepdims=True)
    # Pure blue is too dark to follow across a dark table.
    lifted: Floats = np.maximum(rgb, 0.006) + np.outer(rgb[:, 2] * np.interp(nm, (420, 460), (0.01, 0.09)), (0, 1, 0))
    return lifted


# The fit's tails are not to be trusted, and light beyond them is shown as the last that is.
_NM = np.arange(415.0, 651.0)
_HUES = _hues(_NM)


def _hue(wavelength: ArrayLike) -> Floats:
    return np.asarray(_HUES[(np.asarray(wavelength) - _NM[0]).round().clip(0, len(_NM) - 1).astype(int)])


_BALANCE = 1 / _hue(WHITE).mean(axis=0)


def linear_color(wavelength: ArrayLike) -> Floats:
    """For each wavelength, in nm. Those of a white laser average to exactly (1, 1, 1)."""
    balanced: Floats = _hue(wavelength) * _BALANCE
    return balanced


def displayed(linear: Floats) -> Floats:
    """The hue of linear colours, at full brightness."""
    hue: Floats = (linear / np.maximum(linear.max(axis=-1, keepdims=True), 1e-300)) ** (1 / GAMMA)
    return hue


@lru_cache(256)
def beam_color(*wavelengths: float) -> Color:
    """What these wavelengths look like together."""
    red, green, blue = displayed(linear_color(wavelengths).mean(axis=0)).tolist()
    return red, green, blue


def band_wavelengths(band: tuple[float, float], invert: bool = False) -> tuple[float, ...]:
    """The part of white light that is inside a band, or outside it; failing that, the band's middle."""
    return tuple(nm for nm in WHITE if (band[0] <= nm <= band[1]) != invert) or (sum(band) / 2,)
