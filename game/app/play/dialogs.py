"""The pause menu."""

from typing import TYPE_CHECKING

from game.app.play.sharing import copy_code, paste_code
from game.app.ui import theme
from game.app.ui.painter import LEFT
from game.app.ui.screen import Dialog
from game.app.ui.widgets import Action

if TYPE_CHECKING:
    from game.app.play.screen import PlayScreen


class PauseScreen(Dialog):
    def __init__(self, play: "PlayScreen") -> None:
        super().__init__(play.shell)
        self.play = play

    def draw(self) -> None:
        shell, play = self.shell, self.play
        pairs: list[tuple[str, str, Action | None]] = [
            ("restart", "Start over", self._then(play.session.reset)),
            (
                "skip",
                play.source.next_label if play.best else "Skip this level",
                play.skip if play.source.open_next else None,
            ),
            ("copy", "Copy code", self._then(lambda: copy_code(play))),
            ("paste", "Paste code", self._then(lambda: paste_code(play))),
            ("settings", "Settings", shell.navigator.open_settings),
            ("controls", "Controls", lambda: shell.push(HelpScreen(shell))),
            ("levels", "All levels", lambda: shell.navigator.open_map(play.source.key)),
            ("title", "Main menu", shell.show),
        ]
        with self.card("Paused", 400, 5 * theme.BUTTON + 4 * 10) as box:
            first, *rows = box.rows(5, 10)
            shell.ui.button("resume", first, "Resume", shell.pop, look="primary")
            for (name, label, action), cell in zip(pairs, (c for row in rows for c in row.columns(2, 10)), strict=True):
                shell.ui.button(name, cell, label, action)

    def _then(self, action: Action) -> Action:
        def resume_and_act() -> None:
            self.shell.pop()
            action()

        return resume_and_act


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
