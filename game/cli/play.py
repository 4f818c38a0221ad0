"""`beamwright play`, and `beamwright` alone."""

import os
import re
from typing import Annotated

import typer

from game.cli.code_options import CodeLevelOption, open_code
from game.cli.common import open_level, opengl_errors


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
    from game.files.campaign import find_level

    if code_level or (re.match(r"(?i)\W*BW\d-", level) and not os.path.lexists(level)):
        shared, loaded, path = open_code(level, code_level)
        shared.state(loaded)  # A play that the level forbids is refused before the window opens.
    else:
        open_level(level)
        shared, path = None, find_level(level)
    with opengl_errors():
        from game.app.launch import launch_game

        launch_game(path, shared)
