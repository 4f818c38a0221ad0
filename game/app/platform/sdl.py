"""SDL 2 functions that pygame does not wrap, called through ctypes."""

import ctypes

import pygame

from game.render.gl.calls import SDL

SDL.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p


def enable_vsync() -> None:
    SDL.SDL_GL_SetSwapInterval(1)


def wait_for_event(milliseconds: int) -> None:
    """Sleeps until one is queued, and leaves it there. `pygame.event.wait` would wake every millisecond to look."""
    SDL.SDL_WaitEventTimeout(None, milliseconds)


def drawable_size() -> tuple[int, int]:
    width, height = ctypes.c_int(), ctypes.c_int()
    SDL.SDL_GL_GetDrawableSize(_window(), ctypes.byref(width), ctypes.byref(height))
    return width.value, height.value


def usable_bounds() -> pygame.Rect:
    """The first display less its task bar or dock, in the units that windows are sized in."""
    bounds = (ctypes.c_int * 4)()
    if SDL.SDL_GetDisplayUsableBounds(0, bounds):
        raise pygame.error(pygame.get_error())
    return pygame.Rect(*bounds)


def window_borders() -> tuple[int, int, int, int]:
    """The window's frame: top, left, bottom and right. All are 0 on a desktop that does not report it."""
    top, left, bottom, right = sides = [ctypes.c_int() for _ in range(4)]
    SDL.SDL_GetWindowBordersSize(_window(), *map(ctypes.byref, sides))
    return top.value, left.value, bottom.value, right.value


def layout_has(key: int) -> bool:
    """Whether some key of the current keyboard layout has this key code."""
    return bool(SDL.SDL_GetScancodeFromKey(key))


def _window() -> ctypes.c_void_p:
    return ctypes.c_void_p(SDL.SDL_GL_GetCurrentWindow())
