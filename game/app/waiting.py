"""Screens that show the prism, and the wait for something that is being made ready."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from game.app import theme
from game.app.box import Box
from game.app.painter import CENTER
from game.app.prism import draw_prism
from game.app.screen import Screen

if TYPE_CHECKING:
    from game.app.shell import Shell

FIRST_START = "Building the light tracer for this computer. This happens only once."
# A guess at the time that compiling takes. The beam never quite arrives until it is done.
_COMPILE_SECONDS = 6


class PrismScreen(Screen):
    """The beam creeps up to the prism while there is something to wait for, and then fans out."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.arrived = self.spread = self._sway = 0.0
        self._rise = 15.0

    @property
    def ready(self) -> bool:
        return not self.shell.engine.compiling

    @property
    def moving(self) -> bool:
        return self.spread < 1 or self.shell.liveliness > 0

    def update(self, seconds: float) -> None:
        shell = self.shell
        if not self.ready:
            self.arrived += (0.97 - self.arrived) * min(seconds / _COMPILE_SECONDS, 1)
        elif shell.settings.reduced_motion:
            self.arrived = self.spread = 1
        elif self.arrived < 1:
            self.arrived = min(self.arrived + 2.5 * seconds, 1)
        else:
            self.spread = min(self.spread + seconds, 1)
        self._sway += seconds * shell.liveliness
        wanted = 15 + 2.5 * math.sin(self._sway / 2.2) + 10 * (min(max(shell.pointer[1] / shell.size[1], 0), 1) - 0.4)
        self._rise += (wanted - self._rise) * min(3 * seconds, 1) * shell.liveliness

    def draw_prism(self, across: float, down: float) -> None:
        shell = self.shell
        side = min(shell.size[0] * 0.235, shell.size[1] * 0.46)
        draw_prism(shell.paint, shell.box.at(across, down), side, self._rise, self.arrived, self.spread)


class WaitScreen(PrismScreen):
    """Gives way to `then` once the work is done. Escape or the button stops waiting."""

    def __init__(self, shell: "Shell", work: Future[Any], then: Callable[[], object], caption: str) -> None:
        super().__init__(shell)
        self.work, self.then, self.caption = work, then, caption

    @property
    def ready(self) -> bool:
        return False

    @property
    def is_over(self) -> bool:
        return self.work.done() and self.shell.engine.loaded.done()

    def update(self, seconds: float) -> None:
        super().update(seconds if self.shell.engine.compiling else 8 * seconds)
        if self.is_over:
            self.then()

    def draw(self) -> None:
        shell = self.shell
        self.draw_prism(0.5, 0.42)
        shell.paint.text(
            shell.box.at(0.5, 0.72),
            FIRST_START if shell.engine.compiling else self.caption,
            theme.BODY,
            theme.MUTED,
            CENTER,
        )
        if len(shell.screens) > 1:
            shell.ui.button(
                "back", Box.around(shell.box.at(0.5, 0.82), 120, theme.BUTTON), "Back", shell.pop, look="quiet"
            )
