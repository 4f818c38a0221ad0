"""The editor's icons, and its names for the kinds of part."""

import math

from game.app.ui.icons import GEM
from game.puzzle.model.fields import BRITISH
from game.styles.icons import Icon, arc, frame
from game.styles.optics import kind_style

POINTER: Icon = [[(-6, -9), (7, 2), (0.5, 2.7), (-3.5, 8.5), (-6, -9)]]
NEW: Icon = [[(2, -9), (-7, -9), (-7, 9), (7, 9), (7, -4), (2, -9)], [(2, -9), (2, -4), (7, -4)]]
OPEN: Icon = [[(-9, -7), (-3, -7), (-1, -4), (9, -4), (9, 7), (-9, 7), (-9, -7)], [(-9, -1), (9, -1)]]
SAVE: Icon = [[(-8, -8), (5, -8), (8, -5), (8, 8), (-8, 8), (-8, -8)], frame(-4, 2, 4, 8), [(-4, -4), (2, -4)]]
SAVE_AS: Icon = [
    [(0, 8), (-8, 8), (-8, -8), (5, -8), (8, -5), (8, 0)],
    [(-4, -4), (2, -4)],
    [(7, 3), (7, 11)],
    [(3, 7), (11, 7)],
]
GRID: Icon = [stroke for n in (-3.5, 3.5) for stroke in ([(n, -9), (n, 9)], [(-9, n), (9, n)])]
BIN: Icon = [[(-8, -5), (8, -5)], [(-6, -5), (-5, 9), (5, 9), (6, -5)], [(-3, -5), (-3, -8.5), (3, -8.5), (3, -5)]]
SLIDER: Icon = [[(-10, 0), (-1, 0)], arc(3, 0, 4), [(7, 0), (10, 0)]]
CIRCLE: Icon = [arc(0, 0, 8)]
DOT: Icon = [arc(0, 0, 1.5)]

_LENS: Icon = [[*arc(-8, 0, 12, -48, 48), *arc(8, 0, 12, 132, 228)[1:]]]
_POLYGON: Icon = [[(-8, -3), (1, -8), (8, -2), (4, 8), (-6, 6), (-8, -3)]]

_NON_OPTICS: dict[str, Icon] = {
    "laser": [frame(-9, -3.5, -1, 3.5), [(-1, 0), (10, 0)], [(6, -3.5), (10, 0), (6, 3.5)]],
    "target": [arc(0, 0, 8.5), arc(0, 0, 3)],
    "gem": GEM,
    "switch": [arc(0, 1, 8, -50, 230), [(0, -9), (0, 1)]],
    "detector": [[(-9, 8), (9, 8)], [(-5, 8), (-5, 1)], [(0, 8), (0, -8)], [(5, 8), (5, -2)]],
    "label": [[(-7, -5), (-7, -8), (7, -8), (7, -5)], [(0, -8), (0, 8)], [(-3, 8), (3, 8)]],
    "arrow": [[(-8, 8), (8, -8)], [(0, -8), (8, -8), (8, 0)]],
    "ruler": [[(-9, 4), (9, 4)], *([(x, 4), (x, -1 if x % 9 else -5)] for x in (-9, -4.5, 0, 4.5, 9))],
    "angle_mark": [[(9, 7), (-8, 7), (3, -8)], arc(-8, 7, 11, -54, 0)],
    "protractor": [[*arc(0, 5, 9.5, 180, 360), (-9.5, 5)], [(0, 5), (0, 2)], [(0, -4.5), (0, -2)]],
    "zone": [[(x * 8, y * 3), (x * 8, y * 8), (x * 3, y * 8)] for x in (-1, 1) for y in (-1, 1)],
}
_MODES: dict[str, Icon] = {
    "line": [[(-8, 7), (8, -7)]],
    "chain": [[(-9, 6), (-3, -6), (3, 5), (9, -7)]],
    "polygon": _POLYGON,
    "rectangle": [frame(-8, -6, 8, 6)],
    "regular polygon": kind_style("glass").icon(),
    "circle": CIRCLE,
    "ellipse": [[(x * 1.15, y * 0.7) for x, y in arc(0, 0, 8)]],
    "lens": _LENS,
    "arc": [arc(0, 4, 9, 180, 360)],
    "parabola": [[(x, 7 - x * x / 4.5) for x in range(-8, 9)]],
    "formula": [[(x, -7 * math.sin(x / 3)) for x in range(-9, 10)]],
    "gasket": [*kind_style("glass").icon(), [(-4.5, -0.5), (4.5, -0.5), (0, 7), (-4.5, -0.5)]],
}


def kind_icon(kind: str) -> Icon:
    return _NON_OPTICS.get(kind) or kind_style(kind).icon()


def mode_icon(name: str) -> Icon:
    return _MODES.get(name, _POLYGON)


def kind_name(kind: str) -> str:
    return BRITISH.get(kind, kind).replace("_", " ").capitalize()
