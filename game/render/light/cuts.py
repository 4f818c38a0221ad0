"""The marks where a limit cuts a beam, as rows for badge.glsl."""

import math

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.ended import Ended
from game.puzzle.simulate.drawn import ends_of
from game.render.light.legs import VisibleLegs
from game.render.picture import Picture
from game.styles.palette import DANGER, Glyph

_NO_MARKS = np.empty((0, 8))
_MOST, _SPACING = 8, 1.5
# By `Ended`: the least share of the strongest laser's power at which a cut beam gets a mark. Light that has faded
# away, as round a loop, needs no explaining.
_LEAST_MARKED = np.full(len(Ended), np.inf)
_LEAST_MARKED[[Ended.BOUNCE_LIMIT, Ended.LEG_LIMIT, Ended.STEP_LIMIT, Ended.POWER_LIMIT]] = 0, 0, 0, 0.02


def cut_marks(picture: Picture, legs: VisibleLegs) -> Floats:
    """The brightest cuts, kept apart so that their marks do not crowd."""
    drawn, lasers = legs.drawn, legs.lasers
    if not (picture.light and picture.light.cut_power):
        return _NO_MARKS
    (rows,) = (drawn["arriving"] >= (_LEAST_MARKED * lasers.strongest).take(drawn["ended"])).nonzero()
    if not len(rows):
        return _NO_MARKS
    cut = drawn.take(rows)
    is_marked = cut["is_cut"] & (cut["depth"] < (math.inf if picture.legs is None else picture.legs))
    if picture.travelled is not None:
        is_marked &= cut["distance"] + cut["length"] <= picture.travelled
    places = ends_of(cut)[is_marked, 2:][np.argsort(-cut["arriving"][is_marked], kind="stable")] / lasers.unit
    marks: list[tuple[float, ...]] = []
    while len(places) and len(marks) < _MOST:
        marks.append((*places[0], 0, 0.09, *DANGER, Glyph.CROSS))
        places = places[np.hypot(*(places - places[0]).T) > _SPACING]
    return np.array(marks)
