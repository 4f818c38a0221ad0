"""The game's icon, for the window and for the downloads."""

import pygame

from game.places import ASSETS


def icon(pixels: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(ASSETS / "icon.svg", (pixels, pixels))
