"""Sheets of light, added up in a float buffer and then developed into what is seen."""

import numpy as np
from OpenGL import GL

from game.geometry.shapes.outline import Floats
from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device, blur, small_size
from game.render.gl.resources import LIKE_WINDOW, Framebuffer, bind_texture
from game.render.light.legs import lengths

_LEGS_A_FRAME = 2500
# The pixels of dense light that software OpenGL adds up in about 8 ms.
_PIXELS_A_FRAME = 700_000
_HALO_REACH = 0.6


def affordable_coarseness(rows: Floats, camera: Camera) -> int:
    """The fewest pixels to a sample, each way, at which these rows can be added up in one frame."""
    return next((each for each in (1, 2, 3) if _pixels(rows, camera, each).sum() < _PIXELS_A_FRAME / each**0.5), 4)


class SheetBuffer:
    def __init__(self, stage: Device, name: str, rows: Floats, camera: Camera, coarseness: int) -> None:
        self._stage, self._rows, self.coarseness = stage, rows, coarseness
        self._pixels = width, height = camera.pixels
        size = -(-width // coarseness), -(-height // coarseness)
        self.developed = stage.canvas(f"{name}, developed", size, LIKE_WINDOW)
        self.canvas = stage.canvas(name, size, GL.GL_RGBA32F)
        self.canvas.clear()
        self._cost = np.cumsum(np.maximum(_pixels(rows, camera, coarseness), _PIXELS_A_FRAME / _LEGS_A_FRAME))
        self._drawn = 0
        points, pad = rows[:, :4].reshape(-1, 2), np.abs(rows[:, 4:8]).max() + _HALO_REACH * max(camera.zoom**-1, 1)
        self.bounds = *np.maximum(points.min(axis=0) - pad, 0), *np.minimum(points.max(axis=0) + pad, camera.bench_size)

    @property
    def done(self) -> bool:
        return self._drawn == len(self._rows)

    def advance(self, *, wholly: bool) -> None:
        stop = int(np.searchsorted(self._cost, self._cost[self._drawn] + _PIXELS_A_FRAME)) + 1
        rows = self._rows[self._drawn : None if wholly else stop]
        self.canvas.bind()
        self._stage.draw("sheet", self._stage.quads(rows), Blend.ADD, finest=1.1 * self.coarseness)
        self._drawn += len(rows)

    def develop(self, *, halo: bool, walls: int | None) -> None:
        stage = self._stage
        if halo:
            blurred = self._halo()
            self.developed.bind()
            stage.overlay(blurred.texture, Blend.REPLACE)
        else:
            self.developed.clear()
        bind_texture(0, self.canvas.texture)
        stage.draw("develop", stage.one_quad, Blend.SCREEN, light=0, bounds=self.bounds)
        if walls:
            stage.overlay(walls, Blend.OVER)

    def _halo(self) -> Framebuffer:
        stage, size, half = self._stage, small_size(self._pixels), small_size(self._pixels, 1)
        near, far = stage.canvas("near halo", size, GL.GL_RGBA32F), stage.canvas("far halo", half, GL.GL_RGBA32F)
        seen, texel = stage.canvas("halo", size, LIKE_WINDOW), 1 / np.array(size)
        blur(stage, self.canvas, near, Blend.REPLACE, 0.25 * texel, 1)
        blur(stage, near, far, Blend.REPLACE, texel, 1)
        blur(stage, far, near, Blend.ADD, 2 * texel, 0.8)
        blur(stage, near, seen, Blend.REPLACE, 0.9 * texel, 0.075, "blur TONE")
        return seen


def _pixels(rows: Floats, camera: Camera, coarseness: int) -> Floats:
    """About how many pixels each row of a sheet covers."""
    scale, gaps = camera.bench_scale * camera.density / camera.zoom / coarseness, np.abs(rows[:, 4:8])
    width = (np.maximum(gaps[:, 0], gaps[:, 2]) + np.maximum(gaps[:, 1], gaps[:, 3])) * scale + 5
    pixels: Floats = lengths(rows) * scale * width
    return pixels
