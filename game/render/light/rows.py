"""Sorts legs into beams and sheets, and builds the vertex rows that their shaders read."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.optics.color import beam_color, displayed
from game.render.light import sheets
from game.render.light.legs import COLOR, ENDS, HASHING, KEPT, SUMMED, Ints, VisibleLegs, lasers_of, runs
from game.render.light.sparks import NO_SPARKS, sparks
from game.styles.palette import glyph_of, glyphs_between

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

# The columns of a beam, as beam.glsl reads them, after `ENDS` and `COLOR`. Its brightness is given at each end.
_GLYPH, _BRIGHTNESS, _DISTANCE, _REACH = 7, slice(8, 10), 10, 11
_BOTH = np.ones(2, np.int64)
_NO_ROWS = np.empty((0, 16))

# A gamma between perceptual and linear: half the power is clearly dimmer, and a 4% reflection is still seen.
_GAMMA = 0.56
_BRIGHTEST = 1.5
_HALO = 0.7
# The halos of all beams together cover less than half of the table.
_HALO_AREA = 64.0
# See `_limit_trapped_light`: the total length of beams, the least weight of one, and the brightness of the rest.
_BEAM_LENGTH, _FAINT_WEIGHT, _THREAD_BRIGHTNESS = 240.0, 0.16, 7.0
_FULL_GLOW = 35.0


class LightRows(NamedTuple):
    beams: Floats = _NO_ROWS
    """Single rays."""
    sheets: Floats = _NO_ROWS
    """Dense, dispersed or trapped light."""
    sparks: Floats = NO_SPARKS
    beam_lengths: Floats = _NO_ROWS[:, 0]

    @property
    def glow_gain(self) -> float:
        """For glow_source.glsl. Like the eye adapting: the more light there is, the less each beam glows."""
        total = float(((self.beams[:, 8] + self.beams[:, 9]) / 2) ** 1.3 @ self.beam_lengths)
        return float(0.5 / max(total / _FULL_GLOW, 1) ** 0.8)


def light_rows(light: "Light", legs: VisibleLegs, unit: float) -> LightRows:
    if not len(legs):
        return LightRows()
    lasers = lasers_of(light.level)
    merged, first, group, span = _merged(legs) if len(lasers.wavelengths) > 1 else (legs, None, None, None)
    gaps, in_sheet, dimming = None, None, None
    if lasers.any_dense or lasers.any_white:
        gaps, in_sheet = sheets.gaps(light, legs, unit, first), merged.dense
    if span is not None and gaps is not None and lasers.any_white and not lasers.all_dense:
        in_sheet = merged.dense | (merged.white & (span[0] == span[1]) & (gaps[:, 2:] != 0).any(axis=1))
    if not lasers.all_dense and (trapped := _trapped_light(merged, in_sheet)):
        in_sheet, dimming = trapped

    rows = LightRows()
    if in_sheet is not None:
        some = slice(None) if lasers.all_dense else in_sheet.nonzero()[0]
        rows = LightRows(sheets=_sheets(light, merged[some], gaps, dimming, some))
    if not lasers.all_dense:
        some = slice(None) if in_sheet is None else (~in_sheet).nonzero()[0]
        if len(single := merged[some]):
            beams, lengths = _beams(single, None if span is None else span[:, some])
            rows = LightRows(beams, rows.sheets, beam_lengths=lengths)
    if group is not None:
        in_sheet, dimming = None if in_sheet is None else in_sheet[group], None if dimming is None else dimming[group]
    return rows._replace(sparks=sparks(light, legs, in_sheet, dimming))


def _merged(legs: VisibleLegs) -> tuple[VisibleLegs, Ints, Ints, Floats]:
    """The colours of white light lie on each other until something parts them, and are one leg until then.

    Returns those legs, the first of `legs` in each, which of them each of `legs` is in, and their least and greatest
    wavelengths.
    """
    order, starts = runs(np.ascontiguousarray(legs.ends, np.float32).view(np.int32) @ HASHING[:4])
    in_order, first, group = legs.table[order], order[starts], np.empty(len(order), np.intp)
    merged, wavelength = legs[first], legs.wavelength[order]
    merged.table[:, SUMMED] = np.add.reduceat(in_order[:, SUMMED], starts)
    group[order] = starts.searchsorted(np.arange(len(order)), "right") - 1
    return (
        merged,
        first,
        group,
        np.array([np.minimum.reduceat(wavelength, starts), np.maximum.reduceat(wavelength, starts)]),
    )


def _trapped_light(legs: VisibleLegs, in_sheet: Flags | None) -> tuple[Flags, Floats] | None:
    """If there is too much for beams: which legs are sheets, and how much each is dimmed.

    Trapped light would white out the table. So past a total length, the fainter and later legs are drawn as thin,
    ever dimmer sheets, and the start of the path can still be followed.
    """
    length, power = legs.length if in_sheet is None else legs.length * ~in_sheet, legs.power
    if length.sum() <= _BEAM_LENGTH:
        return None
    weight = length * np.minimum(np.maximum(power, _FAINT_WEIGHT), 1)
    if weight.sum() <= _BEAM_LENGTH:
        return None
    order = np.lexsort((legs.distance, -np.rint(np.log(power))))
    before, total_light = np.empty((2, len(legs)))
    before[order], total_light[order] = weight[order].cumsum() - weight[order], (length * power)[order].cumsum()
    threads = (before > _BEAM_LENGTH) & (length > 0)
    dimming = np.where(threads, _THREAD_BRIGHTNESS / np.maximum(total_light, _THREAD_BRIGHTNESS * 6), 1)
    return threads if in_sheet is None else threads | in_sheet, dimming


def _sheets(
    light: "Light", legs: VisibleLegs, gaps: Floats | None, dimming: Floats | None, some: Ints | slice
) -> Floats:
    """For sheet.glsl. `some` picks these legs' `gaps` and `dimming`."""
    rows = np.zeros((len(legs), 16))
    if not len(legs):
        return rows
    rows[:, ENDS], rows[:, 11] = legs.ends, legs.table[:, KEPT]
    rows[:, 8:11] = legs.color if dimming is None else legs.color * dimming[some, None]
    if gaps is not None:
        rows[:, 4:8] = gaps[some]
    parent = light.parent[legs.row]
    rows[:, 12:14] = light.normal[parent] * (parent >= 0)[:, None]
    rows[:, 14:] = light.normal[legs.row] * (legs.ended >= 0)[:, None]
    return rows


def _beams(legs: VisibleLegs, span: Floats | None) -> tuple[Floats, Floats]:
    """Their rows and their lengths. `span` is the least and greatest wavelength of each, if the level has several.

    Beams of a colour on one line, such as the halves of a parted one or one that retraces its path, become one.
    """
    rows = np.empty((len(legs), 13))
    rows[:, ENDS], rows[:, _DISTANCE], rows[:, 12] = legs.ends, legs.distance, legs.length
    rows[:, 8], rows[:, 9] = legs.power, legs.power * legs.kept
    # The offset keeps round coordinates off the boundaries between cells.
    cells = np.rint(legs.ends * 100 + 0.123).astype(np.int64)
    # The sum of two squares is the same from either end.
    keys = np.square(cells.reshape(-1, 2, 2) @ HASHING[:2] + HASHING[2]) @ _BOTH
    if span is None:
        wavelength = float(legs.wavelength[0])
        rows[:, 4:8] = *beam_color(wavelength), glyph_of(wavelength)
    else:
        rows[:, COLOR], rows[:, _GLYPH] = displayed(legs.color), glyphs_between(span[0], span[1])
        keys += np.rint(rows[:, COLOR] * 10).astype(np.int64) @ HASHING[3:6]
    if len(set(keys.tolist())) < len(keys):
        order, starts = runs(keys)
        power, rows = np.add.reduceat(rows[order, _BRIGHTNESS], starts), rows[order[starts]]
        rows[:, _BRIGHTNESS] = power
    rows[:, _BRIGHTNESS] = np.minimum(rows[:, _BRIGHTNESS], _BRIGHTEST) ** _GAMMA
    reach = np.minimum(np.maximum(rows[:, 8], 0.07), 1)
    area = 2 * _HALO * float(reach @ rows[:, 12])
    rows[:, _REACH] = np.maximum(reach * (_HALO * _HALO_AREA / max(area, _HALO_AREA)), 0.045)
    return rows[:, :12], rows[:, 12]
