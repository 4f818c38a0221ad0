"""Accumulates sheets of light in a float buffer, over one frame or several, and tone-maps the sum."""

import numpy as np
from OpenGL import GL

from game.geometry.shapes.outline import Floats
from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device, blur, small_size, texels
from game.render.gl.resources import WINDOW_FORMAT, Framebuffer, bind_texture
from game.render.light.legs import lengths

_LEGS_A_FRAME = 2500
# The pixels of dense light that software OpenGL adds up in about 8 ms.
_PIXELS_A_FRAME = 700_000
_HALO_REACH = 0.6


def affordable_downsampling(rows: Floats, camera: Camera) -> int:
    """The least downsampling factor at which these rows can be added up in one frame."""
    return next((each for each in (1, 2, 3) if _pixels(rows, camera, each).sum() < _PIXELS_A_FRAME / each**0.5), 4)


class SheetBuffer:
    def __init__(self, device: Device, name: str, rows: Floats, camera: Camera, downsampling: int) -> None:
        self._device, self._rows, self.downsampling = device, rows, downsampling
        self._pixels = width, height = camera.pixels
        size = -(-width // downsampling), -(-height // downsampling)
        self.tone_mapped = device.framebuffer(f"{name}, tone-mapped", size, WINDOW_FORMAT)
        self.framebuffer = device.framebuffer(name, size, GL.GL_RGBA32F)
        self.framebuffer.clear()
        self._cost = np.cumsum(np.maximum(_pixels(rows, camera, downsampling), _PIXELS_A_FRAME / _LEGS_A_FRAME))
        self._drawn = 0
        points, pad = rows[:, :4].reshape(-1, 2), np.abs(rows[:, 4:8]).max() + _HALO_REACH * max(camera.zoom**-1, 1)
        self.bounds = *np.maximum(points.min(axis=0) - pad, 0), *np.minimum(points.max(axis=0) + pad, camera.bench_size)

    @property
    def done(self) -> bool:
        return self._drawn == len(self._rows)

    def accumulate(self, *, wholly: bool) -> None:
        stop = int(np.searchsorted(self._cost, self._cost[self._drawn] + _PIXELS_A_FRAME)) + 1
        rows = self._rows[self._drawn : None if wholly else stop]
        self.framebuffer.bind()
        self._device.draw("sheet", self._device.quads(rows), Blend.ADD, finest=1.1 * self.downsampling)
        self._drawn += len(rows)

    def tone_map(self, *, halo: bool, walls: int | None) -> None:
        device = self._device
        if halo:
            blurred = self._halo()
            self.tone_mapped.bind()
            device.overlay(blurred.texture, Blend.REPLACE)
        else:
            self.tone_mapped.clear()
        bind_texture(0, self.framebuffer.texture)
        device.draw("tone_map", device.one_quad, Blend.SCREEN, light=0, bounds=self.bounds)
        if walls:
            device.overlay(walls, Blend.OVER)

    def _halo(self) -> Framebuffer:
        device, size, half = self._device, small_size(self._pixels), small_size(self._pixels, 1)
        near, far = (
            device.framebuffer("near halo", size, GL.GL_RGBA32F),
            device.framebuffer("far halo", half, GL.GL_RGBA32F),
        )
        halo = device.framebuffer("halo", size, WINDOW_FORMAT)
        blur(device, self.framebuffer, near, Blend.REPLACE, texels(0.25, size), 1)
        blur(device, near, far, Blend.REPLACE, texels(1, size), 1)
        blur(device, far, near, Blend.ADD, texels(2, size), 0.8)
        blur(device, near, halo, Blend.REPLACE, texels(0.9, size), 0.075, "blur TONE")
        return halo


def _pixels(rows: Floats, camera: Camera, downsampling: int) -> Floats:
    """About how many pixels each row of a sheet covers."""
    scale, gaps = camera.bench_scale * camera.density / camera.zoom / downsampling, np.abs(rows[:, 4:8])
    width = (np.maximum(gaps[:, 0], gaps[:, 2]) + np.maximum(gaps[:, 1], gaps[:, 3])) * scale + 5
    pixels: Floats = lengths(rows) * scale * width
    return pixels
