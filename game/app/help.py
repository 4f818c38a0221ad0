"""The card that lists the controls."""

from game.app import theme
from game.app.dialog import Dialog
from game.app.painter import LEFT

_ROWS = (
    ("Choose", "Click", "Tab"),
    ("Aim or turn", "Drag a knob, or the wheel", "Q and E"),
    ("Take a piece", "Drag it from the tray", "1 to 9"),
    ("Move it", "Drag", "Arrows"),
    ("Lift it over a wall", "Keep dragging, or hold Ctrl", "Keep pressing"),
    ("Put it back", "Right-click", "Delete"),
    ("Fine control", "Turn the magnet off", "Hold Shift, or G"),
    ("Fire", "The Fire button", "Space"),
    ("Undo, redo, start over", "The arrow buttons", "Z, Y, R"),
    ("Hint", "The bulb", "H"),
    ("Zoom, pan", "Wheel, middle button", "+ and −, I J K L"),
    ("Tilt the bench, reset the view", "The cube, the frame", "T, Home"),
    ("Turn the tilted bench", "Drag the table", "Shift + I J K L"),
    ("Copy or paste a code", "The pause menu", "Ctrl+C, Ctrl+V"),
)
_COLUMNS = 0.0, 0.39, 0.76
_ROW_HEIGHT = 31


class HelpScreen(Dialog):
    def draw(self) -> None:
        paint = self.shell.paint
        with self.card("Controls", 660, _ROW_HEIGHT * (len(_ROWS) + 1)) as box:
            head, *rows = box.rows(len(_ROWS) + 1, 0)
            for across, heading in zip(_COLUMNS[1:], ("MOUSE", "KEYBOARD"), strict=True):
                paint.text(head.at(across, 0.4), heading, theme.LABEL, theme.ACCENT, LEFT)
            for row, cells in zip(rows, _ROWS, strict=True):
                paint.fill(row._replace(height=1), theme.LINE.faded(0.6), 0)
                for across, cell in zip(_COLUMNS, cells, strict=True):
                    paint.text(row.at(across, 0.5), cell, theme.BODY, theme.MUTED if across else theme.TEXT, LEFT)
