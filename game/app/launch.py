"""Opens the window and runs the game in it. The tracer starts compiling before anything else is loaded."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.app.platform.preloader import Preloader
from game.app.platform.window import Window
from game.render.gl.context import NoOpenGLError

if TYPE_CHECKING:
    from game.app.application import Application
    from game.app.ui.screen import Screen
    from game.files.saves.share_codes import ShareCode

# Each OpenGL call gives up the interpreter's lock, and would wait 5 ms to get it back from a busy thread.
_SWITCH_SECONDS = 1e-4


def launch_game(level: Path | None = None, shared: "ShareCode | None" = None) -> None:
    """From the title, or straight into a level or a share code's play. Raises `NoOpenGLError` if there is no OpenGL."""

    def begin(shell: "Application") -> None:
        from game.app.menus.title import TitleScreen
        from game.app.navigation import play_file, play_id
        from game.app.play.sharing import adopt

        shell.push(TitleScreen(shell))
        if level:
            play_file(shell, level, partial(adopt, shared) if shared else None)
        elif shared:
            play_id(shell, shared.level_id, partial(adopt, shared))

    _run(begin)


def launch(first: Callable[["Application"], "Screen"]) -> None:
    """With one screen and no title. `first` is called once the tracer is ready."""

    def begin(shell: "Application") -> None:
        from game.app.menus.loading import LoadingScreen

        shell.push(LoadingScreen(shell, shell.preloader.loaded, lambda: shell.replace(first(shell)), ""))

    _run(begin)


def _run(begin: Callable[["Application"], None]) -> None:
    preloader = Preloader()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        window = Window()
        try:
            from OpenGL import GL  # noqa: F401  After the window, so that it finds the platform in use.
        except (ImportError, AttributeError) as error:
            raise NoOpenGLError(error) from error
        from game.app.application import Application

        shell = Application(window, preloader)
        begin(shell)
        shell.run()
    finally:
        pygame.quit()
