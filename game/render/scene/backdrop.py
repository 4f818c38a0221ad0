"""The table and the scenery, kept from frame to frame."""

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

from game.puzzle.model.level import Level
from game.render.camera.camera import Camera
from game.render.gl.device import Blend, Device
from game.render.gl.resources import LIKE_WINDOW, SAMPLES, Framebuffer, bind_texture, make_texture
from game.render.quality import FrameSettings
from game.render.scene.bench import BenchRenderer
from game.styles.palette import ROOM

_SMOOTH_AFTER_FRAMES = 8


class Backdrop:
    """It is painted upside down: see `LIKE_WINDOW`."""

    def __init__(self, stage: Device, bench: BenchRenderer) -> None:
        self._stage, self._bench, self._table = stage, bench, _TableTop(stage)
        self.version = 0
        """Changes whenever it is painted."""
        self._view: tuple[object, ...] = ()
        self._level: Level | None = None
        self._still_frames, self._smooth = 0, False
        self._albedo_of: tuple[object, ...] = ()

    @property
    def settled(self) -> bool:
        return not self._stage.tilted or self._still_frames >= _SMOOTH_AFTER_FRAMES

    def update(self, level: Level, camera: Camera, finish: FrameSettings, *, light_moves: bool) -> None:
        stage, view = self._stage, (camera, self._stage.study, finish.multisampled)
        still = view == self._view and level is self._level
        # Smoothing costs a slow frame, so it waits for the light to rest too. Once done, it stays.
        resting = still and (self._smooth or not light_moves)
        self._view, self._level, self._still_frames = view, level, (self._still_frames + 1) * resting
        smooth = stage.tilted and (finish.multisampled or (self.settled and not finish.frugal))
        if still and smooth == self._smooth:
            return
        self._smooth = smooth
        self.version += 1
        canvas = self.canvas(camera, multisampled=smooth)
        canvas.clear((*ROOM, 1))
        stage.look(camera, upside_down=True)
        self._table.draw()
        self._bench.draw_scenery(level)
        stage.test_depth(False)
        if smooth:
            # Samples resolve only into their own form.
            resolved, kept = stage.canvas("resolved", camera.pixels), self.canvas(camera)
            canvas.copy_to(resolved.handle)
            canvas.copy_to(kept.handle, color=False, depth=True)
            resolved.copy_to(kept.handle)

    def canvas(self, camera: Camera, *, multisampled: bool = False) -> Framebuffer:
        if multisampled:
            return self._stage.canvas("smooth backdrop", camera.pixels, depth=True, samples=SAMPLES)
        return self._stage.canvas("backdrop", camera.pixels, LIKE_WINDOW, depth=self._stage.tilted)

    def albedo(self, camera: Camera, bloom: float) -> Framebuffer:
        """The same picture, as clear at each pixel as the surface there returns light."""
        stage, albedo = self._stage, self._stage.canvas("albedo", camera.pixels, LIKE_WINDOW)
        if self._albedo_of != (self.version, bloom):
            self._albedo_of = self.version, bloom
            self.canvas(camera).copy_to(albedo.handle)
            stage.look(camera, bloom=bloom, upside_down=True)
            bind_texture(0, self.canvas(camera).texture)
            stage.draw("albedo", stage.one_quad, Blend.REPLACE, backdrop=0)
        return albedo


_GRAIN = 512


class _TableTop:
    def __init__(self, stage: Device) -> None:
        self._stage = stage
        self._grain = make_texture((_GRAIN, _GRAIN), GL.GL_RGBA8, GL.GL_REPEAT, _brushed_steel())

    def draw(self) -> None:
        stage = self._stage
        stage.test_depth(False)
        bind_texture(0, self._grain)
        stage.draw("table", stage.one_quad, Blend.REPLACE, grain=0, room=ROOM)
        if stage.tilted:
            stage.draw("table SLAB", stage.one_quad, Blend.REPLACE, copies=4, room=ROOM)


def _brushed_steel() -> NDArray[np.uint8]:
    """Noise, drawn out along x. Filtering its spectrum makes it tile."""
    noise = np.random.default_rng(0).normal(size=(_GRAIN, _GRAIN))
    across, along = np.fft.fftfreq(_GRAIN)[:, None], np.fft.rfftfreq(_GRAIN)
    streaks = np.exp(-((3.2 * across) ** 2)) * (1 / (1 + (70 * along) ** 2) + 0.06)
    grain = np.fft.irfft2(np.fft.rfft2(noise) * streaks)
    return np.repeat((128 + 42 * grain / grain.std()).clip(0, 255).astype(np.uint8)[..., None], 4, axis=2)
