"""What the window does while a trace on the main thread waits for the compiler."""

import time
from collections.abc import Callable

import pygame
from OpenGL import GL

from game.app.menus.loading import LoadingScreen
from game.app.platform.window import Window
from game.app.ui import theme
from game.app.ui.screen import Screen, Shell
from game.render.gl import calls as gl

_SAME_WAIT_SECONDS = 1.0


class CompilerWait:
    """Input stays queued meanwhile, since the screen that it is for is in the middle of a step."""

    def __init__(self, shell: Shell, window: Window, draw: Callable[[Screen, float], bool]) -> None:
        """`draw` shows a screen alone. It returns False if it cannot, because a frame is half drawn."""
        self._shell, self._window, self._draw = shell, window, draw
        self._screen, self._drawn_at = LoadingScreen.for_compiler(shell), time.monotonic()

    def __call__(self) -> None:
        if pygame.event.peek(pygame.QUIT):
            self._shell.quit()
            self._shell.saves.flush()
            raise SystemExit
        seconds, self._drawn_at = time.monotonic() - self._drawn_at, time.monotonic()
        if seconds > _SAME_WAIT_SECONDS:
            self._screen, seconds = LoadingScreen.for_compiler(self._shell), 0
        self._screen.update(seconds)
        if not self._draw(self._screen, seconds):
            self._draw_bar()
        self._shell.redraw()

    def _draw_bar(self) -> None:
        width, height = self._window.pixels
        gl.glBindFramebuffer(GL.GL_FRAMEBUFFER, 0)
        gl.glEnable(GL.GL_SCISSOR_TEST)
        track = width // 3, height // 2, width // 3, max(height // 180, 2)
        done = *track[:2], round(track[2] * self._screen.progress), track[3]
        for box, color in ((0, 0, width, height), theme.NIGHT), (track, theme.MUTED), (done, theme.ACCENT):
            gl.glScissor(*box)
            gl.glClearColor(*color.shares)
            gl.glClear(GL.GL_COLOR_BUFFER_BIT)
        gl.glDisable(GL.GL_SCISSOR_TEST)
        self._window.flip()
