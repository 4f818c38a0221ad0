"""Vertex rows for the point effects of light: sparks, and the marks where a limit cuts a beam."""

from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.optics.color import displayed
from game.optics.ended import Ended
from game.render.light.legs import VisibleLegs, grouped, reached, summed
from game.render.picture import Picture
from game.styles.palette import DANGER, Glyph
from game.styles.solid import bench_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

_MOST_SPARKS, _SPARK_CELL = 240, 0.11
_MOST_CUTS, _CUT_SPACING = 8, 1.5
# A beam that has faded below this share of its laser's power gets no mark.
_NOTICEABLE = 0.004

# By `Ended`, and last for the head of a travelling beam: how brightly the end of a leg shines, for the power that it
# loses there and for the power that arrives.
_FLASH, _GLINT = np.zeros((2, len(Ended) + 1))
_FLASH[[Ended.SURFACE, Ended.TARGET, Ended.ABSORBED, Ended.CLADDING]] = 0.6, 0.5, 1, 3
_GLINT[[Ended.SURFACE, Ended.CLADDING, -1]] = 0.16, 0.05, 1.5


def sparks(light: "Light", legs: VisibleLegs, in_sheet: Flags, dimming: Floats) -> Floats:
    """For spark.glsl: where light leaves a laser, lands, is reflected, or is lost to a cladding. Near ones merge."""
    lost = light.lost[legs.row] / light.power[legs.row]
    share = (_FLASH[legs.ended] * lost + _GLINT[legs.ended] * legs.kept) * np.where(legs.dense, 0.25, dimming)
    muzzle = (light.parent[legs.row] < 0) * np.where(legs.dense, 0.1, 0.2)
    places, share = np.vstack([legs.ends[:, 2:], legs.ends[:, :2]]), np.concatenate([share, muzzle])
    lit = np.flatnonzero(share > 1e-6)
    if not len(lit):
        return np.empty((0, 8))
    places, share, leg = places[lit], share[lit], lit % len(legs)
    power = legs.power[leg] * share
    _, cell = grouped(*np.round(places.T / _SPARK_CELL).astype(np.int16))
    total = summed(power, cell)
    centre = summed(places * power[:, None], cell) / total[:, None]
    soft = summed(power * ((legs.ended[leg] == Ended.CLADDING) | in_sheet[leg]), cell) / total
    brightness = np.minimum(total, 1.5) ** 0.6
    color = displayed(summed(legs.color[leg] * share[:, None], cell)) * brightness[:, None]
    radius = 0.12 + 0.4 * np.sqrt(brightness)
    rows = np.column_stack([centre, np.zeros(len(total)), radius, color, 1 - soft])[total > 8e-4]
    strongest: Floats = rows[np.argsort(-rows[:, 3], kind="stable")[:_MOST_SPARKS]]
    return strongest


def cut_marks(picture: Picture, light: "Light") -> Floats:
    """For badge.glsl: the brightest cuts, kept apart so that their marks do not crowd."""
    cut = np.flatnonzero(light.is_cut)
    if not len(cut):
        return np.empty((0, 8))
    strongest = max(laser.power for laser in picture.level.laser)
    faded = (light.ended[cut] == Ended.POWER_LIMIT) & (light.arriving[cut] < _NOTICEABLE * strongest)
    cut = cut[~faded & reached(picture, light, wholly=True)[cut]]
    places = light.segments[cut[np.argsort(-light.arriving[cut], kind="stable")], 2:] / bench_unit(picture.level.size)
    marks: list[tuple[float, ...]] = []
    while len(places) and len(marks) < _MOST_CUTS:
        marks.append((*places[0], 0, 0.09, *DANGER, Glyph.CROSS))
        places = places[np.hypot(*(places - places[0]).T) > _CUT_SPACING]
    return np.array(marks)
