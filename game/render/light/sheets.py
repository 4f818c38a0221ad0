"""Joins neighbouring rays into sheets of continuous light.

Two legs are neighbours if they have met the same parts in the same way, and come from adjacent rays or adjacent
wavelengths. Each is drawn as wide as the gap to its neighbour, and as much dimmer: a few dozen rays then look like
infinitely many, and a caustic is bright because the gaps close.
"""

from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.ended import Ended
from game.puzzle.model.kinds.media import Fiber
from game.puzzle.model.level import Level, per_level
from game.puzzle.simulate.drawn import place_in_curve
from game.render.light.legs import DENSE, HASHING, HUE, RAY, Ints, VisibleLegs, lasers_of

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

# Rays that differ by more have met different faces of a part.
_LEAST_COSINE = (1 - 0.3**2) ** 0.5
_WIDEST_START = 1.0
# Neighbours drift far apart along a fibre, and a sheet that spanned them would seem to leak from it.
_WIDEST_IN_FIBER = 0.18
_NEXT_RAY, _NEXT_HUE = 1, int(HASHING[3])


def path_ids(light: "Light", legs: VisibleLegs) -> Ints:
    """Equal for legs of one laser that met the same parts in the same order, and were reflected by the same ones."""
    ids: Ints = np.rint(light.route[legs.row] * 1e9).astype(np.int64) * HASHING[0]
    if len(light.level.laser) > 1 or light.level.laser[0].tray:
        ids += light.emitter[legs.row] * HASHING[1]
    if Ended.CURVED.value in legs.ended:  # along a curve, neighbours are the legs that are as far into it
        ids += place_in_curve(light)[legs.row].astype(np.int64) * HASHING[2]
    return ids


def gaps(light: "Light", legs: VisibleLegs, unit: float, wanted: Ints | None = None) -> Floats:
    """To the next ray at each leg's start and end, then the same to the next wavelength. Signed; zero if none.

    For all of `legs`, or those that are `wanted`.
    """
    lasers, some = lasers_of(light.level), slice(None) if wanted is None else wanted
    numbers = path_ids(light, legs) + legs.table[:, HUE : RAY + 1].astype(np.int64) @ np.array([_NEXT_HUE, _NEXT_RAY])
    steps = [_NEXT_RAY] * lasers.any_dense + [_NEXT_HUE] * lasers.any_white
    found, columns = np.zeros((len(legs.row[some]), 4)), slice(2 * (not lasers.any_dense), 2 + 2 * lasers.any_white)
    found[:, columns] = _gaps(legs, numbers, some, np.array([steps, [-step for step in steps]])).reshape(len(found), -1)
    if lasers.any_dense and not lasers.all_dense:
        found[:, :2] *= legs.table[some, DENSE, None]
    if light.level.fiber:
        widest = _fiber_widths(light.level)[light.medium[legs.row[some]], None] * (_WIDEST_IN_FIBER / unit)
        return np.minimum(np.maximum(found, -widest), widest)
    return found


@per_level
def _fiber_widths(level: Level) -> Floats:
    """By `Light.medium`: the least width of a fibre, or infinity."""
    return np.array([min(part.widths) if isinstance(part, Fiber) else np.inf for part in (*level.optics, None)])


def _gaps(legs: VisibleLegs, numbers: Ints, some: Ints | slice, steps: Ints) -> Floats:
    """Neighbours are the legs whose numbers differ by a step. `steps` has a row of them forwards, and one backwards.

    The result is indexed by leg, step and end.
    """
    order, wanted = numbers.argsort(kind="stable"), numbers[some, None] + steps[:, None]
    other = order.take(numbers[order].searchsorted(wanted), mode="clip")
    ends = legs.ends.copy().view(complex)
    direction = (ends[:, 1] - ends[:, 0]) / legs.length
    into_other = direction.conj()[other]
    aside = ((ends[some, None] - ends[other, :1]) * into_other[..., None]).imag
    apart = np.abs(aside)
    alike = (numbers[other] == wanted) & ((direction[some, None] * into_other).real > _LEAST_COSINE)
    alike &= apart[..., 0] < _WIDEST_START
    ahead, behind = np.where(alike, apart[..., 0] + apart[..., 1], 1e9)
    # The mean of both gaps is smoothest, unless one is far larger: that is a discontinuity.
    share = 0.5 * (ahead <= 3 * behind) + 0.5 * (behind > 3 * ahead)
    found: Floats = aside[0] * (share * alike[0])[..., None] - aside[1] * ((1 - share) * alike[1])[..., None]
    return found
