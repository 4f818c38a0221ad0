"""Share codes by way of the clipboard."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.app.courses import play_id
from game.app.gui import clipboard_text
from game.files.codes import CodeError, Shared, decode, encode
from game.puzzle.moves import MoveError

if TYPE_CHECKING:
    from game.app.play.screen import PlayScreen


def copy_code(screen: "PlayScreen") -> None:
    code = encode(screen.source.id, screen.session.history.state)
    try:
        pygame.scrap.put_text(code)
    except pygame.error:
        screen.shell.toast(f"The clipboard is out of reach. The code is {code}", warning=True)
    else:
        screen.shell.toast(f"Copied  {code}")


def paste_code(screen: "PlayScreen") -> None:
    """A code for another level that the game knows opens that level first."""
    try:
        shared = decode(clipboard_text())
    except CodeError as error:
        _refuse(screen, error)
        return
    if shared.level_id == screen.source.id:
        _adopt(shared, screen)
    elif screen.source.on_win or not play_id(screen.shell, shared.level_id, partial(_adopt, shared)):
        _refuse(screen, f"the code is for another level, {shared.level_id!r}")


def _adopt(shared: Shared, screen: "PlayScreen") -> None:
    try:
        screen.session.jump(shared.state(screen.session.level))
    except (CodeError, MoveError) as error:
        _refuse(screen, error)


def _refuse(screen: "PlayScreen", cause: object) -> None:
    screen.shell.toast(f"Nothing was pasted: {cause}", warning=True)
