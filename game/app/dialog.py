"""A card in the middle of the window, over a dimmed screen."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from game.app import icons, theme
from game.app.box import Box
from game.app.controls import Control
from game.app.painter import LEFT
from game.app.screen import Screen

_PADDING, _HEAD = 28, 78


class Dialog(Screen):
    """Escape, the cross and a click outside it all close it."""

    overlay = takes_drops = True

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.shell.pop()
        else:
            super().handle(event)

    @contextmanager
    def card(self, title: str, width: float, height: float) -> Iterator[Box]:
        """Gives a box of this size to draw in. Of several dialogs only the top one shows."""
        shell = self.shell
        shown = shell.ui.eased(self, float(shell.screen is self), start=0)
        card = Box.around(shell.box.center, width + 2 * _PADDING, height + _HEAD + _PADDING).moved(0, 14 * (1 - shown))
        with shell.paint.faded(shown):
            shell.paint.fill(shell.box, theme.NIGHT.faded(0.72), 0)
            shell.ui.area(Control("card", card))
            shell.paint.panel(card, 20)
            shell.paint.text((card.left + _PADDING, card.top + 42), title, theme.SUBHEADING, anchor=LEFT)
            yield Box(card.left + _PADDING, card.top + _HEAD, width, height)
            shell.ui.icon_button("close", Box(card.right - 62, card.top + 20, 44, 44), icons.CLOSE, shell.pop, "")
