"""What is drawn on the bench over the picture: knobs, dials and contact."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from game.app import theme
from game.app.painter import Painter
from game.app.play.controller import Controller
from game.app.play.gestures import Turn
from game.app.play.grips import Grip, grips
from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.puzzle.dragging.drag import Drag
from game.puzzle.rules.turns import turn_range
from game.puzzle.simulate.light import Light
from game.render.camera import Camera

if TYPE_CHECKING:
    from game.app.shell import Shell

_TICK_DEGREES = 15
_MOST_LEGS = 60


def draw_marks(shell: "Shell", controller: Controller, beckon: float) -> None:
    """`beckon` runs from 0 to 1 over and over until the first move, and sends a ripple out from each knob."""
    session, camera, hit = controller.session, controller.view.camera, controller.hovered
    if session.guiding and session.last_shot:
        for start, end in _legs_shown(session.last_shot, camera):
            shell.paint.segment(start, end, theme.TEXT.faded(0.16))
    for grip in grips(session):
        selected, pointed = grip.handle == session.selected, hit is not None and hit.grip.handle == grip.handle
        turning = selected and isinstance(controller.mouse.gesture, Turn)
        on_knob = turning or (pointed and hit is not None and hit.on_knob)
        if selected and session.drag and controller.mouse.gesture and not turning:
            continue
        attention = shell.ui.eased(("dial", grip.handle), 1 if turning else 0.6 if selected else 0.35 * pointed)
        if grip.turns and attention:
            with shell.paint.faded(attention), shell.paint.clipped(controller.layout.bench):
                _draw_dial(shell.paint, camera, grip)
        size = shell.ui.eased(("knob", grip.handle), 9 if on_knob else 7 if selected or pointed else 5)
        for knob in grip.knobs(camera):
            _draw_knob(shell.paint, knob, size, beckon)
    if session.drag:
        _draw_contact(shell.paint, camera, session.drag)


@lru_cache(maxsize=1)
def _legs_shown(shot: Light, camera: Camera) -> list[tuple[Point, Point]]:
    """The brightest legs of the last shot, which stay as faint lines to correct the aim by."""
    brightest = np.argsort(-shot.power, kind="stable")[:_MOST_LEGS]
    legs = shot.segments[brightest[shot.power[brightest] > 0.1 * shot.power.max(initial=0)]]
    return [(camera.to_pixel((x, y)), camera.to_pixel((end_x, end_y))) for x, y, end_x, end_y in legs.tolist()]


@lru_cache(maxsize=32)
def _dial_lines(camera: Camera, center: Point, radius: float, start: float, span: float) -> list[list[Point]]:
    """An arc, its ticks, and longer ones at its ends."""

    def shown(degrees: float, inset: float = 0) -> Point:
        (x, y), reach = unit_vector(degrees), radius - inset / camera.scale
        return camera.to_pixel((center[0] + x * reach, center[1] + y * reach))

    arc = [shown(angle) for angle in np.linspace(start, start + span, 2 + int(span / 5)).tolist()]
    ticks: list[tuple[float, float]] = [(angle, 4 if angle % 45 else 7) for angle in range(0, 360, _TICK_DEGREES)]
    ticks = [tick for tick in ticks if (tick[0] - start) % 360 <= span] + [(start, 10), (start + span, 10)] * (
        span < 360
    )
    return [arc, *([shown(angle), shown(angle, length)] for angle, length in ticks)]


def _draw_dial(paint: Painter, camera: Camera, grip: Grip) -> None:
    """The way that the first knob can run."""
    start, span = turn_range(grip.part)
    start = start + grip.knob_offset if span < 360 else 0
    for line in _dial_lines(camera, grip.at, grip.dial(camera), start, span):
        paint.line(line, theme.ACCENT.faded(0.6), 1.2)


def _draw_knob(paint: Painter, at: Point, radius: float, beckon: float) -> None:
    if beckon:
        paint.ring(at, radius + 20 * beckon, theme.ACCENT.faded(0.7 * (1 - beckon) ** 2))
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
