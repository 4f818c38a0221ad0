"""What the commands that take a share code have in common: reading it, and finding its level."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.common import CommandError
from game.files.problems import printable

if TYPE_CHECKING:
    from game.files.codes import Shared
    from game.puzzle.model.level import Level

CodeLevelOption = Annotated[
    str | None, typer.Option("--level", metavar="LEVEL", help="The level to play, if not the one in the code.")
]


def open_code(text: str, level: str | None) -> tuple["Shared", "Level", Path | None]:
    """The code, its level and that level's file. A daily or endless level has none: it is made again from its id."""
    from game.files.campaign import find_level
    from game.files.codes import CodeError, decode
    from game.files.fingerprint import fingerprint, is_fingerprint
    from game.files.reader import load_level
    from game.solver.generator import series

    try:
        shared = decode(text)
    except CodeError as error:
        raise CommandError(str(error)) from error
    if not level and (puzzle := series.from_id(shared.level_id)):
        return shared, series.level_of(puzzle), None
    path = find_level(level) if level else _file_of(shared.level_id)
    loaded = load_level(path)
    if is_fingerprint(shared.level_id) and shared.level_id != fingerprint(loaded):
        print(f"beamwright: {printable(str(path))} differs from the level that the code was made for", file=sys.stderr)
    return shared, loaded, path


def _file_of(level_id: str) -> Path:
    from game.files.lookup import find_shared_level, not_found_message
    from game.files.saves import Saves

    recent = Saves().settings.get("recent_files")
    if path := find_shared_level(level_id, map(str, recent if isinstance(recent, list) else ())):
        return path
    raise CommandError(f"{not_found_message(level_id)}, or give it with --level")
