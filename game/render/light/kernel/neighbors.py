"""Merges legs that lie on each other, and joins neighbouring rays into sheets of continuous light.

Two legs are neighbours if they have met the same parts in the same way, and come from adjacent rays or adjacent
wavelengths. Each is drawn as wide as the gap to its neighbour, and as much dimmer: a few dozen rays then look like
infinitely many, and a caustic is bright because the gaps close.
"""

import math

from game.compiled import Records, compiled, inlined, inner
from game.optics.kernel.drawn import DrawnRow
from game.render.light.kernel.tables import Lasers, MergedRow, Slots, VisibleRow, first_value, value_of, with_point

FAINT_WEIGHT = 0.16
"""However faint a beam is, its length counts by this much towards whiting out the table."""

# Rays that differ by more have met different faces of a part.
_LEAST_COSINE = (1 - 0.3**2) ** 0.5
_WIDEST_START = 1.0
# Neighbours drift far apart along a fibre, and a sheet that spanned them would seem to leak from it.
_WIDEST_IN_FIBER = 0.18
_NEXT_RAY, _NEXT_HUE = 1, 2**41
# Ends that are nearer than one part in this many of a bench unit lie on each other.
_RESOLUTION = 2.0**17


@compiled
def merge_legs(drawn: Records, legs: Records, lasers: Lasers, slots: Slots, merged: Records) -> tuple[int, float]:
    """Returns the count of `merged`, and the weighted length of those that are beams. `slots` has two keys a leg."""
    by_number, by_ends, count = slots[: len(slots) // 2], slots[len(slots) // 2 :], 0
    for row in range(len(legs)):
        leg: VisibleRow = legs[row]
        if leg.is_dense or lasers.any_white:
            first_value(by_number, _number(leg), row)
        leg.merged = count
        if len(lasers.colors) > 1:
            leg.merged = first_value(by_ends, ends_key(drawn[leg.row], lasers.unit), count)
        group: MergedRow = merged[leg.merged]
        if leg.merged == count:
            group.red = group.green = group.blue = group.power = 0.0
            group.leg, group.shortest, group.longest, group.dimming = row, math.inf, 0.0, 1.0
            count += 1
        group.red, group.green, group.blue = group.red + leg.red, group.green + leg.green, group.blue + leg.blue
        group.shortest, group.longest = min(group.shortest, leg.wavelength), max(group.longest, leg.wavelength)
        group.power += leg.power

    weight = 0.0
    for row in range(count):
        group = merged[row]
        leg = legs[group.leg]
        widest = lasers.fiber_widths[drawn[leg.row].medium] * _WIDEST_IN_FIBER / lasers.unit
        group.to_ray_0, group.to_ray_1 = _gaps(legs, leg, by_number, _NEXT_RAY, widest) if leg.is_dense else (0.0, 0.0)
        group.to_hue_0, group.to_hue_1 = _gaps(legs, leg, by_number, _NEXT_HUE, widest) if leg.is_white else (0.0, 0.0)
        is_dispersed = group.shortest == group.longest and (group.to_hue_0 != 0 or group.to_hue_1 != 0)
        group.in_sheet = leg.is_dense or is_dispersed
        weight += 0.0 if group.in_sheet else leg.length * min(max(group.power, FAINT_WEIGHT), 1.0)
    return count, weight


@inner
def ends_key(leg: DrawnRow, unit: float) -> int:
    """Equal for legs that lie on each other."""
    scale = _RESOLUTION / unit
    return with_point(with_point(0, leg.x0, leg.y0, scale), leg.x1, leg.y1, scale)


@inlined
def _number(leg: VisibleRow) -> int:
    """Those of neighbours differ by `_NEXT_RAY` or `_NEXT_HUE`, and none of those is below 0."""
    return leg.path + (leg.hue + 1) * _NEXT_HUE + (leg.ray + 1) * _NEXT_RAY


@inner
def _gaps(legs: Records, leg: VisibleRow, by_number: Slots, step: int, widest: float) -> tuple[float, float]:
    """The mean of the gaps on both sides is smoothest, unless one is far larger: that is a discontinuity."""
    ahead, ahead_0, ahead_1 = _aside(legs, leg, value_of(by_number, _number(leg) + step))
    behind, behind_0, behind_1 = _aside(legs, leg, value_of(by_number, _number(leg) - step))
    share = 0.5 * (ahead <= 3 * behind) + 0.5 * (behind > 3 * ahead)
    start, end = ahead_0 * share - behind_0 * (1 - share), ahead_1 * share - behind_1 * (1 - share)
    return min(max(start, -widest), widest), min(max(end, -widest), widest)


@inner
def _aside(legs: Records, leg: VisibleRow, row: int) -> tuple[float, float, float]:
    """How far a leg is from another's line in all, and to its left at each end. A stranger is far, with no gaps."""
    if row >= 0:
        other: VisibleRow = legs[row]
        x, y = (other.x1 - other.x0) / other.length, (other.y1 - other.y0) / other.length
        start = (leg.y0 - other.y0) * x - (leg.x0 - other.x0) * y
        end = (leg.y1 - other.y0) * x - (leg.x1 - other.x0) * y
        if (leg.x1 - leg.x0) * x + (leg.y1 - leg.y0) * y > _LEAST_COSINE * leg.length and abs(start) < _WIDEST_START:
            return abs(start) + abs(end), start, end
    return 1e9, 0.0, 0.0
