"""The tables that these kernels pass on to each other, and a hash table to group their rows."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import Int8, Int32, Records, inlined, inner, row_dtype
from game.geometry.shapes.outline import Floats
from game.optics.kernel.drawn import hashed


class LaserRow:
    exposure: float
    is_dense: bool
    """Whether it has enough rays to show as continuous light."""
    is_white: bool


class ColorRow:
    """One of the level's wavelengths, or a bundle of white light's."""

    red: float
    green: float
    blue: float
    """Linear."""
    hue: int
    """Its place among the wavelengths that are drawn, so neighbours differ by one."""


class Lasers(NamedTuple):
    """What a level's lasers look like."""

    rows: Records
    colors: Records
    bundles: Records
    fiber_widths: Floats
    """By medium: the least width of a fibre, or infinity."""
    unit: float
    """The length on the field of one bench unit."""
    strongest: float
    any_white: bool
    dims_strays: bool
    """In a scene of glass and one colour, faint light is stray reflections. With more it may be a rainbow."""


class VisibleRow:
    """A leg that is drawn."""

    x0: float
    y0: float
    x1: float
    y1: float
    red: float
    green: float
    blue: float
    """Linear, and in proportion to the power."""
    power: float
    """At its start, as a share of the strongest laser's."""
    kept: float
    """The share of the power that reaches the end."""
    distance: float
    length: float
    wavelength: float
    path: int
    """Equal for legs that have the same history, and are as far into a curve."""
    hue: int
    ray: int
    """They count the wavelengths and the rays that are drawn, so neighbours differ by one."""
    row: Int32
    """Among the drawn legs."""
    merged: Int32
    """Its row of `MergedRow`."""
    ended: Int8
    """A value of `Ended`, or −1 for the head of a travelling beam."""
    is_dense: bool
    is_white: bool


class MergedRow:
    """Visible legs that lie on each other, as the colours of white light do until something parts them."""

    red: float
    green: float
    blue: float
    power: float
    shortest: float
    longest: float
    """Their wavelengths."""
    to_ray_0: float
    to_ray_1: float
    to_hue_0: float
    to_hue_1: float
    """The gaps to the next ray and to the next wavelength, at each end. Signed; zero if there is none."""
    dimming: float
    leg: Int32
    """The first of them."""
    in_sheet: bool


LASER, COLOR, VISIBLE, MERGED = map(row_dtype, (LaserRow, ColorRow, VisibleRow, MergedRow))

Slots = NDArray[np.int64]
"""A hash table with open addressing: rows of a key and a value. A key is at least 0, and an empty slot's is −1."""


def new_slots(keys: int) -> Slots:
    return np.full((2 * keys + 1, 2), -1, np.int64)


@inlined
def value_of(slots: Slots, key: int) -> int:
    """Or −1."""
    return int(slots[_slot_of(slots, key), 1])


@inlined
def first_value(slots: Slots, key: int, value: int) -> int:
    """Like `dict.setdefault`."""
    slot = _slot_of(slots, key)
    if slots[slot, 0] < 0:
        slots[slot, 0], slots[slot, 1] = key, value
    return int(slots[slot, 1])


@inlined
def with_point(key: int, x: float, y: float, cells_a_unit: float) -> int:
    """Adds a point's cell to a hash. The offset keeps round coordinates off the boundaries between cells."""
    return hashed(hashed(key, math.floor(x * cells_a_unit + 0.623)), math.floor(y * cells_a_unit + 0.623))


@inner
def _slot_of(slots: Slots, key: int) -> int:
    """Fibonacci hashing, which spreads keys that follow each other."""
    slot = (((key ^ key >> 31) & 0xFFFFFFFF) * 0x61C88647 & 0xFFFFFFFF) * len(slots) >> 32
    while slots[slot, 0] != key and slots[slot, 0] >= 0:
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot
