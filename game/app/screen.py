"""What the shell asks of a screen."""

from pathlib import Path
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from game.app.shell import Shell


class Screen:
    """The top screen of the stack gets the input. Mouse events carry `pos` in points and `mod`; keys carry `repeat`."""

    overlay = False
    """Whether the screen below shows through."""
    paints_window = False
    """Whether it covers every pixel, as the renderer does, so that the window need not be cleared first."""
    navigable = True
    """Whether Tab, the arrows, Enter and Space work the widgets, or reach `handle`."""
    toasts_top = 84.0
    """Where messages start, clear of the screen's own."""
    takes_drops = False
    """Whether a level file dropped on the window may be opened in its place."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @property
    def moving(self) -> bool:
        """Whether the picture changes by itself. Otherwise it is drawn only after input or `shell.redraw()`."""
        return False

    def enter(self) -> None:
        """The screen has come to the top."""

    def leave(self) -> None:
        """The screen is no longer on top: it was covered or closed, or the game is ending."""

    def close(self) -> None:
        """The screen has left the stack for good."""

    def handle(self, event: pygame.Event) -> None:
        """An event that no widget took."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and not event.repeat:
            self.shell.pop()
        elif event.type == pygame.DROPFILE and all(screen.takes_drops for screen in self.shell.screens):
            from game.app.courses import play_file  # It opens screens, so it cannot be imported before them.

            play_file(self.shell, Path(event.file))

    def update(self, seconds: float) -> None:
        """Called before each frame, and several times a second while the loop rests."""

    def draw(self) -> None:
        """Draw with OpenGL, `shell.paint`, `shell.ui` or imgui."""
