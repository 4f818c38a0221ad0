"""Vertex rows for the point effects of light: sparks, and the marks where a limit cuts a beam."""

from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Flags, Floats, Point
from game.optics.color import Color, displayed
from game.optics.ended import Ended
from game.render.light.legs import VisibleLegs, lasers_of, reached, runs
from game.render.picture import Picture
from game.styles.palette import DANGER, Glyph
from game.styles.solid import bench_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

NO_SPARKS = np.empty((0, 8))

_MOST_SPARKS, _SPARK_CELL = 240, 0.11
_CELL_NUMBER = np.array([1, 2.0**20])
_MOST_CUTS, _CUT_SPACING = 8, 1.5
# By `Ended`: the least share of the strongest laser's power at which a cut beam gets a mark. Light that has faded
# away, as round a loop, needs no explaining.
_LEAST_MARKED = np.full(len(Ended), np.inf)
_LEAST_MARKED[[Ended.BOUNCE_LIMIT, Ended.LEG_LIMIT, Ended.STEP_LIMIT, Ended.POWER_LIMIT]] = 0, 0, 0, 0.02

# By `Ended`, and last for the head of a travelling beam: how brightly the end of a leg shines, for the power that it
# loses there and for the power that arrives.
_FLASH, _GLINT = np.zeros((2, len(Ended) + 1))
_FLASH[[Ended.SURFACE, Ended.TARGET, Ended.ABSORBED, Ended.CLADDING]] = 0.6, 0.5, 1, 3
_GLINT[[Ended.SURFACE, Ended.CLADDING, -1]] = 0.16, 0.05, 1.5
_IS_SOFT = np.arange(len(Ended) + 1) == Ended.CLADDING


def sparks(light: "Light", legs: VisibleLegs, in_sheet: Flags | None, dimming: Floats | None) -> Floats:
    """Where light leaves a laser, lands, is reflected, or is lost to a cladding. Near ones merge.

    A row is what spark.glsl calls SUMMED: a power, and times that its place, how soft it is, and its linear colour.
    """
    lasers, row, ended = lasers_of(light.level), legs.row, legs.ended
    # At each leg's start and end.
    rows, shares = np.empty((len(legs), 2, 8)), np.empty((len(legs), 2))
    shares[:, 0] = (light.parent[row] < 0) * 0.2
    shares[:, 1] = _FLASH[ended] * (light.lost[row] / light.power[row]) + _GLINT[ended] * legs.kept
    if dimming is not None:
        shares[:, 1] *= dimming
    if lasers.any_dense:
        shares[slice(None) if lasers.all_dense else legs.dense] *= 0.5, 0.25
    power = legs.power[:, None]
    rows[:, :, 0], rows[:, :, 1:3], rows[:, :, 7] = 1, legs.ends.reshape(-1, 2, 2), 0
    rows[:, :, 3] = (_IS_SOFT[ended] if in_sheet is None else _IS_SOFT[ended] | in_sheet)[:, None]
    rows[:, :, 4:7] = (legs.color / power)[:, None]
    is_lit = shares > 1e-6
    lit = rows[is_lit]
    if not len(lit):
        return NO_SPARKS
    order, starts = runs(np.rint(lit[:, 1:3] / _SPARK_CELL) @ _CELL_NUMBER)
    sums: Floats = np.add.reduceat((lit * (shares * power)[is_lit][:, None])[order], starts)
    sums = sums[sums[:, 0] > 8e-4]
    return sums if len(sums) <= _MOST_SPARKS else sums[(-sums[:, 0]).argsort(kind="stable")[:_MOST_SPARKS]]


def color_near(sparks: Floats, at: Point, radius: float) -> Color | None:
    """That of the sparks in a disc."""
    near = sparks[
        np.hypot(sparks[:, 1] - at[0] * sparks[:, 0], sparks[:, 2] - at[1] * sparks[:, 0]) < radius * sparks[:, 0]
    ]
    if not len(near):
        return None
    red, green, blue = (np.minimum(near[:, 0], 1.5) ** 0.6 @ displayed(near[:, 4:7])).tolist()
    most = max(red, green, blue)
    return round(red / most, 1), round(green / most, 1), round(blue / most, 1)


def cut_marks(picture: Picture, light: "Light") -> Floats:
    """For badge.glsl: the brightest cuts, kept apart so that their marks do not crowd."""
    if not light.cut_power:
        return NO_SPARKS
    strongest = lasers_of(picture.level).strongest
    cut = (light.arriving >= _LEAST_MARKED[light.ended] * strongest).nonzero()[0]
    if not len(cut):
        return NO_SPARKS
    cut = cut[light.is_cut[cut] & reached(picture, light, wholly=True)[cut]]
    places = light.segments[cut[np.argsort(-light.arriving[cut], kind="stable")], 2:] / bench_unit(picture.level.size)
    marks: list[tuple[float, ...]] = []
    while len(places) and len(marks) < _MOST_CUTS:
        marks.append((*places[0], 0, 0.09, *DANGER, Glyph.CROSS))
        places = places[np.hypot(*(places - places[0]).T) > _CUT_SPACING]
    return np.array(marks)
