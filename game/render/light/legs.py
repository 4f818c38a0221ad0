"""Chooses the legs of traced light to draw, within a budget, and converts them to bench units and colours.

This and the modules that read its table run in every frame of a drag, mostly on a few dozen legs. Their time goes by
the number of numpy calls, so they work on whole tables at once, and skip what a level's lasers cannot need.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Flags, Floats
from game.optics.color import WHITE, linear_color
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level, per_level
from game.puzzle.simulate.drawn import first_legs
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
_WHITE = np.array(WHITE)
_BUNDLED_COLORS = linear_color(WHITE).reshape(-1, _BUNDLE, 3).mean(axis=1)
# Shares of a ray's power below this do not show on the table.
_FAINTEST = 6e-4
# Below this share of its ray's power, a leg in a scene with `dims_strays` is dimmed further.
_STRAY = 0.2
# Anything shorter has no direction in 32-bit floats.
_SHORTEST = 1e-4
# Light of one colour is dimmed, so that its foci stand out. White is brighter, for its faint rainbows.
_EXPOSURE, _WHITE_EXPOSURE = 0.52, 0.9
# When even the fewest rays are over the budget by this factor, the legs farthest along their paths are left out.
_MOST_OVER_BUDGET = 4
HASHING = np.random.default_rng(0).integers(2**62, size=8) | 1
"""Odd multipliers. A sum of products with them, which wraps round, stands for a row of integers."""


# The columns of `VisibleLegs.table`. Those of `SUMMED` add up where legs lie on each other.
ENDS, COLOR, POWER, KEPT, DISTANCE, LENGTH, WAVELENGTH, HUE, RAY, DENSE, IS_WHITE = (
    slice(0, 4),
    slice(4, 7),
    *range(7, 16),
)
SUMMED = slice(4, 8)


class Lasers(NamedTuple):
    """What a level's lasers have in common, and a table of each one."""

    strongest: float
    wavelengths: Floats
    colors: Floats
    """Linear, for each of `wavelengths`."""
    looks: Floats
    """Whether it is dense, whether it is white, and its exposure."""
    are_alike: bool
    """Whether all have the same `looks`."""
    any_dense: bool
    all_dense: bool
    any_white: bool
    dims_strays: bool
    """In a scene of glass and one colour, faint light is stray reflections. With more it may be a rainbow."""


@per_level
def lasers_of(level: Level) -> Lasers:
    wavelengths = np.unique(level.wavelengths)
    dense, white = [_is_dense(laser) for laser in level.laser], [laser.color == "white" for laser in level.laser]
    looks = np.column_stack([dense, white, np.where(white, _WHITE_EXPOSURE, _EXPOSURE)])
    return Lasers(
        max((laser.power for laser in level.laser), default=1),
        wavelengths,
        linear_color(wavelengths),
        looks,
        len(np.unique(looks, axis=0)) == 1,
        any(dense),
        all(dense),
        any(white),
        bool(level.glass) and len(wavelengths) == 1 and not (level.target or level.grating or level.diffuser),
    )


@dataclass(slots=True)
class VisibleLegs:
    """One row a leg."""

    row: Ints
    """Its row in the `Light`."""
    table: Floats
    ended: Ints
    """A value of `Ended`, or −1 where `Picture.travelled` cuts it short."""

    def __len__(self) -> int:
        return len(self.row)

    def __getitem__(self, which: Any) -> "VisibleLegs":
        return VisibleLegs(self.row[which], self.table[which], self.ended[which])

    @property
    def ends(self) -> Floats:
        """x0, y0, x1, y1."""
        return self.table[:, ENDS]

    @property
    def color(self) -> Floats:
        """Linear, and in proportion to the power."""
        return self.table[:, COLOR]

    @property
    def power(self) -> Floats:
        """At its start, as a share of the strongest laser's."""
        return self.table[:, POWER]

    @property
    def kept(self) -> Floats:
        """The share of the power that reaches the end."""
        return self.table[:, KEPT]

    @property
    def distance(self) -> Floats:
        return self.table[:, DISTANCE]

    @property
    def length(self) -> Floats:
        return self.table[:, LENGTH]

    @property
    def wavelength(self) -> Floats:
        return self.table[:, WAVELENGTH]

    @property
    def dense(self) -> Flags:
        """Whether its laser has `DENSE_RAYS`."""
        return self.table[:, DENSE] > 0

    @property
    def white(self) -> Flags:
        return self.table[:, IS_WHITE] > 0


def visible_legs(picture: Picture, light: "Light", budget: int) -> tuple[VisibleLegs, bool]:
    """About `budget` legs at most, by thinning the light evenly; and whether it was thinned."""
    lasers, shows = lasers_of(picture.level), light.length > _SHORTEST * bench_unit(picture.level.size)
    if len(shows) and light.power.min() < _FAINTEST * lasers.strongest:
        shows &= light.power >= _FAINTEST * light.power[first_legs(light)]
    if picture.legs is not None or picture.travelled is not None:
        shows &= reached(picture, light)
    (row,), strides = shows.nonzero(), None
    visible = len(row)
    if visible > budget:
        rays, laser, roots = np.ones(len(lasers.looks), np.intp), light.laser[row], light.parent < 0
        np.maximum.at(rays, light.laser[roots], light.ray[roots].astype(np.intp) + 1)
        strides = np.maximum(np.minimum(-(-visible // budget), rays // _FEWEST_RAYS), 1)
        row = row[light.ray[row] % strides[laser] == ((rays - 1) % strides // 2)[laser]]
    legs = _legs(picture, light, row, strides)
    if len(legs) > budget and lasers.any_white:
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


def runs(keys: NDArray[Any]) -> tuple[Ints, Ints]:
    """The order that sorts some keys, and where in it each run of equal ones starts: for `np.add.reduceat`."""
    order = keys.argsort(kind="stable")
    in_order, is_first = keys[order], np.empty(len(keys), bool)
    is_first[0], is_first[1:] = True, in_order[1:] != in_order[:-1]
    return order, is_first.nonzero()[0]


def point_keys(points: Floats) -> NDArray[np.int64]:
    """One integer for each x, y pair of columns: the bits of the two 32-bit floats that OpenGL gets."""
    return np.ascontiguousarray(points, np.float32).view(np.int64)


def summed(values: Floats, group: Ints) -> Floats:
    """Rows, added up within each group."""
    columns = [np.bincount(group, column) for column in np.atleast_2d(values.T)]
    return np.array(columns, dtype=float).T.reshape(-1, *values.shape[1:])


def _is_dense(laser: Laser) -> bool:
    return laser.rays >= DENSE_RAYS and (laser.width > 0 or laser.spread > 0)


def _legs(picture: Picture, light: "Light", row: Ints, strides: Ints | None) -> VisibleLegs:
    """One ray in each laser's stride is drawn, with the power of them all."""
    lasers, unit = lasers_of(picture.level), bench_unit(picture.level.size)
    some = slice(None) if len(row) == len(light.power) else row
    table, ended, power = np.zeros((len(row), IS_WHITE + 1)), light.ended[some].astype(np.intp), light.power[some]
    if not len(row):
        return VisibleLegs(row, table, ended)
    table[:, ENDS], table[:, LENGTH] = light.segments[some] / unit, light.length[some] / unit
    table[:, KEPT], table[:, DISTANCE] = light.arriving[some] / power, light.distance[some] / unit
    table[:, WAVELENGTH] = wavelength = light.wavelength[some]
    if picture.travelled is not None:
        share = np.minimum((picture.travelled - light.distance[some]) / light.length[some], 1)
        table[:, 2:4] = table[:, :2] + (table[:, 2:4] - table[:, :2]) * share[:, None]
        table[:, LENGTH] *= share
        ended[share < 1] = -1
    # `HUE` and `RAY` index the wavelengths and the rays that are drawn, so neighbours differ by one.
    if lasers.any_white:
        table[:, HUE] = _WHITE.searchsorted(wavelength)
    elif lasers.any_dense and len(lasers.wavelengths) > 1:
        table[:, HUE] = lasers.wavelengths.searchsorted(wavelength)
    if lasers.any_dense or lasers.any_white:
        table[:, RAY] = light.ray[some]
    if strides is not None:
        stride = strides[light.laser[some]]
        power, table[:, RAY] = power * stride, table[:, RAY] // stride
    if lasers.dims_strays:
        power = power * np.sqrt(np.minimum(light.power[some] / light.power[first_legs(light)[some]] / _STRAY, 1))
    looks = lasers.looks[:1] if lasers.are_alike else lasers.looks[light.laser[some]]
    colors = lasers.colors if len(lasers.colors) == 1 else lasers.colors[lasers.wavelengths.searchsorted(wavelength)]
    table[:, POWER], table[:, DENSE:] = power / lasers.strongest, looks[:, :2]
    table[:, COLOR] = colors * (table[:, POWER, None] * looks[:, 2:])
    return VisibleLegs(row, table, ended)


def _bundled(legs: VisibleLegs) -> VisibleLegs:
    """The middle wavelength of each bundle of white light stands for all of it."""
    legs = legs[~legs.white | (legs.table[:, HUE] % _BUNDLE == _BUNDLE // 2)]
    table, white = legs.table, legs.white
    table[white, HUE] = hue = table[white, HUE] // _BUNDLE
    table[white, POWER] = power = table[white, POWER] * _BUNDLE
    table[white, COLOR] = _BUNDLED_COLORS[hue.astype(np.intp)] * (power[:, None] * _WHITE_EXPOSURE)
    return legs
