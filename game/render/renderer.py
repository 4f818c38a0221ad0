"""The renderer that the window uses."""

import functools
import math
import time as clock
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

from game.render import crystal
from game.render.camera import Camera
from game.render.gl import Canvas, Size, bind_framebuffer
from game.render.painter import SAMPLES, Finish, Painter
from game.render.picture import Picture
from game.render.quality import Quality
from game.render.rotation import Rotation
from game.render.trophy import trophy_vertices

_DRIFT_SECONDS, _DRIFT_EASING = 6.0, 1.0
# Half of a frame at 60 a second when flat, and at 30 when tilted: the rest is the game's and the interface's.
_AFFORDABLE_SECONDS = {False: 0.008, True: 0.016}
_TRIALS = 3


class Renderer:
    """Needs a current OpenGL 3.3 context, and stays with it."""

    def __init__(self) -> None:
        self.quality: Quality | str = Quality.AUTO
        self.bloom = 1.0
        self.reduced_motion = False
        self.patterns = False
        """Beams show their colour by dashes and glyphs too."""
        self.busy = True
        """Whether the last picture would look different if it were drawn again."""
        self._painter = Painter()
        self._affordable: dict[tuple[bool, int], bool] = {}
        self._thumbnails: dict[int, Canvas] = {}
        self._stirred: tuple[object, ...] = ()
        self._stirred_at = self._drift = self._time = 0.0

    def draw(self, picture: Picture, camera: Camera, time: float) -> None:
        """Paints all of the framebuffer that is bound. `time` is in seconds."""
        framebuffer = int(GL.glGetIntegerv(GL.GL_DRAW_FRAMEBUFFER_BINDING))
        if self.reduced_motion:
            picture = replace(picture, won=None)
        finish = self._finish(self.chosen_quality(picture, camera), camera)
        self._ease_drift(picture, camera, time)
        self._painter.paint(picture, camera, finish, framebuffer, time, self._drift)
        shattering = picture.won is not None and picture.won < crystal.SECONDS
        self.busy = shattering or self._drift > 0 or not self._painter.settled

    def chosen_quality(self, picture: Picture, camera: Camera) -> Quality:
        """The setting, or for `AUTO` what was measured for this view at about this size."""
        if self.quality != Quality.AUTO:
            return Quality(self.quality)
        if picture.light is None:
            return Quality.MEDIUM
        tilted = camera.tilt > 0
        case = tilted, round(math.log2(math.prod(camera.pixels)))
        if case not in self._affordable:
            self._affordable[case] = self._is_quick_enough(picture, camera, _AFFORDABLE_SECONDS[tilted])
        return Quality.HIGH if self._affordable[case] else Quality.MEDIUM

    def thumbnail(self, picture: Picture, size: Size) -> int:
        """A texture with its top row first. It lasts until `forget`."""
        with _framebuffer_kept():
            still = self._paint_still(picture, Camera(picture.level.size, size), samples=0)
            thumbnail = self._stills.stage.new_canvas(size)
            still.copy_to(thumbnail.handle, flip=True)
        self._thumbnails[thumbnail.texture] = thumbnail
        return thumbnail.texture

    def forget(self, thumbnail: int) -> None:
        self._thumbnails.pop(thumbnail, None)

    def image(self, picture: Picture, camera: Camera) -> NDArray[np.uint8]:
        """(height, width, 3) pixels, top row first, at the best quality however long it takes."""
        with _framebuffer_kept():
            return self._paint_still(picture, camera, samples=SAMPLES if camera.tilt else 0).pixels()

    def trophy(self, depth: int, turn: Rotation, size: Size) -> int:
        """A texture with a clear background and its top row first. It lasts until the next call."""
        stage = self._stills.stage
        with _framebuffer_kept():
            stage.begin()
            stage.look(Camera((1, 1), size))
            smooth = stage.canvas("trophy", size, depth=True, samples=SAMPLES)
            resolved = stage.canvas("resolved trophy", size)
            smooth.clear()
            GL.glEnable(GL.GL_DEPTH_TEST)
            stage.draw("trophy", stage.triangles(trophy_vertices(depth, turn.matrix())), opaque=True)
            smooth.copy_to(resolved.handle)
            stage.end()
        return resolved.texture

    @functools.cached_property
    def _stills(self) -> Painter:
        return Painter()

    def _paint_still(self, picture: Picture, camera: Camera, samples: int) -> Canvas:
        canvas = self._stills.stage.canvas("still", camera.pixels)
        finish = Finish(bloom=self.bloom, samples=samples, at_once=True, patterns=self.patterns)
        self._stills.paint(picture, camera, finish, canvas.handle)
        return canvas

    def _finish(self, quality: Quality, camera: Camera) -> Finish:
        high, tilted = quality == Quality.HIGH, camera.tilt > 0
        return Finish(
            lit=high or (tilted and quality == Quality.MEDIUM),
            bloom=self.bloom,
            samples=SAMPLES if high and tilted else 0,
            frugal=quality == Quality.LOW,
            patterns=self.patterns,
        )

    def _is_quick_enough(self, picture: Picture, camera: Camera, seconds: float) -> bool:
        """Times the whole of a frame at high quality. The first is not counted, because it compiles shaders."""
        finish = self._finish(Quality.HIGH, camera)
        with _framebuffer_kept() as framebuffer:
            for trial in range(1 + _TRIALS):
                start = clock.perf_counter()
                self._painter.paint(picture, replace(camera, zoom=camera.zoom + 1e-6 * trial), finish, framebuffer)
                GL.glFinish()
                if clock.perf_counter() - start < seconds:
                    return True
        return False

    def _ease_drift(self, picture: Picture, camera: Camera, time: float) -> None:
        """The drift dies away some seconds after the last change, so that a still scene lets the processor rest."""
        stirred = picture.light, picture.hovered, picture.held, camera
        if stirred != self._stirred:
            self._stirred, self._stirred_at = stirred, time
        wanted = picture.light is not None and time - self._stirred_at < _DRIFT_SECONDS
        step = max(min(time - self._time, 0.25), 1e-3) / _DRIFT_EASING
        self._drift = 0 if self.reduced_motion else min(max(self._drift + (step if wanted else -step), 0), 1)
        self._time = time


@contextmanager
def _framebuffer_kept() -> Iterator[int]:
    framebuffer, viewport = int(GL.glGetIntegerv(GL.GL_DRAW_FRAMEBUFFER_BINDING)), GL.glGetIntegerv(GL.GL_VIEWPORT)
    yield framebuffer
    bind_framebuffer(framebuffer, (int(viewport[2]), int(viewport[3])))
