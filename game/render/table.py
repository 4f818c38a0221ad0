"""The table that everything stands on."""

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

from game.render.gl import bind_texture, make_texture
from game.render.palette import ROOM
from game.render.stage import Blend, Stage

_GRAIN = 512


class Table:
    def __init__(self, stage: Stage) -> None:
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
