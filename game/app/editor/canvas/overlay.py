"""The overlay on the rendered level: the grid, outlines, gizmos, and labels."""

import math

import numpy as np

from game.app.editor.canvas.gizmos import Gizmo
from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.canvas.plugs import socket_at
from game.app.editor.canvas.snapping import Snapping
from game.app.editor.canvas.tools import HOLE_TOOL
from game.app.editor.document.edits import item_edits
from game.app.editor.document.items import Item
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, LEFT, Painter
from game.geometry.shapes.outline import Point
from game.puzzle.model.components import Laser
from game.puzzle.model.parts import Detector
from game.puzzle.model.receivers import Receiver
from game.render.camera.camera import Camera
from game.render.picture import Picture
from game.styles.icons import Icon, arc

_GRID_REACH = 7
"""Grid points show this many steps around the pointer."""
_MOST_POINTS = 3000
_MOST_OUTLINES = 200
_PLUG: Icon = [
    [(-6, -3), *arc(0, -1, 6, 180, 0), (6, -3), (-6, -3)],
    *([(x, -3), (x, -9)] for x in (-3, 3)),
    [(0, 5), (0, 10)],
]


def draw_overlay(paint: Painter, camera: Camera, mouse: CanvasMouse, picture: Picture | None) -> None:
    """With no `picture`, the power readings are left out."""
    session = mouse.session
    paint.line(_box(camera, (0, 0), camera.field), theme.TEXT.faded(0.16), 1)
    if view := session.preview.level.view:
        paint.line(_box(camera, *view), theme.TEXT.faded(0.35), 1)
        x, y = camera.to_pixel((min(view[0][0], view[1][0]), max(view[0][1], view[1][1])))
        paint.text((x + 8, y + 12), "OPENING VIEW", theme.LABEL, theme.FAINT, LEFT)
    held = mouse.active_gizmo
    if mouse.is_on_field and (mouse.tool or (held and not held.source) or mouse.is_moving) and mouse.snapping.grid:
        _grid(paint, camera, mouse.at, Snapping(mouse.pixel).step)
    _tray_row(paint, camera, [item for item in session.items if item.is_on_shelf])
    if picture:
        _readings(paint, camera, picture)
    for ref in list(session.preview.faulty)[:_MOST_OUTLINES]:
        _outline(paint, camera, session.preview.items[ref], theme.WARNING, 2)
    if (item := mouse.hovered_item) and item.ref not in session.selection:
        _outline(paint, camera, item, theme.TEXT.faded(0.55), 1.5)
    for item in session.selected[:_MOST_OUTLINES]:
        if item.ref not in session.preview.faulty:
            _outline(paint, camera, item, theme.ACCENT.faded(0.28), 7)
            _outline(paint, camera, item, theme.TEXT, 1.2)
    for item in [each for each in session.items if each.lead and each.lead.ref in session.selection][:_MOST_OUTLINES]:
        _outline(paint, camera, item, theme.ACCENT.faded(0.28), 7)
    if held and held.source:
        _loose_wire(paint, camera, mouse, held.source)
    elif not mouse.marquee and not mouse.is_moving:
        hovered, selected = mouse.hovered_gizmo, session.selected
        for gizmo in mouse.gizmos():
            _gizmo(paint, camera, gizmo, selected, is_hovered=hovered is not None and gizmo.at == hovered.at)
    if mouse.marquee:
        corners = _box(camera, *mouse.marquee)
        paint.shaded([(corner, theme.TEXT.faded(0.06)) for corner in corners[:4]])
        paint.line(corners, theme.TEXT.faded(0.6), 1)
    if mouse.tool is HOLE_TOOL:  # The bench shows only the holes in which a piece may stand.
        for hole in camera.to_pixels(mouse.snapping.holes[:_MOST_POINTS]):
            paint.ring(hole, 6, theme.ACCENT.faded(0.6), 1.2)
    if mouse.tool and mouse.is_on_field:
        _drawing(paint, camera, mouse)


def _box(camera: Camera, corner: Point, opposite: Point) -> list[Point]:
    (x0, y0), (x1, y1) = corner, opposite
    return camera.to_pixels(np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]))


def _grid(paint: Painter, camera: Camera, at: Point, step: float) -> None:
    steps = np.arange(-_GRID_REACH, _GRID_REACH + 1)
    points = (np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2) + np.round(np.divide(at, step))) * step
    strength = 1 - np.hypot(*(points - at).T) / (_GRID_REACH * step)
    for (x, y), each in zip(camera.to_pixels(points[strength > 0]), strength[strength > 0].tolist(), strict=True):
        paint.fill(Box(round(x) - 1, round(y) - 1, 2, 2), theme.TEXT.faded(0.5 * each), 0)


def _outline(paint: Painter, camera: Camera, item: Item, color: theme.Color, thickness: float) -> None:
    if not item.lines:
        paint.ring(camera.to_pixel(item.at), 7, color, thickness)
    elif len(item.points) <= _MOST_POINTS and len(item.lines) <= _MOST_OUTLINES:
        for line in item.lines:
            paint.line(camera.to_pixels(line), color, thickness)
    else:
        left, bottom, right, top = item.bounds
        paint.line(_box(camera, (left, bottom), (right, top)), color, thickness)


def _gizmo(paint: Painter, camera: Camera, gizmo: Gizmo, selected: list[Item], is_hovered: bool) -> None:
    at, size = camera.to_pixel(gizmo.at), 1.3 if is_hovered else 1
    if gizmo.role == "turn":
        x, y = camera.to_pixel(item_edits.center_of(selected))
        paint.line([(x, y), at], theme.ACCENT.faded(0.4), 1)
        paint.disc((x, y), 2, theme.ACCENT)
        paint.disc(at, 9 * size, theme.ACCENT)
        paint.icon(icons.RESET, at, 11 * size, theme.NIGHT)
    elif gizmo.role == "plug" and gizmo.source:
        paint.line([camera.to_pixel(gizmo.source), at], theme.ACCENT.faded(0.4), 1)
        _plug(paint, at, size)
    elif gizmo.label:
        tag = Box.around(at, paint.measure(gizmo.label, theme.LABEL)[0] + 16, 20)
        paint.fill(tag, theme.ACCENT if is_hovered else theme.NIGHT.faded(0.9), 10)
        paint.frame(tag, theme.ACCENT, 10)
        paint.text(at, gizmo.label, theme.LABEL, theme.NIGHT if is_hovered else theme.ACCENT, CENTER)
    elif gizmo.role in ("vertex", "size"):
        rounding = 1.5 if gizmo.role == "vertex" else 8
        paint.fill(Box.around(at, 12 * size, 12 * size), theme.NIGHT, rounding)
        paint.fill(Box.around(at, 9 * size, 9 * size), theme.ACCENT, rounding)
    else:
        paint.disc(at, 4.5 * size, theme.NIGHT)
        paint.ring(at, 4 * size, theme.ACCENT.faded(1 if is_hovered else 0.75))


def _plug(paint: Painter, at: Point, size: float = 1) -> None:
    paint.disc(at, 10 * size, theme.ACCENT)
    paint.icon(_PLUG, at, 13 * size, theme.NIGHT)


def _loose_wire(paint: Painter, camera: Camera, mouse: CanvasMouse, source: Point) -> None:
    """The wire that is being dragged, and the part that it would go into."""
    if socket := socket_at(mouse.session.items, mouse.at, mouse.snapping.reach):
        _outline(paint, camera, socket, theme.ACCENT.faded(0.5), 7)
    paint.line([camera.to_pixel(source), camera.to_pixel(mouse.at)], theme.ACCENT, 1.5)
    _plug(paint, camera.to_pixel(mouse.at))


def _drawing(paint: Painter, camera: Camera, mouse: CanvasMouse) -> None:
    """The clicks so far, and where the next would land."""
    snapped = mouse.snapped
    *clicks, (x, y) = points = camera.to_pixels(np.array([*mouse.clicks, snapped]))
    if clicks:
        paint.line(points, theme.ACCENT.faded(0.7), 1.2)
    for click in clicks:
        paint.fill(Box.around(click, 8, 8), theme.ACCENT, 1.5)
    paint.disc((x, y), 3.5, theme.ACCENT)
    if mouse.tool is HOLE_TOOL and mouse.snapping.hole_near(mouse.at):
        paint.icon(icons.CLOSE, (x, y), 18, theme.WARNING)
    elif mouse.snapping.vertex_near(mouse.at):
        paint.ring((x, y), 10, theme.ACCENT)


def _tray_row(paint: Painter, camera: Camera, pieces: list[Item]) -> None:
    for item in [each for each in pieces if each.is_in_tray][:_MOST_OUTLINES]:
        if isinstance(item.part, Laser):  # The renderer's ghost of a laser has a long ray, which would cross the field.
            _outline(paint, camera, item, theme.MUTED, 1.5)
            nozzle = [camera.to_pixel(item.to_field((x * item.unit, 0))) for x in (0.1, 0.3)]
            paint.line(nozzle, theme.TEXT, 2.5)
        points = np.vstack([each.points for each in pieces if (each.lead or each).ref == item.ref])
        (_, bottom), (right, top) = points.min(axis=0), points.max(axis=0)
        x, y = camera.to_pixel((right, (top + bottom) / 2))
        paint.text((x + 12, y), f"× {item.tray_count}", theme.SMALL, theme.MUTED, LEFT)
    if pieces:
        x, y = camera.to_pixel((0, max(item.bounds[3] for item in pieces)))
        paint.text((x, y + 4), "TRAY", theme.LABEL, theme.FAINT, LEFT)


def _readings(paint: Painter, camera: Camera, picture: Picture) -> None:
    """Label each target, gem, switch and detector with the power that it receives."""
    if (light := picture.light) is None:
        return
    for part in (*picture.level.discs, *picture.level.detector)[:40]:
        if isinstance(part, Receiver):
            power, (x, y) = light.readings[part.id].power, camera.to_pixel(part.at)
            y += part.radius * camera.scale * 1.5
        elif isinstance(part, Detector):
            power, (x, y) = light.detectors[part.id].power, camera.to_pixel(min(part.line, key=lambda end: end[1]))
        if not math.isclose(power, 0, abs_tol=5e-4):
            text = f"{power:.1%}".replace(".0%", "%")
            paint.fill(
                Box.around((x, y + 16), paint.measure(text, theme.LABEL)[0] + 12, 18), theme.NIGHT.faded(0.75), 9
            )
            paint.text((x, y + 16), text, theme.LABEL, theme.MUTED, CENTER)
