"""Line icons. Each is a few strokes in a square from -10 to 10, with y down."""

import math
from collections.abc import Sequence

from game.geometry.shapes.outline import Point

Stroke = Sequence[Point]
Icon = Sequence[Stroke]


def arc(x: float, y: float, radius: float, start: float = 0, stop: float = 360) -> list[Point]:
    """Degrees run clockwise on screen."""
    steps = max(1, round(abs(stop - start) / 15))
    angles = (math.radians(start + (stop - start) * i / steps) for i in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def frame(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def mirrored(icon: Icon) -> Icon:
    return [[(-x, y) for x, y in stroke] for stroke in icon]


BACK: Icon = [[(3, -7), (-4, 0), (3, 7)]]
NEXT = mirrored(BACK)
CLOSE: Icon = [[(-6, -6), (6, 6)], [(-6, 6), (6, -6)]]
CHECK: Icon = [[(-7, 0), (-2, 5), (7, -5)]]
MENU: Icon = [[(-8, y), (8, y)] for y in (-6, 0, 6)]
PLUS: Icon = [[(-7, 0), (7, 0)], [(0, -7), (0, 7)]]
MINUS: Icon = [[(-7, 0), (7, 0)]]
UNDO: Icon = [[(-8, -3), *arc(3, 2.5, 5.5, -90, 90), (-3, 8)], [(-3.5, -7.5), (-8, -3), (-3.5, 1.5)]]
REDO = mirrored(UNDO)
RESET: Icon = [[(-8, -3), *arc(0, 0, 8, -140, 170)], [(-8, -8.5), (-8, -3), (-2.5, -3)]]
HINT: Icon = [[(-3, 5), *arc(0, -3, 6.3, 130, 410), (3, 5), (-3, 5)], [(-2.5, 8.7), (2.5, 8.7)]]
CUBE: Icon = [
    [(0, -9), (8, -4.5), (8, 4.5), (0, 9), (-8, 4.5), (-8, -4.5), (0, -9)],
    [(-8, -4.5), (0, 0), (8, -4.5)],
    [(0, 0), (0, 9)],
]
MAGNET: Icon = [
    [(-8, -8), *arc(0, 0.5, 8, 180, 0), (8, -8), (3, -8), *arc(0, 0.5, 3, 0, 180), (-3, -8), (-8, -8)],
    [(-8, -4), (-3, -4)],
    [(3, -4), (8, -4)],
]
COPY: Icon = [frame(-3, -3, 8, 8), [(-6, 3), (-8, 3), (-8, -8), (3, -8), (3, -6)]]
STUDY: Icon = [arc(-1.5, -1.5, 6.5), [(3.2, 3.2), (8.5, 8.5)]]
PLAY: Icon = [[(-5, -7.5), (7.5, 0), (-5, 7.5), (-5, -7.5)]]
MAP: Icon = [frame(x, y, x + 6, y + 6) for x in (-8, 2) for y in (-8, 2)]
GEM: Icon = [[(0, -8), (7, 0), (0, 8), (-7, 0), (0, -8)]]
ALERT: Icon = [[(0, -8), (9, 8), (-9, 8), (0, -8)], [(0, -2), (0, 2.5)], [(0, 4.2), (0, 5.8)]]
