"""The status bar below the field, with a hint and the pointer's position, and the problem banner above it."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.app.editor.bars.layout import EditorLayout
from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.document.review import Findings
from game.app.editor.document.transform import direction
from game.app.editor.workspace import InspectorTab, Workspace
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT, RIGHT
from game.app.ui.screen import Shell
from game.puzzle.model.phrases import sentence
from game.styles.icons import Icon

_GIZMO_HINTS = {
    "vertex": "Drag to move this point",
    "size": "Drag to resize",
    "control": "Drag to shape the curve",
    "add": "Drag to add a point",
    "bend": "Drag to bend",
    "turn": "Drag to turn  ·  Q and E turn too",
    "plug": "Drag onto a wall to make it a door, or onto an optic or a laser to turn it on",
    "wire": "Drag to another part",
}


def draw_status(workspace: Workspace, layout: EditorLayout) -> None:
    shell, mouse, box = workspace.shell, workspace.mouse, layout.status
    shell.paint.panel(box, 12)
    if workspace.session.preview.level.board and (count := workspace.review.findings.solution_count):
        box = box._replace(width=box.width - _draw_count(workspace, box, count))
    readout = _readout(mouse) if mouse.is_on_field else ""
    taken = shell.paint.text((box.right - 14, box.center[1]), readout, theme.SMALL, theme.MUTED, RIGHT).width
    hint = shell.paint.shortened(_hint(mouse, workspace.review.findings), theme.SMALL, box.width - taken - 44)
    shell.paint.text((box.left + 14, box.center[1]), hint, theme.SMALL, theme.TEXT, LEFT)
    # A tool's draw modes are shown where the banner would be.
    if not mouse.tool and (banner := _most_urgent_banner(workspace)):
        _draw_banner(shell, layout.banner, banner, is_clickable=not mouse.is_busy)


def _draw_count(workspace: Workspace, bar: Box, text: str) -> float:
    """A board's count of solutions, at the bar's right end. Returns the width that it takes."""
    shell, proof = workspace.shell, workspace.review.findings.proof
    width = shell.paint.measure(text, theme.SMALL)[0] + 32
    box = bar._replace(left=bar.right - width, width=width).inset(5)
    show_checks = workspace.mouse.after_cancel(workspace.show_tab, InspectorTab.CHECK)
    glow = shell.ui.area(Control("solution count", box, show_checks), "Show the solutions")
    color = (theme.TEXT if proof.solutions else theme.WARNING) if proof and proof.complete else theme.MUTED
    shell.paint.fill(box, color.faded(0.08 + 0.08 * glow), 8)
    shell.paint.text(box.center, text, theme.SMALL, color, CENTER)
    return width


class _Banner(NamedTuple):
    name: str
    text: str
    press: Callable[[], object]
    color: theme.Color = theme.WARNING
    icon: Icon = icons.ALERT


def _most_urgent_banner(workspace: Workspace) -> _Banner | None:
    session, preview, act = workspace.session, workspace.session.preview, workspace.mouse.after_cancel
    show_checks = act(workspace.show_tab, InspectorTab.CHECK)
    if preview.faults:
        fault = preview.faults[0]
        return _Banner("fault", sentence(fault.cause, fault.suggestion), act(workspace.reveal, preview.owner(fault)))
    if workspace.pending_win:
        keep = partial(workspace.keep_win, *workspace.pending_win)
        return _Banner("keep win", "Click to make your win the solution  ·  Enter", keep, theme.ACCENT, icons.CHECK)
    if workspace.check_failure and session.is_committed:
        return _Banner("trouble", sentence(workspace.check_failure), show_checks)
    # A level with no laser is plainly unfinished, so its warnings are not shown.
    if preview.level.laser and session.is_committed and (warnings := workspace.review.findings.warnings):
        more = len(warnings) - 1
        text = sentence(warnings[0].problem.cause) + f"  ·  {more} more under Check" * bool(more)
        return _Banner("warning", text, show_checks, theme.GOLD)
    return None


def _draw_banner(shell: Shell, room: Box, banner: _Banner, is_clickable: bool) -> None:
    paint, (name, text, press, color, icon) = shell.paint, banner
    width, height = paint.measure(text, theme.SMALL, room.width - 56)
    box = room._replace(width=width + 56, height=max(height + 12, room.height))
    glow = shell.ui.area(Control(name, box, press)) if is_clickable else 0
    paint.fill(box, theme.PANEL.toward(color, 0.1 + 0.08 * glow), 12)
    paint.frame(box, color.faded(0.45), 12)
    paint.icon(icon, (box.left + 22, box.center[1]), 16, color)
    paint.text((box.left + 42, box.center[1]), text, theme.SMALL, theme.TEXT, LEFT, room.width - 56)


def _hint(mouse: CanvasMouse, findings: Findings) -> str:
    session = mouse.session
    if mouse.tool:
        prompts = mouse.tool.mode.prompts
        prompt = prompts[min(len(mouse.clicks), len(prompts) - 1)]
        ending = "close it" if "corner" in prompt else "end it"
        if mouse.is_keyed:
            return f"{prompt} with Space" + f", or Enter to {ending}" * mouse.can_finish
        return f"{prompt}, or right-click to {ending}" if mouse.can_finish else prompt
    if mouse.marquee:
        return "Let go to select all that the box touches"
    if mouse.active_gizmo and mouse.active_gizmo.source:
        return "Let go on a wall, an optic, a laser or a second pose  ·  Esc gives up"
    if mouse.is_busy:
        return "Hold Alt or Ctrl to go without snapping  ·  Esc gives up"
    if gizmo := mouse.hovered_gizmo:
        hint = "Click to flip between when and unless" if gizmo.click else _GIZMO_HINTS[gizmo.role]
        return hint + "  ·  Right-click removes it" * bool(gizmo.remove)
    if (item := mouse.hovered_item) and item.lead and session.selection == (item.ref,):
        return "Drag to move it within its piece"
    if item and item.is_second_pose:
        return "Drag to set where the switch moves it  ·  Click it to turn it"
    if item and item.is_on_shelf:
        return "Drag onto the field to place it in the solution"
    if mouse.hovered_item:
        return "Drag to move  ·  Shift-click adds"
    if len(session.selection) == 1 and session.selection[0][0] == "switch":
        return "Drag the plug onto a part to wire it"
    if session.shows_solution:
        return "This is the solution: what you aim or place here changes it"
    if session.selection:
        return "Drag the selection or its handles  ·  Arrows nudge it"
    if notes := findings.notes:
        return sentence(notes[0].problem.cause)
    start = "Click a part to select it, or pick a tool" if session.items else "Pick a tool on the left to begin"
    return f"{start}  ·  F1 lists the controls"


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
