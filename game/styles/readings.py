"""Marks that follow from the light: each detector's profile and reading, and virtual rays with their images."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import shapely

from game.optics.color import Color
from game.optics.detectors import Profile
from game.puzzle.measuring.virtual_rays import bundles
from game.puzzle.model.level import Level
from game.puzzle.model.parts import Detector
from game.styles import palette
from game.styles.annotations import Bar, Line, Mark, Text, arc, beside, dashes, rough_text_size
from game.styles.scale import view_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

Inked = tuple[Mark, Color]
VIRTUAL: Color = palette.mixed(palette.MUTED, palette.PALE, 0.5)
_MOST_DETECTORS, _MOST_BARS = 32, 96
# In view units.
_TEXT, _HEIGHT, _CLEARANCE, _IMAGE_RADIUS = 0.24, 0.8, 0.13, 0.085


def light_marks(level: Level, light: "Light", *, virtual_rays: bool) -> list[Inked]:
    marks = list(_virtual_rays(level, light)) if virtual_rays else []
    for detector in level.detector[:_MOST_DETECTORS]:
        marks += _instrument(level, light, detector)
    return marks


def reading_text(power: float) -> str:
    """In the lasers' own unit of power, as a target's `needs` is."""
    return f"power {round(power, 12) + 0:.3g}".replace("-", "−")


def instrument_corners(level: Level, light: "Light", detector: Detector) -> list[complex]:
    """Points round a detector, its plot and its reading."""
    rise = _plot_rise(level, light, detector)
    text = _reading(level, light.detectors[detector.id], detector, rise)
    size = rough_text_size(text.text, text.size)
    first, ends = text.at - text.align * size.real, [complex(*point) for point in detector.line]
    return [*ends, *(end + rise for end in ends), first, first + size]


def _plot_rise(level: Level, light: "Light", detector: Detector) -> complex:
    """From the line to the top of its plot: on the side that the light goes to, if the view has room there."""
    start, end = (complex(*point) for point in detector.line)
    unit, left = view_unit(level), 1j * (end - start) / abs(end - start)
    rise = left * (_CLEARANCE * unit + min(max(abs(end - start) / 2, 0.4 * unit), _HEIGHT * unit))
    hits = light.hits[detector.id]
    ways = (light.segments[hits.leg, 2:] - light.segments[hits.leg, :2]) @ (1, 1j)
    if np.sign((ways / left).real) @ abs(hits.power) <= 0:
        rise = -rise
    return min((rise, -rise), key=lambda way: _overhang(level, (start + end) / 2 + way))


def _overhang(level: Level, point: complex) -> float:
    return abs(point - _within_view(level, point))


def _within_view(level: Level, point: complex, half: complex = 0) -> complex:
    (left, bottom), (right, top) = np.sort(level.view or ((0, 0), level.size), axis=0).tolist()
    x = min(max(point.real, left + half.real), right - half.real)
    return complex(x, min(max(point.imag, bottom + half.imag), top - half.imag))


def _instrument(level: Level, light: "Light", detector: Detector) -> Iterator[Inked]:
    start, end = (complex(*point) for point in detector.line)
    unit, profile, rise = view_unit(level), light.detectors[detector.id], _plot_rise(level, light, detector)
    along, up = (end - start) / abs(end - start), rise / abs(rise)
    if profile.bins.any():
        middle = (start + end) / 2
        yield (
            Bar(middle + up * _CLEARANCE * unit, middle + rise + up * 0.05 * unit, abs(end - start), 0.8),
            palette.ROOM,
        )
        foot, height = start + up * _CLEARANCE * unit, rise - up * _CLEARANCE * unit
        yield from ((bar, palette.TEAL) for bar in _bars(profile, foot, along, height))
    yield _reading(level, profile, detector, rise), palette.TEAL


def _reading(level: Level, profile: Profile, detector: Detector, rise: complex) -> Text:
    start, end = (complex(*point) for point in detector.line)
    unit, along = view_unit(level), (end - start) / abs(end - start)
    text, size = reading_text(profile.power), _TEXT * unit
    half, rise = rough_text_size(text, size) / 2, rise * bool(profile.bins.any())
    # Past an end, where no light that it counts can be: the upper or right one, if the view has room.
    ends = sorted([(end, along), (start, -along)], key=lambda each: (-round(each[1].imag, 1), -each[1].real))
    placings = []
    for tip, outward in ends:
        (mark,) = beside(text, tip + rise / 2, outward, size)
        center = mark.at + complex((1 - 2 * mark.align) * half.real, half.imag)
        placings.append((mark, _within_view(level, center, half + (0.4 + 0.2j) * size) - center))
    mark, shift = min(placings, key=lambda each: max(abs(each[1]), size))
    is_in_view = _overhang(level, (start + end) / 2) < _CLEARANCE * unit
    return mark._replace(at=mark.at + shift * is_in_view)


def _bars(profile: Profile, foot: complex, along: complex, height: complex) -> Iterator[Bar]:
    """Power over length, so that a short last bin is not dim. Negative bars hang from a raised zero."""
    firsts = np.arange(0, len(profile.bins), math.ceil(len(profile.bins) / _MOST_BARS))
    edges = np.append(profile.edges[firsts], profile.edges[-1])
    widths = np.diff(edges)
    density = np.add.reduceat(profile.bins, firsts) / np.maximum(widths, widths[0] / 2)
    low, high = min(density.min(), 0), max(density.max(), 0)
    if high > low:
        bases = foot + along * (edges[:-1] + widths / 2) - height * low / (high - low)
        shares = density / (high - low)
        for base, share, width in zip(bases.tolist(), shares.tolist(), widths.tolist(), strict=True):
            if abs(share) > 0.002:
                yield Bar(base, base + height * share, width * (0.8 if width > abs(height) / 16 else 1), 0.9)


def _virtual_rays(level: Level, light: "Light") -> Iterator[Inked]:
    unit, found = view_unit(level), bundles(light)
    for start, end in (ray for bundle in found for ray in bundle.virtual_rays):
        whole = shapely.LineString([(start.real, start.imag), (end.real, end.imag)])
        shown = shapely.get_coordinates(shapely.clip_by_rect(whole, 0, 0, *level.size)) @ (1, 1j)
        if len(shown) == 2:
            yield from ((dash, VIRTUAL) for dash in dashes(shown.tolist(), 0.36 * unit))
    marked: list[complex] = []
    for bundle in found:
        at = bundle.image
        if at is None or not (0 <= at.real <= level.size[0] and 0 <= at.imag <= level.size[1]):
            continue
        if any(abs(at - other) < _IMAGE_RADIUS * unit for other in marked):
            continue
        marked.append(at)
        ring = arc(at, _IMAGE_RADIUS * unit, math.tau)[::5]
        yield (
            Line([at, at + 1e-4 * unit], 2 * _IMAGE_RADIUS * unit),
            palette.ROOM if bundle.is_virtual else palette.TEXT,
        )
        yield Line([*ring, ring[0]], 0.028 * unit), palette.TEXT
