"""The card that lists the controls of a screen, in pages that fit the smallest window."""

from collections.abc import Mapping, Sequence
from functools import partial

import pygame

from game.app.ui import shortcuts, theme
from game.app.ui.controls import CONFIRM
from game.app.ui.painter import LEFT
from game.app.ui.screen import Dialog, Shell

Row = tuple[str, str, str]
"""What it does, how by mouse, and how by keyboard."""

PAN_KEYS = f"{shortcuts.PAN_UP} {shortcuts.PAN_LEFT} {shortcuts.PAN_DOWN} {shortcuts.PAN_RIGHT}"
CAMERA_ROWS: tuple[Row, ...] = (
    ("Zoom, pan", "Wheel, middle button", f"{shortcuts.ZOOM_IN} and {shortcuts.ZOOM_OUT}, {PAN_KEYS}"),
    ("Tilt the bench, reset the view", "The cube, the frame", f"{shortcuts.TILT}, {shortcuts.RESET_VIEW}"),
    ("Full screen", "The settings", f"{shortcuts.FULLSCREEN}"),
)

_COLUMNS = 0.0, 0.35, 0.71
_WIDTH, _ROW_HEIGHT, _TAB_WIDTH = 720, 31, 118
_TURNS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_TAB: 1}


class ControlsCard(Dialog):
    navigable = False

    def __init__(self, shell: Shell, pages: Mapping[str, Sequence[Row]]) -> None:
        super().__init__(shell)
        self.pages, self.page = pages, 0

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN and not event.repeat else 0
        if key in (*CONFIRM, *shortcuts.HELP.keys):
            self.shell.pop()
        elif key in _TURNS:
            self._show(self.page + (-1 if event.mod & pygame.KMOD_SHIFT else _TURNS[key]))
        else:
            super().handle(event)

    def draw(self) -> None:
        paint, lines = self.shell.paint, 1 + max(map(len, self.pages.values()))
        with self.card("Controls", _WIDTH, _ROW_HEIGHT * lines) as box:
            width = _TAB_WIDTH * len(self.pages)
            tabs = box._replace(left=box.right - 56 - width, top=box.top - 54, width=width, height=36)
            for page, (name, tab) in enumerate(zip(self.pages, tabs.columns(len(self.pages), 4), strict=True)):
                self.shell.ui.button(name, tab, name, partial(self._show, page), look="quiet", on=page == self.page)
            head, *rows = box.rows(lines, 0)
            for across, heading in zip(_COLUMNS[1:], ("MOUSE", "KEYBOARD"), strict=True):
                paint.text(head.at(across, 0.4), heading, theme.LABEL, theme.ACCENT, LEFT)
            for row, cells in zip(rows, [*self.pages.values()][self.page], strict=False):
                paint.fill(row._replace(height=1), theme.LINE.faded(0.6), 0)
                for across, cell in zip(_COLUMNS, cells, strict=True):
                    paint.text(row.at(across, 0.5), cell, theme.BODY, theme.MUTED if across else theme.TEXT, LEFT)

    def _show(self, page: int) -> None:
        self.page = page % len(self.pages)
