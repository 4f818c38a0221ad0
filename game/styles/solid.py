"""What each kind of part looks like: a material for its solid, and strokes along its outline.

Lengths are bench units. Offsets are to the left of an edge, which is the inside of a closed shape.
"""

import functools
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.optics.color import Color, band_wavelengths, beam_color
from game.puzzle.model.kinds import Fiber, Glass, Lens, Mirror, Polarizer, Splitter, Wall
from game.puzzle.model.parts import Optic
from game.styles.palette import ACCENT, PALE, mixed

TABLE = -0.2
"""The height of the table, which is below the light."""

_STEEL: Color = (0.56, 0.63, 0.74)
_SLATE: Color = (0.2, 0.225, 0.285)
_ICE: Color = (0.45, 0.75, 1.0)
_TEAL: Color = (0.35, 0.9, 0.85)
_LILAC: Color = (0.74, 0.68, 1.0)
_BLACK: Color = (0.0, 0.0, 0.01)


class Stroke(NamedTuple):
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
    """Away from the lamp."""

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
    thickness: float = 0.022
    """Half of it, for a line."""
    shadow: float = 0.55
    clearance: float = 0.05
    """How far outside a filled shape the accent runs."""

    @property
    def shadows(self) -> tuple[Stroke, ...]:
        return (Stroke(0, 0.2, _BLACK, self.shadow, fade=1, shift=0.05),) if self.shadow else ()


def _side(start: float, stop: float, color: Color, opacity: float = 1.0, fade: float = 0.0) -> Stroke:
    return Stroke(start, stop, color, opacity, fade, both=False)


def _glass(tint: Color, opacity: float) -> SolidStyle:
    rim = Stroke(0, 0.011, mixed(tint, PALE, 0.55), 0.8, shine=0.6)
    strokes = _side(0, 0.16, tint, 0.2, fade=1)._replace(shine=0.7), rim
    return SolidStyle(Material(tint, opacity + 0.08, 1), strokes, Material(tint, opacity, 0.5), shadow=0.2)


def _pane(tint: Color, *strokes: Stroke) -> SolidStyle:
    return SolidStyle(Material(tint, 0.36, 0.9), strokes, Material(tint, 0.13, 0.3), shadow=0.25)


def _mirror(optic: Mirror, filled: bool) -> SolidStyle:
    if optic.band:
        reflected = beam_color(*optic.tint)
        passed = beam_color(*band_wavelengths(optic.band, not optic.invert))
        sheen = Stroke(0, 0.1, passed, 0.3, fade=1), Stroke(0, 0.036, reflected, 0.95, shine=0.3)
        return _pane(reflected, *sheen, Stroke(0, 0.01, PALE))
    bright = mixed(_SLATE, (0.95, 0.98, 1.0), 0.35 + 0.65 * optic.reflectance)
    metal = Material(mixed(_SLATE, _STEEL, 0.4 + 0.6 * optic.reflectance), gloss=1)
    face = Stroke(0, 0.013, bright, shine=0.25)
    if filled:
        bevel = _side(0, 0.07, _STEEL, 0.9, fade=0.7)._replace(shine=0.6)
        return SolidStyle(metal, (bevel, face), Material((0.25, 0.3, 0.39), gloss=0.7))
    if optic.back == "mirror":
        return SolidStyle(metal, (Stroke(0, 0.034, mixed(_SLATE, _STEEL, 0.6), shine=0.4), face), thickness=0.03)
    hatch = _side(0, -0.11, _STEEL, 0.75, fade=0.3)._replace(dash=(0.11, 0.26, 1))
    if optic.back == "wall":
        return SolidStyle(metal, (_side(0, -0.11, _SLATE), hatch, face._replace(stop=0.018)), back=Material(_SLATE))
    clear = _side(0, -0.13, _ICE, 0.45, fade=1)
    return SolidStyle(metal._replace(opacity=0.7), (clear, hatch, face), back=Material(_ICE, 0.2, 1))


def _splitter(optic: Splitter) -> SolidStyle:
    tint = beam_color(*optic.tint) if optic.tint else _ICE
    silvering = Stroke(0, 0.022, PALE, dash=(0.17, 0.25 + 0.6 * optic.reflectance, 0))
    return _pane(mixed(tint, PALE, 0.4), Stroke(0, 0.04, tint, 0.36), silvering)


def _tinted_pane(optic: Optic) -> SolidStyle:
    tint = beam_color(*optic.tint) if optic.tint else _STEEL
    return _pane(tint, Stroke(0, 0.06, tint, 0.4), Stroke(0.047, 0.063, mixed(tint, PALE, 0.2), 0.95, shine=0.25))


def _polarizer(optic: Polarizer) -> SolidStyle:
    """Bars for light polarised in the plane, and dots for light polarised across it, as textbooks draw them."""
    frame = Stroke(0, 0.075, (0.14, 0.13, 0.24), 0.9), Stroke(0.066, 0.08, _LILAC, 0.8)
    bars, dots = Stroke(0, 0.055, _LILAC, dash=(0.09, 0.3, 0)), Stroke(0, 0.022, PALE, dash=(0.14, 0.3, 0))
    return _pane(_LILAC, *frame, bars if optic.passes == "p" else dots)


def _fiber(optic: Fiber) -> SolidStyle:
    """The look of the two sides. The core is a tube."""
    inner = _side(0, 0.1, _TEAL, 0.2, fade=1)
    if optic.cladding == "mirror":
        strokes = _side(0, -0.055, mixed(_SLATE, _STEEL, 0.6))._replace(shine=0.4), Stroke(0, 0.012, PALE)
        return SolidStyle(Material(_STEEL, 0.16, 1), strokes, top=0, shadow=0.3, clearance=0.12)
    if optic.cladding is None:
        return SolidStyle(Material(_ICE, 0.17, 1), _glass(_ICE, 0).strokes, top=0, shadow=0.2)
    jacket = _side(0, -0.07, (0.1, 0.34, 0.37), 0.92), _side(-0.06, -0.074, _TEAL, 0.55)
    return SolidStyle(
        Material(_TEAL, 0.15, 1), (inner, *jacket, Stroke(0, 0.008, _TEAL, 0.9)), top=0, shadow=0.3, clearance=0.12
    )


def _wall(filled: bool) -> SolidStyle:
    if filled:
        bevel = _side(0, 0.06, (0.33, 0.365, 0.44), 0.7, fade=0.8)._replace(shine=0.9)
        strokes = bevel, Stroke(0, 0.009, (0.3, 0.335, 0.41), shine=0.5)
        return SolidStyle(Material(_SLATE), strokes, Material((0.165, 0.185, 0.235)), top=0.24)
    strokes = Stroke(0, 0.055, (0.31, 0.345, 0.42), shine=0.3), Stroke(0, 0.038, _SLATE)
    return SolidStyle(Material(_SLATE), strokes, top=0.24, thickness=0.05)


def look_of(optic: Optic, filled: bool) -> SolidStyle:
    """A filter is a tinted pane, and so is any kind with no look of its own."""
    match optic:
        case Mirror():
            return _mirror(optic, filled)
        case Splitter():
            return _splitter(optic)
        case Polarizer():
            return _polarizer(optic)
        case Fiber():
            return _fiber(optic)
        case Lens():
            return _pane(_ICE, Stroke(0, 0.012, mixed(_ICE, PALE, 0.6)))
        case Glass():
            # The denser the glass, the more of it shows: a lens under water stays visible.
            density = 0.3 if optic.material == "water" else 0.7 if optic.material else (optic.index or 1.5) - 1
            return _glass(_ICE, 0.04 + 0.13 * min(max(round(density, 1), 0), 1))
        case Wall():
            return _wall(filled)
    return _tinted_pane(optic)


def round_ball(look: SolidStyle) -> SolidStyle:
    """A ball's strokes go round its equator."""
    return replace(look, top=0)


def laser_stripe(color: Color) -> SolidStyle:
    return replace(MARKING, strokes=(Stroke(0, 0.07, color, 0.35, fade=1), Stroke(0, 0.018, mixed(color, PALE, 0.2))))


@functools.cache
def grip(color: Color, strength: float, filled: bool, clearance: float) -> tuple[Stroke, ...]:
    """The outline round what can be moved. `strength` is 0 at rest and 1 in hand."""
    gap, way = (clearance, -1) if filled else (0.11, 1)
    glow = Stroke(way * gap, way * (gap + 0.1 + 0.08 * strength), color, 0.14 + 0.24 * strength, 1, both=not filled)
    line = Stroke(way * gap, way * (gap + 0.026 + 0.008 * strength), color, 0.8 + 0.2 * strength, both=not filled)
    return glow, line


FILLED_WALL = _wall(filled=True)
MARKING = SolidStyle(Material(PALE, 0), (Stroke(0, 0.014, mixed(_ICE, PALE, 0.6)),), shadow=0)
"""Strokes with no solid under them."""
LENS_BODY = replace(_glass(_ICE, 0.2), strokes=(Stroke(0, 0.007, _ICE, 0.6),), shadow=0)
MOUTH = replace(MARKING, strokes=(Stroke(0, 0.07, _TEAL, 0.25, fade=1), Stroke(0, 0.008, PALE, 0.7)), top=0)
CASING = SolidStyle(
    Material((0.27, 0.3, 0.37), gloss=0.8),
    (_side(0, 0.07, _STEEL, 0.55, fade=1)._replace(shine=0.8), Stroke(0, 0.008, _STEEL, shine=0.5)),
    Material((0.17, 0.19, 0.245), gloss=0.6),
)
DETECTOR = replace(
    MARKING, strokes=(Stroke(0, 0.009, _TEAL, 0.8), _side(0, -0.09, _TEAL, 0.7)._replace(dash=(0.125, 0.16, 0))), top=0
)
ZONE = SolidStyle(
    Material(ACCENT, 0),
    (_side(0, 0.3, ACCENT, 0.07, fade=1), Stroke(0, 0.009, ACCENT, 0.5, dash=(0.2, 0.55, 0))),
    Material(ACCENT, 0.035),
    top=TABLE,
    shadow=0,
)
NORMALS = (Stroke(0, 0.06, PALE),), (_side(-0.01, 0.09, PALE),)
"""The bands that take their colour from the normal: along a line, and round a filled shape."""
GHOST = (Stroke(0, 0.14, PALE, 0.16, fade=1), Stroke(0, 0.014, PALE, 0.85, dash=(0.14, 0.55, 0)))
REGION = (_side(0, 0.5, PALE, 0.12, fade=1), Stroke(0, 0.012, PALE, 0.7, dash=(0.2, 0.55, 0)))
PIN = replace(MARKING, strokes=(Stroke(0, 0.045, (0.1, 0.09, 0.08)), Stroke(0, 0.012, ACCENT)))
"""The axle of a pivot."""
