"""Draws the foci of lenses and curved mirrors."""

from game.app.play.tools.ink import INK, circle, dashed, label, label_box
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import Painter
from game.geometry.shapes.outline import Point
from game.puzzle.measuring.foci import Element, Focus
from game.render.camera.camera import Camera


def draw_foci(paint: Painter, camera: Camera, elements: list[Element], bounds: Box) -> None:
    """A dot is a real focus, a ring a virtual one, and a cross a centre of curvature."""
    names: list[tuple[Point, str]] = []
    for element in elements:
        is_ellipse = element.name == "elliptical mirror"
        text = "F" if is_ellipse else f"f = {element.length:.3g}".replace("-", "−")
        names += [(_draw_focus(paint, camera, focus), text) for focus in element.foci]
        if element.center is not None:
            x, y = camera.to_pixel(_point(element.center))
            paint.segment((x - 5, y), (x + 5, y), INK, 1.4)
            paint.segment((x, y - 5), (x, y + 5), INK, 1.4)
            names.append(((x, y), "C"))
    taken: list[Box] = []
    for (x, y), text in names:
        free = (at for at in ((x, y - 21), (x, y + 21)) if not any(map(label_box(paint, at, text).overlaps, taken)))
        if bounds.holds((x, y)) and (at := next(free, None)):
            taken.append(label(paint, at, text, bounds))


def _draw_focus(paint: Painter, camera: Camera, focus: Focus) -> Point:
    """Returns the pixel to label."""
    if focus.radius:
        ring = camera.to_pixels(circle(_point(focus.at), focus.radius, 90))
        for first, last in zip(ring[::2], ring[1::2], strict=False):
            paint.segment(first, last, INK.faded(0.7), 1.4)
        return ring[0]
    at = camera.to_pixel(_point(focus.at))
    dashed(paint, camera, _point(focus.vertex), _point(focus.at), INK.faded(0.4))
    paint.disc(at, 6.5, theme.NIGHT.faded(0.85))
    if focus.is_virtual:
        paint.ring(at, 4, INK, 1.6)
    else:
        paint.disc(at, 4, INK)
    return at


def _point(at: complex) -> Point:
    return at.real, at.imag
