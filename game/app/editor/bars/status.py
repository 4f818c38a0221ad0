"""What to do next and where the pointer is, below the field; and what is wrong, above it."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.document.transform import direction
from game.app.ui import icons, theme
from game.app.ui.controls import Control
from game.app.ui.painter import LEFT, RIGHT
from game.puzzle.model.phrases import sentence

if TYPE_CHECKING:
    from game.app.editor.screen import EditorScreen

_GIZMO_HINTS = {
    "vertex": "Drag to move this point",
    "size": "Drag to resize",
    "control": "Drag to shape the curve",
    "add": "Drag to add a point",
    "bend": "Drag to bend",
    "turn": "Drag to turn  ·  Q and E turn too",
}


def draw_status(editor: "EditorScreen") -> None:
    shell, box = editor.shell, editor.layout.status
    shell.paint.panel(box, 12)
    readout = _readout(editor.mouse) if editor.is_on_field else ""
    taken = shell.paint.text((box.right - 14, box.center[1]), readout, theme.SMALL, theme.MUTED, RIGHT).width
    hint = shell.paint.shortened(_hint(editor), theme.SMALL, box.width - taken - 44)
    shell.paint.text((box.left + 14, box.center[1]), hint, theme.SMALL, theme.TEXT, LEFT)
    if not editor.mouse.tool:  # Its shapes take the banner's place.
        _draw_banner(editor)


def _draw_banner(editor: "EditorScreen") -> None:
    preview = editor.session.preview
    if preview.faults:
        fault = preview.faults[0]
        owner = preview.owner(fault)
        show = editor.after_letting_go(editor.inspector.reveal, owner)
        _banner(editor, "fault", icons.ALERT, theme.WARNING, sentence(fault.cause, fault.suggestion), show)
    elif editor.pending_win:
        text = "Click to make your win the solution"
        _banner(editor, "keep win", icons.CHECK, theme.ACCENT, text, partial(editor.keep_win, *editor.pending_win))
    elif editor.check_failure and editor.session.is_committed:
        show = editor.after_letting_go(editor.inspector.show_checks)
        _banner(editor, "trouble", icons.ALERT, theme.WARNING, sentence(editor.check_failure), show)
    # A level with no laser yet is unfinished, and its warnings are no news.
    elif preview.level.laser and editor.session.is_committed and (warnings := editor.review.findings.warnings):
        first, more = warnings[0].problem, len(warnings) - 1
        text = sentence(first.cause) + f"  ·  {more} more under Check" * bool(more)
        show = editor.after_letting_go(editor.inspector.show_checks)
        _banner(editor, "warning", icons.ALERT, theme.GOLD, text, show)


def _banner(
    editor: "EditorScreen", name: str, icon: icons.Icon, color: theme.Color, text: str, press: Callable[[], object]
) -> None:
    paint, room = editor.shell.paint, editor.layout.banner
    width, height = paint.measure(text, theme.SMALL, room.width - 56)
    box = room._replace(width=width + 56, height=max(height + 12, room.height))
    glow = 0 if editor.mouse.is_busy else editor.shell.ui.area(Control(name, box, press))
    paint.fill(box, theme.PANEL.toward(color, 0.1 + 0.08 * glow), 12)
    paint.frame(box, color.faded(0.45), 12)
    paint.icon(icon, (box.left + 22, box.center[1]), 16, color)
    paint.text((box.left + 42, box.center[1]), text, theme.SMALL, theme.TEXT, LEFT, room.width - 56)


def _hint(editor: "EditorScreen") -> str:
    mouse, session = editor.mouse, editor.session
    if mouse.tool:
        prompts = mouse.tool.mode.prompts
        prompt = prompts[min(len(mouse.clicks), len(prompts) - 1)]
        ending = "close it" if "corner" in prompt else "end it"
        return f"{prompt}, or right-click to {ending}" if mouse.can_finish else prompt
    if mouse.is_busy:
        return (
            "Let go to select all that the box touches"
            if mouse.marquee
            else "Hold Alt or Ctrl to go without snapping  ·  Esc gives up"
        )
    if gizmo := editor.hovered_gizmo:
        return _GIZMO_HINTS[gizmo.role] + "  ·  Right-click removes it" * bool(gizmo.remove)
    if item := editor.hovered_item:
        return (
            "Drag onto the field to place it in the solution"
            if item.is_in_tray
            else "Drag to move  ·  Shift-click adds"
        )
    if session.shows_solution:
        return "This is the solution: what you aim or place here changes it"
    if session.selection:
        return "Drag the selection or its handles  ·  Arrows nudge it"
    if notes := editor.review.findings.notes:
        return sentence(notes[0].problem.cause)
    return "Click a part to select it, or pick a tool" if session.items else "Pick a tool on the left to begin"


def _readout(mouse: CanvasMouse) -> str:
    digits = max(2, -math.floor(math.log10(mouse.pixel)))
    selected = mouse.session.selected
    if mouse.active_gizmo and mouse.active_gizmo.role == "turn" and len(selected) == 1:
        return f"{selected[0].angle:.2f}°"
    x, y = point = mouse.snapped if mouse.tool or mouse.active_gizmo else mouse.at
    if mouse.is_moving and len(selected) == 1:
        x, y = selected[0].center
    text = f"x {x:.{digits}f}   y {y:.{digits}f}"
    if mouse.clicks:
        last = mouse.clicks[-1]
        text = f"{math.dist(last, point):.{digits}f} at {direction(last, point) % 360:.1f}°     {text}"
    return text
