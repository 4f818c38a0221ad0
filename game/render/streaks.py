"""Turns legs into the rows that the light's shaders read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from game.geometry.outline import Floats
from game.optics.color import displayed
from game.optics.ended import Ended
from game.render import sheets
from game.render.legs import Legs, coincident, grouped, is_cut, summed
from game.render.palette import DANGER, Glyph, glyphs_between

if TYPE_CHECKING:
    from game.puzzle.light import Light

_HALO = 0.7
# The halos of all beams together cover no more than two thirds of the table.
_HALO_AREA = 96.0
_MOST_BEAMS, _MOST_SPARKS, _MOST_CUTS, _MOST_GLYPHS = 4000, 240, 8, 300
_SPARK_CELL, _CUT_SPACING, _GLYPH_SPACING = 0.11, 1.5, 1.6
_COLORS_TO_A_HALO = 4

# By `Ended`: how brightly the end of a leg shines, for the power that it loses and for the power that arrives.
_FLASH, _GLINT = np.zeros((2, len(Ended) + 1))
_FLASH[[Ended.SURFACE, Ended.TARGET, Ended.ABSORBED, Ended.CLADDING]] = 0.6, 0.5, 1, 3
_GLINT[[Ended.SURFACE, Ended.CLADDING, -1]] = 0.16, 0.05, 1.5


@dataclass(frozen=True)
class Streaks:
    beams: Floats
    """For beam.glsl: single rays."""
    sheets: Floats
    """For sheet.glsl: dense or dispersed light."""
    sparks: Floats
    cuts: Floats
    """For badge.glsl."""

    @property
    def glyphs(self) -> Floats:
        """For badge.glsl: each beam's sign, at intervals along it."""
        beams = self.beams[(self.beams[:, 11] > 0) & (self.beams[:, 8] > 0.25)]
        counts = np.round(np.hypot(*(beams[:, 2:4] - beams[:, :2]).T) / _GLYPH_SPACING).astype(int)
        beam = np.repeat(np.arange(len(beams)), counts)[:_MOST_GLYPHS]
        share = (np.arange(len(beam)) - np.searchsorted(beam, beam) + 0.5) / counts[beam]
        spots = beams[beam, :2] + (beams[beam, 2:4] - beams[beam, :2]) * share[:, None]
        return np.column_stack(
            [spots, np.tile((0, 0.085), (len(beam), 1)), 0.3 + 0.7 * beams[beam, 4:7], beams[beam, 7]]
        )


def streaks(light: "Light", legs: Legs) -> Streaks:
    first, group = coincident(legs)
    merged, color = legs[first], summed(legs.color, group)
    shortest, longest = np.full(len(first), np.inf), np.zeros(len(first))
    np.minimum.at(shortest, group, legs.wavelength)
    np.maximum.at(longest, group, legs.wavelength)
    glyphs, power = glyphs_between(shortest, longest), summed(legs.power, group)

    spread, sheet_rows, halos = merged.dense, np.empty((0, 14)), np.empty((0, 12))
    if spread.any() or len(np.unique(legs.wavelength)) > 4:
        paths = sheets.path_keys(light, legs)
        gaps = sheets.gaps(legs, paths)[first]
        fanned = ~merged.dense & (shortest == longest) & gaps[:, 2:].any(axis=1)
        spread = merged.dense | fanned
        slants = sheets.slants(light, merged)
        sheet_rows = np.column_stack([merged.ends, gaps, color, merged.kept, slants])[spread]
        halos = _fan_halos(merged[fanned], paths[first][fanned])
    single = ~spread
    beams = np.vstack([_beams(merged[single], color[single], power[single], glyphs[single], core=1), halos])
    return Streaks(_with_reach(beams), sheet_rows, _sparks(light, legs, spread[group]), _cuts(legs))


def _beams(legs: Legs, color: Floats, power: Floats, glyphs: Floats, core: float) -> Floats:
    brightness = [_brightness(power), _brightness(power * legs.kept)]
    return np.column_stack([legs.ends, displayed(color), glyphs, *brightness, legs.distance, np.full(len(legs), core)])


def _brightness(power: Floats) -> Floats:
    """A curve between the eye's and a linear one: half the power is clearly dimmer, and a 4% ghost is still seen."""
    return np.minimum(power, 4) ** 0.56


def _fan_halos(legs: Legs, paths: Floats) -> Floats:
    """A spectrum keeps the halo of the beam that it came from."""
    if not len(legs):
        return np.empty((0, 12))
    _, group = grouped(paths + np.sqrt(2) * (legs.hue // _COLORS_TO_A_HALO) + np.sqrt(3) * legs.ray)
    counts = np.bincount(group)
    middle = np.argsort(group, kind="stable")[np.cumsum(counts) - (counts + 1) // 2]
    glyphs = np.full(len(counts), float(Glyph.NONE))
    return _beams(legs[middle], summed(legs.color, group), summed(legs.power * 1.3, group), glyphs, core=0)


def _with_reach(beams: Floats) -> Floats:
    if len(beams) > _MOST_BEAMS:
        beams = beams[np.argsort(-beams[:, 8], kind="stable")[:_MOST_BEAMS]]
    reach = _HALO * beams[:, 8].clip(0.07, 1)
    area = 2 * reach @ np.hypot(*(beams[:, 2:4] - beams[:, :2]).T)
    return np.column_stack([beams, np.maximum(reach * _HALO_AREA / max(area, _HALO_AREA), 0.045)])


def _sparks(light: "Light", legs: Legs, in_sheet: NDArray[np.bool_]) -> Floats:
    """Where light leaves a laser, lands, is reflected, or is lost to a cladding. Near ones merge."""
    lost = light.lost[legs.row] / light.power[legs.row]
    share = (_FLASH[legs.ended] * lost + _GLINT[legs.ended] * legs.kept) * np.where(legs.dense, 0.25, 1)
    muzzle = (light.parent[legs.row] < 0) * np.where(legs.dense, 0.1, 0.2)
    places, share = np.vstack([legs.ends[:, 2:], legs.ends[:, :2]]), np.concatenate([share, muzzle])
    lit = np.flatnonzero(share)
    if not len(lit):
        return np.empty((0, 8))
    places, share, leg = places[lit], share[lit], lit % len(legs)
    power = legs.power[leg] * share
    _, cell = grouped(np.round(places[:, 0] / _SPARK_CELL) + np.pi * np.round(places[:, 1] / _SPARK_CELL))
    total = np.bincount(cell, power)
    centre = summed(places * power[:, None], cell) / total[:, None]
    soft = np.bincount(cell, power * ((legs.ended[leg] == Ended.CLADDING) | in_sheet[leg])) / total
    brightness = np.minimum(total, 2) ** 0.6
    color = displayed(summed(legs.color[leg] * share[:, None], cell)) * brightness[:, None]
    radius = 0.12 + 0.36 * np.sqrt(brightness)
    rows = np.column_stack([centre, np.zeros(len(total)), radius, color, 1 - soft])[total > 8e-4]
    strongest: Floats = rows[np.argsort(-rows[:, 3], kind="stable")[:_MOST_SPARKS]]
    return strongest


def _cuts(legs: Legs) -> Floats:
    """The brightest cuts, kept apart so that their marks do not crowd."""
    cut = np.flatnonzero(is_cut(legs))
    places = legs.ends[cut[np.argsort(-legs.power[cut], kind="stable")], 2:]
    marks: list[tuple[float, ...]] = []
    while len(places) and len(marks) < _MOST_CUTS:
        marks.append((*places[0], 0, 0.09, *DANGER, Glyph.CROSS))
        places = places[np.hypot(*(places - places[0]).T) > _CUT_SPACING]
    return np.array(marks)
