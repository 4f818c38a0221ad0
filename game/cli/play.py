"""`beamwright play`, and `beamwright` alone."""

from typing import Annotated

import typer

from game.cli.common import LevelArgument, open_level, opengl_errors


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


def play(level: LevelArgument) -> None:
    """Open one level in the game. It is loaded again each time that its file is saved."""
    from game.files.campaign import find_level

    open_level(level)
    with opengl_errors():
        from game.app.launch import launch_game

        launch_game(find_level(level))
