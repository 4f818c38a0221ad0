"""What is drawn on the bench over the picture: knobs, dials, contact and the readout."""

import math
from typing import TYPE_CHECKING

import numpy as np

from game.app import theme
from game.app.box import Box
from game.app.painter import CENTER, Painter
from game.app.play.controller import Controller
from game.app.play.gestures import Turn
from game.app.play.grips import Grip, grips
from game.geometry.outline import Point
from game.puzzle.drag import Drag
from game.puzzle.turns import turn_range
from game.render.camera import Camera

if TYPE_CHECKING:
    from game.app.shell import Shell

_TICK_DEGREES = 15


def draw_marks(shell: "Shell", controller: Controller, beckon: float) -> None:
    """`beckon` runs from 0 to 1 over and over until the first move, and sends a ripple out from each knob."""
    session, camera, hit = controller.session, controller.view.camera, controller.hovered
    for grip in grips(session):
        selected, pointed = grip.handle == session.selected, hit is not None and hit.grip.handle == grip.handle
        turning = selected and isinstance(controller.mouse.gesture, Turn)
        on_knob = turning or (pointed and hit is not None and hit.on_knob)
        if selected and session.drag and controller.mouse.gesture and not turning:
            continue
        attention = shell.ui.eased(("dial", grip.handle), 1 if turning else 0.6 if selected else 0.35 * pointed)
        if grip.turns:
            with shell.paint.faded(attention):
                _draw_dial(shell.paint, camera, grip)
        elif attention:
            shell.paint.line(_arc(camera, grip, 0, 360), theme.ACCENT.faded(0.5 * attention), 1)
        size = shell.ui.eased(("knob", grip.handle), 9 if on_knob else 7 if selected or pointed else 5)
        for knob in grip.knobs(camera):
            _draw_knob(shell.paint, knob, size, beckon)
    if session.drag:
        _draw_contact(shell.paint, camera, session.drag)
    for grip in grips(session):
        if grip.handle == session.selected:
            _draw_readout(shell, camera, grip, session.drag.objection if session.drag else None)


def degrees_text(degrees: float) -> str:
    return f"{round(degrees, 1) % 360:.1f}°"


def _arc(camera: Camera, grip: Grip, start: float, span: float) -> list[Point]:
    radius = grip.dial(camera)
    return [
        camera.to_pixel(grip.toward(angle, radius)) for angle in np.linspace(start, start + span, 2 + int(span / 7))
    ]


def _draw_dial(paint: Painter, camera: Camera, grip: Grip) -> None:
    """The arc that the first knob can run along."""
    start, span = turn_range(grip.part)
    start += grip.knob_angles()[0] - grip.angle
    paint.line(_arc(camera, grip, start, span), theme.ACCENT.faded(0.55), 1.2)
    radius = grip.dial(camera)
    ticks = {
        angle: 4 + 3 * (angle % 45 == 0) for angle in range(0, 360, _TICK_DEGREES) if (angle - start) % 360 <= span
    }
    ends = {start: 10, start + span: 10} if span < 360 else {}
    for angle, length in [*ticks.items(), *ends.items()]:
        line = (camera.to_pixel(grip.toward(angle, reach)) for reach in (radius, radius - length / camera.scale))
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
    parts = [f"{x}, {y}"] * grip.slides + [degrees_text(grip.angle)] * grip.turns
    text = objection[:1].upper() + objection[1:] if objection else "  ·  ".join(parts)
    center = camera.to_pixel(grip.at)
    reach = max(abs(point[1] - center[1]) for point in _arc(camera, grip, 0, 45 * 8)[::4]) + 26
    above = grip.is_laser and grip.knobs(camera)[0][1] > center[1] + 20
    if not 90 < center[1] + (-reach if above else reach) < shell.size[1] - 76:
        above = not above
    width = shell.paint.measure(text, theme.SMALL)[0] + 20
    box = Box.around((center[0], center[1] + (-reach if above else reach)), width, 26).within(shell.box.inset(8))
    shell.paint.fill(box, theme.NIGHT.faded(0.78), 13)
    shell.paint.text(box.center, text, theme.SMALL, theme.WARNING if objection else theme.ACCENT, CENTER)
