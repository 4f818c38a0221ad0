"""The table and the scenery, cached in a framebuffer until the level or the camera changes."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

from game.puzzle.model.level import Level
from game.render.camera.camera import Camera
from game.render.gl import calls as gl
from game.render.gl.device import Blend, Device
from game.render.gl.resources import SAMPLES, WINDOW_FORMAT, Framebuffer, bind_texture, make_texture
from game.render.quality import FrameSettings
from game.render.scene.bench import BenchRenderer
from game.styles.palette import ROOM

_SMOOTH_AFTER_FRAMES, _BANDS = 8, 8
_GRAIN = 512
_FRINGE = 0.7
"""How far beyond the field the glow shows, as in albedo.glsl."""


class Backdrop:
    """It is painted upside down: see `WINDOW_FORMAT`."""

    def __init__(self, device: Device, bench: BenchRenderer) -> None:
        self._device, self._bench = device, bench
        self._grain = make_texture((_GRAIN, _GRAIN), GL.GL_RGBA8, GL.GL_REPEAT, _brushed_steel())
        self.version = 0
        """Changes whenever it is painted."""
        self._view: tuple[object, ...] = ()
        self._level: Level | None = None
        self._still_frames = self._bands_left = 0
        self._painted_for: dict[str, object] = {}
        self._topped = 0

    @property
    def settled(self) -> bool:
        return not self._bands_left

    def update(self, level: Level, camera: Camera, settings: FrameSettings, *, light_moves: bool) -> None:
        view = camera, self._device.study, settings.multisampled, settings.low_cost
        if view != self._view or level is not self._level:
            self._view, self._level, self._still_frames = view, level, 0
            self._bands_left = _BANDS * (self._device.tilted and not (settings.multisampled or settings.low_cost))
            self.version += 1
            self._paint(level, camera, smooth=settings.multisampled)
        elif self._bands_left:
            # Multisampling is slow, so it waits for the light to rest too, and then takes a band in each frame.
            self._still_frames = (self._still_frames + 1) * (not light_moves)
            if self._still_frames >= _SMOOTH_AFTER_FRAMES:
                self._bands_left -= 1
                self.version += self.settled
                band = -(-camera.pixels[1] // _BANDS)
                gl.glEnable(GL.GL_SCISSOR_TEST)
                gl.glScissor(0, band * self._bands_left, camera.pixels[0], band)
                self._paint(level, camera, smooth=True)
                gl.glDisable(GL.GL_SCISSOR_TEST)

    def _paint(self, level: Level, camera: Camera, *, smooth: bool) -> None:
        device, framebuffer = self._device, self.framebuffer(camera, multisampled=smooth)
        framebuffer.clear((*ROOM, 1))
        device.set_view(camera, upside_down=True)
        self._draw_table(level)
        self._bench.draw_scenery(level)
        device.test_depth(False)
        if smooth:
            # A multisampled buffer resolves only into one of the same format.
            resolved, kept = device.framebuffer("resolved", camera.pixels), self.framebuffer(camera)
            framebuffer.copy_to(resolved.handle)
            framebuffer.copy_to(kept.handle, color=False, depth=True)
            resolved.copy_to(kept.handle)

    def framebuffer(self, camera: Camera, *, multisampled: bool = False) -> Framebuffer:
        if multisampled:
            return self._device.framebuffer("smooth backdrop", camera.pixels, depth=True, samples=SAMPLES)
        return self._device.framebuffer("backdrop", camera.pixels, WINDOW_FORMAT, depth=self._device.tilted)

    def topped(self, camera: Camera, key: object, draw: Callable[[], None]) -> Framebuffer:
        """A copy with more drawn on it, which is kept for as long as `key` is equal."""
        device = self._device
        kept = device.framebuffer("topped backdrop", camera.pixels, WINDOW_FORMAT, depth=device.tilted)
        if self._is_stale("topped backdrop", key):
            self._topped += 1
            self.framebuffer(camera).copy_to(kept.handle, depth=device.tilted)
            device.set_view(camera, upside_down=True)
            device.test_depth(True)
            draw()
            device.test_depth(False)
        return kept

    def albedo(self, source: Framebuffer, camera: Camera, bloom: float) -> Framebuffer:
        """A backdrop with alpha, to lay over the glow: the more light a surface reflects, the more shows through."""
        device, is_plain = self._device, source is self.framebuffer(camera)
        name = "albedo" if is_plain else "topped albedo"
        albedo = device.framebuffer(name, camera.pixels, WINDOW_FORMAT)
        if self._is_stale(name, (bloom, is_plain or self._topped)):
            source.copy_to(albedo.handle)
            device.set_view(camera, bloom=bloom, upside_down=True)
            bind_texture(0, source.texture)
            device.draw("albedo", device.one_quad, Blend.REPLACE, backdrop=0)
        return albedo

    def _is_stale(self, name: str, key: object) -> bool:
        before, self._painted_for[name] = self._painted_for.get(name), (self.version, key)
        return before != self._painted_for[name]

    def _draw_table(self, level: Level) -> None:
        device = self._device
        device.test_depth(False)
        bind_texture(0, self._grain)
        device.draw("table", device.one_quad, Blend.REPLACE, grain=0, room=ROOM, drilled=float(not level.board))
        if device.tilted:
            device.draw("table SLAB", device.one_quad, Blend.REPLACE, copies=4, room=ROOM)


@functools.lru_cache(2)
def lit_rectangle(camera: Camera) -> tuple[int, int, int, int]:
    """Left, top, width and height in pixels. Outside it the albedo is opaque."""
    if camera.zoom > 1.2:  # A corner may be behind the eye.
        return 0, 0, *camera.pixels
    (width, height), fringe = camera.field, _FRINGE * camera.unit
    corners = [camera.to_pixel((x, y)) for x in (-fringe, width + fringe) for y in (-fringe, height + fringe)]
    points = (np.array(corners) * camera.density).clip(0, camera.pixels)
    (left, top), (right, bottom) = points.min(axis=0).astype(int).tolist(), np.ceil(points.max(axis=0)).tolist()
    return left, top, int(right) - left, int(bottom) - top


def _brushed_steel() -> NDArray[np.uint8]:
    """Noise, stretched along x. Filtering its spectrum makes it tile."""
    noise = np.random.default_rng(0).normal(size=(_GRAIN, _GRAIN))
    across, along = np.fft.fftfreq(_GRAIN)[:, None], np.fft.rfftfreq(_GRAIN)
    streaks = np.exp(-((3.2 * across) ** 2)) * (1 / (1 + (70 * along) ** 2) + 0.06)
    grain = np.fft.irfft2(np.fft.rfft2(noise) * streaks)
    return np.repeat((128 + 42 * grain / grain.std()).clip(0, 255).astype(np.uint8)[..., None], 4, axis=2)
