"""Reads the beam at a point: its direction, power, colour, polarisation and time, and the path that it is part of."""

import math
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.outline import Floats, Indices, Point
from game.optics.color import COLORS
from game.optics.ended import Ended
from game.optics.polarization import Stokes
from game.puzzle.measuring.polarization import Ellipse
from game.puzzle.model.phrases import time_text
from game.puzzle.model.receivers import Receiver
from game.puzzle.simulate.light import Light

_MOST_PATH_LEGS = 100
"""Each way from the probed leg."""
_MOST_RETRACED = 32
_STRAY = 0.02
"""Light that is this much fainter than the brightest is left out of the times."""
_COINCIDENT = 1e-6
"""Legs this near, as a share of the field's size and in radians, are one beam."""


class BeamReading(NamedTuple):
    at: Point
    degrees: float
    power: float
    """Of all the light on this line that goes this way."""
    opposed: float
    """The power on this line that goes the other way."""
    whole: float
    """The power of all rays and colours of this laser that have met the same parts."""
    wavelengths: tuple[float, ...]
    stokes: Stokes
    times: tuple[float, float]
    """When the first and the last of this light gets here."""
    path: Floats
    """Rows of x0, y0, x1, y1, from the laser on along the brightest branches."""

    @property
    def color_words(self) -> str:
        shortest, longest = self.wavelengths[0], self.wavelengths[-1]
        names = list(dict.fromkeys(map(color_name, self.wavelengths)))
        if len(self.wavelengths) == 1:
            return f"{names[0]}, {shortest:.0f} nm"
        name = "white" if {"red", "green", "blue"} <= set(names) else " + ".join(names)
        if len(self.wavelengths) <= 3:
            return f"{name}, {', '.join(f'{each:.0f}' for each in self.wavelengths)} nm"
        return f"{name}, {shortest:.0f}–{longest:.0f} nm"

    @property
    def polarization_words(self) -> str:
        return self.ellipse.words

    @property
    def ellipse(self) -> Ellipse:
        return Ellipse.of(*self.stokes)

    @property
    def s_share(self) -> float:
        return self.stokes.s_share

    @property
    def time_words(self) -> str:
        return " to ".join(dict.fromkeys(map(time_text, self.times)))


def color_name(wavelength: float) -> str:
    named = (name for name, color in COLORS.items() if color.band[0] <= wavelength <= color.band[1])
    return next(named, "ultraviolet" if wavelength < 500 else "infrared")


def legs_near(light: Light, point: Point, reach: float) -> tuple[Indices, Floats, Floats]:
    """The legs within reach, how far each is, and the share of its length at which it is nearest."""
    (x, y), (x0, y0, x1, y1) = point, light.segments.T
    rows = np.flatnonzero(abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) < reach * light.length)
    starts, spans = light.segments[rows, :2], light.segments[rows, 2:] - light.segments[rows, :2]
    shares = (((point - starts) * spans).sum(axis=1) / light.length[rows] ** 2).clip(0, 1)
    gaps = np.hypot(*(starts + shares[:, None] * spans - point).T)
    return rows[gaps <= reach], gaps[gaps <= reach], shares[gaps <= reach]


def unwanted_colors(light: Light, receiver: Receiver) -> str:
    """The colours that reach it and that it does not take, such as "green + red"."""
    rows = legs_near(light, receiver.at, receiver.radius * (1 + _COINCIDENT))[0]
    rows = rows[light.power[rows] >= _STRAY * light.power[rows].max(initial=0)]
    arriving = np.unique(light.wavelength[rows]).tolist()
    unwanted = (each for each in arriving if not any(low <= each <= high for low, high in receiver.passbands))
    return " + ".join(dict.fromkeys(map(color_name, unwanted)))


def leg_near(light: Light, point: Point, reach: float) -> tuple[int, Point] | None:
    """The nearest leg and its nearest point. Of several that are about as near, it is the brightest."""
    rows, gaps, shares = legs_near(light, point, reach)
    if not len(rows):
        return None
    order = gaps.argsort(kind="stable")
    powers = np.where(gaps <= gaps.min() + reach / 3, light.power[rows], 0)[order]
    best = order[np.argmax(powers >= 0.7 * powers.max())]
    (x0, y0, x1, y1), share = light.segments[rows[best]].tolist(), float(shares[best])
    return int(rows[best]), (x0 + share * (x1 - x0), y0 + share * (y1 - y0))


def direction_of(light: Light, row: int) -> complex:
    x0, y0, x1, y1 = light.segments[row].tolist()
    return complex(x1 - x0, y1 - y0) / (float(light.length[row]) or 1)


def read_beam(light: Light, point: Point, reach: float) -> BeamReading | None:
    if not (found := leg_near(light, point, reach)):
        return None
    (row, at), way = found, direction_of(light, found[0])
    # It is read a little inside the leg, since at a joint the next leg would count too.
    tolerance, start, length = _COINCIDENT * max(light.level.size), light.segments[row, :2], light.length[row]
    margin = min(4 * tolerance, length / 2)
    inside = complex(*start) + way * min(max(math.dist(start, at), margin), length - margin)
    rows, _, shares = legs_near(light, (inside.real, inside.imag), tolerance)
    spans = light.segments[rows, 2:] - light.segments[rows, :2]
    turns = (spans @ (1, 1j)) / light.length[rows] / way
    powers = light.power[rows] ** (1 - shares) * light.arriving[rows] ** shares
    same = abs(turns - 1) < _COINCIDENT
    brightest = np.flatnonzero(same)[np.argsort(-powers[same], kind="stable")[:_MOST_RETRACED]]
    states = light.stokes[rows[brightest]]
    states[:, 0] = [2 * light.s_share(each) - 1 for each in rows[brightest].tolist()]
    times = (light.delay[rows] + shares * light.duration[rows])[same & (powers >= _STRAY * powers[same].max())]
    return BeamReading(
        at,
        math.degrees(math.atan2(way.imag, way.real)) % 360,
        float(powers[same].sum()),
        float(powers[abs(turns + 1) < _COINCIDENT].sum()),
        _whole_beam(light, row) * float(powers[rows == row].sum() / light.power[row]),
        tuple(np.unique(light.wavelength[rows[same]]).tolist()),
        Stokes(*np.average(states, axis=0, weights=powers[brightest] + np.finfo(float).tiny).tolist()),
        (float(times.min()), float(times.max())),
        light.segments[_path_through(light, row)],
    )


def _whole_beam(light: Light, row: int) -> float:
    alike = (light.route == light.route[row]) & (light.emitter == light.emitter[row])
    return float(light.power[alike & ~np.isin(light.ended, (Ended.PARTED, Ended.CURVED))].sum())


def _path_through(light: Light, row: int) -> list[int]:
    path = [row]
    while len(path) < _MOST_PATH_LEGS and light.parent[path[-1]] >= 0:
        path.append(int(light.parent[path[-1]]))
    path.reverse()
    later = light.parent[row : light.legs_of_ray(row).stop]
    for _ in range(_MOST_PATH_LEGS):
        children = row + np.flatnonzero(later == path[-1])
        if not len(children):
            break
        path.append(int(children[light.power[children].argmax()]))
    return path
