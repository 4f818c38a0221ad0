"""The window and its OpenGL 3.3 core context."""

import os
from contextlib import suppress

import pygame

from game.app.platform import sdl
from game.app.platform.icon import icon
from game.geometry.shapes.outline import Point
from game.render.gl.context import NoOpenGLError, ask_for_core_profile

_OPENING_SIZE = 1280, 720
_MIN_SIZE = 320, 240
# Every screen is laid out to fit this many points.
_MIN_LAYOUT_SIZE = 900, 560


def density_for(pixels: tuple[int, int], interface_scale: float) -> float:
    """Pixels per point. It grows with the window and the interface scale, as long as the smallest layout fits."""
    width, height = pixels
    natural = max(min(width / _OPENING_SIZE[0], height / _OPENING_SIZE[1]), 0.85)
    return min(natural * interface_scale, width / _MIN_LAYOUT_SIZE[0], height / _MIN_LAYOUT_SIZE[1])


def opening_rect(usable: pygame.Rect, borders: tuple[int, int, int, int]) -> pygame.Rect:
    """The window's client area, centred and shrunk so that its frame lies within the usable part of the display."""
    top, left, bottom, right = borders
    room = pygame.Rect(usable.x + left, usable.y + top, usable.w - left - right, usable.h - top - bottom)
    return pygame.Rect((0, 0), _OPENING_SIZE).move_to(center=room.center).clip(room)


class Window:
    def __init__(self) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
        try:
            self._window = _open()
        except pygame.error as error:
            raise NoOpenGLError(error) from error
        self._window.minimum_size = _MIN_SIZE
        self._fullscreen = False
        sdl.enable_vsync()
        self.max_fps = 1.2 * max(60, *pygame.display.get_desktop_refresh_rates())
        """It matters only where the driver ignores vsync."""
        pygame.key.set_repeat(300, 35)

    @property
    def pixels(self) -> tuple[int, int]:
        """The size in device pixels, which on a HiDPI display is more than the desktop's own units."""
        width, height = sdl.drawable_size()
        return max(width, 1), max(height, 1)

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
    usable = sdl.usable_bounds()
    opening = opening_rect(usable, (0, 0, 0, 0))
    window = pygame.Window(
        "Beamwright", opening.size, opening.topleft, opengl=True, resizable=True, allow_high_dpi=True
    )
    pygame.event.pump()  # The desktop reports the frame's size only once the window is shown.
    if any(borders := sdl.window_borders()):
        opening = opening_rect(usable, borders)
        window.size, window.position = opening.size, opening.topleft
    window.set_icon(icon(128))
    return window
