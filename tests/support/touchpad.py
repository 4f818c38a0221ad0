"""Scrolling as SDL 2 reports it, pushed through pygame's event filter. xdotool can make only whole notches."""

import ctypes
import math
import struct

import pygame

from game.render.gl.calls import SDL


def scroll(dx, dy, times=1):
    """Each event has the exact motion, and the whole notches that it completes."""
    for step in range(times):
        x, y = (math.trunc((step + 1) * each) - math.trunc(step * each) for each in (dx, dy))
        event = struct.pack("4I2iI2f", pygame.MOUSEWHEEL, 0, 0, 0, x, y, 0, dx, dy)
        SDL.SDL_PushEvent(ctypes.create_string_buffer(event, 64))
