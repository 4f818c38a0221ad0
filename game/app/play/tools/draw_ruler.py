"""Draws the ruler and its protractor."""

import math

import numpy as np

from game.app.play.tools.ink import INK, circle, dashed, label, length_text
from game.app.play.tools.ruler import Grip, Ruler
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import Painter
from game.geometry.shapes.outline import Point
from game.render.camera.camera import Camera

# In points.
_ARC_RADIUS, _LEAST_TICK_GAP = 44, 6
_MOST_TICKS = 300


def draw_ruler(paint: Painter, camera: Camera, ruler: Ruler, active: Grip | None, bounds: Box) -> None:
    grips, (start, span) = ruler.grips(camera), ruler.sweep
    if ruler.length * camera.scale > 1:
        arc = camera.to_pixels(circle(ruler.vertex, _ARC_RADIUS / camera.scale, start, span))
        paint.shaded([(camera.to_pixel(ruler.vertex), INK.faded(0.03)), *((point, INK.faded(0.14)) for point in arc)])
        paint.line(arc, INK.faded(0.8), 1.3)
        if ruler.arm and math.dist(ruler.arm, ruler.vertex) * camera.scale > 1:
            _draw_scale(paint, camera, ruler.vertex, ruler.arm, -1 if span > 0 else 1, bounds)
        else:
            dashed(paint, camera, ruler.vertex, grips["arm"], INK.faded(0.55))
        _draw_scale(paint, camera, ruler.vertex, ruler.end, 1 if span > 0 else -1, bounds)
        at = camera.to_pixels(circle(ruler.vertex, (_ARC_RADIUS + 30) / camera.scale, start + span / 2, 0))[0]
        label(paint, at, f"{round(abs(span), 1) % 360:.1f}°", bounds)
    for grip, at in grips.items():
        if ruler.length or grip == "vertex":
            draw_grip(paint, camera.to_pixel(at), 8 if grip == active else 5.5)


def draw_grip(paint: Painter, at: Point, radius: float) -> None:
    """Hollow, so that what it has snapped to shows."""
    paint.ring(at, radius, theme.NIGHT.faded(0.8), 4.5)
    paint.ring(at, radius, theme.ACCENT, 2)


def _draw_scale(paint: Painter, camera: Camera, start: Point, end: Point, side: int, bounds: Box) -> None:
    """A line with decimal ticks and its length, on its left or with -1 on its right."""
    length = math.dist(start, end)
    way = np.subtract(end, start) / length
    across = np.array([-way[1], way[0]]) * side / camera.scale
    step = 10.0 ** math.ceil(math.log10(max(_LEAST_TICK_GAP / camera.scale, length / _MOST_TICKS)))
    numbers = np.arange(int(length / step) + 1)
    feet = start + numbers[:, None] * step * way
    heights = np.where(numbers % 5, 4, np.where(numbers % 10, 7, 11))
    first, last = camera.to_pixel(start), camera.to_pixel(end)
    paint.segment(first, last, theme.NIGHT.faded(0.5), 3.5)
    paint.segment(first, last, INK, 1.4)
    for foot, tip in zip(camera.to_pixels(feet), camera.to_pixels(feet + heights[:, None] * across), strict=True):
        paint.segment(foot, tip, INK.faded(0.75))
    middle = start + way * length * 0.55 + 32 * across
    label(paint, camera.to_pixels(middle[None])[0], length_text(length, camera), bounds)
