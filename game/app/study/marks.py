"""What study mode draws over the bench."""

import math

from game.app import theme
from game.app.box import Box
from game.app.painter import LEFT, RIGHT, Painter
from game.app.study.bounces import Bounce, Branch, next_directions
from game.geometry.shapes.outline import Floats, Point
from game.geometry.vectors import unit_vector
from game.puzzle.simulate.light import Light
from game.render.camera import Camera

_NORMAL_COLOR = theme.Color(140, 200, 255)
_MOST_ARROWS = 12
_ROW = 24


def draw_normals(paint: Painter, camera: Camera, normals: Floats) -> None:
    for x, y, nx, ny in normals.tolist():
        _arrow(paint, camera.to_pixel((x, y)), _along(camera, (x, y), (nx, ny), 20), _NORMAL_COLOR.faded(0.85), 4)


def draw_next_directions(paint: Painter, camera: Camera, light: Light, shown: int) -> None:
    rows = next_directions(light, shown, 14 / camera.scale, _MOST_ARROWS)
    for x, y, dx, dy, power in rows.tolist():
        strength = math.sqrt(power / rows[0, -1])
        tip = _along(camera, (x, y), (dx, dy), 26 + 38 * strength)
        _arrow(paint, camera.to_pixel((x, y)), tip, theme.TEXT.faded(0.35 + 0.65 * strength), 8)


def draw_bounce(paint: Painter, camera: Camera, bounce: Bounce, bounds: Box) -> None:
    """Its normal and angles on the bench, and its numbers on a card beside them."""
    center = camera.to_pixel(bounce.at)
    if normal := bounce.normal:
        for start in range(-60, 60, 10):
            dash = _along(camera, bounce.at, normal, start), _along(camera, bounce.at, normal, start + 5)
            paint.line(dash, _NORMAL_COLOR, 1.2)
        for order, branch in enumerate(bounce.branches):
            _angle(paint, camera, bounce.at, normal, branch, 30 + 7 * bool(order))
    paint.ring(center, 6, theme.TEXT)
    _card(paint, bounce, center, bounds)


def _angle(paint: Painter, camera: Camera, at: Point, normal: Point, branch: Branch, radius: float) -> None:
    way, axis = (math.degrees(math.atan2(y, x)) for x, y in (branch.direction, normal))
    sweep = math.remainder(way - axis, 180)
    arc = [_along(camera, at, unit_vector(way - sweep * step / 12), radius) for step in range(13)]
    paint.line(arc, theme.TEXT.faded(0.8), 1.2)


def _card(paint: Painter, bounce: Bounce, center: Point, bounds: Box) -> None:
    rows = [("", "angle", "index", "power")] + [
        (b.name, "" if b.degrees is None else f"{b.degrees:.2f}°", f"{b.index:.4f}", _percent(b.power))
        for b in bounce.branches
    ]
    if bounce.loss:
        rows.append((bounce.loss[0], "", "", _percent(bounce.loss[1])))
    width, height = 320, 54 + _ROW * (len(rows) + bool(bounce.remark))
    left = center[0] + 76 if center[0] + 76 + width < bounds.right else center[0] - 76 - width
    box = Box(left, center[1] - height / 2, width, height).within(bounds)
    paint.panel(box, 12)
    inner, y = box.inset(16), box.top + 25
    paint.text((inner.left, y), paint.shortened(bounce.title, theme.STRONG, 140), theme.STRONG, anchor=LEFT)
    ray = f"1 of {bounce.among:,} here  ·  " * (bounce.among > 1) + f"{bounce.wavelength:.0f} nm"
    paint.text((inner.right, y), ray, theme.SMALL, theme.MUTED, RIGHT)
    y += 4
    for number, (name, *cells) in enumerate(rows):
        y += _ROW
        paint.text((inner.left, y), name, theme.SMALL, theme.MUTED, LEFT)
        for column, cell in zip((142, 74, 0), cells, strict=True):
            paint.text((inner.right - column, y), cell, theme.SMALL, theme.TEXT if number else theme.FAINT, RIGHT)
    paint.text((inner.left, y + _ROW), bounce.remark, theme.SMALL, _NORMAL_COLOR, LEFT)


def _percent(power: float) -> str:
    return f"{100 * power:.4g}%" if power >= 0.001 else f"{100 * power:.2g}%"


def _along(camera: Camera, start: Point, way: Point, pixels: float) -> Point:
    length = pixels / camera.scale
    return camera.to_pixel((start[0] + way[0] * length, start[1] + way[1] * length))


def _arrow(paint: Painter, start: Point, tip: Point, color: theme.Color, head: float) -> None:
    angle = math.atan2(tip[1] - start[1], tip[0] - start[0])
    left, right = ((tip[0] - head * math.cos(angle + a), tip[1] - head * math.sin(angle + a)) for a in (0.5, -0.5))
    paint.line([start, tip], color, 1 + head / 10)
    paint.line([left, tip, right], color, 1 + head / 10)
