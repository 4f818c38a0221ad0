"""Materials and outline strokes for OpenGL, and the styles of the parts and overlays that are not optics.

Lengths are bench units. Offsets are to the left of an edge, which is the inside of a closed shape.
"""

import functools
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from game.geometry.shapes.outline import Point
from game.optics.color import Color
from game.styles.palette import ACCENT, ICE, PALE, SIGNAL, SLATE, STEEL, TEAL, mixed

TABLE = -0.2
"""The height of the table, which is below the light."""

POST_HEIGHT = 0.12
"""How far a piece stands above a board."""

_BLACK: Color = (0.0, 0.0, 0.01)


def bench_unit(field: Point) -> float:
    """The length on the field of one bench unit."""
    return max(field[0] / 16, field[1] / 9)


class Stroke(NamedTuple):
    """A band along an outline, from the offset `start` to the offset `stop`."""

    start: float
    stop: float
    color: Color
    opacity: float = 1.0
    fade: float = 0.0
    """The share of the opacity that is gone at `stop`."""
    both: bool = True
    """On both sides of the edge, and round its ends."""
    dash: tuple[float, float, float] = (1, 1, 0)
    """The period, the share of it that is drawn, and the slant."""
    shine: float = 0.0
    """How much brighter it is where the edge faces the lamp."""
    shift: float = 0.0
    """An offset away from the lamp, for shadows."""

    def row(self) -> tuple[float, ...]:
        """As strokes.glsl reads it."""
        shape = self.start, self.stop, self.fade, self.both
        return *shape, *self.color, self.opacity, *self.dash, self.shine, self.shift, 0, 0, 0


class Material(NamedTuple):
    color: Color
    opacity: float = 1.0
    gloss: float = 0.0
    """From 0, matte, to 1, polished."""


@dataclass(frozen=True)
class SolidStyle:
    material: Material
    """Of the solid's sides."""
    strokes: tuple[Stroke, ...]
    """Along its top edge."""
    cap: Material | None = None
    """Of a closed shape's top."""
    back: Material | None = None
    """Of a line's right side, if that differs."""
    top: float = 0.2
    """The height of the solid."""
    thickness: float = 0.022
    """Half of it, for a line."""
    shadow: float = 0.55
    """The opacity of its drop shadow."""
    clearance: float = 0.05
    """How far outside a filled shape the highlight runs."""

    @property
    def shadows(self) -> tuple[Stroke, ...]:
        return (Stroke(0, 0.2, _BLACK, self.shadow, fade=1, shift=0.05),) if self.shadow else ()


def one_sided(start: float, stop: float, color: Color, opacity: float = 1.0, **options: Any) -> Stroke:
    return Stroke(start, stop, color, opacity, both=False, **options)


def glass(opacity: float) -> SolidStyle:
    rim = Stroke(0, 0.011, mixed(ICE, PALE, 0.55), 0.8, shine=0.6)
    strokes = one_sided(0, 0.16, ICE, 0.2, fade=1, shine=0.7), rim
    return SolidStyle(Material(ICE, opacity + 0.08, 1), strokes, Material(ICE, opacity, 0.5), shadow=0.2)


def pane(tint: Color, *strokes: Stroke) -> SolidStyle:
    """A thin, translucent plate."""
    return SolidStyle(Material(tint, 0.36, 0.9), strokes, Material(tint, 0.13, 0.3), shadow=0.25)


def laser_stripe(color: Color) -> SolidStyle:
    return replace(MARKING, strokes=(Stroke(0, 0.07, color, 0.35, fade=1), Stroke(0, 0.018, mixed(color, PALE, 0.2))))


@functools.cache
def highlight(color: Color, strength: float, filled: bool, clearance: float) -> tuple[Stroke, ...]:
    """The outline round what can be moved. `strength` is 0 at rest and 1 while dragged."""
    gap, side = (clearance, -1) if filled else (0.11, 1)
    glow = Stroke(side * gap, side * (gap + 0.1 + 0.08 * strength), color, 0.14 + 0.24 * strength, 1, both=not filled)
    line = Stroke(side * gap, side * (gap + 0.026 + 0.008 * strength), color, 0.8 + 0.2 * strength, both=not filled)
    return glow, line


FILLED_WALL = SolidStyle(
    Material(SLATE),
    (
        one_sided(0, 0.06, (0.33, 0.365, 0.44), 0.7, fade=0.8, shine=0.9),
        Stroke(0, 0.009, (0.3, 0.335, 0.41), shine=0.5),
    ),
    Material((0.165, 0.185, 0.235)),
    top=0.24,
)
MARKING = SolidStyle(Material(PALE, 0), (Stroke(0, 0.014, mixed(ICE, PALE, 0.6)),), shadow=0)
"""Strokes with no solid under them."""
LENS_BODY = replace(glass(0.2), strokes=(Stroke(0, 0.007, ICE, 0.6),), shadow=0)
CONTOUR = replace(MARKING, strokes=(Stroke(0, 0.006, ICE, 0.22),))
"""A line of equal index in graded glass."""
FIBER_END = replace(MARKING, strokes=(Stroke(0, 0.07, TEAL, 0.25, fade=1), Stroke(0, 0.008, PALE, 0.7)), top=0)
CASING = SolidStyle(
    Material((0.27, 0.3, 0.37), gloss=0.8),
    (one_sided(0, 0.07, STEEL, 0.55, fade=1, shine=0.8), Stroke(0, 0.008, STEEL, shine=0.5)),
    Material((0.17, 0.19, 0.245), gloss=0.6),
)
SWITCH_BODY = SolidStyle(Material(mixed(SLATE, SIGNAL, 0.1), gloss=0.6), (), Material(SLATE), top=0.1)
POST = replace(
    CASING,
    cap=Material((0.07, 0.08, 0.1)),
    strokes=(Stroke(0, 0.012, mixed(SLATE, ACCENT, 0.55), shine=0.5),),
    top=TABLE + POST_HEIGHT,
    shadow=0.4,
)
"""What holds a piece in a board's hole."""
DETECTOR = replace(
    MARKING, strokes=(Stroke(0, 0.009, TEAL, 0.8), one_sided(0, -0.09, TEAL, 0.7, dash=(0.125, 0.16, 0))), top=0
)
ZONE = SolidStyle(
    Material(ACCENT, 0),
    (one_sided(0, 0.3, ACCENT, 0.07, fade=1), Stroke(0, 0.009, ACCENT, 0.5, dash=(0.2, 0.55, 0))),
    Material(ACCENT, 0.035),
    top=TABLE,
    shadow=0,
)
NORMALS = (Stroke(0, 0.06, PALE),), (one_sided(-0.01, 0.09, PALE),)
"""The strokes that show normals in study mode: along a line, and round a filled shape."""
GHOST = (Stroke(0, 0.14, PALE, 0.16, fade=1), Stroke(0, 0.014, PALE, 0.85, dash=(0.14, 0.55, 0)))
REGION = (one_sided(0, 0.5, PALE, 0.12, fade=1), Stroke(0, 0.012, PALE, 0.7, dash=(0.2, 0.55, 0)))
PIN = replace(MARKING, strokes=(Stroke(0, 0.045, (0.1, 0.09, 0.08)), Stroke(0, 0.012, ACCENT)))
"""The axle of a pivot."""
