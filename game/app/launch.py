"""Opens the window and runs the game in it. The title shows before the tracer is loaded."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.app.platform import crash
from game.app.platform.background import Preloader
from game.app.platform.window import Window
from game.jit import waiting
from game.render.gl.context import NoOpenGLError

if TYPE_CHECKING:
    from game.app.application import Application
    from game.app.ui.screen import Screen, Shell
    from game.files.level.catalog import Chapter, PackEntry
    from game.files.saves.share_codes import ShareCode
    from game.solver.generator.series import Puzzle

# Each OpenGL call releases the GIL, and would wait 5 ms to get it back from a busy thread.
_SWITCH_SECONDS = 1e-4


def launch_game(
    start: "Path | Puzzle | PackEntry | Chapter | None" = None,
    shared: "ShareCode | None" = None,
    let: dict[str, float] | None = None,
) -> None:
    """Starts at the title, a level, a pack or a share code's position. Raises `NoOpenGLError` with no OpenGL."""

    def begin(shell: "Application") -> None:
        from game.app.menus.title import TitleScreen
        from game.files.level.catalog import Chapter, PackEntry

        shell.push(TitleScreen(shell))
        if isinstance(start, Path):
            shell.navigator.play_file(start, shared, let)
        elif isinstance(start, PackEntry | Chapter):
            shell.navigator.open_pack(start)
        elif start:
            shell.navigator.play_generated(start, shared)
        elif shared:
            shell.navigator.play_shared(shared)

    _run(begin)


def launch(first: Callable[["Shell"], "Screen"]) -> None:
    """Starts with one screen and no title. `first` is called once the tracer is ready."""

    def begin(shell: "Application") -> None:
        from game.app.menus.loading import LoadingScreen

        shell.push(LoadingScreen(shell, lambda: shell.replace(first(shell))))

    _run(begin)


def _run(begin: Callable[["Application"], None]) -> None:
    try:
        with crash.logging_faults() as last_crash:
            _run_window(begin, last_crash)
    except NoOpenGLError as error:
        crash.show_box(str(error))
        raise
    except Exception as error:
        crash.show_box(crash.report(error))
        sys.exit(1)


def _run_window(begin: Callable[["Application"], None], warning: str | None) -> None:
    preloader = Preloader("game.app.play.screen", "game.render.renderer")
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        window = Window()
        try:
            from OpenGL import GL  # noqa: F401  After the window, so that it finds the platform in use.
        except (ImportError, AttributeError) as error:
            raise NoOpenGLError(error) from error
        from game.app.application import Application
        from game.app.menus.compiling import CompilerWait
        from game.app.navigation import Navigation

        shell = Application(window, preloader, Navigation)
        waiting.use_window(CompilerWait(shell, window, shell.draw_alone))
        begin(shell)
        if warning:
            shell.toast(warning, warning=True)
        try:
            shell.run()
        except BaseException:
            shell.rescue()
            raise
    finally:
        waiting.use_window(None)
        pygame.quit()
