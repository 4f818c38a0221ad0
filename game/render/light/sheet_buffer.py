"""Accumulates sheets of light in a float buffer, over one frame or several, and tone-maps the sum."""

from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL

from game.compiled import Records
from game.geometry.shapes.outline import Floats
from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device, blur, small_size, texels
from game.render.gl.resources import WINDOW_FORMAT, Framebuffer, bind_texture
from game.render.light.kernel.extent import COLUMNS, ROWS, TILE, cover_sheets, measure_sheets
from game.render.light.kernel.vertices import floats

_Sizes = TypeVar("_Sizes", float, Floats)

_LEGS_A_FRAME = 2500
# The pixels of dense light that software OpenGL adds up in about 8 ms.
_PIXELS_A_FRAME = 700_000
_HALO_REACH = 0.6


class Sheets:
    """Rows of `SheetRow`, measured."""

    def __init__(self, rows: Records) -> None:
        self.rows, self.sizes = rows, np.empty((len(rows) + 1, 2))
        self._extent = measure_sheets(rows, self.sizes)

    def affordable_downsampling(self, camera: Camera) -> int:
        """The least factor at which they can be added up in one frame."""
        area, length = self.sizes[-1].tolist()
        return next(
            (each for each in (1, 2, 3) if _pixels(area, length, camera, each) < _PIXELS_A_FRAME / each**0.5), 4
        )

    def bounds(self, camera: Camera) -> tuple[float, float, float, float]:
        """With their halo."""
        (left, bottom, right, top, widest), (width, height) = self._extent, camera.bench_size
        pad = widest + _HALO_REACH * max(camera.zoom**-1, 1)
        return max(left - pad, 0), max(bottom - pad, 0), min(right + pad, width), min(top + pad, height)


class SheetBuffer:
    def __init__(
        self, device: Device, name: str, sheets: Sheets, camera: Camera, downsampling: int, *, fine: bool
    ) -> None:
        """Thousands of faint rays need 32 bits to add up. Without `fine` there are 16, which clear far faster."""
        self._device, self._sheets, self._rows, self.downsampling = device, sheets, sheets.rows, downsampling
        self._pixels = width, height = camera.pixels
        size = -(-width // downsampling), -(-height // downsampling)
        self.tone_mapped = device.framebuffer(f"{name}, tone-mapped", size, WINDOW_FORMAT)
        self.framebuffer = device.framebuffer(name, size, GL.GL_RGBA32F if fine else GL.GL_RGBA16F)
        self.framebuffer.clear()
        self._camera, self._drawn = camera, 0
        self.area = device.one_quad
        """Rectangles of the field, outside which nothing shows. `tone_map` sets it."""

    @cached_property
    def _cost(self) -> Floats:
        """Of drawing up to each row."""
        area, length = np.diff(self._sheets.sizes, axis=0).T
        pixels = _pixels(area, length, self._camera, self.downsampling)
        return np.cumsum(np.maximum(pixels, _PIXELS_A_FRAME / _LEGS_A_FRAME))

    @property
    def done(self) -> bool:
        return self._drawn == len(self._rows)

    def accumulate(self, *, wholly: bool) -> None:
        stop = None if wholly else int(np.searchsorted(self._cost, self._cost[self._drawn] + _PIXELS_A_FRAME)) + 1
        rows = self._rows[self._drawn : stop]
        self.framebuffer.bind()
        self._device.draw("sheet", self._device.quads(floats(rows)), Blend.ADD, finest=1.1 * self.downsampling)
        self._drawn += len(rows)

    def tone_map(self, *, halo: bool, walls: int | None) -> None:
        device = self._device
        left, bottom, right, top = bounds = self._sheets.bounds(self._camera)
        area: ArrayLike = [bounds]
        if device.is_software and not halo and len(self._rows) <= _LEGS_A_FRAME:
            tiles, covered = lit_tiles(self._rows, self._camera, self.downsampling)
            # For its area, a run of tiles costs more than one large rectangle, most of all on the fast path.
            area = tiles if (1.05 if device.tilted else 1.3) * covered < (right - left) * (top - bottom) else area
        self.area = device.quads(area)
        if halo:
            blurred = self._halo()
            self.tone_mapped.bind()
            device.overlay(blurred.texture, Blend.REPLACE)
        else:
            self.tone_mapped.clear()
        bind_texture(0, self.framebuffer.texture)
        device.draw("tone_map", self.area, Blend.SCREEN, light=0)
        if walls:
            device.overlay(walls, Blend.OVER)

    def _halo(self) -> Framebuffer:
        device, size, half = self._device, small_size(self._pixels), small_size(self._pixels, 1)
        near, far = (
            device.framebuffer("near halo", size, GL.GL_RGBA16F),
            device.framebuffer("far halo", half, GL.GL_RGBA16F),
        )
        halo = device.framebuffer("halo", size, WINDOW_FORMAT)
        blur(device, self.framebuffer, near, Blend.REPLACE, texels(0.25, size), 1)
        blur(device, near, far, Blend.REPLACE, texels(1, size), 1)
        blur(device, far, near, Blend.ADD, texels(2, size), 0.8)
        blur(device, near, halo, Blend.REPLACE, texels(0.9, size), 0.075, "blur TONE")
        return halo


def lit_tiles(sheets: Records, camera: Camera, downsampling: int) -> tuple[Floats, float]:
    """Rectangles of the field that hold all that the sheets touch, and their area."""
    pixel = 1 / (camera.bench_scale * camera.density)
    least = max(1.1 * downsampling * (1 + camera.tilt) * pixel, 0.016 * camera.zoom**-0.7)  # As in sheet.glsl.
    rectangles = np.empty((COLUMNS * ROWS // 2, 4))
    count, tiles = cover_sheets(sheets, least, np.zeros(COLUMNS, np.int32), rectangles)
    return np.minimum(rectangles[:count], camera.bench_size * 2), tiles * TILE**2


def _pixels(area: _Sizes, length: _Sizes, camera: Camera, downsampling: int) -> _Sizes:
    """About how many that covers."""
    scale = camera.bench_scale * camera.density / camera.zoom / downsampling
    return area * scale**2 + length * (5 * scale)
