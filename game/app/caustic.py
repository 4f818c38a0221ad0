"""The title's picture: a lamp in a round mirror. It needs no tracer, so it shows while that compiles."""

import cmath

import numpy as np

from game.app import theme
from game.app.painter import Painter
from game.app.theme import Color
from game.geometry.shapes.outline import Point
from game.optics.color import beam_color

_RAYS = 220
_WAVELENGTHS = np.interp(abs(np.linspace(-1, 1, _RAYS)), (0, 0.1, 0.3, 0.4, 0.5, 0.8), (420, 460, 495, 540, 580, 625))
_COLORS = [Color.of(beam_color(nm)).toward(theme.WHITE, 0.12) for nm in _WAVELENGTHS]
_OPACITIES = 0.1, 0.46
"""Of each ray on its way to the mirror, and after it."""


def draw_caustic(paint: Painter, center: Point, radius: float, lamp: complex, share: float) -> None:
    """`lamp` lies within the unit circle. Only `share` of the rays have left it so far."""

    def shown(point: complex) -> Point:
        return center[0] + point.real * radius, center[1] + point.imag * radius

    for ray, color in enumerate(_COLORS):
        # The rays fan out to both sides from the one through the middle.
        turn = 2 * (ray + 0.5) / _RAYS - 1
        grown = min(max((share * 1.1 - abs(turn)) * 10, 0), 1)
        if grown:
            hit = -lamp / abs(lamp) * cmath.exp(1j * cmath.pi * turn)
            heading = (hit - lamp) / abs(hit - lamp)
            # A chord of the unit circle reflects into one as long, on the other side of the radius.
            beyond = hit * -((heading / hit).conjugate() ** 2)
            paint.segment(shown(lamp), shown(hit), color.faded(_OPACITIES[0] * grown))
            paint.segment(
                shown(hit), shown(hit + (beyond - hit) * grown), color.faded(_OPACITIES[1] * min(6 - 6 * abs(turn), 1))
            )
    for thickness, opacity in (12, 0.025), (6, 0.06), (2, 0.8):
        paint.ring(center, radius + 1, theme.TEXT.faded(opacity), thickness)
    for reach, opacity in (70, 0.12), (24, 0.4), (8, 1.0):
        paint.glow(shown(lamp), reach, theme.WHITE.faded(opacity))
