"""Share codes by way of the clipboard."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.app.navigation import play_id
from game.app.ui.imgui_backend import clipboard_text
from game.files.saves.share_codes import CodeError, ShareCode, decode, encode
from game.files.saves.shared_level import fingerprint, names_file, not_found_message
from game.puzzle.rules.moves import MoveError

if TYPE_CHECKING:
    from game.app.play.screen import PlayScreen


def shared_id(screen: "PlayScreen") -> str:
    """The open level's name in a share code. It follows the file when that is reloaded."""
    return screen.source.id or fingerprint(screen.session.level)


def copy_code(screen: "PlayScreen") -> None:
    code = encode(shared_id(screen), screen.session.history.state)
    try:
        pygame.scrap.put_text(code)
    except pygame.error:
        screen.shell.toast(f"The clipboard is out of reach. The code is {code}", warning=True)
    else:
        screen.shell.toast(f"Copied  {code}")


def paste_code(screen: "PlayScreen") -> None:
    """A code for another level that the player has opens that level first."""
    try:
        shared = decode(clipboard_text())
    except CodeError as error:
        _refuse(screen, error)
        return
    if _is_open(shared.level_id, screen):
        adopt(shared, screen)
    elif screen.source.on_win:
        _refuse(screen, "the code is for another level, or for this one before it was changed")
    elif not play_id(screen.shell, shared.level_id, partial(adopt, shared)):
        _refuse(screen, not_found_message(shared.level_id))


def _is_open(level_id: str, screen: "PlayScreen") -> bool:
    source = screen.source
    if level_id in (source.id, source.key, fingerprint(screen.session.level)):
        return True
    # An older code for a file from outside the game's folders has its path or its stem.
    return source.key == str(source.path) and names_file(level_id, Path(source.key))


def adopt(shared: ShareCode, screen: "PlayScreen") -> None:
    try:
        screen.session.jump(shared.state(screen.session.level))
    except (CodeError, MoveError) as error:
        _refuse(screen, error)


def _refuse(screen: "PlayScreen", cause: object) -> None:
    screen.shell.toast(f"Nothing was pasted: {cause}", warning=True)
