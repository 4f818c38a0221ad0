"""Dialogs that end in a row of buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.screen import Dialog, Shell

WIDTH = 480


class Choice(NamedTuple):
    label: str
    action: Callable[[], object]


class ChoiceDialog(Dialog):
    def _choose(self, action: Callable[[], object]) -> None:
        self.shell.pop()
        action()

    def _buttons(self, box: Box, choices: Sequence[Choice]) -> None:
        """A row of buttons along the bottom. The first is the default, which Enter presses."""
        row = box._replace(top=box.bottom - theme.BUTTON, height=theme.BUTTON)
        for index, (choice, cell) in enumerate(zip(choices, row.columns(len(choices), theme.GAP), strict=True)):
            press = partial(self._choose, choice.action)
            self.shell.ui.button(choice.label.lower(), cell, choice.label, press, look="plain" if index else "primary")


class Question(ChoiceDialog):
    def __init__(self, shell: Shell, title: str, text: str, choices: Sequence[Choice]) -> None:
        super().__init__(shell)
        self._title, self._text, self._choices = title, text, choices

    def draw(self) -> None:
        paint = self.shell.paint
        with self.card(self._title, WIDTH, paint.measure(self._text, wrap=WIDTH)[1] + theme.BUTTON + 24) as box:
            paint.text(box.corners[0], self._text, color=theme.MUTED, wrap=WIDTH)
            self._buttons(box, self._choices)
