"""Screens that show the caustic, and the wait for something that is being made ready."""

import cmath
import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from game.app import theme
from game.app.box import Box
from game.app.caustic import draw_caustic
from game.app.painter import CENTER
from game.app.screen import Screen

if TYPE_CHECKING:
    from game.app.shell import Shell

FIRST_START = "Building the light tracer for this computer. This happens once, and can take a minute."
# Guesses at the time to get two thirds of the way. The picture is never complete until the work is.
_COMPILING_SECONDS, _WAITING_SECONDS = 7, 1.2
_UNFOLDING_SECONDS = 1.2


class CausticScreen(Screen):
    """Its rays fan out as slowly as whatever is awaited, and its lamp leans toward the pointer."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.share = 0.0
        self._orbit = 0.0
        self._lean = 0j

    @property
    def waiting(self) -> bool:
        return self.shell.engine.compiling

    @property
    def moving(self) -> bool:
        return self.share < 1 or (self.shell.liveliness > 0 and self.shell.screen is self)

    def update(self, seconds: float) -> None:
        shell = self.shell
        if self.waiting:
            self.share += (
                (0.9 - self.share) * seconds / (_COMPILING_SECONDS if shell.engine.compiling else _WAITING_SECONDS)
            )
        else:
            self.share = 1 if shell.settings.reduced_motion else min(self.share + seconds / _UNFOLDING_SECONDS, 1)
        lively = seconds * shell.liveliness * (shell.screen is self)
        across, down = (min(max(at / side, 0), 1) - 0.5 for at, side in zip(shell.pointer, shell.size, strict=True))
        self._orbit += lively
        self._lean += (complex(0.25 * across, down) - self._lean) * min(2 * lively, 1)

    def draw_caustic(self, box: Box) -> None:
        reach = 0.8 + 0.06 * math.sin(self._orbit / 3) - self._lean.real
        lamp = cmath.rect(reach, math.pi + 0.45 + 0.2 * math.sin(self._orbit / 5) - self._lean.imag)
        draw_caustic(self.shell.paint, box.center, min(box.width, box.height) / 2, lamp, self.share)


class WaitScreen(CausticScreen):
    """Gives way to `then` once the work is done. Escape or the button stops waiting."""

    def __init__(self, shell: "Shell", work: Future[Any], then: Callable[[], object], caption: str) -> None:
        super().__init__(shell)
        self.work, self.then, self.caption = work, then, caption

    @property
    def waiting(self) -> bool:
        return not (self.work.done() and self.shell.engine.loaded.done())

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.waiting:
            self.then()

    def draw(self) -> None:
        shell = self.shell
        x, y = shell.box.center
        self.draw_caustic(Box.around((x, y - 60), 300, 300))
        caption = FIRST_START if shell.engine.compiling else self.caption or "Getting ready"
        shell.paint.text((x, y + 134), caption, theme.BODY, theme.MUTED, CENTER)
        if len(shell.screens) > 1:
            shell.ui.button("back", Box.around((x, y + 190), 120, theme.BUTTON), "Back", shell.pop, look="quiet")
