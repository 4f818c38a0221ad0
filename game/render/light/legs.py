"""Chooses the legs of traced light to draw, within a budget, and converts them to bench units and colours."""

from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Flags, Floats
from game.optics.color import WHITE, linear_color
from game.puzzle.model.components import Laser
from game.render.picture import Picture
from game.styles.solid import bench_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

Ints = NDArray[np.intp]

DENSE_RAYS = 12
"""A laser with this many rays shows as continuous light. With fewer, the player may want to count them."""
_FEWEST_RAYS = 16
# Past the budget, this many adjacent wavelengths of white light are drawn as one.
_BUNDLE = 3
_BUNDLED_COLORS = linear_color(WHITE).reshape(-1, _BUNDLE, 3).mean(axis=1)
# Shares of a ray's power below this do not show on the table.
_FAINTEST = 6e-4
# Anything shorter has no direction in 32-bit floats.
_SHORTEST = 1e-4
# Light of one colour is dimmed, so that its foci stand out. White is brighter, for its faint rainbows.
_EXPOSURE, _WHITE_EXPOSURE = 0.52, 0.9
# When even the fewest rays are over the budget by this factor, the legs farthest along their paths are left out.
_MOST_OVER_BUDGET = 4


@dataclass(frozen=True)
class VisibleLegs:
    """One row a leg."""

    row: Ints
    """Its row in the `Light`."""
    ends: Floats
    """x0, y0, x1, y1."""
    color: Floats
    """Linear, and in proportion to the power."""
    power: Floats
    """At its start, as a share of the strongest laser's."""
    kept: Floats
    """The share of the power that reaches the end."""
    wavelength: Floats
    distance: Floats
    hue: Ints
    ray: Ints
    """`hue` and `ray` index the wavelengths and the rays that are drawn, so neighbours differ by one."""
    dense: Flags
    white: Flags
    """Whether its laser has `DENSE_RAYS`, and whether it is white."""
    ended: Ints
    """A value of `Ended`, or −1 where `Picture.travelled` cuts it short."""

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, which: Any) -> Self:
        return type(self)(*(getattr(self, column.name)[which] for column in fields(self)))


def visible_legs(picture: Picture, light: "Light", budget: int) -> tuple[VisibleLegs, bool]:
    """About `budget` legs at most, by thinning the light evenly; and whether it was thinned."""
    lasers, unit = picture.level.laser, bench_unit(picture.level.size)
    rays, roots = np.ones(len(lasers), int), light.parent < 0
    np.maximum.at(rays, light.laser[roots], light.ray[roots] + 1)
    full_power = np.array([laser.power / len(laser.wavelengths) for laser in lasers]) / rays
    bright = light.power >= _FAINTEST * full_power[light.laser]
    row = np.flatnonzero(bright & (light.length > _SHORTEST * unit) & reached(picture, light))
    visible = len(row)

    strides = np.minimum(-(-visible // budget), rays // _FEWEST_RAYS).clip(1)
    laser = light.laser[row]
    row = row[light.ray[row] % strides[laser] == ((rays - 1) % strides // 2)[laser]]
    legs = _legs(picture, light, row, strides)
    if len(legs) > budget:
        legs = _bundled(legs)
    if len(legs) > _MOST_OVER_BUDGET * budget:
        legs = legs[np.sort(np.argsort(legs.distance, kind="stable")[: _MOST_OVER_BUDGET * budget])]
    return legs, len(legs) < visible


def reached(picture: Picture, light: "Light", *, wholly: bool = False) -> Flags:
    """The legs that `Picture.legs` and `Picture.travelled` let light enter, or with `wholly` finish."""
    shows = np.ones(len(light.power), bool)
    if picture.legs is not None:
        shows &= light.depth < picture.legs
    if picture.travelled is not None:
        shows &= (
            light.distance + (light.length if wholly else _SHORTEST * bench_unit(picture.level.size))
            <= picture.travelled
        )
    return shows


def lengths(rows: Floats) -> Floats:
    """Of rows that start with x0, y0, x1, y1."""
    return np.hypot(rows[:, 2] - rows[:, 0], rows[:, 3] - rows[:, 1])


def grouped(*keys: NDArray[Any]) -> tuple[Ints, Ints]:
    """Groups the rows that are equal in every key. Returns each group's first row, and each row's group.

    The groups are sorted, by the last key first.
    """
    order = np.lexsort(keys)
    is_first = np.arange(len(order)) == 0
    for key in keys:
        in_order = key[order]
        is_first[1:] |= in_order[1:] != in_order[:-1]
    group = np.empty_like(order)
    group[order] = np.cumsum(is_first) - 1
    return order[is_first], group


def point_keys(points: Floats) -> NDArray[np.int64]:
    """One integer for each x, y pair of columns: the bits of the two 32-bit floats that OpenGL gets."""
    return np.ascontiguousarray(points, np.float32).view(np.int64)


def summed(values: Floats, group: Ints) -> Floats:
    """Rows, added up within each group."""
    columns = [np.bincount(group, column) for column in np.atleast_2d(values.T)]
    return np.array(columns, dtype=float).T.reshape(-1, *values.shape[1:])


def _is_dense(laser: Laser) -> bool:
    return laser.rays >= DENSE_RAYS and (laser.width > 0 or laser.spread > 0)


def _legs(picture: Picture, light: "Light", row: Ints, strides: Ints) -> VisibleLegs:
    """One ray in each laser's stride is drawn, with the power of them all."""
    lasers, unit, laser = picture.level.laser, bench_unit(picture.level.size), light.laser[row]
    ends, ended, wavelength = light.segments[row] / unit, light.ended[row].astype(np.intp), light.wavelength[row]
    if picture.travelled is not None:
        share = np.minimum((picture.travelled - light.distance[row]) / light.length[row], 1)
        ends[:, 2:] = ends[:, :2] + (ends[:, 2:] - ends[:, :2]) * share[:, None]
        ended[share < 1] = -1
    power = light.power[row] * strides[laser] / max((each.power for each in lasers), default=1)
    white = np.array([each.color == "white" for each in lasers], dtype=bool)[laser]
    return VisibleLegs(
        row=row,
        ends=ends,
        color=linear_color(wavelength) * (power * np.where(white, _WHITE_EXPOSURE, _EXPOSURE))[:, None],
        power=power,
        kept=light.arriving[row] / light.power[row],
        wavelength=wavelength,
        distance=light.distance[row] / unit,
        hue=np.searchsorted(WHITE, wavelength),
        ray=light.ray[row] // strides[laser],
        dense=np.array([_is_dense(each) for each in lasers], dtype=bool)[laser],
        white=white,
        ended=ended,
    )


def _bundled(legs: VisibleLegs) -> VisibleLegs:
    """The middle wavelength of each bundle of white light stands for all of it."""
    legs = legs[~legs.white | (legs.hue % _BUNDLE == _BUNDLE // 2)]
    white, power, color, hue = legs.white, legs.power.copy(), legs.color.copy(), legs.hue.copy()
    hue[white] //= _BUNDLE
    power[white] *= _BUNDLE
    color[white] = _BUNDLED_COLORS[hue[white]] * power[white, None] * _WHITE_EXPOSURE
    return replace(legs, power=power, color=color, hue=hue)
