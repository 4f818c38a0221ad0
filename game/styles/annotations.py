"""What each annotation is drawn as: lines, arrowheads and text, in the field's units. Points are complex numbers."""

import cmath
import math
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from game.optics.color import COLORS, Color, beam_color
from game.puzzle.model.annotations import (
    MAX_READINGS,
    AngleMark,
    Annotation,
    Arrow,
    Label,
    Protractor,
    Ruler,
)
from game.styles import palette

TEXT_SIZE = 0.3
"""In bench units. All the lengths below are in text sizes."""
LEADING = 1.3
CAP_HEIGHT = 0.73
_LETTER_WIDTH = 0.58
_LINE, _HAIRLINE = 0.065, 0.045
_HEAD_LENGTH, _HEAD_WIDTH = 0.66, 0.42
_DASH, _DASH_SHARE, _MOST_DASHES = 0.62, 0.58, 200
_TICKS = 0.5, 0.36, 0.22
_SCALE_TEXT, _GAP = 0.72, 0.3
ALIGNS = {"left": 0.0, "center": 0.5, "right": 1.0}


class Line(NamedTuple):
    points: list[complex]
    width: float


class Head(NamedTuple):
    base: complex
    tip: complex
    width: float


class Bar(NamedTuple):
    """A rectangle."""

    base: complex
    tip: complex
    width: float
    opacity: float = 1


class Text(NamedTuple):
    """One line of it."""

    text: str
    at: complex
    """On its baseline."""
    size: float
    align: float = 0.5
    """The share of its width that lies before `at`."""
    direction: complex = 1
    bold: bool = False


Mark = Line | Head | Bar | Text


def annotation_color(annotation: Annotation) -> Color:
    color = palette.TEXT
    if annotation.color:
        color = palette.mixed(beam_color(COLORS[annotation.color].wavelength), palette.TEXT, 0.3)
    return palette.mixed(color, palette.ROOM, 0.38) if annotation.faint else color


def text_size(annotation: Annotation, unit: float) -> float:
    return annotation.size or TEXT_SIZE * unit


def annotation_marks(annotation: Annotation, unit: float) -> list[Mark]:
    """`unit` is the bench unit. The annotation has no faults."""
    size = text_size(annotation, unit)
    match annotation:
        case Label():
            at, direction = complex(*annotation.at), cmath.rect(1, math.radians(annotation.angle))
            return list(_block(annotation.text, at, size, ALIGNS[annotation.align], direction, annotation.bold))
        case Arrow():
            return list(_arrow(annotation, size))
        case Ruler():
            return list(_ruler(annotation, size))
        case AngleMark():
            return list(_angle_mark(annotation, size))
        case Protractor():
            return list(_protractor(annotation, size))
    raise LookupError(f"the kind {annotation.kind!r} has no style")


def text_lines(text: str) -> list[str]:
    """Composed, so that an accent is part of its letter, and without the characters that XML and fonts refuse."""
    lines = unicodedata.normalize("NFC", text).expandtabs(4).splitlines()
    return ["".join(each for each in line if unicodedata.category(each) not in ("Cc", "Cs", "Cn")) for line in lines]


def rough_text_size(text: str, size: float) -> complex:
    """Its width and height, without the font."""
    lines = text_lines(text) or [""]
    return size * complex(_LETTER_WIDTH * max(map(len, lines)), LEADING * (len(lines) - 1) + CAP_HEIGHT)


def _block(
    text: str, at: complex, size: float, align: float = 0.5, direction: complex = 1, bold: bool = False
) -> Iterator[Text]:
    lines = text_lines(text)
    for number, line in enumerate(lines):
        rise = ((len(lines) - 1) / 2 - number) * LEADING - CAP_HEIGHT / 2
        if line.strip():
            yield Text(line, at + 1j * direction * rise * size, size, align, direction, bold)


def beside(text: str, point: complex, outward: complex, size: float) -> Iterator[Text]:
    """Level text that just clears a point, in a direction."""
    half = rough_text_size(text, size) / 2 + _GAP * size * (1 + 1j)
    if abs(outward.real) > 0.8:
        return _block(text, point + outward * _GAP * size + 1j * outward.imag * half.imag, size, outward.real < 0)
    return _block(text, point + outward * (half.real * abs(outward.real) + half.imag * abs(outward.imag)), size)


def _arrow(arrow: Arrow, size: float) -> Iterator[Mark]:
    points = [complex(*point) for point in arrow.line]
    ends = {"end": [-1], "start": [0], "both": [0, -1], "none": []}[arrow.heads]
    shaft = list(points)
    for end in ends:
        back = points[-2 if end else 1] - points[end]
        length = min(_HEAD_LENGTH * size, 0.45 * abs(back))
        base = points[end] + back / abs(back) * length
        shaft[end] += 0.8 * (base - points[end])
        yield Head(base, points[end], length * _HEAD_WIDTH / _HEAD_LENGTH)
    yield from dashes(shaft, size) if arrow.dashed else [Line(shaft, _LINE * size)]
    if arrow.text and len(ends) == 1:
        tail, next_point = points[:2] if ends[0] else points[:-3:-1]
        yield from beside(arrow.text, tail, _unit(tail - next_point), size)
    elif arrow.text:
        start, end_point = max(pairwise(points), key=lambda edge: abs(edge[1] - edge[0]))
        yield from beside(arrow.text, (start + end_point) / 2, 1j * _unit(end_point - start), size)


def dashes(points: list[complex], size: float) -> Iterator[Line]:
    """Both ends are on a dash."""
    line = shapely.LineString([(point.real, point.imag) for point in points])
    count = min(max(round(line.length / (_DASH * size)), 1), _MOST_DASHES)
    shares = (np.arange(count)[:, None] + (0, _DASH_SHARE)) / (count - 1 + _DASH_SHARE)
    ends = shapely.get_coordinates(shapely.line_interpolate_point(line, shares, normalized=True)) @ (1, 1j)
    return (Line(dash, _HAIRLINE * size) for dash in ends.reshape(-1, 2).tolist())


def _ruler(ruler: Ruler, size: float) -> Iterator[Mark]:
    start, end = (complex(*point) for point in ruler.line)
    along, small = _unit(end - start), _SCALE_TEXT * size
    step = ruler.step or _round_step(max(3.2 * size * ruler.scale, ruler.reading / MAX_READINGS))
    parts = next((count for count in (10, 5, 2) if step / ruler.scale / count > 0.28 * size), 1)
    last = math.floor(ruler.reading / step * parts + 1e-9)
    yield Line([start, end], _HAIRLINE * size)
    for count in range(last + 1):
        at = start + along * count * step / parts / ruler.scale
        tick = _TICKS[0 if count % parts == 0 else 1 if 2 * count % parts == 0 else 2] * size
        yield Line([at, at + 1j * along * tick], _HAIRLINE * size)
        if count % parts == 0:
            unit = ruler.unit if count + parts > last else ""
            yield from beside(f"{count // parts * step:.10g} {unit}".strip(), at + 1j * along * tick, 1j * along, small)


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(max(least, 1e-300)))
    return next((factor * power for factor in (1, 2, 5) if factor * power >= least), 10 * power)


def _angle_mark(mark: AngleMark, size: float) -> Iterator[Mark]:
    first, corner, last = (complex(*point) for point in mark.line)
    radius = mark.radius or min(3 * size, abs(first - corner), abs(last - corner))
    arm, degrees = _unit(first - corner), round(abs(math.degrees(mark.sweep)), 1)
    middle = arm * cmath.rect(1, mark.sweep / 2)
    if degrees == 90:
        side, other = radius / 3, _unit(last - corner)
        yield Line([corner + side * point for point in (arm, arm + other, other)], _HAIRLINE * size)
        yield from beside(mark.text or "", corner + side * (arm + other), middle, size)
    else:
        yield Line(arc(corner, radius * arm, mark.sweep), _LINE * size)
        yield from beside(f"{degrees:g}°" if mark.text is None else mark.text, corner + radius * middle, middle, size)


def _protractor(protractor: Protractor, size: float) -> Iterator[Mark]:
    center, zero = (complex(*point) for point in protractor.line)
    spoke, width = zero - center, _HAIRLINE * size
    size = min(size, abs(spoke) / 6)
    per_degree = math.radians(abs(spoke)) / size
    tick_step = next((step for step in (1, 5) if step * per_degree > 0.2), 10)
    number_step = next((step for step in (10, 30) if step * per_degree > 2), 90)
    yield Line(arc(center, spoke, math.tau), width)
    for arm in (_unit(spoke), 1j * _unit(spoke)):
        yield Line([center - arm * size / 4, center + arm * size / 4], width)
    for degrees in range(0, 360, tick_step):
        outward = _unit(spoke) * cmath.rect(1, math.radians(degrees))
        tick = _TICKS[0 if degrees % number_step == 0 else 1 if degrees % (5 * min(tick_step, 2)) == 0 else 2] * size
        inner = center + outward * (abs(spoke) - tick)
        yield Line([inner, inner + outward * tick], width)
        if degrees % number_step == 0:
            yield from beside(str(min(degrees, 360 - degrees)), inner, -outward, _SCALE_TEXT * size)


def arc(center: complex, spoke: complex, sweep: float) -> list[complex]:
    points: list[complex] = (center + spoke * np.exp(1j * np.linspace(0, sweep, 2 + int(abs(sweep) * 20)))).tolist()
    return points


def _unit(direction: complex) -> complex:
    return direction / abs(direction)
