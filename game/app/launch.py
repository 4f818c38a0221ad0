"""Opens the window and runs the game in it."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from game.app.window import Window, WindowError

if TYPE_CHECKING:
    from game.app.screen import Screen
    from game.app.shell import Shell


def launch(first: Callable[["Shell"], "Screen"]) -> None:
    """Run until the player quits. Raises `WindowError` on a machine with no display or no OpenGL."""
    try:
        window = Window()
        try:
            from game.app.shell import Shell  # After the window, so that PyOpenGL finds the platform in use.
        except ImportError as error:
            raise WindowError(error) from error
        shell = Shell(window)
        shell.push(first(shell))
        shell.run()
    finally:
        pygame.quit()
