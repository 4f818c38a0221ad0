"""The letters that name switches, drawn as lines. Shapes would be mistaken for the glyphs of colours."""

import functools

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.outline import Point
from game.geometry.shapes.svg_path import path_outline
from game.puzzle.model.level import Level, per_level
from game.styles.markings.ink import placed

# SVG paths from -3 to 3 across and -4 to 4 up.
_LETTERS = {
    "A": "M-3.2-4L0 4L3.2-4M-2.2-1.6H2.2",
    "B": "M-2.4 .2H.6C3.2 .2 3.2 4 .4 4H-2.4V-4H.6C3.7-4 3.7 .2 .6 .2",
    "C": "M2.8 2.6C1.4 5-3.2 4.6-3.2 0C-3.2-4.6 1.4-5 2.8-2.6",
    "D": "M-2.6-4V4H-.4C4.2 4 4.2-4-.4-4H-2.6",
    "E": "M2.4 4H-2.3V-4H2.4M-2.3 0H1.8",
    "F": "M2.6 4H-2.1V-4M-2.1 0H2",
    "G": "M2.7 2.8C1.2 5-3.2 4.5-3.2 0C-3.2-5.2 3.1-5.2 3.1-.3H.4",
    "H": "M-2.7-4V4M2.7-4V4M-2.7 0H2.7",
    "J": "M1.8 4V-1.4C1.8-4.8-2.4-4.8-2.4-1.8",
    "K": "M-2.4-4V4M2.6 4L-2.4-1.2M-.7 .5L2.8-4",
    "L": "M-2 4V-4H2.6",
    "M": "M-3.3-4V4L0-2.4L3.3 4V-4",
}
_SIGNS = {
    "&": "M3.2-4L-1.3 1.4C-3.2 4.8 2.4 4.8 .9 2C0 .4-2.9-.2-2.9-2.1C-2.9-4.8 2-5.2 3-.6",
    ">": "M-4 0H4M1 3L4 0L1-3",
}
_ADVANCE = 8.0


@per_level
def switch_letters(level: Level) -> dict[str, str]:
    """By id, in the file's order: A, B, C and so on, then AA, AB."""
    return {switch.id: _name(number) for number, switch in enumerate(level.switch)}


def _name(number: int) -> str:
    before, last = divmod(number, len(_LETTERS))
    return (_name(before - 1) if before else "") + list(_LETTERS)[last]


def lettering(text: str, at: Point, height: float) -> BaseGeometry:
    """Centred. Several letters shrink to about the width of one."""
    first = -_ADVANCE * (len(text) - 1) / 2
    letters = [placed(_strokes(letter), (first + _ADVANCE * index, 0)) for index, letter in enumerate(text)]
    return placed(shapely.MultiLineString(list(shapely.get_parts(letters))), at, scale=height / 8 / len(text) ** 0.65)


@functools.cache
def _strokes(letter: str) -> BaseGeometry:
    paths = (_LETTERS | _SIGNS)[letter].split("M")[1:]
    outlines = [path_outline(f"M{path}", most_edges=1000, largest=10) for path in paths]
    return shapely.MultiLineString([line for outline in outlines for line in outline.polylines(0.03)])
