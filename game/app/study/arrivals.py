"""Draws times over the bench: the words at each gauge, a detector's histogram of arrivals, and a pulse's clock."""

import functools
import math

import numpy as np
import shapely

from game.app.study.pulse import offers_pulse
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, LEFT, RIGHT, Painter
from game.app.ui.signs import sign_scale
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Point
from game.optics.detectors import Arrivals
from game.puzzle.measuring.timing import timings
from game.puzzle.model.parts import Detector
from game.puzzle.model.phrases import time_text
from game.render.camera.camera import Camera
from game.render.picture import Picture
from game.styles import palette
from game.styles.readings import instrument_corners, reading_text
from game.styles.signs.timing import WORDS_GAP, caption_color, caption_place

# In points.
_WIDTH, _HEIGHT, _GAP, _REACH = 184, 124, 14, 14
_MOST_PINNED = 4
"""With more detectors than this, only the one under the pointer has a card."""
_BAR = Color.of(palette.TEAL)


def draw_times(paint: Painter, camera: Camera, picture: Picture, bounds: Box, pointer: Point | None) -> None:
    level, light = picture.level, picture.light
    if light is None or picture.legs is not None or picture.travelled is not None:
        return
    now = picture.pulse.time if picture.pulse else math.inf
    for timing in timings(level, light, now):
        at, side = caption_place(level, timing.disc)
        (x, y), ink = camera.to_pixel(at), Color.of(caption_color(timing))
        _pill(paint, (x, y - side * max(WORDS_GAP * sign_scale(camera), 22)), timing.caption, ink, bounds)
    is_pinned = (picture.pulse or offers_pulse(level)) and len(level.detector) <= _MOST_PINNED
    shown = level.detector if is_pinned else [each for each in level.detector if _is_pointed(camera, each, pointer)][:1]
    # Cards that show together share the length of their time axes, so that their smears can be compared.
    arrivals = {each: found for each in shown if (found := light.arrivals[each.id]).bins.any()}
    span, cards = max((each.last - each.first for each in arrivals.values()), default=0), list[Box]()
    for detector, found in arrivals.items():
        cards.append(_beside(camera, picture, detector, bounds, cards))
        _draw_card(paint, cards[-1], detector.id, light.detectors[detector.id].power, found, span, now)
    if picture.pulse:
        with paint.faded(picture.pulse.strength):
            _pill(paint, (bounds.center[0], bounds.top + 24), f"time {max(now, 0):.1f}", theme.TEXT, bounds, 96)


def _pill(paint: Painter, center: Point, text: str, color: Color, bounds: Box, least_width: float = 0) -> None:
    if text:
        box = Box.around(center, max(paint.measure(text, theme.TINY)[0] + 14, least_width), 20).within(bounds)
        paint.fill(box, theme.NIGHT.faded(0.85), 10)
        paint.text(box.center, text, theme.TINY, color, CENTER)


def _is_pointed(camera: Camera, detector: Detector, pointer: Point | None) -> bool:
    if pointer is None:
        return False
    return bool(_line(detector).distance(shapely.Point(camera.to_field(pointer))) * camera.scale <= _REACH)


@functools.lru_cache(256)
def _line(detector: Detector) -> shapely.LineString:
    return shapely.LineString(detector.line)


def _beside(camera: Camera, picture: Picture, detector: Detector, bounds: Box, taken: list[Box]) -> Box:
    """Next to the detector and its plot: clear of other cards and of discs, and over as little light as can be."""
    assert picture.light
    corners = np.array(instrument_corners(picture.level, picture.light, detector))
    ends = np.array(camera.to_pixels(np.column_stack([corners.real, corners.imag])))
    (x, y), (across, down) = (
        (ends.min(axis=0) + ends.max(axis=0)) / 2,
        np.ptp(ends, axis=0) / 2 + (_WIDTH / 2 + _GAP, _HEIGHT / 2 + _GAP),
    )
    legs = picture.light.segments[:: len(picture.light.power) // 60 + 1]
    lit = np.array(camera.to_pixels(np.linspace(legs[:, :2], legs[:, 2:], 12).reshape(-1, 2)))
    spots = [*map(tuple, ends), *(camera.to_pixel(disc.at) for disc in picture.level.discs)]

    def faults(box: Box) -> tuple[int, int, int]:
        covered = (abs(lit - box.center) < (_WIDTH / 2, _HEIGHT / 2)).all(axis=1)
        return sum(map(box.overlaps, taken)), sum(map(box.inset(-10).holds, spots)), int(covered.sum())

    ways = (0, -1), (0, 1), (1, 0), (-1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)
    boxes = (Box.around((x + right * across, y + below * down), _WIDTH, _HEIGHT) for right, below in ways)
    return min((box.within(bounds) for box in boxes), key=faults)


def _draw_card(paint: Painter, card: Box, name: str, power: float, arrivals: Arrivals, span: float, now: float) -> None:
    paint.panel(card, 10)
    inner = card.inset(12)
    reading = paint.text((inner.right, card.top + 17), reading_text(power), theme.TINY, _BAR, RIGHT)
    name = paint.shortened(name, theme.TINY, reading.left - inner.left - 8)
    paint.text((inner.left, card.top + 17), name, theme.TINY, theme.TEXT, LEFT)
    paint.text((inner.left, card.top + 37), "ARRIVALS", theme.LABEL, theme.FAINT, LEFT)
    spread = f"± {time_text(arrivals.spread, 2)}" if arrivals.last > arrivals.first else "all at once"
    paint.text((inner.right, card.top + 37), spread, theme.TINY, theme.TEXT, RIGHT)
    plot = Box(inner.left, card.top + 52, inner.width, card.height - 78)
    count = len(arrivals.bins)
    times = np.linspace(arrivals.first, arrivals.last, count + 1)[:-1]
    columns = np.minimum((times - arrivals.first) / (span or 1) * count + 1e-6, count - 1).astype(int)
    heights = np.bincount(columns, arrivals.bins * (times <= now), count) / np.bincount(columns, arrivals.bins).max()
    for column, height in zip(plot.columns(count, 1), (plot.height * heights).tolist(), strict=True):
        if height > 0:
            paint.fill(column._replace(top=plot.bottom - max(height, 1), height=max(height, 1)), _BAR, 1)
    paint.segment((plot.left, plot.bottom), (plot.right, plot.bottom), theme.FAINT)
    paint.text((plot.left, card.bottom - 14), time_text(arrivals.first), theme.TINY, theme.MUTED, LEFT)
    if span:
        paint.text((plot.right, card.bottom - 14), time_text(arrivals.first + span), theme.TINY, theme.MUTED, RIGHT)
