"""The label beside the chosen thing: its place and angle, or what is wrong with them."""

import math
from typing import TYPE_CHECKING

from game.app import theme
from game.app.box import Box
from game.app.painter import CENTER
from game.app.play.controller import Controller
from game.app.play.grips import Grip, selected_grip
from game.app.theme import Color

if TYPE_CHECKING:
    from game.app.shell import Shell

_HEIGHT = 26


def draw_readout(shell: "Shell", controller: Controller) -> None:
    if grip := selected_grip(controller.session):
        text, color = _words(controller, grip)
        box = readout_box(controller, grip, shell.paint.measure(text, theme.SMALL)[0] + 20)
        shell.paint.fill(box, theme.NIGHT.faded(0.93), _HEIGHT / 2)
        shell.paint.text(box.center, text, theme.SMALL, color, CENTER)


def readout_box(controller: Controller, grip: Grip, width: float) -> Box:
    """Just outside the dial: on the bench, off the targets, and off the side that a laser's light leaves by."""
    camera, layout = controller.view.camera, controller.layout
    x, y = camera.to_pixel(grip.at)
    rim = (camera.to_pixel(grip.toward(angle, grip.dial(camera))) for angle in (0, 45, 90, 135))
    reach = max(abs(point[1] - y) for point in rim) + _HEIGHT
    way = -1 if grip.is_laser and grip.knobs(camera)[0][1] > y + 20 else 1
    window = Box(0, 0, *layout.size).inset(8)

    def faults(box: Box) -> tuple[bool, bool]:
        spots = ((camera.to_pixel(each.at), each.radius * camera.scale) for each in grip.level.receivers)
        fits = layout.bench.top < box.top and box.bottom < layout.bench.bottom
        return not fits, any(box.inset(-radius).holds(at) for at, radius in spots)

    return min((Box.around((x, y + side * reach), width, _HEIGHT).within(window) for side in (way, -way)), key=faults)


def _words(controller: Controller, grip: Grip) -> tuple[str, Color]:
    drag = controller.session.drag
    if controller.errand:
        return controller.errand, theme.TEXT
    if drag and drag.objection:
        return f"It {drag.objection}", theme.WARNING
    decimals = 2 - math.floor(math.log10(controller.view.camera.unit))
    place = ", ".join(f"{round(value, decimals):g}" for value in grip.at)
    return "  ·  ".join([place] * grip.slides + [f"{round(grip.angle, 1) % 360:.1f}°"] * grip.turns), theme.ACCENT
