"""The power that crosses a line, and where."""

import math
from dataclasses import dataclass

import numpy as np

from game.geometry.outline import Floats, Point


@dataclass(frozen=True)
class Profile:
    power: float
    bins: Floats
    """The power in each bin of the line, from its first point."""


def profile(
    line: tuple[Point, Point], span: float, *, signed: bool, segments: Floats, power: Floats, fading: Floats
) -> Profile:
    """What crosses a line that is `span` bins long. `fading` is each leg's optical depth.

    If `signed`, light that crosses from the line's left to its right is negative.
    """
    start, along = np.array(line[0]), np.subtract(line[1], line[0])
    across = np.array([-along[1], along[0]])
    before, after = (segments[:, :2] - start) @ across, (segments[:, 2:] - start) @ across
    crossing = np.flatnonzero((before > 0) != (after > 0))
    share = before[crossing] / (before[crossing] - after[crossing])
    points = segments[crossing, :2] + share[:, None] * (segments[crossing, 2:] - segments[crossing, :2])
    arriving = power[crossing] * np.exp(-fading[crossing] * share)
    if signed:
        arriving *= np.where(after[crossing] > 0, 1, -1)
    place = (points - start) @ along / (along @ along) * span
    on_line, bins = (place >= 0) & (place <= span), math.ceil(span)
    counts = np.bincount(place[on_line].astype(int).clip(0, bins - 1), arriving[on_line], bins).astype(float)
    return Profile(float(counts.sum()), counts)
