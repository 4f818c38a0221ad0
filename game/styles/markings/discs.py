"""The faces of switches, the padlock of whatever latches, and the beads of a disc that wants certain colours."""

import functools
from collections.abc import Mapping, Set

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.optics.color import Color, beam_color
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.receivers import Receiver, Switch
from game.puzzle.rules.run import ON_PAPER, Readings
from game.styles.markings.ink import DARK, Ink, Marking, all_placed, arc, disc, placed, rounded_box
from game.styles.markings.letters import lettering, switch_letters
from game.styles.palette import MUTED, PALE, SIGNAL, SLATE, Glyph, glyph_of, mixed
from game.styles.solid import bench_unit

OFF: Color = mixed(DARK, SIGNAL, 0.72)
"""The lines of a switch or a tag that is off."""
_SMALLEST = 0.14
_FRAME = 0.94
_FILL_STEPS = 8
_GLYPHS = {
    Glyph.TRIANGLE: shapely.Polygon([(-0.97, -0.6), (0.97, -0.6), (0, 1.08)]),
    Glyph.DIAMOND: shapely.Polygon([(-0.82, 0), (0, -1.1), (0.82, 0), (0, 1.1)]),
    Glyph.SQUARE: shapely.box(-0.72, -0.72, 0.72, 0.72),
    Glyph.DISC: disc((0, 0), 0.82),
    Glyph.STAR: shapely.Polygon([np.multiply(unit_vector(45 * k), 0.42 if k % 2 else 1.15) for k in range(8)]),
}

DiscStatus = tuple[bool, float, tuple[bool, ...]]
"""Whether it is on or met, how full it is, and which of its colours have arrived."""


@per_level
def marked_discs(level: Level) -> tuple[Receiver, ...]:
    return tuple(each for each in level.discs if isinstance(each, Switch) or each.latch or each.colors)


def disc_statuses(
    level: Level, active: Set[str], fills: Mapping[str, float], readings: Readings
) -> tuple[DiscStatus, ...]:
    """For each of `marked_discs`. `active` has the switches that are on and the goals that are met."""
    statuses = []
    for each in marked_discs(level):
        fill = fills.get(each.id, 0)
        powers = readings[each.id].by_color if fill and each.id in readings else (0,) * len(each.colors or ())
        arrived = tuple(fill >= 1 or power >= each.least_power * ON_PAPER for power in powers)
        statuses.append((each.id in active, int(fill * _FILL_STEPS) / _FILL_STEPS * isinstance(each, Switch), arrived))
    return tuple(statuses)


def disc_markings(level: Level, receiver: Receiver, status: DiscStatus) -> tuple[Marking, ...]:
    return _markings(receiver, switch_letters(level).get(receiver.id, ""), bench_unit(level.size), status)


def face_radius(receiver: Receiver, unit: float) -> float:
    return max(receiver.radius / unit, _SMALLEST)


@functools.lru_cache(4096)
def _markings(receiver: Receiver, letter: str, unit: float, status: DiscStatus) -> tuple[Marking, ...]:
    (is_active, fill, arrived), radius, markings = status, face_radius(receiver, unit), []
    if isinstance(receiver, Switch):
        markings += _switch(receiver, letter, radius, is_active, fill)
    if receiver.latch:
        corner = 0.75 * radius + 0.13
        markings += all_placed(_padlock(is_active), (corner, corner))
    if receiver.colors:
        apart = np.degrees(0.25 / (radius + 0.17))
        for index, (wavelength, is_there) in enumerate(zip(receiver.tint, arrived, strict=True)):
            x, y = np.multiply(unit_vector(apart * (index - (len(arrived) - 1) / 2) - 90), radius + 0.17)
            markings += _bead((x, y), (wavelength,), is_there)
    elif receiver.tint and isinstance(receiver, Switch):
        markings += _bead((0.95 * radius, -0.95 * radius), receiver.tint, is_filled=True)
    return tuple(all_placed(markings, (receiver.at[0] / unit, receiver.at[1] / unit)))


def switch_body(switch: Switch, unit: float) -> BaseGeometry:
    """What its face stands on when the view is tilted: a block, or a thin post if light passes through."""
    at, radius = (switch.at[0] / unit, switch.at[1] / unit), face_radius(switch, unit)
    return disc(at, 0.2 * radius) if switch.through else placed(_frame(radius), at)


def _frame(radius: float) -> BaseGeometry:
    return rounded_box((0, 0), _FRAME * radius, _FRAME * radius, 0.36 * radius)


def _switch(switch: Switch, letter: str, radius: float, is_on: bool, fill: float) -> list[Marking]:
    """A square key with its letter. One that lets light through is a smaller key, within corner brackets."""
    line, half = SIGNAL if is_on else OFF, _FRAME * radius
    rim = beam_color(*switch.tint) if switch.tint and not switch.colors else line
    frame, markings = _frame(radius), []
    if switch.through:
        gaps = shapely.box(-2 * half, -0.42 * half, 2 * half, 0.42 * half)
        brackets = shapely.line_merge(frame.boundary - gaps - placed(gaps, angle=90))
        markings += [Marking(Ink(1, DARK, 0.08, 0.7), brackets), Marking(Ink(2, rim, 0.036), brackets)]
    else:
        markings.append(Marking(Ink(2, rim, 0.036, fill=DARK), frame))
    inner = radius * (0.6 if switch.through else 0.7)
    key = rounded_box((0, 0), inner, inner, 0.18 * radius)
    face = SIGNAL if is_on else mixed(DARK, SIGNAL, 0.14)
    markings.append(Marking(Ink(3, face, 0.012, fill=face, glow=0.4 * is_on), key))
    if fill and not is_on:
        gauge = key & shapely.box(-inner, -inner, inner, inner * (2 * fill - 1))
        markings.append(Marking(Ink(4, SIGNAL, 0, fill=mixed(DARK, SIGNAL, 0.42)), gauge))
    weight = min(0.135 * radius, 0.06) / len(letter) ** 0.5
    markings.append(Marking(Ink(5, DARK if is_on else SIGNAL, weight), lettering(letter, (0, 0), 1.12 * inner)))
    if switch.facing is not None:
        hood = Ink(1, (0.42, 0.46, 0.55), 0.016, fill=SLATE)
        if switch.through:  # light passes from behind too, so the hood must not look solid
            hood = hood._replace(fill=None, dash=(0.07, 0.5))
        markings.append(Marking(hood, _hood(frame, radius, switch.facing)))
    return markings


def _hood(frame: BaseGeometry, radius: float, facing: float) -> BaseGeometry:
    """Over the blind side, as on a target."""
    reach = 2 * radius + 0.2
    return (frame.buffer(0.12) - frame) & placed(shapely.box(-reach, -reach, 0, reach), angle=facing)


def _padlock(is_shut: bool) -> list[Marking]:
    color, lift = (SIGNAL, 0.0) if is_shut else (MUTED, 0.03)
    bow = arc((0, 0.045 + lift), 0.046, 0, 180).coords
    shackle = shapely.LineString([(0.046, 0), *bow, *([(-0.046, 0)] if is_shut else [])])
    body = rounded_box((0, -0.045), 0.075, 0.055, 0.015)
    return [
        Marking(Ink(6, DARK, 0.01, fill=DARK), (shackle.convex_hull | body).buffer(0.04)),
        Marking(Ink(7, color, 0.024), shackle),
        Marking(Ink(7, color, 0.012, fill=color), body),
        Marking(Ink(8, DARK, 0.026), shapely.LineString([(0, -0.03), (0, -0.06)])),
    ]


def _bead(at: Point, wavelengths: tuple[float, ...], is_filled: bool) -> list[Marking]:
    """The glyph of a colour, which is hollow until that colour arrives."""
    color = mixed(beam_color(*wavelengths), PALE, 0.25)
    glyph = Ink(7, color, 0.018, fill=color if is_filled else None, glow=0.25 * is_filled)
    backing = Ink(6, color if is_filled else SLATE, 0.012, fill=DARK)
    return [Marking(backing, disc(at, 0.12)), Marking(glyph, placed(_GLYPHS[glyph_of(*wavelengths)], at, scale=0.072))]
