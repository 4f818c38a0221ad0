"""The light, blurred in a small float buffer: it lights what is near a beam, and blooms round it."""

from itertools import pairwise

import numpy as np
from OpenGL import GL

from game.geometry.shapes.outline import Floats
from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device, blur, small_size
from game.render.gl.resources import LIKE_WINDOW
from game.render.light.legs import lengths
from game.render.light.light_pass import LightPass
from game.render.light.rows import BRIGHTNESS, COLOR, ENDS

_LEVELS = 4
_FULL_GLOW = 35.0


def paint_glow(stage: Device, beams: LightPass, camera: Camera) -> int:
    """The texture, which covers the view."""
    sizes = [small_size(camera.pixels, level) for level in range(_LEVELS)]
    texel = camera.pixels[0] / sizes[0][0]
    pyramid = [stage.canvas(f"glow {level}", size, GL.GL_RGBA32F) for level, size in enumerate(sizes)]
    seen = stage.canvas("glow", sizes[0], LIKE_WINDOW)

    pyramid[0].clear()
    if beams.exposure:
        blur(stage, beams.exposure.canvas, pyramid[0], Blend.REPLACE, 0.3 / np.array(sizes[0]), 0.17)
    if beams.draft:
        stage.draw("emit", stage.quads(_emitters(beams.draft.rows.beams)), Blend.ADD, texel=texel)
    for fine, coarse in pairwise(pyramid):
        blur(stage, fine, coarse, Blend.REPLACE, 1 / np.array(fine.size), 0.9)
    for coarse, fine in pairwise(reversed(pyramid)):
        blur(stage, coarse, fine, Blend.ADD, 0.7 / np.array(coarse.size), 1.2)
    blur(stage, pyramid[0], seen, Blend.REPLACE, 0.9 / np.array(sizes[0]), 0.42, "blur TONE")
    return seen.texture


def _emitters(beams: Floats) -> Floats:
    light = beams[:, COLOR] ** 2 * beams[:, BRIGHTNESS].mean(axis=1)[:, None] ** 1.3
    # As the eye adapts, much light glows less for its length.
    total = light.max(axis=1) @ lengths(beams)
    return np.column_stack([beams[:, ENDS], 0.5 * light / max(total / _FULL_GLOW, 1) ** 0.8])
