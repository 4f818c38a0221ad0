"""Draws over a board: pencil marks, the cursor, the hole under the hand, and the places that take the piece in hand."""

import math
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.app.play.hud.tray import Placer, draw_piece
from game.app.play.input.board_controller import BoardController
from game.app.play.input.controller import Controller
from game.app.play.input.mouse import Slide
from game.app.play.input.picking import draggables
from game.app.ui import shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, Painter
from game.app.ui.screen import Shell
from game.geometry.shapes.outline import Point
from game.puzzle.dragging.board_drag import BoardDrag, arrival_angle
from game.puzzle.dragging.board_steps import hole_pitch, hole_under
from game.puzzle.model.bodies import components
from game.puzzle.model.fields import id_list
from game.puzzle.rules.turns import turn_range
from game.render.camera.camera import Camera
from game.styles.solid import TABLE

_PENCIL = theme.MUTED.faded(0.85)
_CIRCLE = np.exp(2j * np.pi * np.arange(41) / 40)
# In pitches, about a hole.
_MUST = [0.4 * np.exp(1j * np.linspace(2, 8.7, 40)) * np.linspace(0.95, 1.06, 40)]
_CANNOT = [0.19 * np.array([-1 - 1j, 1 + 1j]), 0.19 * np.array([-1 + 1j, 1 - 1j])]
_CORNERS = [turn * np.array([0.48 + 0.26j, 0.48 + 0.48j, 0.26 + 0.48j]) for turn in (1, 1j, -1, -1j)]
_TURN_KEYS = f"{shortcuts.TURN_LEFT} and {shortcuts.TURN_RIGHT}"


def draw_board(shell: Shell, controller: BoardController, ripple: float) -> None:
    session, camera, paint = controller.session, controller.view.camera, shell.paint
    level, pitch = session.level, hole_pitch(session.level)

    def draw(strokes: Sequence[NDArray[Any]], at: Point, color: theme.Color, thickness: float) -> None:
        for stroke in strokes:
            paint.line(camera.to_pixels((pitch * stroke).view(float).reshape(-1, 2) + at, TABLE), color, thickness)

    with paint.clipped(controller.layout.bench):
        for at, mark in controller.marks.by_hole.items():
            if hole_under(level, at) == at:  # The level may have changed since.
                draw(_MUST if mark == "must" else _CANNOT, at, _PENCIL, 1.6)
        for item in (each for each in draggables(session) if not each.is_mounted_dial) if ripple else ():
            draw([(0.4 + 0.3 * ripple) * _CIRCLE], item.at, theme.ACCENT.faded(0.7 * (1 - ripple) ** 2), 1.5)
        if shell.controls.keyboard_in_use:
            x, y = (shell.ui.eased(("cursor", axis), value / pitch) for axis, value in enumerate(controller.cursor))
            draw(_CORNERS, (x * pitch, y * pitch), theme.TEXT, 2)
        elif hole := controller.pointed_hole:
            draw([0.44 * _CIRCLE], hole, (_PENCIL if controller.has_pencil else theme.ACCENT).faded(0.35), 1.2)
            if piece := controller.offered:
                part = components(level)[piece]
                with paint.faded(0.3):
                    draw_piece(paint, level, part, _placer(camera, hole, arrival_angle(session.state, part)))
        if (drag := controller.held) and not drag.objection:
            draw([0.47 * _CIRCLE], drag.at, theme.ACCENT.faded(0.2), 7)
            draw([0.47 * _CIRCLE], drag.at, theme.ACCENT, 2)
            if drag.swaps_with:
                draw([0.47 * _CIRCLE], drag.swaps_with, theme.ACCENT.faded(0.5), 1.5)
    if drag := controller.held:
        _draw_hand(paint, controller, drag)


def _draw_hand(paint: Painter, controller: BoardController, drag: BoardDrag) -> None:
    """The piece at the pointer, fading as it nears its hole, and a word on what letting go would do."""
    camera, pitch = controller.view.camera, hole_pitch(drag.level)
    with paint.faded(1 if drag.objection else min(1.2 * math.dist(drag.hand, drag.at) / pitch, 0.7)):
        draw_piece(paint, drag.level, drag.part, _placer(camera, drag.hand, drag.angle))
    text, color = controller.tray_prompt, theme.TEXT
    if drag.objection and not text:
        text, color = f"It {drag.objection}", theme.WARNING
    elif drag.swaps_with or drag.replaces:
        text = "Swap" if drag.swaps_with else "Replace"
    if text:
        x, y = camera.to_pixel(drag.hand if drag.objection else drag.at)
        width, below = paint.measure(text, theme.SMALL)[0] + 20, min(0.5 * pitch * camera.scale, 60) + 20
        box = Box.around((x, y + below), width, 26).within(Box(0, 0, *controller.layout.size).inset(8))
        paint.fill(box, theme.NIGHT.faded(0.93), 13)
        paint.text(box.center, text, theme.SMALL, color, CENTER)


def _placer(camera: Camera, at: Point, angle: float) -> Placer:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return lambda points: camera.to_pixels(points @ ((cos, sin), (-sin, cos)) + at)


def draw_zones(shell: Shell, controller: Controller) -> None:
    """Lights the rail or the zones that take the piece in hand, unless every zone does."""
    drag, level, camera, paint = controller.session.drag, controller.session.level, controller.view.camera, shell.paint
    is_carried = isinstance(controller.mouse.gesture, Slide) or not controller.mouse.gesture
    if not (drag and drag.part.tray and is_carried):
        return
    part = drag.part
    takes = [not part.rail and (zone.takes is None or part.id in id_list(zone.takes)) for zone in level.zone]
    if all(takes) and not part.rail:
        return
    with paint.clipped(controller.layout.bench), paint.faded(shell.ui.eased(("zones", part.id), 1, start=0)):
        for outline in (zone.outline() for zone in compress(level.zone, takes)):
            for chain in outline.polylines(outline.extent / 400):
                points = camera.to_pixels(chain, TABLE)
                paint.line(points, theme.ACCENT.faded(0.18), 8)
                paint.line(points, theme.ACCENT, 2)
        if part.rail:
            paint.line(camera.to_pixels(np.array(part.rail, dtype=float), TABLE), theme.ACCENT.faded(0.22), 12)


def pencil_tip() -> str:
    marks = f"{shortcuts.MARK_CANNOT}, {shortcuts.MARK_MUST}"
    return f"Pencil: mark a hole “cannot” or “must”  ·  Right-click, or {marks}"


def board_advice(controller: BoardController, by_keys: bool) -> tuple[str, str]:
    """Two lines of control tips, for what is in hand or pointed at."""
    if held := controller.held:
        turns = turn_range(held.part)[1] > 0
        if by_keys and not controller.mouse.press:
            return f"{shortcuts.MOVE} carry it" + f", {_TURN_KEYS} turn it" * turns, f"{shortcuts.CARRY} drops it in"
        return "The wheel turns it" if turns else "It does not turn", "Drop it on a piece to swap"
    if by_keys and controller.session.selected is None:
        marks = f"{shortcuts.MARK_CANNOT} marks “cannot”, {shortcuts.MARK_MUST} “must”"
        return f"{shortcuts.MOVE} choose, {shortcuts.TRAY_LABEL} place", marks
    if by_keys:
        return f"{_TURN_KEYS} turn, {shortcuts.CARRY} lifts", f"{shortcuts.PUT_BACK} puts a piece back"
    if controller.has_pencil:
        return "Click a hole: cannot, must, clear", "Marks are only your notes"
    if hit := controller.hovered:
        moves = "Click turns it, a drag moves it" if hit.item.turns else "A drag moves it"
        return (moves, "Right-click puts it back") if hit.item.slides else ("", "Click turns it")
    return "Click a hole to fill it", "Right-click pencils a mark"
