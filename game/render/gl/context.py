"""Creates an OpenGL 3.3 core context, and says what to install where there is none."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

from game.render.gl.calls import forget_functions

_NO_OPENGL = """OpenGL 3.3 could not start: {cause}
  Debian or Ubuntu:  sudo apt install libgl1 libglx-mesa0 libgl1-mesa-dri libegl1 libegl-mesa0
  Fedora:            sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers
  Windows or macOS:  install the newest driver for the graphics card
`beamwright trace`, `beamwright check` and rendering to SVG work without it."""


class NoOpenGLError(Exception):
    def __init__(self, cause: object) -> None:
        super().__init__(_NO_OPENGL.format(cause=cause))


def ask_for_core_profile() -> None:
    """Call before a window opens. macOS gives 3.3 only to a forward-compatible context."""
    forget_functions()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 0)  # The framebuffers that need depth have their own.
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG)


@contextmanager
def hidden_context() -> Iterator[None]:
    """A context with nothing on screen. On Linux it needs no display either."""
    try:
        _start_video()
        ask_for_core_profile()
        window = pygame.Window(size=(16, 16), opengl=True, hidden=True)
    except pygame.error as error:
        pygame.display.quit()
        raise NoOpenGLError(error) from error
    try:
        yield
    finally:
        window.destroy()
        pygame.display.quit()


def _start_video() -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux":
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
    try:
        pygame.display.init()
    finally:
        os.environ.pop("SDL_VIDEODRIVER", None)
        if chosen is not None:
            os.environ["SDL_VIDEODRIVER"] = chosen
