"""The power that arrives at a line, where, and when."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.compiled import Ints
from game.geometry.rays.edges import CORNER_RADIUS, HOP, SKIN
from game.geometry.shapes.outline import Floats, Indices, Point

TIME_BINS = 32
_STRAGGLERS = 0.01
_SAME_TIME = 1e-9
"""Times that differ by a smaller share are one."""


@dataclass(frozen=True)
class Profile:
    power: float
    bins: Floats
    """The power in each bin of the line, from its first point."""
    edges: Floats = field(default_factory=lambda: np.empty(0))
    """The distance along the line at which each bin starts, and then the line's length."""
    wavelengths: Floats = field(default_factory=lambda: np.empty(0))
    """All that the level's lasers emit, in nm and ascending."""
    spectrum: Floats = field(default_factory=lambda: np.empty(0))
    """The power at each of `wavelengths`."""


@dataclass(frozen=True)
class Hits:
    """One row for each crossing that a detector counts, in the order of the legs."""

    leg: Indices
    at: Floats
    """(n, 2): x and y."""
    along: Floats
    """The distance from the line's first point."""
    angle: Floats
    """Degrees from the normal, positive if the light moves towards the line's second point."""
    time: Floats
    power: Floats
    """As counted: negative from the left of a signed detector, and halved on an end of the line."""
    wavelength: Floats

    def __len__(self) -> int:
        return len(self.leg)


@dataclass(frozen=True)
class Arrivals:
    """When light crosses a line, whichever way. All is 0 if none does."""

    first: float
    last: float
    """By now all but the last 1% of the power has come. Stray reflections would stretch the range many times over."""
    mean: float
    spread: float
    """The mean and the standard deviation of the times from `first` to `last`, weighted by power."""
    bins: Floats
    """The power in each equal part of that range. If it has no length, all is in the first."""
    later: float
    """The power that comes after `last`."""


class Paths(NamedTuple):
    """What a detector needs to know of each leg of a trace."""

    field: float
    segments: Floats
    parent: Ints
    power: Floats
    optical_depth: Floats
    skin: Floats
    """How far short of its surface the leg ends."""
    wavelength: Floats


class _Crossings(NamedTuple):
    """The legs that cross a line, or its extension."""

    rows: Indices
    share: Floats
    """Of the leg's length, before the line."""
    power: Floats
    side: Floats
    """That it comes from: 1 the left, or −1."""
    places: Floats
    """(2, n): as shares of the line's length. By the corner rule, half the power is just to each side of the leg."""

    @property
    def counted(self) -> Floats:
        """The power that falls between the line's ends."""
        return np.asarray(self.power * ((self.places >= 0) & (self.places < 1)).mean(axis=0))


def profile(
    line: tuple[Point, Point], span: float, paths: Paths, wavelengths: Floats, *, signed: bool, one_sided: bool = False
) -> Profile:
    """What arrives at a line that is `span` bins long. If `signed`, light from the line's left is negative."""
    crossings = _crossings(line, paths, one_sided)
    sign = -crossings.side if signed else 1
    power = crossings.power * sign
    bins = sum(_histogram(places * span, power, span) for places in crossings.places) / 2
    edges = np.minimum(np.arange(math.ceil(span) + 1) / span, 1) * math.dist(*line)
    colors = wavelengths.searchsorted(paths.wavelength[crossings.rows])
    spectrum = np.bincount(colors, crossings.counted * sign, len(wavelengths)).astype(float)
    return Profile(float(np.sum(bins)), np.asarray(bins), edges, wavelengths.copy(), spectrum)


def hits(
    line: tuple[Point, Point], paths: Paths, delay: Floats, duration: Floats, *, signed: bool, one_sided: bool = False
) -> Hits:
    """`delay` is the time at each leg's start."""
    crossings = _crossings(line, paths, one_sided)
    power = crossings.counted * (-crossings.side if signed else 1)
    kept = np.flatnonzero(power)
    rows, place, way = crossings.rows[kept], crossings.places.mean(axis=0)[kept].clip(0, 1), np.subtract(*line[::-1])
    steps = (paths.segments[rows, 2:] - paths.segments[rows, :2]) @ (1, 1j) / complex(*way)
    angle = np.degrees(np.arctan2(steps.real, abs(steps.imag)))
    time = delay[rows] + crossings.share[kept].clip(0, 1) * duration[rows]
    at, along = line[0] + place[:, None] * way, place * math.dist(*line)
    return Hits(rows, at, along, angle, time, power[kept], paths.wavelength[rows])


def arrivals(
    line: tuple[Point, Point], paths: Paths, delay: Floats, duration: Floats, *, one_sided: bool = False
) -> Arrivals:
    """`delay` is the time at each leg's start."""
    found = hits(line, paths, delay, duration, signed=False, one_sided=one_sided)
    times, power, order = found.time, found.power, np.argsort(found.time, kind="stable")
    if not len(order):
        return Arrivals(0, 0, 0, 0, np.zeros(TIME_BINS), 0)
    times, power = times[order], power[order]
    last = times[np.searchsorted(np.cumsum(power), (1 - _STRAGGLERS) * power.sum())]
    count = np.searchsorted(times, last * (1 + _SAME_TIME), side="right")
    (times, _), (power, later) = np.split(times, [count]), np.split(power, [count])
    first, last = float(times[0]), float(times[-1])
    if last <= first * (1 + _SAME_TIME):
        times, last = np.full_like(times, first), first
    offsets = times - first
    mean = float(np.average(offsets, weights=power))
    spread = math.sqrt(np.average((offsets - mean) ** 2, weights=power))
    bins = _histogram(np.minimum(offsets / (last - first or 1) * TIME_BINS, TIME_BINS - 1), power, TIME_BINS)
    return Arrivals(first, last, first + mean, spread, bins, float(later.sum()))


def _crossings(line: tuple[Point, Point], paths: Paths, one_sided: bool) -> _Crossings:
    start, length = np.array(line[0]), math.dist(*line)
    along = np.subtract(line[1], line[0]) / length
    across = np.array([-along[1], along[0]])
    before, after = (paths.segments[:, :2] - start) @ across, (paths.segments[:, 2:] - start) @ across

    # Each leg starts on the side where its parent ended, so a path that stops on the line and goes on counts once.
    rounding = SKIN * max(paths.field, np.abs(line).max())
    end_side = _side(after, rounding + 2 * paths.skin)
    start_side = np.where(paths.parent < 0, _side(before, rounding + 3 * HOP * paths.field), end_side[paths.parent])
    rows = np.flatnonzero((start_side != 0) & (end_side != start_side) & (before != after))
    rows = rows[start_side[rows] < 0] if one_sided else rows

    steps, rise = paths.segments[rows, 2:] - paths.segments[rows, :2], before[rows] - after[rows]
    share = before[rows] / rise
    place = (paths.segments[rows, :2] + share[:, None] * steps - start) @ along
    arriving = paths.power[rows] * np.exp(-paths.optical_depth[rows] * share.clip(0, 1))
    shift = CORNER_RADIUS * paths.field * np.hypot(*steps.T) / np.abs(rise)
    return _Crossings(rows, share, arriving, start_side[rows], np.array([place - shift, place + shift]) / length)


def _side(heights: Floats, tolerance: Floats | float) -> Floats:
    """1 on the line's left, −1 on its right, and 0 on it."""
    return np.where(np.abs(heights) > tolerance, np.sign(heights), 0.0)


def _histogram(places: Floats, power: Floats, span: float) -> Floats:
    inside = (places >= 0) & (places < span)
    return np.bincount(places[inside].astype(int), power[inside], math.ceil(span)).astype(float)
