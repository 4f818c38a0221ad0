"""Draws study mode's overlay: surface normals, the next directions of the light, and a bounce's details."""

import math
from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray

from game.app.study.bounces import Bounce, BounceRay, next_directions
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import LEFT, RIGHT, Painter
from game.app.ui.signs import draw_sign
from game.geometry.shapes.outline import END, START, WEIGHT, Floats, Outline, Point, points_on
from game.geometry.vectors import unit_vector
from game.puzzle.model.phrases import time_text
from game.puzzle.simulate.light import Light
from game.render.camera.camera import Camera
from game.styles.signs.polarization import glyph

_NORMAL_COLOR = theme.Color(140, 200, 255)
_MAX_ARROWS = 12
_ROW = 24


def draw_normals(paint: Painter, camera: Camera, normals: Floats) -> None:
    for x, y, nx, ny in normals.tolist():
        _arrow(paint, camera.to_pixel((x, y)), _along(camera, (x, y), (nx, ny), 20), _NORMAL_COLOR.faded(0.85), 4)


def draw_next_directions(paint: Painter, camera: Camera, light: Light, shown: int) -> None:
    rows = next_directions(light, shown, 14 / camera.scale, _MAX_ARROWS)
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
            if branch.degrees is not None:
                _angle(paint, camera, bounce.at, normal, branch, 30 + 7 * bool(order))
    paint.ring(center, 6, theme.TEXT)
    _card(paint, bounce, center, bounds)


def _angle(paint: Painter, camera: Camera, at: Point, normal: Point, branch: BounceRay, radius: float) -> None:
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
    states = [branch.ellipse.words for branch in bounce.branches]
    extra = 44 + max(paint.measure(words, theme.SMALL)[0] for words in ("polarisation", *states))
    width, height = 320 + extra, 54 + _ROW * (len(rows) + bool(bounce.remark))
    left = center[0] + 76 if center[0] + 76 + width < bounds.right else center[0] - 76 - width
    box = Box(left, center[1] - height / 2, width, height).within(bounds)
    paint.panel(box, 12)
    inner, y = box.inset(16), box.top + 25
    paint.text((inner.left, y), paint.shortened(bounce.title, theme.STRONG, 140), theme.STRONG, anchor=LEFT)
    ray = f"1 of {bounce.leg_count:,} here  ·  " * (bounce.leg_count > 1) + f"{bounce.wavelength:.0f} nm"
    ray += f"  ·  time {time_text(bounce.time)}"
    paint.text((inner.right, y), ray, theme.SMALL, theme.MUTED, RIGHT)
    y += 4
    for number, (name, *cells) in enumerate(rows):
        y += _ROW
        paint.text((inner.left, y), name, theme.SMALL, theme.MUTED, LEFT)
        for column, cell in zip((142, 74, 0), cells, strict=True):
            paint.text(
                (inner.right - extra - column, y), cell, theme.SMALL, theme.TEXT if number else theme.FAINT, RIGHT
            )
        if number == 0:
            paint.text((inner.right - extra + 40, y), "polarisation", theme.SMALL, theme.FAINT, LEFT)
        elif number <= len(states):
            draw_sign(paint, glyph(bounce.branches[number - 1].ellipse), (inner.right - extra + 26, y), 13)
            paint.text((inner.right - extra + 40, y), states[number - 1], theme.SMALL, theme.TEXT, LEFT)
    remark = paint.shortened(bounce.remark, theme.SMALL, inner.width)
    paint.text((inner.left, y + _ROW), remark, theme.SMALL, _NORMAL_COLOR, LEFT)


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


_MAX_NORMALS = 600
_TANGENT_STEP = 1e-4
"""The finite-difference step in an edge's parameter."""


def normals(outlines: Iterable[Outline], spacing: float) -> Floats:
    """Rows of a point and a unit normal, on each edge and about `spacing` apart.

    They point out of a closed shape, and to the left of an open one, which is a one-sided mirror's front.
    """
    rows = np.vstack([np.empty((0, 4)), *(_outline_normals(outline, spacing) for outline in outlines)])
    return rows[:: len(rows) // _MAX_NORMALS + 1]


def _outline_normals(outline: Outline, spacing: float) -> Floats:
    edges = outline.edges[:: len(outline.edges) // _MAX_NORMALS + 1].copy()
    chords = np.hypot(*(edges[:, END] - edges[:, START]).T)
    is_curved = edges[:, WEIGHT] > 0
    counts = np.rint(chords / spacing * np.where(is_curved, 2, 1)).clip(1, 32).astype(int)
    # A control point at its midpoint parametrises a straight edge uniformly.
    edges[~is_curved, 4:] = np.column_stack([(edges[:, START] + edges[:, END]) / 2, np.ones(len(edges))])[~is_curved]
    edges = np.repeat(edges, counts, axis=0)
    fractions = np.concatenate([(np.arange(count) + 0.5) / count for count in counts])
    points = points_on(edges, fractions)
    tangents = points_on(edges, fractions + _TANGENT_STEP) - points_on(edges, fractions - _TANGENT_STEP)
    left = tangents[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*tangents.T), 1e-300)[:, None]
    if outline.closed:
        step = np.repeat(chords / counts, counts)[:, None] / 100
        left[_is_inside(outline, points + left * step, float(step.min()) / 4 or spacing)] *= -1
    return np.column_stack([points, left])


def _is_inside(outline: Outline, points: Floats, tolerance: float) -> NDArray[np.bool_]:
    rings = [shapely.Polygon(ring) for ring in outline.polylines(tolerance) if len(ring) > 3]
    inside, _ = shapely.STRtree(rings).query(shapely.points(points), predicate="within")
    return np.asarray(np.bincount(inside, minlength=len(points)) % 2 == 1)
