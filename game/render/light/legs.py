"""Chooses the legs of traced light to draw, within a budget."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from game.compiled import Records
from game.optics.color import WHITE, linear_color
from game.puzzle.model.components import Laser
from game.puzzle.model.kinds.media import Fiber
from game.puzzle.model.level import Level, per_level
from game.puzzle.simulate.drawn import drawn_legs
from game.render.light.kernel.tables import COLOR, LASER, VISIBLE, Lasers
from game.render.light.kernel.thinning import BUNDLE, choose_legs
from game.render.picture import Picture
from game.styles.solid import bench_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

DENSE_RAYS = 12
"""A laser with this many rays shows as continuous light. With fewer, the player may want to count them."""
_BUNDLED_COLORS = linear_color(WHITE).reshape(-1, BUNDLE, 3).mean(axis=1)
# Light of one colour is dimmed, so that its foci stand out. White is brighter, for its faint rainbows.
_EXPOSURE, _WHITE_EXPOSURE = 0.52, 0.9
# When even the fewest rays are over the budget by this factor, the legs farthest along their paths are left out.
_MOST_OVER_BUDGET = 4


class VisibleLegs(NamedTuple):
    lasers: Lasers
    drawn: Records
    """All the legs, as `DrawnRow`."""
    rows: Records
    """Those that show, as `VisibleRow`."""
    is_thinned: bool


def visible_legs(picture: Picture, light: "Light", budget: int) -> VisibleLegs:
    """About `budget` legs at most, by thinning the light evenly."""
    lasers = lasers_of(picture.level)
    drawn = drawn_legs(light, lasers.unit)
    most_depth = math.inf if picture.legs is None else float(picture.legs)
    travelled = math.inf if picture.travelled is None else float(picture.travelled)
    rows = np.empty(len(drawn), VISIBLE)
    count, visible = choose_legs(drawn, lasers, budget, most_depth, travelled, rows)
    rows = rows[:count]
    if count > _MOST_OVER_BUDGET * budget:
        rows = rows[np.sort(np.argsort(rows["distance"], kind="stable")[: _MOST_OVER_BUDGET * budget])]
    return VisibleLegs(lasers, drawn, rows, len(rows) < visible)


@per_level
def lasers_of(level: Level) -> Lasers:
    wavelengths, white = np.unique(level.wavelengths), [laser.color == "white" for laser in level.laser]
    hues = np.searchsorted(WHITE, wavelengths) if any(white) else range(len(wavelengths))
    looks = [
        (_WHITE_EXPOSURE if is_white else _EXPOSURE, _is_dense(laser), is_white)
        for laser, is_white in zip(level.laser, white, strict=True)
    ]
    return Lasers(
        np.array(looks, LASER),
        np.array([(*color, hue) for color, hue in zip(linear_color(wavelengths), hues, strict=True)], COLOR),
        np.array([(*color, hue) for hue, color in enumerate(_BUNDLED_COLORS)], COLOR),
        np.array([min(part.widths) if isinstance(part, Fiber) else math.inf for part in (*level.optics, None)], float),
        float(bench_unit(level.size)),
        float(max((laser.power for laser in level.laser), default=1)),
        any(white),
        bool(level.glass) and len(wavelengths) == 1 and not (level.target or level.grating or level.diffuser),
    )


def _is_dense(laser: Laser) -> bool:
    return laser.rays >= DENSE_RAYS and (laser.width > 0 or laser.spread > 0)
