"""The lines and labels that the tools draw with. Their colour is none that a beam or a handle has."""

import math

import numpy as np

from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, Painter
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Floats, Point
from game.render.camera.camera import Camera
from game.styles import palette

INK = Color.of(palette.PALE)
_MOST_DASHES = 160


def circle(center: Point, radius: float, start: float = 0, span: float = 360) -> Floats:
    """Points of an arc on the field, so that it lies on the table in the tilted view."""
    angles = np.radians(np.linspace(start, start + span, 2 + int(abs(span) / 6)))
    return np.asarray(center + radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def dashed(paint: Painter, camera: Camera, start: Point, end: Point, color: Color) -> None:
    count = min(1 + int(math.dist(start, end) * camera.scale / 11), _MOST_DASHES)
    pixels = camera.to_pixels(np.linspace(start, end, 2 * count))
    for first, last in zip(pixels[::2], pixels[1::2], strict=True):
        paint.segment(first, last, color, 1.2)


def label(paint: Painter, at: Point, text: str, bounds: Box) -> Box:
    box = label_box(paint, at, text).within(bounds)
    paint.fill(box, theme.NIGHT.faded(0.88), box.height / 2)
    paint.text(box.center, text, theme.TINY, INK, CENTER)
    return box


def label_box(paint: Painter, at: Point, text: str) -> Box:
    return Box.around(at, paint.measure(text, theme.TINY)[0] + 16, 22)


def length_text(length: float, camera: Camera) -> str:
    return f"{length:.{max(2 - math.floor(math.log10(camera.unit)), 0)}f}"
