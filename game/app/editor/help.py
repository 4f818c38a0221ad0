"""The pages of the editor's controls card."""

from game.app.editor.canvas.tools import SELECT_KEY, TOOL_KEYS
from game.app.ui.controls_card import CAMERA_ROWS, ControlsCard, Row
from game.app.ui.screen import Shell

PAGES: dict[str, tuple[Row, ...]] = {
    "Draw": (
        ("Take a tool", "The list on the left", f"1 to 9, {TOOL_KEYS['switch']}, then Tab"),
        ("Choose its shape", "The row above the field", "Q and E"),
        ("Set a point", "Click", "Arrows, then Space"),
        ("End a chain or a polygon", "Right-click", "Enter"),
        ("Take back the last point", "", "Backspace"),
        ("Put the tool down", "Select, in the list", f"{SELECT_KEY}, or Esc"),
        ("Snap to the grid, or not", "The grid", "G, or hold Alt"),
        ("Undo, redo", "The arrow buttons", "Ctrl+Z, Ctrl+Y"),
        ("Test play, and keep the win", "Test play", "F5, or P"),
        ("The start, or the solution", "The tabs above the field", "F4"),
    ),
    "Change": (
        ("Select", "Click, or drag a box", "Tab, Ctrl+A"),
        ("Move", "Drag", "Arrows, Shift is finer"),
        ("Turn", "Drag the knob", "Q and E"),
        ("Reshape", "Drag a handle", ""),
        ("Fixed, pivot or tray piece", "The tabs under its name", "R"),
        ("Type a value", "Click it in the side panel", "F2, then Tab"),
        ("Part, Level or Check", "The side panel’s tabs", "F3"),
        ("Wire a switch", "Drag its plug onto a part", ""),
        ("Delete, duplicate", "The buttons by its name", "Delete, Ctrl+D"),
        ("Copy, cut, paste", "", "Ctrl+C, X, V"),
    ),
    "File, view": (
        ("New, open", "The top bar, or drop a file", "Ctrl+N, Ctrl+O"),
        ("Save, save as", "The top bar", "Ctrl+S, Ctrl+Shift+S"),
        ("Add to a pack, or order it", "The four squares", "Ctrl+P"),
        ("Leave the editor", "The arrow at the top left", "Ctrl+W"),
        ("Study the light", "The magnifier", "S"),
        ("Step through a machine’s run", "The timeline", "[ and ]"),
        *CAMERA_ROWS[:2],
    ),
}


def show_controls(shell: Shell) -> None:
    shell.push(ControlsCard(shell, PAGES))
