"""Draws over the bench: knobs, dials, contact marks, and the readout of the selection's position and angle."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.app.play.hud.board import draw_board, draw_zones
from game.app.play.input.board_controller import BoardController
from game.app.play.input.controller import Controller
from game.app.play.input.mouse import Turn
from game.app.play.input.picking import Draggable, draggables, selected_draggable
from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.painter import CENTER, Painter, Stroke, stroke
from game.app.ui.screen import Shell
from game.app.ui.theme import Color
from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.memo import last_result
from game.puzzle.dragging.drag import Drag
from game.puzzle.model.level import Level
from game.puzzle.rules.turns import turn_range
from game.puzzle.simulate.light import Light
from game.render.camera.camera import Camera

_TICK_DEGREES = 15
_MAX_LEGS = 60


def draw_overlay(shell: Shell, controller: Controller, ripple: float) -> None:
    """`ripple` is the phase, from 0 to 1, of the ring that spreads from each knob until the first move."""
    session, camera, hit = controller.session, controller.view.camera, controller.hovered
    if session.guiding and session.last_shot:
        for start, end in _legs_shown(session.last_shot, camera):
            shell.paint.segment(start, end, theme.TEXT.faded(0.16))
    draw_zones(shell, controller)
    if isinstance(controller, BoardController):
        draw_board(shell, controller, ripple)
        return
    for item in draggables(session):
        selected, pointed = item.handle == session.selected, hit is not None and hit.item.handle == item.handle
        turning = selected and isinstance(controller.mouse.gesture, Turn)
        on_knob = turning or (pointed and hit is not None and hit.on_knob)
        if selected and session.drag and controller.mouse.gesture and not turning:
            continue
        selected &= not controller.pointed_dial and controller.dials.stepping is None
        opacity = shell.ui.eased(("dial", item.handle), 1 if turning else 0.6 if selected else 0.35 * pointed)
        if item.turns and opacity:
            with shell.paint.faded(opacity), shell.paint.clipped(controller.layout.bench):
                _draw_dial(shell.paint, camera, item)
        size = shell.ui.eased(("knob", item.handle), 9 if on_knob else 7 if selected or pointed else 5)
        for knob in item.knobs(camera):
            _draw_knob(shell.paint, knob, size, ripple)
    if session.drag:
        _draw_contact(shell.paint, camera, session.drag)


@lru_cache(maxsize=1)
def _legs_shown(shot: Light, camera: Camera) -> list[tuple[Point, Point]]:
    """The brightest legs of the last shot, which stay as faint lines to correct the aim by."""
    brightest = np.argsort(-shot.power, kind="stable")[:_MAX_LEGS]
    legs = shot.segments[brightest[shot.power[brightest] > 0.1 * shot.power.max(initial=0)]]
    return [(camera.to_pixel((x, y)), camera.to_pixel((end_x, end_y))) for x, y, end_x, end_y in legs.tolist()]


@lru_cache(maxsize=32)
def _dial_lines(camera: Camera, center: Point, radius: float, start: float, span: float) -> list[Stroke]:
    """An arc, its ticks, and longer ones at its ends."""

    def shown(degrees: float, inset: float = 0) -> Point:
        (x, y), reach = unit_vector(degrees), radius - inset / camera.scale
        return camera.to_pixel((center[0] + x * reach, center[1] + y * reach))

    arc = [shown(angle) for angle in np.linspace(start, start + span, 2 + int(span / 5)).tolist()]
    ticks: list[tuple[float, float]] = [(angle, 4 if angle % 45 else 7) for angle in range(0, 360, _TICK_DEGREES)]
    ticks = [tick for tick in ticks if (tick[0] - start) % 360 <= span] + [(start, 10), (start + span, 10)] * (
        span < 360
    )
    return [stroke(arc), *(stroke([shown(angle), shown(angle, length)]) for angle, length in ticks)]


def _draw_dial(paint: Painter, camera: Camera, item: Draggable) -> None:
    """The arc along which the first knob can move."""
    start, span = turn_range(item.part)
    start = start + item.knob_offset if span < 360 else 0
    paint.strokes(_dial_lines(camera, item.at, item.dial(camera), start, span), theme.ACCENT.faded(0.6), 1.2)


def _draw_knob(paint: Painter, at: Point, radius: float, ripple: float) -> None:
    if ripple:
        paint.ring(at, radius + 20 * ripple, theme.ACCENT.faded(0.7 * (1 - ripple) ** 2))
    paint.disc(at, radius + 2, theme.NIGHT.faded(0.8))
    paint.disc(at, radius, theme.ACCENT)
    paint.disc(at, radius * 0.36, theme.NIGHT)


def _draw_contact(paint: Painter, camera: Camera, drag: Drag) -> None:
    if drag.flush:
        seam = [camera.to_pixel(point) for point in drag.flush]
        paint.line(seam, theme.WHITE.faded(0.25), 8)
        paint.line(seam, theme.WHITE, 2.5)
    elif drag.contact:
        paint.ring(camera.to_pixel(drag.contact), 6, theme.WHITE.faded(0.8))


_HEIGHT = 26
_SIDES = (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)
_RIM = [unit_vector(angle) for angle in (0, 45, 90, 135)]


def draw_readout(shell: Shell, controller: Controller) -> None:
    if not controller.session.level.board and (item := selected_draggable(controller.session)):
        if item.is_mounted_dial or controller.pointed_dial or controller.dials.stepping is not None:
            return
        text, color = _readout_text(controller, item)
        box = readout_box(controller, item, shell.paint.measure(text, theme.SMALL)[0] + 20)
        shell.paint.fill(box, theme.NIGHT.faded(0.93), _HEIGHT / 2)
        shell.paint.text(box.center, text, theme.SMALL, color, CENTER)


def readout_box(controller: Controller, item: Draggable, width: float) -> Box:
    """Beside the dial: inside the bench, and clear of targets and beams. It keeps its side until another is better."""
    camera, layout, session = controller.view.camera, controller.layout, controller.session
    (x, y), dial = camera.to_pixel(item.at), item.dial(camera)
    rim = (camera.to_pixel((item.at[0] + dx * dial, item.at[1] + dy * dial)) for dx, dy in _RIM)
    reach = max(abs(point[1] - y) for point in rim) + _HEIGHT
    way = -1 if item.is_laser and item.knobs(camera)[0][1] > y + 20 else 1
    window = Box(0, 0, *layout.size).inset(8)
    beams = () if session.concealed else _beams_shown(session.light, camera)

    def box_on(side: int) -> Box:
        across, down = _SIDES[side]
        return Box.around((x + across * (width / 2 + _HEIGHT), y + down * way * reach), width, _HEIGHT).within(window)

    def faults(side: int) -> tuple[bool, bool, bool]:
        (left, top), (right, bottom) = box_on(side).corners
        fits = layout.bench.top < top and bottom < layout.bench.bottom
        spots = _receiver_spots(item.level, camera)
        hides_goal = any(left - r <= x < right + r and top - r <= y < bottom + r for x, y, r in spots)
        area = pygame.FRect(left, top, width, _HEIGHT).inflate(8, 8)
        return not fits, hides_goal, any(area.clipline(beam) for beam in beams)

    handle, side = controller.readout_side
    side = side if handle == item.handle else 0
    if any(faults(side)):
        side = min([side, *range(len(_SIDES))], key=faults)
    controller.readout_side = item.handle, side
    return box_on(side)


@lru_cache(maxsize=1)
def _beams_shown(light: Light, camera: Camera) -> list[tuple[Point, Point]]:
    """The bright legs, or none of light so dense that no side would be clear of it."""
    if light.leg_count > _MAX_LEGS:
        legs = light.segments[light.power > 0.1 * light.power.max()]
        bright = legs.tolist() if len(legs) <= _MAX_LEGS else []
    else:  # Most light has so few legs that numpy would take longer.
        least = 0.1 * max(powers := light.power.tolist(), default=0)
        bright = [leg for leg, power in zip(light.segments.tolist(), powers, strict=True) if power > least]
    return [(camera.to_pixel((x, y)), camera.to_pixel((end_x, end_y))) for x, y, end_x, end_y in bright]


@last_result
def _receiver_spots(level: Level, camera: Camera) -> list[tuple[float, float, float]]:
    return [(*camera.to_pixel(each.at), each.radius * camera.scale) for each in level.receivers]


def _readout_text(controller: Controller, item: Draggable) -> tuple[str, Color]:
    drag = controller.session.drag
    if controller.tray_prompt:
        return controller.tray_prompt, theme.TEXT
    if drag and drag.objection:
        return f"It {drag.objection}", theme.WARNING
    decimals = 2 - math.floor(math.log10(controller.view.camera.unit))
    place = ", ".join(f"{round(value, decimals):g}" for value in item.at)
    return "  ·  ".join([place] * item.slides + [f"{round(item.angle, 1) % 360:.1f}°"] * item.turns), theme.ACCENT
