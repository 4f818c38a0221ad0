"""Draws the image of the bench in a flat mirror."""

from functools import lru_cache

import numpy as np

from game.app.play.tools.ink import INK, circle, dashed
from game.app.play.tools.visible import Visible
from game.app.ui import theme
from game.app.ui.painter import Painter
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Floats, Outline, Point
from game.geometry.vectors import unit_vector
from game.puzzle.measuring.images import MirrorLine
from game.puzzle.model.receivers import Receiver, Target
from game.render.camera.camera import Camera
from game.styles import palette
from game.styles.optics import style_of

_MOST_SEGMENTS = 3000
# In bench units.
_LASER = np.array([0.08j, -0.1 + 0.15j, -0.5 + 0.15j, -0.5 - 0.15j, -0.1 - 0.15j, -0.08j, 0.08j])
_GHOST = Color.of(palette.ICE)

Stroke = tuple[list[Point], Color, float]
"""Pixels in pairs, a colour and a thickness."""


def draw_face(paint: Painter, camera: Camera, line: MirrorLine, color: Color) -> None:
    ends = [camera.to_pixel(end) for end in line]
    paint.line(ends, color.faded(0.25), 9)
    paint.line(ends, color, 2.5)


def draw_image(paint: Painter, camera: Camera, visible: Visible, line: MirrorLine) -> None:
    # The plane of the mirror, as far as the field reaches along it.
    along, (width, height) = line.normal[::-1] * (1, -1), visible.level.size
    reach = (np.array([(0, 0), (width, 0), (0, height), (width, height)]) - line.start) @ along
    first, last = (tuple((line.start + along * end).tolist()) for end in (reach.min(), reach.max()))
    dashed(paint, camera, first, last, INK.faded(0.45))
    draw_face(paint, camera, line, INK)
    for pixels, color, thickness in _strokes(camera, visible, line):
        for start, end in zip(pixels[::2], pixels[1::2], strict=True):
            paint.segment(start, end, color, thickness)


@lru_cache(1)
def _strokes(camera: Camera, visible: Visible, line: MirrorLine) -> list[Stroke]:
    """What matters most comes first, since a very detailed bench is cut short."""
    (width, height), tolerance = visible.level.size, 0.5 / camera.scale
    border = Outline.through([(0, 0), (width, 0), (width, height), (0, height)], closed=True)
    shapes = [(_segments(_disc(disc)), _disc_color(disc), 1.8) for disc in visible.level.discs]
    for laser in visible.lasers:
        housing = complex(*laser.at) + _LASER * camera.unit * complex(*unit_vector(laser.angle))
        shapes.append((_segments([np.column_stack([housing.real, housing.imag])]), INK.faded(0.85), 1.6))
    shapes.append((_segments(border.polylines(tolerance)), _GHOST.faded(0.22), 1))
    shapes.append((visible.brightest_legs, theme.WHITE.faded(0.3), 1.2))
    for body in visible.bodies.values():
        color = Color.of(style_of(body.optic, closed=body.outline.closed).tray().color).toward(_GHOST, 0.5)
        shapes.append((_segments(body.outline.polylines(tolerance)), color.faded(0.6), 1.4))
    strokes, room = [], _MOST_SEGMENTS
    for segments, color, thickness in shapes:
        images = line.images(segments)[:room]
        room -= len(images)
        strokes.append((camera.to_pixels(images.reshape(-1, 2)), color, thickness))
    return strokes


def _segments(chains: list[Floats]) -> Floats:
    return np.vstack([np.stack([chain[:-1], chain[1:]], axis=1) for chain in chains])


def _disc(disc: Receiver) -> list[Floats]:
    """A ring, with cross hairs if it is to be hit."""
    hairs = [disc.at + disc.radius * 0.55 * np.array([way, np.negative(way)]) for way in ((1, 0), (0, 1))]
    return [circle(disc.at, disc.radius), *([] if isinstance(disc, Target) and disc.is_sensor else hairs)]


def _disc_color(disc: Receiver) -> Color:
    if isinstance(disc, Target):
        return theme.WARNING if disc.is_sensor else INK
    return Color.of(palette.GEM if disc.kind == "gem" else palette.SIGNAL)
