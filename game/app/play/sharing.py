"""Copies and pastes share codes through the clipboard."""

from pathlib import Path

import pygame

from game.app.play.context import PlayContext
from game.app.play.session import PlaySession
from game.app.ui.imgui_backend import clipboard_text
from game.app.ui.screen import Shell
from game.files.saves.share_codes import CodeError, ShareCode, decode, encode
from game.files.saves.shared_level import fingerprint, names_file, not_found_message
from game.puzzle.rules.moves import MoveError


def share_id(play: PlayContext) -> str:
    """The open level's id in a share code. It changes when the level's file is edited."""
    return play.source.id or fingerprint(play.session.level)


def copy_code(shell: Shell, play: PlayContext) -> None:
    if play.session.level.formulas.overrides:
        shell.toast("A code is for the level as its file has it. Put the sliders back first.", warning=True)
        return
    code = encode(share_id(play), play.session.history.state)
    try:
        pygame.scrap.put_text(code)
    except pygame.error:
        shell.toast(f"The clipboard is out of reach. The code is {code}", warning=True)
    else:
        shell.toast(f"Copied  {code}")


def paste_code(shell: Shell, play: PlayContext) -> None:
    """A code for another level opens that level first."""
    try:
        shared = decode(clipboard_text())
    except CodeError as error:
        _refuse(shell, error)
        return
    # With the sliders moved, the code's level is opened afresh.
    if _is_open(shared.level_id, play) and not play.session.level.formulas.overrides:
        load_shared(shell, play.session, shared)
    elif play.source.on_win:
        _refuse(shell, "the code is for another level, or for this one before it was changed")
    elif not shell.navigator.play_shared(shared):
        _refuse(shell, not_found_message(shared.level_id))


def _is_open(level_id: str, play: PlayContext) -> bool:
    source = play.source
    if level_id in (source.id, source.key, fingerprint(play.session.level)):
        return True
    # An older code for a file from outside the game's folders has its path or its stem.
    return source.key == str(source.path) and names_file(level_id, Path(source.key))


def load_shared(shell: Shell, session: PlaySession, shared: ShareCode) -> None:
    try:
        session.jump(shared.state(session.level))
    except (CodeError, MoveError) as error:
        _refuse(shell, error)


def _refuse(shell: Shell, cause: object) -> None:
    shell.toast(f"Nothing was pasted: {cause}", warning=True)
