"""Bloom: the light, blurred in a pyramid of small float buffers. It also lights the surfaces near a beam."""

from itertools import pairwise

import numpy as np
from OpenGL import GL

from game.geometry.shapes.outline import Floats
from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device, blur, small_size, texels
from game.render.gl.resources import WINDOW_FORMAT
from game.render.light.legs import lengths
from game.render.light.light_pass import LightPass
from game.render.light.rows import BRIGHTNESS, COLOR, ENDS

_LEVELS = 4
_FULL_GLOW = 35.0


def paint_glow(device: Device, beams: LightPass, camera: Camera) -> int:
    """The texture, which covers the view."""
    sizes = [small_size(camera.pixels, level) for level in range(_LEVELS)]
    texel = camera.pixels[0] / sizes[0][0]
    pyramid = [device.framebuffer(f"glow {level}", size, GL.GL_RGBA32F) for level, size in enumerate(sizes)]
    tone_mapped = device.framebuffer("glow", sizes[0], WINDOW_FORMAT)

    pyramid[0].clear()
    if beams.sheet_buffer:
        blur(device, beams.sheet_buffer.framebuffer, pyramid[0], Blend.REPLACE, texels(0.3, sizes[0]), 0.17)
    if beams.meshes:
        device.draw("glow_source", device.quads(_emitters(beams.meshes.rows.beams)), Blend.ADD, texel=texel)
    for fine, coarse in pairwise(pyramid):
        blur(device, fine, coarse, Blend.REPLACE, texels(1, fine.size), 0.9)
    for coarse, fine in pairwise(reversed(pyramid)):
        blur(device, coarse, fine, Blend.ADD, texels(0.7, coarse.size), 1.2)
    blur(device, pyramid[0], tone_mapped, Blend.REPLACE, texels(0.9, sizes[0]), 0.42, "blur TONE")
    return tone_mapped.texture


def _emitters(beams: Floats) -> Floats:
    light = beams[:, COLOR] ** 2 * beams[:, BRIGHTNESS].mean(axis=1)[:, None] ** 1.3
    # Like the eye adapting: the more light there is, the less each beam glows.
    total = light.max(axis=1) @ lengths(beams)
    return np.column_stack([beams[:, ENDS], 0.5 * light / max(total / _FULL_GLOW, 1) ** 0.8])
