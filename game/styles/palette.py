"""The shared colours, and the glyphs that identify a colour of light for colour-blind players."""

from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.shapes.outline import Floats
from game.optics.color import COLORS, Color

ACCENT: Color = (1.0, 0.72, 0.28)
"""What the player can move, and nothing else."""
SIGNAL: Color = (0.56, 0.93, 0.84)
"""Switches, their wires and what they drive."""
DANGER: Color = (1.0, 0.33, 0.38)
PALE: Color = (0.86, 0.92, 1.0)
GEM: Color = (0.88, 0.6, 1.0)
ROOM: Color = (7 / 255, 9 / 255, 14 / 255)
"""The background, around the table."""
TEXT: Color = (232 / 255, 237 / 255, 245 / 255)
MUTED: Color = (164 / 255, 175 / 255, 193 / 255)
STEEL: Color = (0.56, 0.63, 0.74)
SLATE: Color = (0.2, 0.225, 0.285)
ICE: Color = (0.45, 0.75, 1.0)
TEAL: Color = (0.35, 0.9, 0.85)
LILAC: Color = (0.74, 0.68, 1.0)
ROSE: Color = (1.0, 0.62, 0.78)
CHALK: Color = (0.9, 0.87, 0.8)


class Glyph(IntEnum):
    """The shapes of glyph.glsl. The first four stand for the named colours, and the star for a mixture."""

    TRIANGLE = 0
    DIAMOND = 1
    SQUARE = 2
    DISC = 3
    STAR = 4
    CROSS = 5
    NONE = 6


def glyphs_between(shortest: Floats, longest: Floats) -> Floats:
    """The glyph for light that spans these wavelengths: its named colour's, if most of the span has one."""
    starts = [color.band[0] for color in COLORS.values()][:-1]
    middle = (shortest + longest) / 2
    return np.where(longest - shortest > 125, float(Glyph.STAR), (middle[..., None] < starts).sum(axis=-1))


@lru_cache(256)
def glyph_of(*wavelengths: float) -> Glyph:
    return Glyph(int(glyphs_between(np.array(min(wavelengths)), np.array(max(wavelengths)))))


def mixed(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (a + (b - a) * share for a, b in zip(color, other, strict=True))
    return red, green, blue


def hex_color(rgb: ArrayLike) -> str:
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in np.clip(rgb, 0, 1))
