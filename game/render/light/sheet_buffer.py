"""Accumulates sheets of light in a float buffer, over one frame or several, and tone-maps the sum."""

from functools import cached_property
from typing import TypeVar

import numpy as np
from OpenGL import GL

from game.geometry.shapes.outline import Floats
from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device, blur, small_size, texels
from game.render.gl.resources import WINDOW_FORMAT, Framebuffer, bind_texture
from game.render.light.legs import lengths

_Sizes = TypeVar("_Sizes", float, Floats)

_LEGS_A_FRAME = 2500
# The pixels of dense light that software OpenGL adds up in about 8 ms.
_PIXELS_A_FRAME = 700_000
_HALO_REACH = 0.6


def affordable_downsampling(rows: Floats, camera: Camera) -> int:
    """The least downsampling factor at which these rows can be added up in one frame."""
    area, length = (float(each.sum()) for each in _sizes(rows))
    return next((each for each in (1, 2, 3) if _pixels(area, length, camera, each) < _PIXELS_A_FRAME / each**0.5), 4)


class SheetBuffer:
    def __init__(self, device: Device, name: str, rows: Floats, camera: Camera, downsampling: int) -> None:
        self._device, self._rows, self.downsampling = device, rows, downsampling
        self._pixels = width, height = camera.pixels
        size = -(-width // downsampling), -(-height // downsampling)
        self.tone_mapped = device.framebuffer(f"{name}, tone-mapped", size, WINDOW_FORMAT)
        self.framebuffer = device.framebuffer(name, size, GL.GL_RGBA32F)
        self.framebuffer.clear()
        self._camera, self._drawn = camera, 0
        points, pad = rows[:, :4].T.copy(), float(np.abs(rows[:, 4:8]).max()) + _HALO_REACH * max(camera.zoom**-1, 1)
        (x0, y0, x1, y1), (x2, y2, x3, y3) = points.min(axis=1).tolist(), points.max(axis=1).tolist()
        right, top = camera.bench_size
        self.bounds = (
            max(min(x0, x1) - pad, 0),
            max(min(y0, y1) - pad, 0),
            min(max(x2, x3) + pad, right),
            min(max(y2, y3) + pad, top),
        )

    @cached_property
    def _cost(self) -> Floats:
        """Of drawing up to each row."""
        pixels = _pixels(*_sizes(self._rows), self._camera, self.downsampling)
        return np.cumsum(np.maximum(pixels, _PIXELS_A_FRAME / _LEGS_A_FRAME))

    @property
    def done(self) -> bool:
        return self._drawn == len(self._rows)

    def accumulate(self, *, wholly: bool) -> None:
        stop = None if wholly else int(np.searchsorted(self._cost, self._cost[self._drawn] + _PIXELS_A_FRAME)) + 1
        rows = self._rows[self._drawn : stop]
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


def _sizes(rows: Floats) -> tuple[Floats, Floats]:
    """The area and the length of each row of a sheet."""
    gaps, length = np.abs(rows[:, 4:8]), lengths(rows)
    widths = np.maximum(gaps[:, :2], gaps[:, 2:])
    return length * (widths[:, 0] + widths[:, 1]), length


def _pixels(area: _Sizes, length: _Sizes, camera: Camera, downsampling: int) -> _Sizes:
    """About how many that covers."""
    scale = camera.bench_scale * camera.density / camera.zoom / downsampling
    return area * scale**2 + length * (5 * scale)
