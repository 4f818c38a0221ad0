"""Sorts legs into beams and sheets, and builds the vertex rows that their shaders read."""

from typing import NamedTuple

import numpy as np

from game.compiled import Records
from game.geometry.shapes.outline import Floats, Point
from game.optics.color import Color, displayed
from game.render.light.kernel.neighbors import FAINT_WEIGHT, merge_legs
from game.render.light.kernel.tables import MERGED, new_slots
from game.render.light.kernel.vertices import BEAM, BEAM_COLUMNS, SHEET, SPARK, floats, write_vertices
from game.render.light.legs import VisibleLegs
from game.styles.palette import glyphs_between

# See `_dim_trapped_light`: the total length of beams, and the brightness of the rest.
_BEAM_LENGTH, _THREAD_BRIGHTNESS = 240.0, 7.0
_FULL_GLOW = 35.0
_MOST_SPARKS = 240
_GLYPH = 7


class LightRows(NamedTuple):
    beams: Records
    """Single rays."""
    sheets: Records
    """Dense, dispersed or trapped light."""
    sparks: Floats
    glow_gain: float
    """For glow_source.glsl. Like the eye adapting: the more light there is, the less each beam glows."""

    def beam_vertices(self, *, patterns: bool) -> Floats:
        rows = floats(self.beams)[:, :BEAM_COLUMNS]
        if patterns:
            rows[:, _GLYPH] = glyphs_between(self.beams["shortest"], self.beams["longest"])
        return rows

    def color_near(self, at: Point, radius: float) -> Color | None:
        """That of the sparks in a disc, to one decimal."""
        power, x, y = self.sparks[:, :3].T
        near = self.sparks[np.hypot(x - at[0] * power, y - at[1] * power) < radius * power]
        if not len(near):
            return None
        red, green, blue = (np.minimum(near[:, 0], 1.5) ** 0.6 @ displayed(near[:, 4:7])).tolist()
        most = max(red, green, blue)
        return round(red / most, 1), round(green / most, 1), round(blue / most, 1)


def merged_legs(legs: VisibleLegs) -> Records:
    """Rows of `MergedRow`."""
    merged = np.empty(len(legs.rows), MERGED)
    count, weight = merge_legs(legs.drawn, legs.rows, legs.lasers, new_slots(2 * len(merged) + 1), merged)
    if weight > _BEAM_LENGTH:
        _dim_trapped_light(legs.rows, merged[:count])
    return merged[:count]


def light_rows(legs: VisibleLegs) -> LightRows:
    merged, count = merged_legs(legs), len(legs.rows)
    sheets, beams, sparks = np.empty(len(merged), SHEET), np.empty(len(merged), BEAM), np.empty(2 * count, SPARK)
    slots = new_slots(3 * count + 2)
    sheet_count, beam_count, spark_count, glow = write_vertices(
        legs.drawn, legs.rows, merged, slots, sheets, beams, sparks
    )
    shining = floats(sparks[:spark_count])
    if len(shining) > _MOST_SPARKS:
        shining = shining[np.argpartition(-shining[:, 0], _MOST_SPARKS)[:_MOST_SPARKS]]
    gain = 0.5 / max(glow / _FULL_GLOW, 1) ** 0.8
    return LightRows(beams[:beam_count], sheets[:sheet_count], shining, gain)


def _dim_trapped_light(legs: Records, merged: Records) -> None:
    """Trapped light would white out the table.

    So past a total length, the fainter and later legs are drawn as thin, ever dimmer sheets, and the start of the path
    can still be followed.
    """
    length, power = legs["length"][merged["leg"]] * ~merged["in_sheet"], merged["power"]
    weight = length * power.clip(FAINT_WEIGHT, 1)
    order = np.lexsort((legs["distance"][merged["leg"]], -np.rint(np.log(power))))
    before, total_light = np.empty((2, len(merged)))
    before[order], total_light[order] = weight[order].cumsum() - weight[order], (length * power)[order].cumsum()
    threads = (before > _BEAM_LENGTH) & (length > 0)
    merged["dimming"][threads] = _THREAD_BRIGHTNESS / np.maximum(total_light[threads], _THREAD_BRIGHTNESS * 6)
    merged["in_sheet"] |= threads
