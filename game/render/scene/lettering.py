"""The game's typeface as a texture of glyphs, for text that lies on the field. Lengths are in text sizes."""

import functools
import math
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.geometry.shapes.outline import Point
from game.places import ASSETS
from game.puzzle.model.annotations import Label
from game.styles.annotations import ALIGNS, rough_text_size, text_lines, text_size

_EM, _PADDING = 96, 16
"""Pixels. The padding holds a glyph's dark rim."""
_MEASURING_EM = 1024
_WIDTH, _MOST_HEIGHT = 2048, 8192

Glyph = tuple[str, bool]
"""A character, and whether it is bold."""


class Cell(NamedTuple):
    box: tuple[float, float, float, float]
    """Left, bottom, right and top, from the pen."""
    texels: tuple[int, int, int, int]
    """The same corners in the texture."""


@functools.cache
def _font(bold: bool, em: int) -> pygame.font.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # A font that outlives its library crashes.
    return pygame.font.Font(ASSETS / "fonts" / f"Inter-{'SemiBold' if bold else 'Regular'}.otf", em)


@functools.lru_cache(maxsize=10_000)
def _advance(letter: str, following: str, bold: bool) -> float:
    """With the pair's kerning."""
    font = _font(bold, _MEASURING_EM)
    return (font.size(f"|{letter}{following}|")[0] - font.size(f"|{following}|")[0]) / _MEASURING_EM


def pen_positions(text: str, bold: bool) -> list[float]:
    """Where each character starts, and then the width of the line."""
    return list(accumulate((_advance(a, b, bold) for a, b in pairwise([*text, ""])), initial=0.0))


def label_box(label: Label, unit: float) -> list[Point]:
    """A ring around its text, about its own `at` and in the field's units."""
    size = text_size(label, unit)
    width = size * max((pen_positions(line, label.bold)[-1] for line in text_lines(label.text)), default=1)
    left, top = -ALIGNS[label.align] * width - size / 4, rough_text_size(label.text, size).imag / 2 + size / 3
    right = left + width + size / 2
    return [(left, -top), (right, -top), (right, top), (left, top), (left, -top)]


def glyph_atlas(glyphs: Iterable[Glyph]) -> tuple[NDArray[np.uint8], dict[Glyph, Cell]]:
    """Coverage, top row first, and the place of each glyph that has ink and finds room."""
    pictures, cells = [], {}
    x = y = row_height = 0
    for glyph in sorted(glyphs):
        font = _font(glyph[1], _EM)
        # After a space, so that ink which reaches back past the pen is not moved.
        coverage = pygame.surfarray.array_alpha(font.render(f" {glyph[0]}", True, "white")).T
        rows, columns = np.nonzero(coverage)
        if not len(rows):
            continue
        ink = np.pad(coverage[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1], _PADDING)
        height, width = ink.shape
        if x + width > _WIDTH:
            x, y, row_height = 0, y + row_height, 0
        if y + height > _MOST_HEIGHT:
            break
        left, top = columns.min() - _PADDING - font.size(" ")[0], font.get_ascent() - rows.min() + _PADDING
        box = left / _EM, (top - height) / _EM, (left + width) / _EM, top / _EM
        cells[glyph] = Cell(box, (x, y + height, x + width, y))
        pictures.append((x, y, ink))
        x, row_height = x + width, max(row_height, height)
    atlas = np.zeros((2 ** math.ceil(math.log2(y + row_height + 1)), _WIDTH), np.uint8)
    for x, y, ink in pictures:
        atlas[y : y + ink.shape[0], x : x + ink.shape[1]] = ink
    return atlas, cells
