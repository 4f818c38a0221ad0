"""Share codes by way of the clipboard."""

from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.app.ui.imgui_backend import clipboard_text
from game.app.ui.screen import Shell
from game.files.saves.share_codes import CodeError, ShareCode, decode, encode
from game.files.saves.shared_level import fingerprint, names_file, not_found_message
from game.puzzle.rules.moves import MoveError

if TYPE_CHECKING:
    from game.app.play.screen import PlayScreen
    from game.app.play.session import PlaySession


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
        _refuse(screen.shell, error)
        return
    if _is_open(shared.level_id, screen):
        load_shared(screen.shell, screen.session, shared)
    elif screen.source.on_win:
        _refuse(screen.shell, "the code is for another level, or for this one before it was changed")
    elif not screen.shell.navigator.play_shared(shared):
        _refuse(screen.shell, not_found_message(shared.level_id))


def _is_open(level_id: str, screen: "PlayScreen") -> bool:
    source = screen.source
    if level_id in (source.id, source.key, fingerprint(screen.session.level)):
        return True
    # An older code for a file from outside the game's folders has its path or its stem.
    return source.key == str(source.path) and names_file(level_id, Path(source.key))


def load_shared(shell: Shell, session: "PlaySession", shared: ShareCode) -> None:
    try:
        session.jump(shared.state(session.level))
    except (CodeError, MoveError) as error:
        _refuse(shell, error)


def _refuse(shell: Shell, cause: object) -> None:
    shell.toast(f"Nothing was pasted: {cause}", warning=True)
