"""One glyph for polarisation, on beams, lasers, polarisers and targets alike. s stands upright, and p lies flat."""

import cmath
import functools
import math
from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Flags
from game.optics.color import Color, beam_color
from game.optics.polarization import stokes_of
from game.puzzle.measuring.polarization import (
    Ellipse,
    axis_marks,
    depends_on_polarization,
    has_axis,
    sample_beams,
    turned_axis,
)
from game.puzzle.model.bodies import posed_components
from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.kinds.dials import has_dial
from game.puzzle.model.kinds.wave_optics import Polarizer, Waveplate
from game.puzzle.model.level import Level
from game.puzzle.model.state import Setting, State
from game.styles.markings.discs import face_radius
from game.styles.markings.ink import DARK
from game.styles.palette import ACCENT, LILAC, PALE, ROSE, STEEL, mixed
from game.styles.signs.sign import Drawing, Line, Sign, moved
from game.styles.signs.timing import WORDS_GAP, gauge_place
from game.styles.solid import bench_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

FACE_RADIUS, _BEAM_RADIUS = 0.215, 0.18
"""In bench units."""
_WHITE: Color = (1, 1, 1)
_REACH, _BAR = 0.62, 0.2
"""Of a glyph, as shares of its face's radius."""
_ROUND = 1, 1j, -1, -1j
_LEAST_RATIO, _LEAST_DEGREE = 0.1, 0.1


def _turn(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def glyph(ellipse: Ellipse) -> Drawing:
    """In a face of radius 1: a bar, a ring with an arrow for its hand, or a star for the light that is unpolarised."""
    degree, angle, ratio = ellipse
    star_ink, ink = mixed(DARK, PALE, 0.85 * (1 - degree) ** 0.7), mixed(DARK, _WHITE, 0.3 + 0.7 * degree**0.6)
    lines = [Line((-_REACH * way, _REACH * way), 0.11, star_ink) for way in map(_turn, (0, 45, 90, 135))]
    if degree < _LEAST_DEGREE:
        return tuple(lines)
    lines *= degree < 0.95
    if abs(ratio) < _LEAST_RATIO:
        return (*lines, *moved([Line((-_REACH * 1j, _REACH * 1j), _BAR, ink)], times=_turn(angle)))
    is_round = abs(ratio) > 0.6
    sweep = np.radians(np.linspace(55 if is_round else -10, 350, 21))
    ring = (0.88 if is_round else 1.05) * _REACH * (-ratio * np.cos(sweep) + 1j * np.sin(sweep))
    barb = 0.34 if is_round else 0.22
    tip = ring[-1] + 0.85j * barb
    figure = (
        Line(tuple(ring.tolist()), 0.15 if is_round else 0.11, ink),
        Line((ring[-1], tip, tip - barb * _turn(50), tip - barb * _turn(130), tip), 0.4 * barb, ink),
    )
    return (*lines, *moved(figure, times=_turn(angle if abs(ratio) < 0.95 else -90 * math.copysign(1, ratio))))


def face(rim: Color, radius: float, figure: Drawing) -> Drawing:
    return moved([Line.disc(1.1, DARK), Line.disc(1, rim), Line.disc(0.87, DARK), *figure], times=radius)


def state_face(ellipse: Ellipse, rim: Color, radius: float) -> Drawing:
    degree, angle, ratio = ellipse
    return _state_face(Ellipse(round(degree, 2), round(angle, 1), round(ratio, 2)), rim, radius)


@functools.lru_cache(512)
def _state_face(ellipse: Ellipse, rim: Color, radius: float) -> Drawing:
    return face(rim, radius, glyph(ellipse))


def axis_face(optic: Optic, axis: float, radius: float = FACE_RADIUS) -> Drawing:
    """A polariser has the bar that it passes, and a splitter the one that it reflects. A plate has a dashed axis."""
    if not isinstance(optic, Waveplate):
        rim = ACCENT if has_dial(optic) else LILAC if isinstance(optic, Polarizer) else STEEL
        return state_face(Ellipse(1, axis, 0), rim, radius)
    figure = [Line((0.36j * way, 0.68j * way), 0.16, ROSE) for way in (-1, 1)]
    if optic.retardance % 0.5 == 0.25:  # It makes circles.
        figure += [Line.disc(0.34, ROSE), Line.disc(0.2, DARK)]
    else:
        figure.append(Line((-0.06j, 0.06j), 0.16, ROSE))
    if optic.retardance % 1 == 0.5:  # It mirrors a bar in its axis.
        figure += [Line.disc(0.12, PALE, 0.45 * way) for way in (-1, 1)]
    return face(ACCENT if has_dial(optic) else mixed(DARK, ROSE, 0.7), radius, moved(figure, times=_turn(axis)))


def piece_face(level: Level, piece: Component) -> Drawing:
    """In a face of radius 1, for the tray. It is empty if the piece has nothing to show."""
    if isinstance(piece, Laser):
        return state_face(Ellipse.of(*stokes_of(piece.polarization)), STEEL, 1) * depends_on_polarization(level)
    return axis_face(piece, turned_axis(piece, 0), 1) if has_axis(piece) else ()


def polarization_signs(
    level: Level, state: State, on: Setting, light: "Light | None", shown: Flags | None = None
) -> list[Sign]:
    """For the light's legs that are `shown`, or with None for all."""
    unit, signs = bench_unit(level.size), []
    for part, (x, y), angle, is_present, _ in posed_components(level, state, on):
        if isinstance(part, Laser) and is_present:
            back = complex(x, y) - 0.66 * unit * _turn(angle)
            ellipse = Ellipse.of(*stokes_of(part.polarization))
            signs.append(Sign((back.real, back.imag), state_face(ellipse, STEEL, _BEAM_RADIUS)))
    for disc in level.discs:
        if disc.polarization is not None:
            corner = (0.72 * face_radius(disc, unit) + 0.14) * unit
            drawing = state_face(Ellipse.of(*stokes_of(disc.polarization)), PALE, FACE_RADIUS)
            signs.append(Sign((disc.at[0] - corner, disc.at[1] + corner), drawing))
    signs += [Sign(mark.at, axis_face(mark.optic, mark.seen)) for mark in axis_marks(level, state, on, light)]
    if light is None or not len(light.power):
        return signs
    shown = np.ones(len(light.power), bool) if shown is None else shown
    taken = [*(sign.at for sign in signs), *(disc.at for disc in level.discs)]
    rims = [complex(*disc.at) + 0.6 * face_radius(disc, unit) * unit * way for disc in level.discs for way in _ROUND]
    taken += [(rim.real, rim.imag) for rim in rims]
    for (x, y), side in (gauge_place(level, disc) for disc in level.discs if disc.delay):
        taken += [(x + right * unit, y + side * up * unit) for right in (-0.5, 0, 0.5) for up in (0, WORDS_GAP)]
    return [*(sign for row, at in sample_beams(light, shown, taken) for sign in _on_beam(light, row, at)), *signs]


def _on_beam(light: "Light", row: int, at: tuple[float, float]) -> tuple[Sign, Sign]:
    """The face, and under it a point that shows which way the light goes."""
    laser = light.level.laser[light.laser[row]]
    rim = _rim(
        laser.wavelengths if light.depth[row] == 0 or laser.color == "white" else (float(light.wavelength[row]),)
    )
    start, end = light.segments[row].view(complex).tolist()
    drawing = state_face(Ellipse.of(*light.stokes[row].tolist()), rim, _BEAM_RADIUS)
    return Sign(at, _pointer(rim), (end - start) / abs(end - start)), Sign(at, drawing)


@functools.lru_cache(64)
def _rim(wavelengths: tuple[float, ...]) -> Color:
    return mixed(DARK, beam_color(*wavelengths), 0.9)


@functools.lru_cache(64)
def _pointer(color: Color) -> Drawing:
    corners = 0.17 + 0.07j, 0.27 + 0j, 0.17 - 0.07j
    return Line(corners, 0.075, DARK), Line((*corners, 0.2, corners[1]), 0.04, color)
