"""Bloom: the light, blurred in a pyramid of small float buffers. It also lights the surfaces near a beam."""

from itertools import pairwise

from OpenGL import GL

from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device, blur, small_size, texels
from game.render.gl.resources import WINDOW_FORMAT
from game.render.light.light_pass import LightPass

_LEVELS = 4


def paint_glow(device: Device, beams: LightPass, camera: Camera) -> int:
    """The texture, which covers the view."""
    sizes = [small_size(camera.pixels, level) for level in range(_LEVELS)]
    texel = camera.pixels[0] / sizes[0][0]
    pyramid = [device.framebuffer(f"glow {level}", size, GL.GL_RGBA16F) for level, size in enumerate(sizes)]
    tone_mapped = device.framebuffer("glow", sizes[0], WINDOW_FORMAT)

    if beams.sheet_buffer:
        blur(device, beams.sheet_buffer.framebuffer, pyramid[0], Blend.REPLACE, texels(0.3, sizes[0]), 0.17)
    else:
        pyramid[0].clear()
    if beams.meshes and beams.meshes.beams.count:
        device.draw("glow_source", beams.meshes.beams, Blend.ADD, texel=texel, gain=beams.meshes.rows.glow_gain)
    for fine, coarse in pairwise(pyramid):
        blur(device, fine, coarse, Blend.REPLACE, texels(1, fine.size), 0.9)
    for coarse, fine in pairwise(reversed(pyramid)):
        blur(device, coarse, fine, Blend.ADD, texels(0.7, coarse.size), 1.2)
    blur(device, pyramid[0], tone_mapped, Blend.REPLACE, texels(0.9, sizes[0]), 0.42, "blur TONE")
    return tone_mapped.texture
