"""The power that crosses a line, and where."""

from dataclasses import dataclass

import numpy as np

from game.geometry.outline import Floats, Point


@dataclass(frozen=True)
class Profile:
    power: float
    bins: Floats
    """The power in each equal part of the line, from its first point."""


def profile(
    line: tuple[Point, Point], bins: int, *, signed: bool, segments: Floats, power: Floats, fading: Floats
) -> Profile:
    """`fading` is each leg's optical depth. Light that crosses from right to left is positive."""
    start, along = np.array(line[0]), np.subtract(line[1], line[0])
    across = np.array([-along[1], along[0]])
    before, after = (segments[:, :2] - start) @ across, (segments[:, 2:] - start) @ across
    crossing = np.flatnonzero((before > 0) != (after > 0))
    share = before[crossing] / (before[crossing] - after[crossing])
    points = segments[crossing, :2] + share[:, None] * (segments[crossing, 2:] - segments[crossing, :2])
    arriving = power[crossing] * np.exp(-fading[crossing] * share)
    if signed:
        arriving *= np.where(after[crossing] > 0, 1, -1)
    counts, _ = np.histogram((points - start) @ along / (along @ along), bins, range=(0, 1), weights=arriving)
    return Profile(float(counts.sum()), counts.astype(float))
