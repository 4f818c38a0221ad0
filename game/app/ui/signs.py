"""Draws the signs of `game.styles.signs` with the interface's painter."""

from game.app.ui.painter import Painter
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Point
from game.render.camera.camera import Camera
from game.styles.signs.sign import Drawing


def sign_scale(camera: Camera) -> float:
    """Points to one bench unit of a sign, which grows more slowly than the zoom. See `lineScale` in view.glsl."""
    return float(camera.bench_scale * camera.zoom**-0.7)


def draw_sign(paint: Painter, drawing: Drawing, center: Point, scale: float = 1) -> None:
    for points, width, ink in drawing:
        pixels = [(center[0] + scale * point.real, center[1] - scale * point.imag) for point in points]
        if pixels[1:]:
            paint.line(pixels, Color.of(ink), scale * width)
        for end in {pixels[0], pixels[-1]}:
            paint.disc(end, scale * width / 2, Color.of(ink))
