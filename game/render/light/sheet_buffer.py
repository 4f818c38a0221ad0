"""Accumulates sheets of light in a float buffer, over one frame or several, and tone-maps the sum."""

from functools import cached_property
from typing import TypeVar

import numpy as np
from OpenGL import GL

from game.geometry.shapes.outline import Floats
from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device, blur, small_size, texels
from game.render.gl.resources import WINDOW_FORMAT, Framebuffer, bind_texture

_Sizes = TypeVar("_Sizes", float, Floats)

_LEGS_A_FRAME = 2500
# The pixels of dense light that software OpenGL adds up in about 8 ms.
_PIXELS_A_FRAME = 700_000
_HALO_REACH = 0.6
_TILE, _SLANTED = 0.5, 4.2
_COLUMNS, _ROWS = np.arange(16 / _TILE, dtype=np.float32)[:, None], 1 << np.arange(int(9 / _TILE))


def affordable_downsampling(rows: Floats, camera: Camera) -> int:
    """The least downsampling factor at which these rows can be added up in one frame."""
    area, length = (float(each.sum()) for each in _sizes(rows))
    return next((each for each in (1, 2, 3) if _pixels(area, length, camera, each) < _PIXELS_A_FRAME / each**0.5), 4)


class SheetBuffer:
    def __init__(
        self, device: Device, name: str, rows: Floats, camera: Camera, downsampling: int, *, fine: bool
    ) -> None:
        """Thousands of faint rays need 32 bits to add up. Without `fine` there are 16, which clear far faster."""
        self._device, self._rows, self.downsampling = device, rows, downsampling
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
        left, bottom, right, top = bounds = _bounds(self._rows, self._camera)
        area = np.array([bounds])
        if device.is_software and not halo and len(self._rows) <= _LEGS_A_FRAME:
            tiles = lit_tiles(self._rows, self._camera, self.downsampling)
            # For its area, a tile costs about twice as much as one large rectangle.
            area = tiles if 2 * len(tiles) * _TILE**2 < (right - left) * (top - bottom) else area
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


def _bounds(rows: Floats, camera: Camera) -> tuple[float, float, float, float]:
    """Of the sheets and their halo."""
    points, pad = rows[:, :4].T.copy(), float(np.abs(rows[:, 4:8]).max()) + _HALO_REACH * max(camera.zoom**-1, 1)
    (x0, y0, x1, y1), (x2, y2, x3, y3) = points.min(axis=1).tolist(), points.max(axis=1).tolist()
    right, top = camera.bench_size
    return (
        max(min(x0, x1) - pad, 0),
        max(min(y0, y1) - pad, 0),
        min(max(x2, x3) + pad, right),
        min(max(y2, y3) + pad, top),
    )


def lit_tiles(rows: Floats, camera: Camera, downsampling: int) -> Floats:
    """The squares of the field that the sheets may touch, as rows of left, bottom, right and top."""
    table = rows[:, :8].T.astype(np.float32) / np.float32(_TILE)
    x, y, dx, dy = table[0], table[1], table[2] - table[0], table[3] - table[1]
    # As in sheet.glsl: the least half width, and the slant by which an end may stick out.
    least = max(
        1.1 * downsampling * (1 + camera.tilt) / (camera.bench_scale * camera.density), 0.016 * camera.zoom**-0.7
    )
    pad = _SLANTED * np.maximum(np.abs(table[4:]).max(axis=0), least / _TILE)
    # For each column of tiles and each leg: the stretch of the leg that is near, and so a bit for each tile.
    per_x = 1 / np.copysign(np.maximum(np.abs(dx), 1e-6), dx)
    enters, leaves = (_COLUMNS - (x + pad)) * per_x, (_COLUMNS + (1 + pad - x)) * per_x
    first, last = np.maximum(np.minimum(enters, leaves), 0), np.minimum(np.maximum(enters, leaves), 1)
    middle, half = y + (first + last) * (dy / 2), (last - first) * np.abs(dy / 2) + pad
    low, high = (each.clip(0, len(_ROWS)).astype(np.int32) for each in (middle - half, middle + half + 1))
    bits = np.bitwise_or.reduce(((1 << high) - (1 << low)) * (first <= last), axis=1)
    corners = np.argwhere(bits[:, None] & _ROWS) * _TILE
    tiles: Floats = np.minimum(np.hstack([corners, corners + _TILE]), camera.bench_size * 2)
    return tiles


def _sizes(rows: Floats) -> tuple[Floats, Floats]:
    """The area and the length of each row of a sheet."""
    gaps, length = np.abs(rows[:, 4:8]), np.hypot(rows[:, 2] - rows[:, 0], rows[:, 3] - rows[:, 1])
    widths = np.maximum(gaps[:, :2], gaps[:, 2:])
    return length * (widths[:, 0] + widths[:, 1]), length


def _pixels(area: _Sizes, length: _Sizes, camera: Camera, downsampling: int) -> _Sizes:
    """About how many that covers."""
    scale = camera.bench_scale * camera.density / camera.zoom / downsampling
    return area * scale**2 + length * (5 * scale)
