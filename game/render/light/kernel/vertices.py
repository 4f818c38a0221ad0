"""The rows that sheet.glsl, beam.glsl and spark.glsl read."""

import math

import numpy as np

from game.compiled import Records, compiled, inner, row_dtype
from game.geometry.shapes.outline import Floats
from game.optics.color import GAMMA, Color
from game.optics.ended import Ended
from game.optics.kernel.drawn import DrawnRow
from game.render.light.kernel.tables import MergedRow, Slots, VisibleRow, first_value, with_point

# A gamma between perceptual and linear: half the power is clearly dimmer, and a 4% reflection is still seen.
_POWER_GAMMA = 0.56
_BRIGHTEST = 1.5
_HALO = 0.7
# The halos of all beams together cover less than half of the table.
_HALO_AREA = 64.0
_BEAM_CELL, _SPARK_CELL, _FAINTEST_SPARK = 0.01, 0.11, 8e-4

# By `Ended`, and last for the head of a travelling beam: how brightly the end of a leg shines, for the power that it
# loses there and for the power that arrives.
_FLASH, _GLINT = np.zeros((2, len(Ended) + 1))
_FLASH[[Ended.SURFACE, Ended.TARGET, Ended.ABSORBED, Ended.CLADDING]] = 0.6, 0.5, 1, 3
_GLINT[[Ended.SURFACE, Ended.CLADDING, -1]] = 0.16, 0.05, 1.5


class _Leg:
    x0: float
    y0: float
    x1: float
    y1: float


class SheetRow(_Leg):
    to_ray_0: float
    to_ray_1: float
    to_hue_0: float
    to_hue_1: float
    red: float
    green: float
    blue: float
    kept: float
    nx0: float
    ny0: float
    nx1: float
    ny1: float
    """The normals of the surfaces at its ends, or zero."""


class BeamRow(_Leg):
    red: float
    green: float
    blue: float
    glyph: float
    brightness_0: float
    brightness_1: float
    distance: float
    reach: float
    """Of its halo. It is the last of the `BEAM_COLUMNS` that the shader reads."""
    length: float
    shortest: float
    longest: float


class SparkRow:
    """A power, and times that its place, how soft it is, and its linear colour."""

    power: float
    x: float
    y: float
    softness: float
    red: float
    green: float
    blue: float


SHEET, BEAM, SPARK = map(row_dtype, (SheetRow, BeamRow, SparkRow))
BEAM_COLUMNS = 12


@compiled
def write_vertices(
    drawn: Records, legs: Records, merged: Records, slots: Slots, sheets: Records, beams: Records, sparks: Records
) -> tuple[int, int, int, float]:
    """Returns the three counts of rows, and the length of the beams, weighted by their brightness.

    `slots` has room for three keys a leg, and `sparks` for two rows a leg.
    """
    by_line, by_cell = slots[: len(slots) // 3], slots[len(slots) // 3 :]
    sheet_count = beam_count = 0
    for row in range(len(merged)):
        group: MergedRow = merged[row]
        if group.in_sheet:
            _write_sheet(sheets[sheet_count], drawn, legs[group.leg], group)
            sheet_count += 1
        else:
            beam_count = _add_beam(beams, beam_count, by_line, legs[group.leg], group)
    spark_count = _write_sparks(sparks, by_cell, drawn, legs, merged)
    return sheet_count, beam_count, spark_count, _finish_beams(beams[:beam_count])


@inner
def _write_sheet(sheet: SheetRow, drawn: Records, leg: VisibleRow, group: MergedRow) -> None:
    sheet.x0, sheet.y0, sheet.x1, sheet.y1, sheet.kept = leg.x0, leg.y0, leg.x1, leg.y1, leg.kept
    sheet.to_ray_0, sheet.to_ray_1 = group.to_ray_0, group.to_ray_1
    sheet.to_hue_0, sheet.to_hue_1 = group.to_hue_0, group.to_hue_1
    dimming = group.dimming
    sheet.red, sheet.green, sheet.blue = group.red * dimming, group.green * dimming, group.blue * dimming
    whole: DrawnRow = drawn[leg.row]
    sheet.nx0, sheet.ny0 = (drawn[whole.parent].nx, drawn[whole.parent].ny) if whole.parent >= 0 else (0.0, 0.0)
    sheet.nx1, sheet.ny1 = (whole.nx, whole.ny) if leg.ended >= 0 else (0.0, 0.0)


@inner
def _add_beam(beams: Records, count: int, by_line: Slots, leg: VisibleRow, group: MergedRow) -> int:
    """Beams of a colour on one line, such as the halves of a parted one or one that retraces its path, become one."""
    red, green, blue = displayed(group.red, group.green, group.blue)
    hue = int(red * 10 + 0.5) + 11 * int(green * 10 + 0.5) + 121 * int(blue * 10 + 0.5)
    forwards = with_point(with_point(hue, leg.x0, leg.y0, 1 / _BEAM_CELL), leg.x1, leg.y1, 1 / _BEAM_CELL)
    backwards = with_point(with_point(hue, leg.x1, leg.y1, 1 / _BEAM_CELL), leg.x0, leg.y0, 1 / _BEAM_CELL)
    row = first_value(by_line, min(forwards, backwards), count)
    beam: BeamRow = beams[row]
    if row == count:
        beam.x0, beam.y0, beam.x1, beam.y1 = leg.x0, leg.y0, leg.x1, leg.y1
        beam.red, beam.green, beam.blue, beam.glyph = red, green, blue, 0.0
        beam.distance, beam.length, beam.brightness_0, beam.brightness_1 = leg.distance, leg.length, 0.0, 0.0
        beam.shortest, beam.longest = group.shortest, group.longest
    beam.brightness_0 += group.power
    beam.brightness_1 += group.power * leg.kept
    return count + (row == count)


@inner
def displayed(red: float, green: float, blue: float) -> Color:
    """`game.optics.color.displayed`, for one colour."""
    most = max(red, green, blue, 1e-300)
    return math.pow(red / most, 1 / GAMMA), math.pow(green / most, 1 / GAMMA), math.pow(blue / most, 1 / GAMMA)


@inner
def _finish_beams(beams: Records) -> float:
    """Turns power into brightness, and shares the area for halos out. Returns the weighted length."""
    area = glow = 0.0
    for row in range(len(beams)):
        beam: BeamRow = beams[row]
        beam.brightness_0 = math.pow(min(beam.brightness_0, _BRIGHTEST), _POWER_GAMMA)
        beam.brightness_1 = math.pow(min(beam.brightness_1, _BRIGHTEST), _POWER_GAMMA)
        beam.reach = min(max(beam.brightness_0, 0.07), 1.0)
        area += 2 * _HALO * beam.reach * beam.length
        glow += math.pow((beam.brightness_0 + beam.brightness_1) / 2, 1.3) * beam.length
    for row in range(len(beams)):
        beams[row].reach = max(beams[row].reach * _HALO * _HALO_AREA / max(area, _HALO_AREA), 0.045)
    return glow


@inner
def _write_sparks(sparks: Records, by_cell: Slots, drawn: Records, legs: Records, merged: Records) -> int:
    """Where light leaves a laser, lands, is reflected, or is lost to a cladding. Near ones merge."""
    count = 0
    for row in range(len(legs)):
        leg: VisibleRow = legs[row]
        whole: DrawnRow = drawn[leg.row]
        group: MergedRow = merged[leg.merged]
        is_soft = group.in_sheet or leg.ended == Ended.CLADDING.value
        if whole.parent < 0:
            count = _add_spark(sparks, count, by_cell, leg, leg.x0, leg.y0, 0.1 if leg.is_dense else 0.2, is_soft)
        share = _FLASH[leg.ended] * whole.lost / whole.power + _GLINT[leg.ended] * leg.kept
        share *= group.dimming * (0.25 if leg.is_dense else 1.0)
        if share > 1e-6:
            count = _add_spark(sparks, count, by_cell, leg, leg.x1, leg.y1, share, is_soft)
    kept = 0
    for row in range(count):
        if sparks[row].power > _FAINTEST_SPARK:
            sparks[kept] = sparks[row]
            kept += 1
    return kept


@inner
def _add_spark(
    sparks: Records, count: int, by_cell: Slots, leg: VisibleRow, x: float, y: float, share: float, is_soft: bool
) -> int:
    row = first_value(by_cell, with_point(0, x, y, 1 / _SPARK_CELL), count)
    spark: SparkRow = sparks[row]
    if row == count:
        spark.power = spark.x = spark.y = spark.softness = spark.red = spark.green = spark.blue = 0.0
    power = share * leg.power
    spark.power, spark.x, spark.y = spark.power + power, spark.x + power * x, spark.y + power * y
    spark.softness += power * is_soft
    spark.red += share * leg.red
    spark.green += share * leg.green
    spark.blue += share * leg.blue
    return count + (row == count)


def floats(rows: Records) -> Floats:
    """One of this module's tables, as plain numbers."""
    return rows.view(np.float64).reshape(len(rows), rows.itemsize // 8)
