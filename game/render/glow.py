"""The light, blurred in a small float buffer: it lights what is near a beam, and blooms round it."""

from itertools import pairwise

import numpy as np
from OpenGL import GL

from game.render.beams import Beams
from game.render.camera import Camera
from game.render.gl import Canvas, bind_texture
from game.render.stage import Blend, Stage

_TEXELS = 14_400
"""The buffer has about this many, whatever the window's size, so that the glow is as wide and as cheap on all."""
_LEVELS = 4


def paint_glow(stage: Stage, beams: Beams, camera: Camera) -> int:
    """The texture, which covers the view."""
    width, height = camera.pixels
    texel = max((width * height / _TEXELS) ** 0.5, 1)
    sizes = [
        (max(round(width / texel) >> level, 1), max(round(height / texel) >> level, 1)) for level in range(_LEVELS)
    ]
    pyramid = [stage.canvas(f"glow {level}", size, GL.GL_RGBA32F) for level, size in enumerate(sizes)]
    seen = stage.canvas("glow", sizes[0])

    pyramid[0].clear()
    if beams.exposure:
        _blur(stage, beams.exposure.canvas, pyramid[0], Blend.REPLACE, 0.3 / np.array(sizes[0]), 0.17)
    if beams.draft:
        rows = beams.draft.rows.beams
        light = rows[:, 4:7] ** 2 * ((rows[:, 8] + rows[:, 9]) / 2 * rows[:, 11])[:, None] ** 1.3
        stage.draw("emit", stage.quads(np.column_stack([rows[:, :4], 0.5 * light])), Blend.ADD, texel=texel)
    for fine, coarse in pairwise(pyramid):
        _blur(stage, fine, coarse, Blend.REPLACE, 1 / np.array(fine.size), 0.9)
    for coarse, fine in pairwise(reversed(pyramid)):
        _blur(stage, coarse, fine, Blend.ADD, 0.7 / np.array(coarse.size), 1.2)
    _blur(stage, pyramid[0], seen, Blend.REPLACE, 0.9 / np.array(sizes[0]), 0.42, "blur TONE")
    return seen.texture


def _blur(
    stage: Stage, source: Canvas, target: Canvas, blend: Blend, apart: np.ndarray, weight: float, program: str = "blur"
) -> None:
    target.bind()
    bind_texture(0, source.texture)
    stage.draw(program, stage.one_quad, blend, source=0, taps=(*apart, weight))
