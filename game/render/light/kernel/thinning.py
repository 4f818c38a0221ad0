"""Chooses the legs to draw, within a budget, and converts them to bench units and colours."""

import math

from game.compiled import Records, compiled, inlined, inner
from game.optics.kernel.drawn import DrawnRow, hashed
from game.render.light.kernel.tables import ColorRow, LaserRow, Lasers, VisibleRow

BUNDLE = 3
"""Past the budget, this many adjacent wavelengths of white light are drawn as one."""

# Anything shorter has no direction in 32-bit floats.
_SHORTEST = 1e-4
_FEWEST_RAYS = 16
# Shares of a ray's power below this do not show on the table.
_FAINTEST = 6e-4
# Below this share of its ray's power, a leg in a scene with `dims_strays` is dimmed further.
_STRAY = 0.2


@compiled
def choose_legs(
    drawn: Records, lasers: Lasers, budget: int, most_depth: float, travelled: float, legs: Records
) -> tuple[int, int]:
    """Returns the count of `legs`, and what it would be with no budget. The two limits may be infinite."""
    visible = 0
    for row in range(len(drawn)):
        visible += _shows(drawn, row, lasers, most_depth, travelled)
    count, over = 0, -(-visible // budget)
    for row in range(len(drawn)):
        leg: DrawnRow = drawn[row]
        stride = max(min(over, leg.rays // _FEWEST_RAYS), 1)
        is_chosen = stride == 1 or leg.ray % stride == (leg.rays - 1) % stride // 2
        if is_chosen and _shows(drawn, row, lasers, most_depth, travelled):
            power = leg.power * stride  # One ray in a stride is drawn, with the power of them all.
            if lasers.dims_strays:
                power *= math.sqrt(min(leg.power / drawn[leg.first].power / _STRAY, 1.0))
            shown: VisibleRow = legs[count]
            shown.row, shown.ray = row, leg.ray // stride
            _place(shown, leg, 1 / lasers.unit, travelled)
            _color(shown, lasers.rows[leg.laser], lasers.colors[leg.color], power / lasers.strongest)
            count += 1
    if count > budget and lasers.any_white:
        count = _bundle(drawn, lasers, legs, count)
    return count, visible


@inlined
def _shows(drawn: Records, row: int, lasers: Lasers, most_depth: float, travelled: float) -> bool:
    leg: DrawnRow = drawn[row]
    least = _SHORTEST * lasers.unit
    is_reached = leg.depth < most_depth and leg.distance + least <= travelled
    return bool(is_reached and leg.length > least and leg.power > _FAINTEST * drawn[leg.first].power)


@inner
def _place(shown: VisibleRow, leg: DrawnRow, scale: float, travelled: float) -> None:
    share = min((travelled - leg.distance) / leg.length, 1.0)
    shown.x0, shown.y0, shown.length = leg.x0 * scale, leg.y0 * scale, leg.length * share * scale
    shown.x1, shown.y1 = (leg.x0 + (leg.x1 - leg.x0) * share) * scale, (leg.y0 + (leg.y1 - leg.y0) * share) * scale
    shown.kept, shown.distance, shown.wavelength = leg.arriving / leg.power, leg.distance * scale, leg.wavelength
    shown.path, shown.ended = hashed(leg.route, leg.place_in_curve), int(leg.ended) if share == 1 else -1


@inner
def _color(shown: VisibleRow, laser: LaserRow, color: ColorRow, power: float) -> None:
    shown.power, shown.hue, shown.is_dense, shown.is_white = power, color.hue, laser.is_dense, laser.is_white
    exposed = power * laser.exposure
    shown.red, shown.green, shown.blue = color.red * exposed, color.green * exposed, color.blue * exposed


@inner
def _bundle(drawn: Records, lasers: Lasers, legs: Records, count: int) -> int:
    """The middle wavelength of each bundle of white light stands for all of it. Returns the new count."""
    kept = 0
    for row in range(count):
        if not legs[row].is_white or legs[row].hue % BUNDLE == BUNDLE // 2:
            legs[kept] = legs[row]
            leg: VisibleRow = legs[kept]
            if leg.is_white:
                _color(leg, lasers.rows[drawn[leg.row].laser], lasers.bundles[leg.hue // BUNDLE], leg.power * BUNDLE)
            kept += 1
    return kept
