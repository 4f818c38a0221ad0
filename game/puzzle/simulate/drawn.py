"""Light as a picture shows it. Nothing here decides a verdict."""

from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Floats, Indices
from game.optics.ended import Ended
from game.puzzle.model.kinds.media import Fiber

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

# In bench units and radians. A drawn leg then strays a tenth of a pixel from its curve.
_LONGEST, _MOST_TURN = 0.5, 0.1
# In bench units: how deep into a cladding light shows, and how far along it.
_LEAK_DEPTH, _LONGEST_LEAK = 0.25, 0.9
_LEAK_KEPT = 0.02


def drawn_light(light: "Light", unit: float) -> "Light":
    """The short legs of a curve are merged, and what a cladding takes gets a leg that fades into it.

    `unit` is the length on the field of one bench unit.
    """
    if not (light.level.fiber or light.level.glass):
        return light
    is_curved, leaks = light.ended == Ended.CURVED, _leaking(light)
    if not (len(leaks) or is_curved.any()):
        return light
    lasts = _last_of_each_merged(light, unit) if is_curved.any() else np.arange(len(is_curved))
    firsts = np.append(0, lasts[:-1] + 1)
    # A leak follows the leg that it comes from, so each ray's legs stay together.
    repeats = 1 + np.isin(lasts, leaks)
    firsts, lasts, places = np.repeat(firsts, repeats), np.repeat(lasts, repeats), np.cumsum(repeats) - repeats
    place_of = np.empty(len(is_curved), np.intp)
    place_of[lasts[places]] = places

    rows, parents = light.rows.take(firsts), light.parent[firsts]
    segments = np.hstack([light.segments[firsts, :2], light.segments[lasts, 2:]])
    rows["back"] = np.where(parents < 0, 0, np.arange(len(rows)) - place_of[parents])
    rows["edge"], rows["ended"] = light.rows["edge"][lasts], light.ended[lasts]
    arriving, lost, added = light.arriving[lasts], light.lost[lasts], place_of[leaks] + 1
    segments[added] = _leak_segments(light, leaks, unit)
    leak = {"back": 1, "edge": -1, "ended": Ended.ESCAPED, "reflected": False, "power": light.lost[leaks]}
    for column, value in leak.items():
        rows[column][added] = value
    arriving[added], lost[added] = _LEAK_KEPT * light.lost[leaks], 0

    drawn = light.with_legs(segments, rows)
    drawn.arriving, drawn.lost = arriving, lost
    return drawn


def first_legs(light: "Light") -> Indices:
    """For each leg, the row of the one in which its ray left the laser."""
    return np.maximum.accumulate((light.parent < 0) * np.arange(len(light.parent)))


def place_in_curve(light: "Light") -> Indices:
    """For each leg, how many legs of its curve come before it."""
    rows = np.arange(len(light.ended))
    return rows - np.maximum.accumulate(np.where(np.roll(light.ended, 1) == Ended.CURVED, 0, rows))


def _last_of_each_merged(light: "Light", unit: float) -> Indices:
    """A short leg's only child is the next row. Curves are cut from their starts, so neighbours are cut alike."""
    ways = (light.segments[:, 2:] - light.segments[:, :2]) @ (1, 1j)
    goes_on = light.ended[:-1] == Ended.CURVED
    turns = abs(np.angle(ways[1:] * ways[:-1].conj()))
    spent = np.cumsum(np.append(0, goes_on * (light.length[:-1] / (_LONGEST * unit) + turns / _MOST_TURN)))
    starts = np.arange(len(spent)) - place_in_curve(light)
    number = (spent - spent[starts]).astype(int)
    # The shortest legs, next to a surface, have no direction that a picture could use.
    is_last = ~goes_on | ((number[1:] != number[:-1]) & (light.length[1:] > 1e-3 * unit))
    return np.flatnonzero(np.append(is_last, True))


def _leaking(light: "Light") -> Indices:
    """The legs that reach a cladding from its core."""
    rows = np.flatnonzero(light.ended == Ended.CLADDING)
    return rows[(light.struck[rows] == light.medium[rows]) & (light.lost[rows] > 0)] if len(rows) else rows


def _leak_segments(light: "Light", rows: Indices, unit: float) -> Floats:
    """By Snell's law."""
    if not len(rows):
        return np.empty((0, 4))
    fibers, which = np.unique(light.struck[rows], return_inverse=True)
    claddings = np.array([part.cladding for k in fibers if isinstance(part := light.parts[k], Fiber)], float)[which]
    ends, outward = light.segments[rows, 2:] @ (1, 1j), -light.normal[rows] @ (1, 1j)
    ways = np.exp(1j * np.angle((ends - light.segments[rows, :2] @ (1, 1j)) / outward))
    sines = (ways.imag * light.index[rows] / claddings).clip(-1, 1)
    cosines = np.sqrt(1 - sines * sines)
    lengths = unit * _LEAK_DEPTH / np.maximum(cosines, _LEAK_DEPTH / _LONGEST_LEAK)
    return np.column_stack([ends, ends + lengths * outward * (cosines + 1j * sines)]).view(float)
