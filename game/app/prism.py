"""The title's picture: white light through a prism. It needs no tracer, so it shows while that compiles."""

import math
from itertools import pairwise

from game.app import theme
from game.app.painter import Painter
from game.app.theme import Color
from game.geometry.outline import Point

# Points are complex numbers here, with y down, in units of the prism's side.
_APEX, _LEFT, _RIGHT = -0.577j, -0.5 + 0.289j, 0.5 + 0.289j
_ENTRY = _LEFT + (_APEX - _LEFT) * 0.52
_SPECTRUM = [
    Color(255, 30, 30, 0),
    Color(255, 48, 40),
    Color(255, 140, 30),
    Color(250, 226, 50),
    Color(60, 226, 90),
    Color(30, 200, 230),
    Color(50, 100, 255),
    Color(140, 60, 255),
    Color(140, 40, 255, 0),
]
_RED_INDEX, _VIOLET_INDEX = 1.38, 1.56
_GLASS = Color(150, 195, 255)
_REACH = 3.2


def draw_prism(paint: Painter, center: Point, side: float, rise: float, arrived: float, spread: float) -> None:
    """The beam climbs at `rise` degrees. `arrived` and `spread` run from 0 to 1: to the prism, then out of it."""

    def shown(point: complex) -> Point:
        return center[0] + point.real * side, center[1] + point.imag * side

    heading = complex(math.cos(math.radians(rise)), -math.sin(math.radians(rise)))
    paint.shaded([(shown(_APEX), _GLASS.faded(0.13)), *((shown(p), _GLASS.faded(0.03)) for p in (_RIGHT, _LEFT))])
    if spread > 0:
        _draw_spectrum(paint, [[shown(p) for p in ray] for ray in _rays(heading, spread)], min(1, spread * 4))
    outline = [shown(point) for point in (_APEX, _RIGHT, _LEFT, _APEX)]
    for thickness, opacity in (9, 0.03), (4, 0.07), (1.5, 0.75):
        paint.line(outline, _GLASS.faded(opacity), thickness)
    source = _ENTRY - heading * 1.25
    _draw_beam(paint, shown(source), shown(source + (_ENTRY - source) * arrived))


def _rays(heading: complex, spread: float) -> list[tuple[complex, complex, complex]]:
    """For each colour: where it enters, where it leaves, and how far it has got."""
    rays = []
    for step in range(len(_SPECTRUM)):
        index = _RED_INDEX + (_VIOLET_INDEX - _RED_INDEX) * step / (len(_SPECTRUM) - 1)
        inside = _refracted(heading, (_APEX - _LEFT) * 1j, 1 / index)
        face = _RIGHT - _APEX
        leaving = _ENTRY + inside * ((_APEX - _ENTRY) / face).imag / (inside / face).imag
        rays.append((_ENTRY, leaving, leaving + _refracted(inside, face * -1j, index) * _REACH * spread))
    return rays


def _refracted(heading: complex, normal: complex, ratio: float) -> complex:
    """Snell's law, with the normal pointing the way that the light goes."""
    normal /= abs(normal)
    sine = ratio * (heading / normal).imag
    return normal * complex(math.sqrt(max(1 - sine**2, 0)), sine)


def _draw_spectrum(paint: Painter, rays: list[list[Point]], opacity: float) -> None:
    for ((entry, out, end), color), ((_, next_out, next_end), next_color) in pairwise(
        zip(rays, _SPECTRUM, strict=True)
    ):
        near, next_near = color.faded(opacity), next_color.faded(opacity)
        paint.shaded([(entry, theme.WHITE.faded(opacity)), (out, near), (next_out, next_near)])
        paint.shaded([(out, near), (end, color.faded(0)), (next_end, next_color.faded(0)), (next_out, next_near)])


def _draw_beam(paint: Painter, start: Point, tip: Point) -> None:
    """It comes out of the dark: a hot core in a halo, and a spark at its tip."""
    along = complex(*tip) - complex(*start)
    across = along * 1j / (abs(along) or 1)
    clear = theme.WHITE.faded(0)
    for width, opacity in (22, 0.09), (7, 0.3), (2.4, 1.0), (1.4, 1.0):
        for side in across * width, across * -width:
            edge = [((x + side.real, y + side.imag), clear) for x, y in (start, tip)]
            paint.shaded([(tip, theme.WHITE.faded(opacity)), (start, clear), *edge])
    for radius, opacity in (54, 0.1), (20, 0.3), (7, 1.0):
        paint.glow(tip, radius, theme.WHITE.faded(opacity))
