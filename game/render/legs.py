"""The legs of light that a picture shows, in bench units and colours."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from game.geometry.outline import Floats
from game.optics.color import linear_color
from game.optics.ended import Ended
from game.optics.spectrum import WHITE
from game.puzzle.parts import Laser
from game.render.camera import bench_unit
from game.render.picture import Picture

if TYPE_CHECKING:
    from game.puzzle.light import Light

Ints = NDArray[np.intp]

DENSE_RAYS = 12
"""A laser with this many rays shows as continuous light. With fewer, the player may want to count them."""
_FEWEST_RAYS = 16
# Past the budget, this many adjacent wavelengths of white light are drawn as one.
_BUNDLE = 3
_BUNDLED_TINTS = linear_color(WHITE).reshape(-1, _BUNDLE, 3).mean(axis=1)
# Shares of a ray's power below this do not show on the table.
_FAINTEST = 6e-4


@dataclass(frozen=True)
class Legs:
    """One row a leg."""

    row: Ints
    """In the light."""
    ends: Floats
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
    """Neighbours, among the wavelengths and the rays shown, differ by one."""
    dense: NDArray[np.bool_]
    ended: Ints
    """−1 where the picture stops it short."""

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, which: Any) -> Self:
        return type(self)(*(getattr(self, column.name)[which] for column in fields(self)))

    @property
    def length(self) -> Floats:
        return np.hypot(self.ends[:, 2] - self.ends[:, 0], self.ends[:, 3] - self.ends[:, 1])


def is_dense(laser: Laser) -> bool:
    return laser.rays >= DENSE_RAYS and (laser.width > 0 or laser.spread > 0)


def shown_legs(picture: Picture, light: "Light", budget: int) -> tuple[Legs, bool]:
    """About `budget` legs at most, by leaving out rays evenly; and whether any were left out."""
    level, unit = picture.level, bench_unit(picture.level.size)
    rays = np.zeros(len(level.laser), int)
    roots = light.parent < 0
    np.maximum.at(rays, light.laser[roots], light.ray[roots] + 1)
    full_power = np.array([laser.power / len(laser.wavelengths) for laser in level.laser]) / rays.clip(1)

    shows = (light.power >= _FAINTEST * full_power[light.laser]) & (light.length > 1e-7 * unit)
    if picture.legs is not None:
        shows &= light.depth < picture.legs
    if picture.travelled is not None:
        shows &= light.distance < picture.travelled - 1e-4 * unit
    row = np.flatnonzero(shows)
    strides = np.minimum(-(-len(row) // budget), rays // _FEWEST_RAYS).clip(1)
    stride = strides[light.laser[row]]
    chosen = light.ray[row] % stride == (rays[light.laser[row]] - 1) % stride // 2
    row, stride = row[chosen], stride[chosen]
    hue, tint = np.searchsorted(WHITE, light.wavelength[row]), linear_color(light.wavelength[row])
    bundled = np.array([laser.color == "white" for laser in level.laser], dtype=bool)
    bundled = bundled[light.laser[row]] & (len(row) > budget)
    if bundled.any():
        chosen = ~bundled | (hue % _BUNDLE == _BUNDLE // 2)
        row, stride, hue, tint, bundled = (column[chosen] for column in (row, stride, hue, tint, bundled))
        hue[bundled] //= _BUNDLE
        tint[bundled] = _BUNDLED_TINTS[hue[bundled]]

    ends, ended, distance = light.segments[row] / unit, light.ended[row].astype(np.intp), light.distance[row] / unit
    if picture.travelled is not None:
        share = np.minimum((picture.travelled - light.distance[row]) / light.length[row], 1)
        ends[:, 2:] = ends[:, :2] + (ends[:, 2:] - ends[:, :2]) * share[:, None]
        ended[share < 1] = -1
    power = (
        light.power[row]
        * stride
        * np.where(bundled, _BUNDLE, 1)
        / max((laser.power for laser in level.laser), default=1)
    )
    exposure = np.array([_exposure(laser) for laser in level.laser])[light.laser[row]]
    dense = np.array([is_dense(laser) for laser in level.laser], dtype=bool)[light.laser[row]]
    wavelength, kept = light.wavelength[row], light.arriving[row] / light.power[row]
    color = tint * (power * exposure)[:, None]
    legs = Legs(row, ends, color, power, kept, wavelength, distance, hue, light.ray[row] // stride, dense, ended)
    return legs, bool((strides > 1).any() or bundled.any())


def _exposure(laser: Laser) -> float:
    """Light of one colour is held back, so that its foci stand out. White gets more, for its faint rainbows."""
    return 0.9 if laser.color == "white" else 0.52


def grouped(key: Floats) -> tuple[Ints, Ints]:
    """The first row with each key, and each row's group."""
    _, first, group = np.unique(key, return_index=True, return_inverse=True)
    return first, group


def summed(values: Floats, group: Ints) -> Floats:
    """Rows, added up within each group."""
    columns = [np.bincount(group, column) for column in np.atleast_2d(values.T)]
    return np.array(columns, dtype=float).T.reshape(-1, *values.shape[1:])


def coincident(legs: Legs) -> tuple[Ints, Ints]:
    """Groups legs that lie on each other, as the colours of white light do until something parts them."""
    x0, y0, x1, y1 = legs.ends.T
    return grouped(x0 + np.pi * y0 + np.e * x1 + np.euler_gamma * y1)


def is_cut(legs: Legs) -> NDArray[np.bool_]:
    """Where a limit ends a beam that is still bright enough to follow."""
    counted_out = (legs.ended == Ended.BOUNCE_LIMIT) | (legs.ended == Ended.LEG_LIMIT)
    return np.asarray(counted_out | ((legs.ended == Ended.POWER_LIMIT) & (legs.power * legs.kept > 0.004)))
