"""`beamwright play`, and `beamwright` alone."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from game.cli.common import CommandError, LevelArgument, open_level


def title(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        with window_errors():
            from game.app.launch import launch_game

            launch_game()


def play(level: LevelArgument) -> None:
    """Open one level in the game. It is loaded again each time that its file is saved."""
    from game.files.campaign import find_level

    open_level(level)
    with window_errors():
        from game.app.launch import launch_game

        launch_game(find_level(level))


@contextmanager
def window_errors() -> Iterator[None]:
    """A machine that cannot open the window is told what to install."""
    from game.render.context import NoOpenGLError

    try:
        yield
    except NoOpenGLError as error:
        raise CommandError(str(error)) from error
