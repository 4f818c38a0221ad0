"""Draws the probe: arrows along the beam's path, and a card of what it reads."""

import numpy as np

from game.app.play.tools.ink import INK
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import LEFT, Painter
from game.app.ui.signs import draw_sign
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Floats, Point
from game.optics.color import beam_color
from game.puzzle.measuring.polarization import shares_words
from game.puzzle.measuring.probe import BeamReading
from game.puzzle.model.phrases import percent
from game.render.camera.camera import Camera
from game.styles.signs.polarization import glyph

# In points.
_ARROW_GAP, _LEAST_LEG = 84, 14
_ROW, _NAMES_WIDTH, _PADDING, _CARD_GAP = 23, 104, 12, 22
_MOST_ARROWS = 240
_SAMPLES_A_LEG = 24


def draw_probe(paint: Painter, camera: Camera, reading: BeamReading, bounds: Box) -> None:
    color = Color.of(beam_color(*reading.wavelengths))
    _draw_arrows(paint, camera, reading.path)
    at = camera.to_pixel(reading.at)
    paint.ring(at, 8, theme.NIGHT.faded(0.7), 4.5)
    paint.ring(at, 8, INK, 1.8)
    rows = _rows(reading)
    width = _NAMES_WIDTH + max(paint.measure(value, theme.SMALL)[0] for _, value in rows) + 2 * _PADDING + 22
    card = _beside_beam(camera, reading, width, _ROW * len(rows) + 16, bounds)
    paint.panel(card, 10)
    for (name, value), row in zip(rows, card.inset(8).rows(len(rows), 0), strict=True):
        x, y = card.left + _PADDING, row.center[1]
        paint.text((x, y), name, theme.TINY, theme.FAINT, LEFT)
        box = paint.text((x + _NAMES_WIDTH, y), value, theme.SMALL, theme.TEXT, LEFT)
        if name == "Colour":
            paint.disc((box.right + 12, y), 5, color)
        elif name == "Polarisation":
            draw_sign(paint, glyph(reading.ellipse), (box.right + 15, y), 13)


def _rows(reading: BeamReading) -> list[tuple[str, str]]:
    power = percent(reading.power, 1)
    if reading.whole > reading.power * 1.001:
        power += f" of the beam’s {percent(reading.whole, 1)}"
    return [
        ("Direction", f"{round(reading.degrees, 1) % 360:.1f}°"),
        ("Power", power),
        *[("Other way", percent(reading.opposed, 1))] * (reading.opposed > 0),
        ("Colour", reading.color_words),
        ("Polarisation", reading.polarization_words),
        *[("", shares_words(reading.stokes))] * (reading.ellipse.degree > 0.005 and abs(reading.stokes.q) < 0.995),
        ("Time", reading.time_words),
    ]


def _beside_beam(camera: Camera, reading: BeamReading, width: float, height: float, bounds: Box) -> Box:
    """In the corner about the point that has room and covers the least of the path."""
    x, y = camera.to_pixel(reading.at)
    samples = np.linspace(reading.path[:, :2], reading.path[:, 2:], _SAMPLES_A_LEG).reshape(-1, 2)
    pixels = np.array(camera.to_pixels(samples))
    boxes = [
        Box.around((x + right * (width / 2 + _CARD_GAP), y + down * (height / 2 + _CARD_GAP)), width, height)
        for right, down in ((1, 1), (1, -1), (-1, 1), (-1, -1))
    ]

    def faults(box: Box) -> tuple[bool, int]:
        covered = (abs(pixels - box.center) < (width / 2 + 8, height / 2 + 8)).all(axis=1)
        return box.within(bounds) != box, int(covered.sum())

    return min(boxes, key=faults).within(bounds)


def _draw_arrows(paint: Painter, camera: Camera, path: Floats) -> None:
    lengths = np.hypot(*(path[:, 2:] - path[:, :2]).T) * camera.scale
    gap = max(_ARROW_GAP, lengths.sum() / _MOST_ARROWS)
    for leg, length in zip(path[lengths > _LEAST_LEG], lengths[lengths > _LEAST_LEG].tolist(), strict=True):
        count, span = max(round(length / gap), 1), leg[2:] - leg[:2]
        points = leg[:2] + span * ((np.arange(count) + 0.5) / count)[:, None]
        for at, ahead in zip(camera.to_pixels(points), camera.to_pixels(points + span / length), strict=True):
            _draw_arrow(paint, at, ahead)


def _draw_arrow(paint: Painter, at: Point, ahead: Point) -> None:
    way = complex(*ahead) - complex(*at)
    way /= abs(way) or 1
    corners = [complex(*at) + way * corner for corner in (-4 - 6j, 3, -4 + 6j)]
    points = [(corner.real, corner.imag) for corner in corners]
    paint.line(points, theme.NIGHT.faded(0.75), 5)
    paint.line(points, theme.WHITE, 2)
