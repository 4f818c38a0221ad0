"""The loading screen, and the animated caustic that it shares with the title. Neither needs the tracer."""

import cmath
import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import numpy as np

from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, Painter
from game.app.ui.screen import Screen, Shell
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Point
from game.optics.color import beam_color

_COMPILING = "Building the light tracer for this level. This happens once, and can take half a minute."
# Time constants of the estimated progress, which stays below 0.9 until the work is done.
_COMPILING_SECONDS, _WAITING_SECONDS = 10, 1.2
_UNFOLDING_SECONDS = 1.2
_RAYS = 220
_WAVELENGTHS = np.interp(abs(np.linspace(-1, 1, _RAYS)), (0, 0.1, 0.3, 0.4, 0.5, 0.8), (420, 460, 495, 540, 580, 625))
_COLORS = [Color.of(beam_color(nm)).toward(theme.WHITE, 0.12) for nm in _WAVELENGTHS]
_OPACITIES = 0.1, 0.46
"""Of each ray on its way to the mirror, and after it."""


class CausticScreen(Screen):
    """Shows a lamp in a round mirror. The rays fan out as a progress bar, and the lamp follows the pointer."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.progress = 0.0
        self._expected_seconds = _WAITING_SECONDS
        self._orbit = 0.0
        self._pointer_offset = 0j

    @property
    def waiting(self) -> bool:
        return False

    @property
    def moving(self) -> bool:
        return self.progress < 1

    @property
    def drifting(self) -> bool:
        return self.shell.idle_animation_speed > 0 and self.shell.screen is self

    def update(self, seconds: float) -> None:
        shell = self.shell
        if self.waiting:
            self.progress += (0.9 - self.progress) * seconds / self._expected_seconds
        else:
            self.progress = 1 if shell.settings.reduced_motion else min(self.progress + seconds / _UNFOLDING_SECONDS, 1)
        step = seconds * shell.idle_animation_speed * (shell.screen is self)
        across, down = (min(max(at / side, 0), 1) - 0.5 for at, side in zip(shell.pointer, shell.size, strict=True))
        self._orbit += step
        self._pointer_offset += (complex(0.25 * across, down) - self._pointer_offset) * min(2 * step, 1)

    def draw_caustic(self, box: Box) -> None:
        reach = 0.8 + 0.06 * math.sin(self._orbit / 3) - self._pointer_offset.real
        lamp = cmath.rect(reach, math.pi + 0.45 + 0.2 * math.sin(self._orbit / 5) - self._pointer_offset.imag)
        draw_caustic(self.shell.paint, box.center, min(box.width, box.height) / 2, lamp, self.progress)


class LoadingScreen(CausticScreen):
    """Calls `then` once the tracer has loaded and `work` is done. Escape or the button cancels."""

    def __init__(
        self, shell: Shell, then: Callable[[], object], work: Future[Any] | None = None, caption: str = ""
    ) -> None:
        super().__init__(shell)
        self.work, self.then, self.caption = work or shell.preloader.loaded, then, caption

    @classmethod
    def for_compiler(
        cls, shell: Shell, then: Callable[[], object] = lambda: None, job: Future[Any] | None = None
    ) -> "LoadingScreen":
        """With no `job` it waits for as long as it is shown."""
        screen = cls(shell, then, job or Future(), _COMPILING)
        screen._expected_seconds = _COMPILING_SECONDS
        if shell.screens and isinstance(before := shell.screen, cls):  # One level may need several kernels in turn.
            screen.progress = min(before.progress, 0.9)
        return screen

    @property
    def waiting(self) -> bool:
        return not (self.work.done() and self.shell.preloader.loaded.done())

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.waiting:
            self.then()

    def draw(self) -> None:
        shell = self.shell
        x, y = shell.box.center
        self.draw_caustic(Box.around((x, y - 60), 300, 300))
        shell.paint.text((x, y + 134), self.caption or "Getting ready", theme.BODY, theme.MUTED, CENTER)
        if self in shell.screens[1:]:
            shell.ui.button("back", Box.around((x, y + 190), 120, theme.BUTTON), "Back", shell.pop, look="quiet")


def draw_caustic(paint: Painter, center: Point, radius: float, lamp: complex, progress: float) -> None:
    """`lamp` lies within the unit circle. `progress` is the fraction of the rays to draw."""

    def shown(point: complex) -> Point:
        return center[0] + point.real * radius, center[1] + point.imag * radius

    for ray, color in enumerate(_COLORS):
        # The rays fan out to both sides from the one through the middle.
        turn = 2 * (ray + 0.5) / _RAYS - 1
        grown = min(max((progress * 1.1 - abs(turn)) * 10, 0), 1)
        if grown:
            hit = -lamp / abs(lamp) * cmath.exp(1j * cmath.pi * turn)
            heading = (hit - lamp) / abs(hit - lamp)
            # A chord of the unit circle reflects into one as long, on the other side of the radius.
            beyond = hit * -((heading / hit).conjugate() ** 2)
            paint.segment(shown(lamp), shown(hit), color.faded(_OPACITIES[0] * grown))
            paint.segment(
                shown(hit), shown(hit + (beyond - hit) * grown), color.faded(_OPACITIES[1] * min(6 - 6 * abs(turn), 1))
            )
    for thickness, opacity in (12, 0.025), (6, 0.06), (2, 0.8):
        paint.ring(center, radius + 1, theme.TEXT.faded(opacity), thickness)
    for reach, opacity in (70, 0.12), (24, 0.4), (8, 1.0):
        paint.glow(shown(lamp), reach, theme.WHITE.faded(opacity))
