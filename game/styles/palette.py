"""The colours of the bench, and the glyphs that stand for the colours of light."""

from enum import IntEnum

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.color import COLORS, Color

ACCENT: Color = (1.0, 0.72, 0.28)
"""What the player can move, and nothing else."""
DANGER: Color = (1.0, 0.33, 0.38)
PALE: Color = (0.86, 0.92, 1.0)
GEM: Color = (0.88, 0.6, 1.0)
ROOM: Color = (7 / 255, 9 / 255, 14 / 255)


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


def glyph_of(*wavelengths: float) -> Glyph:
    return Glyph(int(glyphs_between(np.array(min(wavelengths)), np.array(max(wavelengths)))))


def mixed(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (a + (b - a) * share for a, b in zip(color, other, strict=True))
    return red, green, blue
