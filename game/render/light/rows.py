"""Sorts legs into beams and sheets, and builds the vertex rows that their shaders read."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.optics.color import displayed
from game.render.light import sheets
from game.render.light.legs import VisibleLegs, grouped, lengths, point_keys, summed
from game.render.light.sparks import sparks
from game.styles.palette import glyphs_between

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

# The columns of a beam, as beam.glsl reads them. Its brightness is given at each end.
ENDS, COLOR, BRIGHTNESS = slice(0, 4), slice(4, 7), slice(8, 10)
_BEAM_COLUMNS, _SHEET_COLUMNS = 12, 14

# A gamma between perceptual and linear: half the power is clearly dimmer, and a 4% reflection is still seen.
_GAMMA = 0.56
_BRIGHTEST = 1.5
_HALO = 0.7
# The halos of all beams together cover less than half of the table.
_HALO_AREA = 64.0
# See `_limit_trapped_light`: the total length of beams, the least weight of one, and the brightness of the rest.
_BEAM_LENGTH, _FAINT_WEIGHT, _THREAD_BRIGHTNESS = 240.0, 0.16, 7.0


@dataclass(frozen=True)
class LightRows:
    beams: Floats = field(default_factory=lambda: np.empty((0, _BEAM_COLUMNS)))
    """Single rays."""
    sheets: Floats = field(default_factory=lambda: np.empty((0, _SHEET_COLUMNS)))
    """Dense, dispersed or trapped light."""
    sparks: Floats = field(default_factory=lambda: np.empty((0, 8)))


def light_rows(light: "Light", legs: VisibleLegs, unit: float) -> LightRows:
    if not len(legs):
        return LightRows()
    # The colours of white light lie on each other until something parts them, and are one beam until then.
    first, group = grouped(*point_keys(legs.ends).T)
    merged, color, power = legs[first], summed(legs.color, group), summed(legs.power, group)
    shortest, longest = np.full(len(first), np.inf), np.zeros(len(first))
    np.minimum.at(shortest, group, legs.wavelength)
    np.maximum.at(longest, group, legs.wavelength)

    gaps, fanned = np.zeros((len(first), 4)), np.zeros(len(first), bool)
    if merged.dense.any() or legs.white.any():
        gaps = sheets.gaps(light, legs, unit)[first]
        fanned = merged.white & ~merged.dense & (shortest == longest) & gaps[:, 2:].any(axis=1)
    single, dimming = _limit_trapped_light(merged, power, ~(merged.dense | fanned))
    sheet_rows = LightRows().sheets
    if not single.all():
        columns = merged.ends, gaps, color * dimming[:, None], merged.kept, sheets.slants(light, merged)
        sheet_rows = np.column_stack(columns)[~single]
    beam = np.flatnonzero(single)
    glyphs = glyphs_between(shortest[beam], longest[beam])
    beams = _without_repeats(_beams(merged[beam], color[beam], power[beam], glyphs))
    points = sparks(light, legs, ~single[group], dimming[group])
    return LightRows(_with_halo_radius(beams), sheet_rows, points)


def _limit_trapped_light(legs: VisibleLegs, power: Floats, single: Flags) -> tuple[Flags, Floats]:
    """Which single rays are drawn as beams, and how much each leg is dimmed.

    Trapped light would white out the table. So past a total length, the fainter and later legs are drawn as thin,
    ever dimmer sheets, and the start of the path can still be followed.
    """
    length, dimming = lengths(legs.ends) * single, np.ones(len(legs))
    weight = length * power.clip(_FAINT_WEIGHT, 1)
    if weight.sum() <= _BEAM_LENGTH:
        return single, dimming
    order = np.lexsort((legs.distance, -np.round(np.log(power))))
    before, total_light = np.empty((2, len(legs)))
    before[order], total_light[order] = np.cumsum(weight[order]) - weight[order], np.cumsum((length * power)[order])
    threads = single & (before > _BEAM_LENGTH)
    dimming[threads] = _THREAD_BRIGHTNESS / np.maximum(total_light[threads], _THREAD_BRIGHTNESS * 6)
    return single & ~threads, dimming


def _beams(legs: VisibleLegs, color: Floats, power: Floats, glyphs: Floats) -> Floats:
    brightness = np.minimum([power, power * legs.kept], _BRIGHTEST).T ** _GAMMA
    return np.column_stack([legs.ends, displayed(color), glyphs, brightness, legs.distance])


def _without_repeats(beams: Floats) -> Floats:
    """Beams of a colour on one line, such as the halves of a parted one or one that retraces its path, become one."""
    if len(beams) < 2:
        return beams
    # The offset keeps round coordinates off the boundaries between cells.
    ends = np.sort(point_keys(np.round(beams[:, ENDS] * 100 + 0.123) + 0.0), axis=1)
    color = np.round(beams[:, COLOR] * 10) @ (1, 11, 11**2)  # Three digits in base 11.
    first, group = grouped(*ends.T, color)
    kept: Floats = beams[first]
    kept[:, BRIGHTNESS] = np.minimum(summed(beams[:, BRIGHTNESS] ** (1 / _GAMMA), group), _BRIGHTEST) ** _GAMMA
    return kept


def _with_halo_radius(beams: Floats) -> Floats:
    """Adds a column with the radius of each halo."""
    reach = _HALO * beams[:, BRIGHTNESS].max(axis=1).clip(0.07, 1)
    area = 2 * reach @ lengths(beams)
    return np.column_stack([beams, np.maximum(reach * _HALO_AREA / max(area, _HALO_AREA), 0.045)])
