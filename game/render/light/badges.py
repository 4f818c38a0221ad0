"""Badges: glyphs on lasers and beams that identify their colour for colour-blind players. Rows for badge.glsl."""

import numpy as np

from game.geometry.shapes.outline import Floats
from game.geometry.vectors import unit_vector
from game.optics.color import beam_color, displayed
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level, per_level
from game.puzzle.simulate.drawn import ends_of
from game.render.light.legs import VisibleLegs
from game.render.scene.movables import Movable
from game.styles.markings.silhouettes import is_bulb
from game.styles.palette import PALE, glyph_of, glyphs_between, mixed
from game.styles.solid import CASING, TABLE

_RADIUS, _SPACING, _MOST = 0.085, 1.6, 300
# The least share of a laser's power that gets a badge. One colour of white light holds only a part of it.
_FAINTEST, _FAINTEST_OF_WHITE = 0.08, 0.03


def laser_badges(level: Level, movables: list[Movable]) -> Floats:
    """On each casing, in a level where some part depends on colour."""
    badges = []
    for movable in movables:
        laser, pose, unit = movable[:3]
        if isinstance(laser, Laser) and _color_matters(level):
            back = 0 if is_bulb(laser, unit * movable.housing) else 0.29 * movable.housing
            spot = np.subtract(pose.at, np.multiply(unit_vector(pose.angle), back))
            color = mixed(beam_color(*laser.wavelengths), PALE, 0.3)
            height = CASING.top + pose.lift if movable.presence else TABLE
            badges.append((*spot, height, 0.8 * _RADIUS, *color, glyph_of(*laser.wavelengths)))
    return np.array(badges).reshape(-1, 8)


def beam_badges(legs: VisibleLegs) -> Floats:
    """At intervals along the middle of each bundle of one colour."""
    if not len(rows := legs.rows):
        return np.empty((0, 8))
    # Sorted by depth, so that the start of a path keeps its badges where they overlap or are too many.
    keys = [legs.drawn[name][rows["row"]] for name in ("depth", "reflections")]
    keys += [rows["path"], glyphs_between(rows["wavelength"], rows["wavelength"])]
    order = np.lexsort(keys[::-1])
    is_first = np.append(True, np.diff(np.array(keys)[:, order]).any(axis=0))
    rows, starts, bundle = rows.take(order), np.flatnonzero(is_first), np.cumsum(is_first) - 1
    ends, power = ends_of(rows), np.add.reduceat(rows["power"], starts)
    color = np.add.reduceat(np.column_stack([rows["red"], rows["green"], rows["blue"]]), starts)
    mean = np.add.reduceat(ends * rows["power"][:, None], starts) / power[:, None]
    middle = rows.take(np.lexsort((np.abs(ends - mean[bundle]).sum(axis=1), bundle))[starts])

    bright = power > np.where(middle["is_white"], _FAINTEST_OF_WHITE, _FAINTEST)
    counts = np.round(middle["length"] / _SPACING).astype(int) * bright
    on = np.repeat(np.arange(len(middle)), counts)[:_MOST]
    share, ends = (np.arange(len(on)) - np.searchsorted(on, on) + 0.5) / counts[on], ends_of(middle)[on]
    spots = ends[:, :2] + (ends[:, 2:] - ends[:, :2]) * share[:, None]
    return _merged(spots, middle["wavelength"][on], color[on]) if len(on) else np.empty((0, 8))


@per_level
def _color_matters(level: Level) -> bool:
    return any(receiver.tint for receiver in level.discs) or any(optic.tint for optic in level.optics)


def _merged(spots: Floats, wavelength: Floats, color: Floats) -> Floats:
    """Badges that would overlap become one, for the mixture."""
    near = np.linalg.norm(spots[:, None] - spots, axis=2) < 2 * _RADIUS
    glyphs = glyphs_between(np.where(near, wavelength, np.inf).min(axis=1), (near * wavelength).max(axis=1))
    size = np.tile((0, _RADIUS), (len(spots), 1))
    rows = np.column_stack([spots, size, 0.3 + 0.7 * displayed(near @ color), glyphs])
    firsts: Floats = rows[near.argmax(axis=1) == np.arange(len(rows))]
    return firsts
