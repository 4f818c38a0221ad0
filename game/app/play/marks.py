"""What is drawn on the bench over the picture: knobs, dials, contact and the readout."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from game.app import theme
from game.app.box import Box
from game.app.painter import CENTER, Painter
from game.app.play.controller import Controller
from game.app.play.gestures import Turn
from game.app.play.grips import Grip, grips
from game.geometry.outline import Point, heading
from game.puzzle.drag import Drag
from game.puzzle.light import Light
from game.puzzle.turns import turn_range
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
    for grip in grips(session):
        if grip.handle == session.selected:
            _draw_readout(shell, camera, grip, session.drag.objection if session.drag else None)


def _degrees_text(degrees: float) -> str:
    return f"{round(degrees, 1) % 360:.1f}°"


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
        (x, y), reach = heading(degrees), radius - inset / camera.scale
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


def _draw_readout(shell: "Shell", camera: Camera, grip: Grip, objection: str | None) -> None:
    """Just outside the dial, above or below, on the side that the light does not leave by."""
    x, y = (f"{round(value, 2 - math.floor(math.log10(camera.unit))):g}" for value in grip.at)
    parts = [f"{x}, {y}"] * grip.slides + [_degrees_text(grip.angle)] * grip.turns
    text = f"It {objection}" if objection else "  ·  ".join(parts)
    center = camera.to_pixel(grip.at)
    rim = (camera.to_pixel(grip.toward(angle, grip.dial(camera))) for angle in (0, 45, 90, 135))
    reach = max(abs(point[1] - center[1]) for point in rim) + 26
    above = grip.is_laser and grip.knobs(camera)[0][1] > center[1] + 20
    if not 90 < center[1] + (-reach if above else reach) < shell.size[1] - 76:
        above = not above
    width = shell.paint.measure(text, theme.SMALL)[0] + 20
    box = Box.around((center[0], center[1] + (-reach if above else reach)), width, 26).within(shell.box.inset(8))
    shell.paint.fill(box, theme.NIGHT.faded(0.93), 13)
    shell.paint.text(box.center, text, theme.SMALL, theme.WARNING if objection else theme.ACCENT, CENTER)
