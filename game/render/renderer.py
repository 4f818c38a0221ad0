"""The entry point of rendering: frames for the window, thumbnails, still images and trophies."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import perf_counter

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

from game.render.camera.camera import Camera
from game.render.camera.rotation import Rotation
from game.render.compositor import Compositor
from game.render.gl.resources import SAMPLES, Framebuffer, Size, bind_framebuffer, bound_framebuffer
from game.render.picture import Picture
from game.render.quality import AutoQuality, FrameSettings, Quality
from game.render.scene import crystal
from game.render.scene.trophy import trophy_vertices

_DRIFT_SECONDS, _DRIFT_EASING = 6.0, 1.0
_REHEARSAL_SECONDS = 1.5
# Timing a frame stalls the graphics card, so only one in this many is timed.
_TIMED_FRAME = 16
# Past a 4K picture, the finest buffers would take gigabytes and show no more.
_HUGE_PIXELS = 3840 * 2400


class Renderer:
    """Needs a current OpenGL 3.3 context, and stays with it."""

    def __init__(self) -> None:
        self.quality = Quality.AUTO
        self.bloom = 1.0
        self.reduced_motion = False
        self.patterns = False
        """Beams show their colour by dashes and glyphs too."""
        self.busy = True
        """Whether the last picture would look different if it were drawn again."""
        self.changing = True
        """The same, leaving out the drift of the beams."""
        self._compositor = Compositor()
        self._auto_qualities: dict[tuple[bool, int], AutoQuality] = {}
        self._frames = 0
        self._has_tilted = False
        self._thumbnails: dict[int, Framebuffer] = {}
        self._last_inputs: tuple[object, ...] = ()
        self._changed_at = self._drift = self._time = 0.0

    def draw(self, picture: Picture, camera: Camera, time: float) -> None:
        """Paints all of the framebuffer that is bound. `time` is in seconds."""
        output = bound_framebuffer()
        if self.reduced_motion:
            picture = replace(picture, won=None)
        self._ease_drift(picture, camera, time)
        self._compositor.bloom, self._compositor.patterns = self.bloom, self.patterns
        self._frames += 1
        self._has_tilted |= camera.tilt > 0
        # Dense light would start again from its coarse version.
        is_plain = picture.light is not None and not self._compositor.light.sheet_buffer and self._compositor.settled
        if not self._has_tilted and is_plain and time - self._changed_at > _REHEARSAL_SECONDS:
            # An unseen frame compiles the tilted view's shaders while the player thinks, so the first tilt is smooth.
            self._has_tilted = True
            self._paint(picture, replace(camera, tilt=1), output, time)
        self._paint(picture, camera, output, time)
        shattering = picture.won is not None and picture.won < crystal.SECONDS
        self.changing = shattering or not self._compositor.settled
        self.busy = self.changing or self._drift > 0

    def _paint(self, picture: Picture, camera: Camera, output: int, time: float) -> None:
        def paint(quality: Quality, camera: Camera = camera) -> None:
            settings = FrameSettings.of(quality, tilted=camera.tilt > 0)
            self._compositor.paint(picture, camera, settings, output, time, self._drift)

        if self.quality != Quality.AUTO:
            paint(self.quality)
        elif picture.light is None:
            paint(Quality.MEDIUM)
        elif (auto := self._auto_quality(camera, paint)).quality == Quality.HIGH and self._frames % _TIMED_FRAME == 0:
            auto.record_frame(_time_drawing(lambda: paint(Quality.HIGH)))
        else:
            paint(auto.quality)

    def thumbnail(self, picture: Picture, size: Size) -> int:
        """A texture with its top row first. It lasts until `forget`."""
        with _restoring_framebuffer():
            still = self._paint_still(picture, Camera(picture.level.size, size))
            thumbnail = self._stills.device.new_framebuffer(size)
            still.copy_to(thumbnail.handle, flip=True)
        self._thumbnails[thumbnail.texture] = thumbnail
        return thumbnail.texture

    def forget(self, thumbnail: int) -> None:
        self._thumbnails.pop(thumbnail, None)

    def image(self, picture: Picture, camera: Camera) -> NDArray[np.uint8]:
        """(height, width, 3) pixels, top row first, at the best quality however long it takes."""
        with _restoring_framebuffer():
            return self._paint_still(picture, camera, captions=True).pixels()

    def trophy(self, depth: int, turn: Rotation, size: Size) -> int:
        """A texture with a clear background and its top row first. It lasts until the next call."""
        device = self._stills.device
        with _restoring_framebuffer():
            device.begin()
            device.set_view(Camera((1, 1), size))
            smooth = device.framebuffer("trophy", size, depth=True, samples=SAMPLES)
            resolved = device.framebuffer("resolved trophy", size)
            smooth.clear()
            GL.glEnable(GL.GL_DEPTH_TEST)
            device.draw("trophy", device.triangles(trophy_vertices(depth, turn.matrix())), opaque=True)
            smooth.copy_to(resolved.handle)
            device.end()
        return resolved.texture

    @functools.cached_property
    def _stills(self) -> Compositor:
        return Compositor()

    def _paint_still(self, picture: Picture, camera: Camera, *, captions: bool = False) -> Framebuffer:
        framebuffer = self._stills.device.framebuffer("still", camera.pixels)
        self._stills.bloom, self._stills.patterns = self.bloom, self.patterns
        huge = math.prod(camera.pixels) > _HUGE_PIXELS
        settings = FrameSettings(
            multisampled=camera.tilt > 0 and not huge, low_cost=huge, full_detail=True, captions=captions
        )
        self._stills.paint(picture, camera, settings, framebuffer.handle)
        return framebuffer

    def _auto_quality(self, camera: Camera, paint: Callable[[Quality, Camera], None]) -> AutoQuality:
        case = camera.tilt > 0, round(math.log2(math.prod(camera.pixels)))
        if (flat := self._auto_qualities.get((False, case[1]))) and flat.quality == Quality.MEDIUM:
            return flat  # The tilted view is slower still, and a trial would stall the tilt.
        if case not in self._auto_qualities:
            # Each trial moves the camera slightly, so that no cache is hit.
            cameras = (replace(camera, zoom=camera.zoom + 1e-6 * trial) for trial in itertools.count(1))
            trial = functools.partial(_time_drawing, lambda: paint(Quality.HIGH, next(cameras)))
            self._auto_qualities[case] = AutoQuality(
                trial, tilted=camera.tilt > 0, in_software=self._compositor.device.is_software
            )
        return self._auto_qualities[case]

    def _ease_drift(self, picture: Picture, camera: Camera, time: float) -> None:
        """The beams' moving pulses fade some seconds after the player's last change, so that the loop can sleep.

        The steps of a machine do not count, or one that loops would never let it.
        """
        level, has_light = picture.level, picture.light is not None
        inputs = id(level), level, picture.state, has_light, picture.travelled, picture.hovered, picture.held, camera
        if inputs != self._last_inputs:
            self._last_inputs, self._changed_at = inputs, time
        wanted = has_light and time - self._changed_at < _DRIFT_SECONDS
        step = max(min(time - self._time, 0.25), 1e-3) / _DRIFT_EASING
        self._drift = 0 if self.reduced_motion else min(max(self._drift + (step if wanted else -step), 0), 1)
        self._time = time


@contextmanager
def _restoring_framebuffer() -> Iterator[None]:
    output, viewport = bound_framebuffer(), GL.glGetIntegerv(GL.GL_VIEWPORT)
    yield
    bind_framebuffer(output, (int(viewport[2]), int(viewport[3])))


def _time_drawing(drawing: Callable[[], None]) -> float:
    GL.glFinish()
    start = perf_counter()
    drawing()
    GL.glFinish()
    return perf_counter() - start
