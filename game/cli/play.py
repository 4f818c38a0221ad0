"""`beamwright play`, and `beamwright` alone."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import CommandError, open_level, opengl_errors
from game.cli.verify import CodeLevelOption, open_code
from game.files.problems import LevelError


def title(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    if version:
        from importlib import metadata

        print(f"Beamwright {metadata.version('beamwright')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        with opengl_errors():
            from game.app.launch import launch_game

            launch_game()


def play(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, a bundled level's id, or a share code.")],
    code_level: CodeLevelOption = None,
) -> None:
    """Open one level in the game, or the play in a share code. A file is loaded again each time that it is saved."""
    from game.files.level.catalog import find_level

    if code_level or (re.match(r"(?i)\W*BW\d-", level) and not os.path.lexists(level)):
        shared, loaded, path = open_code(level, code_level)
        shared.state(loaded)  # A play that the level forbids is refused before the window opens.
    else:
        open_level(level)
        shared, path = None, find_level(level)
    with opengl_errors():
        from game.app.launch import launch_game

        launch_game(path, shared)


if TYPE_CHECKING:
    from game.app.ui.screen import Screen, Shell


def edit(
    level: Annotated[
        str | None, typer.Argument(metavar="LEVEL", help="A level's file or id, or a new .toml file to make.")
    ] = None,
) -> None:
    """Open the level editor."""
    path = None if level is None else _editable(level)

    def editor(shell: "Shell") -> "Screen":
        from game.app.editor.screen import EditorScreen

        return EditorScreen(shell, path)

    with opengl_errors():
        from game.app.launch import launch

        launch(editor)


def _editable(level: str) -> Path:
    """Refuses a file that the editor could not open, before there is a window."""
    from game.files.level.catalog import find_level
    from game.files.level.document import Document

    path = Path(level)
    if path.suffix.lower() == ".toml" and path.parent.is_dir() and not path.exists():
        return path
    try:
        path = find_level(level)
    except LevelError as error:
        raise CommandError(
            f"{error}\n    to start a new file, give a name that ends in .toml, in a folder that exists"
        ) from None
    Document.read(path)
    return path
