"""The window and its OpenGL 3.3 core context."""

import ctypes
import os
import sys
from contextlib import suppress

import pygame

from game.geometry.outline import Point
from game.render.context import NoOpenGLError, ask_for_core_profile

_OPENING_SIZE = 1280, 720
_LEAST_SIZE = 320, 240
# Every screen is laid out to fit this many points.
_LEAST_POINTS = 900, 560


def density_for(pixels: tuple[int, int], interface_scale: float) -> float:
    """Pixels to a point: the interface grows with the window, and as far as it fits with the player's setting."""
    width, height = pixels
    natural = max(min(width / _OPENING_SIZE[0], height / _OPENING_SIZE[1]), 0.85)
    return min(natural * interface_scale, width / _LEAST_POINTS[0], height / _LEAST_POINTS[1])


class Window:
    def __init__(self) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
        try:
            self._window = _open()
        except pygame.error as error:
            raise NoOpenGLError(error) from error
        self._window.minimum_size = _LEAST_SIZE
        self._fullscreen = False
        # pygame does not pass on the size in device pixels, so ask the SDL that it has loaded.
        self._sdl = ctypes.CDLL("SDL2" if sys.platform == "win32" else pygame.base.__file__)
        self._sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
        self._sdl.SDL_GL_SetSwapInterval(1)
        self.most_frames = 1.2 * max(60, *pygame.display.get_desktop_refresh_rates())
        """A second. It matters only where the driver does not wait for the display."""
        pygame.key.set_repeat(300, 35)

    @property
    def pixels(self) -> tuple[int, int]:
        """The size in device pixels, which on a HiDPI display is more than the desktop's own units."""
        width, height = ctypes.c_int(), ctypes.c_int()
        handle = ctypes.c_void_p(self._sdl.SDL_GL_GetCurrentWindow())
        self._sdl.SDL_GL_GetDrawableSize(handle, ctypes.byref(width), ctypes.byref(height))
        return max(width.value, 1), max(height.value, 1)

    def to_pixels(self, position: Point) -> Point:
        ratio = self.pixels[0] / max(self._window.size[0], 1)
        return position[0] * ratio, position[1] * ratio

    def set_fullscreen(self, fullscreen: bool) -> None:
        with suppress(pygame.error):  # A desktop that refuses must not keep the game from starting.
            if fullscreen and not self._fullscreen:
                self._window.set_fullscreen(desktop=True)
            elif self._fullscreen and not fullscreen:
                self._window.set_windowed()
        self._fullscreen = fullscreen

    def flip(self) -> None:
        self._window.flip()


def _open() -> pygame.Window:
    pygame.display.init()
    if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise pygame.error("there is no desktop to show a window on")
    ask_for_core_profile()
    desktop = pygame.display.get_desktop_sizes()[0]
    size = min(_OPENING_SIZE[0], desktop[0]), min(_OPENING_SIZE[1], desktop[1])
    window = pygame.Window("Beamwright", size, opengl=True, resizable=True, allow_high_dpi=True)
    window.set_icon(_icon())
    return window


def _icon() -> pygame.Surface:
    """A beam that meets a mirror."""
    icon = pygame.Surface((256, 256), pygame.SRCALPHA)
    pygame.draw.rect(icon, (12, 15, 23), icon.get_rect(), border_radius=56)
    pygame.draw.lines(icon, (255, 84, 72), False, [(44, 204), (128, 76), (212, 204)], 20)
    pygame.draw.line(icon, (232, 237, 245), (64, 64), (192, 64), 16)
    return pygame.transform.smoothscale(icon, (64, 64))
