"""Blurring in small buffers."""

import math

from game.geometry.shapes.outline import Floats
from game.render.gl import Canvas, Size, bind_texture
from game.render.stage import Blend, Stage

_TEXELS = 14_400


def small_size(pixels: Size, halvings: int = 0) -> Size:
    """About the same whatever the window's size, so that a blur is as wide and as cheap on all."""
    texel = max(math.sqrt(math.prod(pixels) / _TEXELS), 1)
    return max(round(pixels[0] / texel) >> halvings, 1), max(round(pixels[1] / texel) >> halvings, 1)


def blur(
    stage: Stage, source: Canvas, target: Canvas, blend: Blend, apart: Floats, weight: float, program: str = "blur"
) -> None:
    target.bind()
    bind_texture(0, source.texture)
    stage.draw(program, stage.one_quad, blend, source=0, taps=(*apart, weight))
