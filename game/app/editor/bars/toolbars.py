"""The buttons around the field: the top bar, the palette and the strip of shapes."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.app.editor import file_commands
from game.app.editor.bindings import PALETTE, TOOL_KEYS
from game.app.editor.canvas.tools import tools_for
from game.app.editor.widgets import glyphs
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.camera_controller import camera_buttons
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT, RIGHT
from game.app.ui.screen import Shell
from game.puzzle.model.level import PART_TYPES

if TYPE_CHECKING:
    from game.app.editor.screen import EditorScreen

_BUTTON, _GROUP_GAP, _PLAY_WIDTH = 38, 14, 132


def draw_top_bar(editor: "EditorScreen") -> None:
    shell, box = editor.shell, editor.layout.top
    ui, paint, act = shell.ui, shell.paint, editor.after_letting_go
    ui.area(Control("top bar", box))
    paint.fill(box._replace(height=box.height - 4), theme.NIGHT.faded(0.85), 0)
    ui.icon_button("back", Box(12, 10, 40, 40), icons.BACK, act(file_commands.leave, editor), "Leave the editor")
    play = Box(box.right - _PLAY_WIDTH - 8, 10, _PLAY_WIDTH, 40)
    tip = "Play the level. Your win is kept as its solution  ·  F5"
    ui.button("test play", play, "Test play", act(editor.test_play), icon=icons.PLAY, look="primary", tip=tip)
    left = play.left
    for group in reversed(_top_buttons(editor)):
        left -= _GROUP_GAP
        for name, icon, action, tip, on in reversed(group):
            left -= _BUTTON + 2
            ui.icon_button(name, Box(left, 11, _BUTTON, _BUTTON), icon, action, tip, on)
    desk = editor.desk
    title = paint.shortened(desk.title, theme.LARGE, left - 150)
    right = paint.text((62, 30), title, theme.LARGE, anchor=LEFT).right
    state = "changed outside" if desk.in_conflict else "not saved" if desk.is_dirty else ""
    paint.text((right + 12, 32), state, theme.SMALL, theme.WARNING if desk.in_conflict else theme.FAINT, LEFT)


def _top_buttons(editor: "EditorScreen") -> list[list[tuple[str, icons.Icon, Callable[[], object] | None, str, bool]]]:
    session, mouse, act = editor.session, editor.mouse, editor.after_letting_go
    snap_vertices = partial(setattr, mouse, "snaps_to_vertices", not mouse.snaps_to_vertices)
    return [
        [
            ("new", glyphs.NEW, act(file_commands.open_level, editor, None), "New level  ·  Ctrl+N", False),
            ("open", glyphs.OPEN, act(file_commands.choose, editor), "Open  ·  Ctrl+O", False),
            ("save", glyphs.SAVE, act(file_commands.save, editor), "Save  ·  Ctrl+S", False),
            ("save as", glyphs.SAVE_AS, act(file_commands.save_as, editor), "Save as  ·  Ctrl+Shift+S", False),
        ],
        [
            ("undo", icons.UNDO, act(session.undo) if session.can_undo else None, "Undo  ·  Ctrl+Z", False),
            ("redo", icons.REDO, act(session.redo) if session.can_redo else None, "Redo  ·  Ctrl+Y", False),
        ],
        [
            ("grid", glyphs.GRID, editor.toggle_grid, "Snap to the grid  ·  G", mouse.snaps_to_grid),
            ("vertices", icons.MAGNET, snap_vertices, "Snap to vertices", mouse.snaps_to_vertices),
        ],
        [("study", icons.STUDY, act(editor.toggle_study), "Study the light  ·  S", editor.is_studying)],
    ]


def draw_palette(editor: "EditorScreen") -> None:
    shell, box, tool = editor.shell, editor.layout.palette, editor.mouse.tool
    shell.ui.panel("palette", box)
    inner = box.inset(6)
    cells = inner._replace(height=min(inner.height, 44 * (len(PALETTE) + 1))).rows(len(PALETTE) + 1, 2)
    tools = [("select", "Select", glyphs.POINTER, "Select, move and reshape", "V")] + [
        (kind, glyphs.kind_name(kind), glyphs.kind_icon(kind), PART_TYPES[kind].purpose, TOOL_KEYS.get(kind, ""))
        for kind in PALETTE
    ]
    for (name, label, icon, purpose, key), cell in zip(tools, cells, strict=True):
        on = name == (tool.kind if tool else "select")
        tip = "  ·  ".join(filter(None, (label if editor.layout.is_narrow else "", purpose, key)))
        set_tool = partial(editor.take_tool, None if name == "select" else name)
        glow = shell.ui.area(Control(name, cell, set_tool), "" if on else tip)
        ink = theme.ACCENT if on else theme.MUTED.toward(theme.TEXT, glow)
        shell.paint.fill(cell, ink.faded(0.13 * on + 0.08 * glow))
        shell.paint.icon(icon, (cell.left + 18 + 2 * (not editor.layout.is_narrow), cell.center[1]), 19, ink)
        if not editor.layout.is_narrow:
            shell.paint.text((cell.left + 40, cell.center[1]), label, theme.SMALL, ink if on else theme.TEXT, LEFT)


def draw_canvas_bar(editor: "EditorScreen") -> None:
    """The ways to draw with the tool in hand, or else the choice of what the field shows; and the view's buttons."""
    shell, box, mouse, session = editor.shell, editor.layout.strip, editor.mouse, editor.session
    views = camera_buttons(editor.view)
    if mouse.tool and len(tools := tools_for(mouse.tool.kind)) > 1:
        width = min(40, (box.width - 40 * len(views) - 20) / len(tools))
        shell.ui.panel("shapes", box._replace(width=width * len(tools) + 12))
        for index, tool in enumerate(tools):
            name, cell = tool.mode.name, Box(box.left + 6 + index * width, box.top + 3, width - 2, box.height - 6)
            set_tool = partial(editor.take_drawing, tool)
            shell.ui.icon_button(
                f"shape {name}", cell, glyphs.mode_icon(name), set_tool, name.capitalize(), tool == mouse.tool
            )
    elif "solution" in session.data or session.shows_solution:
        shell.ui.panel("position", strip := editor.layout.positions)
        show = editor.after_letting_go(session.show_solution, not session.shows_solution)
        tabs(shell, strip.inset(4), ["Start", "Solution"], int(session.shows_solution), lambda _: show())
    for index, (name, icon, action, tip, on) in enumerate(views, 1):
        shell.ui.icon_button(name, Box(box.right - 40 * index, box.top, 38, box.height), icon, action, tip, on)


def tabs(
    shell: Shell, box: Box, labels: list[str], chosen: int, choose: Callable[[int], object], badge: int = 0
) -> None:
    """A row of words, of which one is chosen. The last may carry a count of things that are wrong."""
    for index, (label, cell) in enumerate(zip(labels, box.columns(len(labels), 2), strict=True)):
        on = index == chosen
        glow = shell.ui.area(Control(f"tab {label.lower()}", cell, None if on else partial(choose, index)))
        ink = theme.ACCENT if on else theme.MUTED.toward(theme.TEXT, glow)
        shell.paint.fill(cell, ink.faded(0.13 * on + 0.08 * glow))
        shell.paint.text(cell.center, label, theme.SMALL, ink, CENTER)
    if badge:
        shell.paint.text((box.right - 9, box.center[1]), str(min(badge, 99)), theme.LABEL, theme.WARNING, RIGHT)
