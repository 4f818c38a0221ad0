"""The power that arrives at a line, and where."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.compiled import Ints
from game.geometry.rays.edges import CORNER_RADIUS, HOP, SKIN
from game.geometry.shapes.outline import Floats, Point


@dataclass(frozen=True)
class Profile:
    power: float
    bins: Floats
    """The power in each bin of the line, from its first point."""


class Paths(NamedTuple):
    """What a detector needs to know of each leg of a trace."""

    field: float
    segments: Floats
    parent: Ints
    power: Floats
    optical_depth: Floats
    skin: Floats
    """How far short of its surface the leg ends."""


def profile(line: tuple[Point, Point], span: float, paths: Paths, *, signed: bool) -> Profile:
    """What arrives at a line that is `span` bins long. If `signed`, light from the line's left is negative."""
    start, length = np.array(line[0]), math.dist(*line)
    along = np.subtract(line[1], line[0]) / length
    across = np.array([-along[1], along[0]])
    before, after = (paths.segments[:, :2] - start) @ across, (paths.segments[:, 2:] - start) @ across

    # Each leg starts on the side where its parent ended, so a path that stops on the line and goes on counts once.
    rounding = SKIN * max(paths.field, np.abs(line).max())
    end_side = _side(after, rounding + 2 * paths.skin)
    start_side = np.where(paths.parent < 0, _side(before, rounding + 3 * HOP * paths.field), end_side[paths.parent])
    rows = np.flatnonzero((start_side != 0) & (end_side != start_side) & (before != after))

    steps, rise = paths.segments[rows, 2:] - paths.segments[rows, :2], before[rows] - after[rows]
    share = before[rows] / rise
    place = (paths.segments[rows, :2] + share[:, None] * steps - start) @ along
    arriving = paths.power[rows] * np.exp(-paths.optical_depth[rows] * share.clip(0, 1))
    if signed:
        arriving *= -start_side[rows]

    # The corner rule: a beam at the end of a bin gives half to each side.
    shift = CORNER_RADIUS * paths.field * np.hypot(*steps.T) / np.abs(rise)
    bins = sum(_histogram((place + way * shift) / length * span, arriving, span) for way in (-1, 1)) / 2
    return Profile(float(np.sum(bins)), np.asarray(bins))


def _side(heights: Floats, tolerance: Floats | float) -> Floats:
    """1 on the line's left, −1 on its right, and 0 on it."""
    return np.where(np.abs(heights) > tolerance, np.sign(heights), 0.0)


def _histogram(places: Floats, power: Floats, span: float) -> Floats:
    inside = (places >= 0) & (places < span)
    return np.bincount(places[inside].astype(int), power[inside], math.ceil(span)).astype(float)
