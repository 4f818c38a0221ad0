"""The toolbars: file and undo buttons on top, the palette of parts on the left, and the bar above the canvas."""

from collections.abc import Callable
from functools import partial

from game.app.editor import file_commands
from game.app.editor.bars.layout import EditorLayout
from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.canvas.tools import PALETTE, SELECT_KEY, TOOL_KEYS, palette_entry, tools_beside
from game.app.editor.help import show_controls
from game.app.editor.packs.dialogs import show_pack_dialog
from game.app.editor.widgets import glyphs
from game.app.editor.widgets.fields import tab_bar
from game.app.editor.workspace import Workspace
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.camera_controller import CameraController, camera_buttons
from game.app.ui.controls import Control
from game.app.ui.painter import LEFT
from game.app.ui.screen import Shell
from game.puzzle.model.level import ANNOTATION_KINDS, PART_TYPES
from game.styles.icons import Icon

_BUTTON, _GROUP_GAP, _PLAY_WIDTH = 38, 14, 132


def draw_top_bar(workspace: Workspace, box: Box) -> None:
    ui, paint, act = workspace.shell.ui, workspace.shell.paint, workspace.mouse.after_cancel
    ui.area(Control("top bar", box))
    paint.fill(box._replace(height=box.height - 4), theme.NIGHT.faded(0.85), 0)
    leave = act(file_commands.leave, workspace)
    ui.icon_button("back", Box(12, 10, 40, 40), icons.BACK, leave, "Leave the editor  ·  Ctrl+W")
    play = Box(box.right - _PLAY_WIDTH - 8, 10, _PLAY_WIDTH, 40)
    tip = "Play the level. Your win is kept as its solution  ·  F5"
    ui.button("test play", play, "Test play", act(workspace.test_play), icon=icons.PLAY, look="primary", tip=tip)
    left = play.left
    for group in reversed(_top_buttons(workspace)):
        left -= _GROUP_GAP
        for name, icon, action, tip, on in reversed(group):
            left -= _BUTTON + 2
            ui.icon_button(name, Box(left, 11, _BUTTON, _BUTTON), icon, action, tip, on)
    file = workspace.file
    title = paint.shortened(file.title, theme.LARGE, left - 150)
    right = paint.text((62, 30), title, theme.LARGE, anchor=LEFT).right
    state = "changed outside" if file.in_conflict else "not saved" if file.is_dirty else ""
    paint.text((right + 12, 32), state, theme.SMALL, theme.WARNING if file.in_conflict else theme.FAINT, LEFT)


def _top_buttons(workspace: Workspace) -> list[list[tuple[str, Icon, Callable[[], object] | None, str, bool]]]:
    session, mouse, act = workspace.session, workspace.mouse, workspace.mouse.after_cancel
    snap_vertices = partial(setattr, mouse, "snaps_to_vertices", not mouse.snaps_to_vertices)
    return [
        [
            ("new", glyphs.NEW, act(file_commands.open_level, workspace, None), "New level  ·  Ctrl+N", False),
            ("open", glyphs.OPEN, act(file_commands.show_open_dialog, workspace), "Open  ·  Ctrl+O", False),
            ("save", glyphs.SAVE, act(file_commands.save, workspace), "Save  ·  Ctrl+S", False),
            ("save as", glyphs.SAVE_AS, act(file_commands.save_as, workspace), "Save as  ·  Ctrl+Shift+S", False),
            ("pack", icons.MAP, act(show_pack_dialog, workspace), "Add to a pack, or order it  ·  Ctrl+P", False),
        ],
        [
            ("undo", icons.UNDO, act(session.undo) if session.can_undo else None, "Undo  ·  Ctrl+Z", False),
            ("redo", icons.REDO, act(session.redo) if session.can_redo else None, "Redo  ·  Ctrl+Y", False),
        ],
        [
            ("grid", glyphs.GRID, mouse.toggle_grid, "Snap to the grid  ·  G", mouse.snaps_to_grid),
            ("vertices", icons.MAGNET, snap_vertices, "Snap to vertices", mouse.snaps_to_vertices),
        ],
        [
            ("study", icons.STUDY, act(workspace.toggle_study), "Study the light  ·  S", workspace.is_studying),
            ("help", icons.HELP, act(show_controls, workspace.shell), "Controls  ·  F1", False),
        ],
    ]


def draw_palette(shell: Shell, mouse: CanvasMouse, layout: EditorLayout) -> None:
    box, tool = layout.palette, mouse.tool
    shell.ui.panel("palette", box)
    inner = box.inset(6)
    cells = inner._replace(height=min(inner.height, 44 * (len(PALETTE) + 1))).rows(len(PALETTE) + 1, 2)
    tools = [("select", "Select", glyphs.POINTER, "Select, move and reshape", SELECT_KEY)] + [
        (kind, glyphs.kind_name(kind), glyphs.kind_icon(kind), PART_TYPES[kind].purpose, TOOL_KEYS.get(kind, ""))
        for kind in PALETTE
    ]
    for (name, label, icon, purpose, key), cell in zip(tools, cells, strict=True):
        on = name == (palette_entry(tool.kind) if tool else "select")
        tip = "  ·  ".join(filter(None, (label if layout.is_narrow else "", purpose, key)))
        choose = partial(mouse.choose_kind, None if name == "select" else name)
        glow = shell.ui.area(Control(name, cell, choose), "" if on else tip)
        ink = theme.ACCENT if on else theme.MUTED.toward(theme.TEXT, glow)
        shell.paint.fill(cell, ink.faded(0.13 * on + 0.08 * glow))
        shell.paint.icon(icon, (cell.left + 18 + 2 * (not layout.is_narrow), cell.center[1]), 19, ink)
        if not layout.is_narrow:
            shell.paint.text((cell.left + 40, cell.center[1]), label, theme.SMALL, ink if on else theme.TEXT, LEFT)


def draw_canvas_bar(shell: Shell, mouse: CanvasMouse, view: CameraController, layout: EditorLayout) -> None:
    """The current tool's draw modes or else the Start/Solution tabs, and the camera buttons."""
    box, session = layout.canvas_bar, mouse.session
    views = camera_buttons(view)
    if mouse.tool and mouse.tool.kind in PART_TYPES and len(tools := tools_beside(mouse.tool.kind)) > 1:
        width = min(40, (box.width - 40 * len(views) - 20) / len(tools))
        shell.ui.panel("shapes", box._replace(width=width * len(tools) + 12))
        for index, tool in enumerate(tools):
            name, cell = tool.mode.name, Box(box.left + 6 + index * width, box.top + 3, width - 2, box.height - 6)
            choose, icon = partial(mouse.set_tool, tool), glyphs.mode_icon(name)
            if tool.kind in ANNOTATION_KINDS and name != "chain":
                name, icon = glyphs.kind_name(tool.kind).lower(), glyphs.kind_icon(tool.kind)
            shell.ui.icon_button(f"shape {name}", cell, icon, choose, name.capitalize(), tool == mouse.tool)
    elif "solution" in session.data or session.shows_solution:
        shell.ui.panel("position", tabs := layout.solution_tabs)
        show = mouse.after_cancel(session.show_solution, not session.shows_solution)
        tab_bar(shell, tabs.inset(4), ["Start", "Solution"], int(session.shows_solution), lambda _: show())
    for index, (name, icon, action, tip, on) in enumerate(views, 1):
        shell.ui.icon_button(name, Box(box.right - 40 * index, box.top, 38, box.height), icon, action, tip, on)
