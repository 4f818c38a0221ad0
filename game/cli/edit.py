"""`beamwright edit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.common import CommandError, opengl_errors
from game.files.problems import LevelError

if TYPE_CHECKING:
    from game.app.screen import Screen
    from game.app.shell import Shell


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
    from game.files.campaign import find_level
    from game.files.document import Document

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
