"""Draws the tools that are out, their buttons, and the line that says what to do with them."""

from functools import partial

import pygame

from game.app.play.input.mouse import Slide
from game.app.play.input.picking import selected_draggable
from game.app.play.tools.beam_drag import BeamTurn
from game.app.play.tools.draw_foci import draw_foci
from game.app.play.tools.draw_image import draw_face, draw_image
from game.app.play.tools.draw_probe import draw_probe
from game.app.play.tools.draw_ruler import draw_grip, draw_ruler
from game.app.play.tools.toolbox import TOOL_KEYS, Toolbox
from game.app.study.pulse import PULSE_ICON, PULSE_TIP, offers_pulse
from game.app.ui import shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.camera_controller import ToolButton
from game.app.ui.controls import Control
from game.app.ui.screen import Shell
from game.styles.icons import Icon, arc

_SET_SQUARE: Icon = [[(-8, -9), (9, 8), (-8, 8), (-8, -9)], [(-4, 0), (0, 4), (-4, 4), (-4, 0)]]
_QUARTER_TURN: Icon = [arc(-7, 8, 15, 0, -90), [(-3, -10), (-7, -7), (-3, -3)], [(-7, 2), (-7, 8), (-1, 8)]]
_BUTTONS: dict[str, tuple[Icon, str]] = {
    "probe": ([arc(0, 0, 5), [(-10, 6), (-4.3, 2.6)], [(4.3, -2.6), (10, -6)], arc(0, 0, 0.8)], "Probe a beam"),
    "ruler": (
        [[(-10, -4), (10, -4), (10, 4), (-10, 4), (-10, -4)], *([(x, -4), (x, 0)] for x in (-5, 0, 5))],
        "Ruler and protractor",
    ),
    "image": (
        [[(0, -9), (0, 9)], *([(3.5 * x, -5), (3.5 * x, 6), (10 * x, 6), (3.5 * x, -5)] for x in (1, -1))],
        "The image in a mirror",
    ),
    "foci": ([[(-5, -9), (-5, 9)], [(-10, -6), (-5, -6), (6, 0), (-5, 6), (-10, 6)], arc(7, 0, 1.6)], "Show the foci"),
}
_BUTTON, _PITCH = 44, 46


def tools_button(tools: Toolbox) -> ToolButton:
    tip = "" if tools.is_open else "Tools: probe, ruler, mirror image, foci"  # It would cover the tools' buttons.
    return "tools", _SET_SQUARE, tools.toggle_open, tip, tools.is_open


def pulse_button(tools: Toolbox) -> ToolButton:
    return "pulse", PULSE_ICON, tools.send_pulse, PULSE_TIP, tools.pulse.is_running


def draw_palette(shell: Shell, tools: Toolbox) -> None:
    """A second column of buttons, beside the one that opens it."""
    if not tools.is_open:
        return
    buttons: list[ToolButton] = [
        (tool, _BUTTONS[tool][0], partial(tools.toggle, tool), key.tip(_BUTTONS[tool][1]), tool in tools.out)
        for key, tool in TOOL_KEYS.items()
    ]
    buttons += [pulse_button(tools)] * (not offers_pulse(tools.session.level))
    item = selected_draggable(tools.session)
    turn = partial(tools.quarter_turn, 1) if item and item.turns else None
    buttons.append(("quarter turn", _QUARTER_TURN, turn, shortcuts.QUARTER_TURN.tip("A quarter turn"), False))
    height = _PITCH * len(buttons) - 2
    column = Box(shell.size[0] - 57 - _PITCH, tools.controller.layout.middle + 62 - height / 2, _BUTTON, height)
    with shell.paint.faded(shell.ui.eased("palette", 1, start=0)):
        shell.ui.area(Control("palette", column.inset(-2)))
        shell.paint.panel(column.inset(-2), 12)
        for (name, icon, action, tip, on), box in zip(buttons, column.rows(len(buttons), 2), strict=True):
            shell.ui.icon_button(name, box, icon, action and tools.controller.cancelling_drag(action), tip, on)


def draw_tool_overlays(shell: Shell, tools: Toolbox) -> None:
    if isinstance(tools.controller.mouse.gesture, Slide) and not (tools.out or tools.ruler or tools.mirror_line):
        return
    paint, camera, layout = shell.paint, tools.camera, tools.controller.layout
    bounds = layout.bench._replace(left=layout.tray.right, width=layout.size[0] - layout.tray.right - 104).inset(4)
    is_on_bench = shell.controls.hovered is None and shell.ui.live
    with paint.clipped(layout.bench):
        if line := tools.mirror_line:
            draw_image(paint, camera, tools.visible, line)
        if is_on_bench and (face := tools.pointed_face) and (line := face.line(tools.visible.bodies)):
            draw_face(paint, camera, line, theme.ACCENT)
            shell.cursor = pygame.SYSTEM_CURSOR_HAND
        if "foci" in tools.out:
            draw_foci(paint, camera, tools.visible.elements, bounds)
        if tools.ruler:
            draw_ruler(paint, camera, tools.ruler, tools.held_grip or tools.pointed_grip, bounds)
        if is_on_bench:
            _draw_under_pointer(shell, tools, bounds)


def _draw_under_pointer(shell: Shell, tools: Toolbox, bounds: Box) -> None:
    paint, camera, gesture = shell.paint, tools.camera, tools.controller.mouse.gesture
    if tools.waiting == "ruler" and (point := tools.snapped_point):
        draw_grip(paint, camera.to_pixel(point), 5.5)
        shell.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR
    if reading := tools.reading:
        draw_probe(paint, camera, reading, bounds)
    if isinstance(gesture, BeamTurn):
        draw_grip(paint, camera.to_pixel(gesture.pointer), 8)
    elif beam := tools.pointed_beam:
        with paint.faded(shell.ui.eased("beam grip", 1, start=0)):
            draw_grip(paint, camera.to_pixel(beam.at), 8 if reading else 6)
            paint.ring(camera.to_pixel(beam.item.at), 13, theme.ACCENT.faded(0.6))
        shell.cursor = pygame.SYSTEM_CURSOR_HAND
    elif tools.pointed_grip or tools.held_grip:
        shell.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR


def tool_notice(tools: Toolbox) -> str:
    """What to do with the tool that was taken out last, or why it shows nothing."""
    if tools.waiting == "ruler":
        return "Drag from one point to another. Shift stops it from snapping."
    if tools.waiting == "image":
        return "Click a flat mirror to see the bench in it." if tools.has_flat_mirror else "No flat mirror is out."
    if tools.last_used not in tools.out:
        return ""
    if tools.last_used == "probe" and not tools.reading:
        return "Point at a beam." if tools.visible.light else "The probe reads the beam once you have fired."
    if tools.last_used == "foci" and not tools.visible.elements:
        return "No lens or curved mirror is out."
    if tools.ruler and not tools.ruler.arm and tools.pointed_grip:
        return "Drag the dashed arm to measure an angle."
    return ""
