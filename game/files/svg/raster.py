"""An SVG picture as pixels, in the game's own typeface."""

import resvg_py

from game.places import ASSETS


def svg_png(svg: str) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg, font_dirs=[str(ASSETS / "fonts")], skip_system_fonts=True))
