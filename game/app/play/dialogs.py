"""The pause menu and the controls card."""

from game.app.play.context import PlayContext
from game.app.play.sharing import copy_code, paste_code
from game.app.play.tools.toolbox import TOOL_KEYS
from game.app.study.pulse import offers_pulse
from game.app.study.screen import StudyScreen
from game.app.ui import shortcuts, theme
from game.app.ui.painter import LEFT
from game.app.ui.screen import Dialog, Shell
from game.app.ui.widgets import Action
from game.puzzle.model.formulas.names import Slider
from game.puzzle.model.kinds.dials import has_dial

_PAN_KEYS = f"{shortcuts.PAN_UP} {shortcuts.PAN_LEFT} {shortcuts.PAN_DOWN} {shortcuts.PAN_RIGHT}"
_BENCH_ROWS = (
    ("Choose", "Click", f"{shortcuts.SELECT_NEXT}"),
    ("Aim or turn", "Drag a knob, or the wheel", f"{shortcuts.TURN_LEFT} and {shortcuts.TURN_RIGHT}"),
    ("Take a piece", "Drag it from the tray", shortcuts.TRAY_LABEL),
    ("Move it", "Drag", f"{shortcuts.MOVE}"),
    ("Lift it over a wall", "Keep dragging, or hold Ctrl", "Keep pressing"),
    ("Put it back", "Right-click", f"{shortcuts.PUT_BACK}"),
    ("Fine control", "Turn the magnet off", f"Hold Shift, or {shortcuts.SNAP}"),
)
_BOARD_ROWS = (
    ("Choose a hole", "Point at it", f"{shortcuts.MOVE}, {shortcuts.SELECT_NEXT}"),
    ("Put a piece in", "Click a hole, or drag it there", shortcuts.TRAY_LABEL),
    ("Turn it one step", "Click it, or the wheel", f"{shortcuts.TURN_LEFT} and {shortcuts.TURN_RIGHT}"),
    ("Move it, or swap two", "Drag", f"{shortcuts.CARRY} lifts and drops"),
    ("Put it back", "Right-click, or drag it off", f"{shortcuts.PUT_BACK}"),
    ("Mark a hole: cannot, must", "Right-click, or the pencil", f"{shortcuts.MARK_CANNOT}, {shortcuts.MARK_MUST}"),
)
_MACHINE_ROWS = (
    ("Step through the run", "The timeline", f"{shortcuts.PREVIOUS_STEP} and {shortcuts.NEXT_STEP}"),
    ("Skip it, or play it again", "The timeline’s buttons", f"{shortcuts.RUN}"),
)
_DIAL_ROW = "Turn a dial", "Drag round it, or click it", f"“{shortcuts.DIAL_LEFT}” and “{shortcuts.DIAL_RIGHT}”"
_PULSE_ROW = "Send a pulse", "The Pulse button", f"{shortcuts.PULSE}"
_STUDY_ROW = "Study the light", "The pause menu", f"{shortcuts.STUDY}"
_SLIDER_ROWS = (
    ("Move a slider", "Drag it", f"{shortcuts.SLIDERS}, then the arrows"),
    ("Put the sliders back", "The arrow beside them", f"{shortcuts.RESET_SLIDERS}"),
)
_SHARED_ROWS = (
    ("Fire", "The Fire button", f"{shortcuts.FIRE}"),
    ("Undo, redo, start over", "The arrow buttons", f"{shortcuts.UNDO}, {shortcuts.REDO}, {shortcuts.RESTART}"),
    ("Turn a quarter", "The set square", f"{shortcuts.QUARTER_TURN}"),
    ("Aim a mirror by its beam", "Drag the reflected beam", f"Point, and press {shortcuts.AIM_BEAM}"),
    ("Probe, ruler, image, foci", "The set square", ", ".join(map(str, TOOL_KEYS))),
    ("Hint", "The bulb", f"{shortcuts.HINT}"),
    ("Zoom, pan", "Wheel, middle button", f"{shortcuts.ZOOM_IN} and {shortcuts.ZOOM_OUT}, {_PAN_KEYS}"),
    ("Tilt the bench, reset the view", "The cube, the frame", f"{shortcuts.TILT}, {shortcuts.RESET_VIEW}"),
    ("Turn the tilted bench", "Drag the table", f"Shift + {_PAN_KEYS}"),
    ("Copy or paste a code", "The pause menu", f"{shortcuts.COPY_CODE}, {shortcuts.PASTE_CODE}"),
)
_HELP_COLUMNS = 0.0, 0.39, 0.76
_ROW_HEIGHT = 31


def open_study(shell: Shell, play: PlayContext) -> None:
    if play.may_study:
        play.controller.cancel()
        shell.push(StudyScreen(shell, play.session.level, play.session.history.state))


class PauseScreen(Dialog):
    def __init__(self, shell: Shell, play: PlayContext) -> None:
        super().__init__(shell)
        self.play = play

    def draw(self) -> None:
        shell, play = self.shell, self.play
        skip: tuple[str, Action | None] = (
            play.source.next_label if play.best_stars else "Skip this level",
            self._skip if play.source.open_next else None,
        )
        if play.source.skip and not play.best_stars:
            skip = play.source.skip
        buttons: list[tuple[str, str, Action | None]] = [
            ("restart", "Start over", self._resume_and(play.session.reset)),
            ("skip", *skip),
            ("copy", "Copy code", self._resume_and(lambda: copy_code(shell, play))),
            ("paste", "Paste code", self._resume_and(lambda: paste_code(shell, play))),
            ("settings", "Settings", shell.navigator.open_settings),
            ("controls", "Controls", lambda: shell.push(HelpScreen(shell, play))),
            ("levels", "All levels", lambda: shell.navigator.open_map(play.source.key)),
            ("title", "Main menu", shell.show),
        ]
        with self.card("Paused", 400, 5 * theme.BUTTON + 4 * 10) as box:
            first, *rows = box.rows(5, 10)
            if play.may_study:
                first, beside = first.columns(2, 10)
            shell.ui.button("resume", first, "Resume", shell.pop, look="primary")
            if play.may_study:
                shell.ui.button("study", beside, "Study the light", self._resume_and(lambda: open_study(shell, play)))
            for (name, label, action), cell in zip(
                buttons, (c for row in rows for c in row.columns(2, 10)), strict=True
            ):
                shell.ui.button(name, cell, label, action)

    def _skip(self) -> None:
        if (source := self.play.source).open_next:
            self.shell.saves.keep_skip(source.key)
            source.open_next()

    def _resume_and(self, action: Action) -> Action:
        def act() -> None:
            self.shell.pop()
            action()

        return act


class HelpScreen(Dialog):
    def __init__(self, shell: Shell, play: PlayContext) -> None:
        super().__init__(shell)
        level = play.session.level
        self.rows = (
            *(_BOARD_ROWS if level.board else _BENCH_ROWS),
            *[_DIAL_ROW] * any(map(has_dial, level.optics)),
            *[_PULSE_ROW] * offers_pulse(level),
            *[_STUDY_ROW] * play.may_study,
            *_MACHINE_ROWS * bool(level.switch),
            *_SLIDER_ROWS * any(isinstance(each, Slider) for each in level.let.values()),
            *_SHARED_ROWS,
        )

    def draw(self) -> None:
        paint = self.shell.paint
        height = min(_ROW_HEIGHT * (len(self.rows) + 1), self.shell.size[1] - 120)
        with self.card("Controls", 660, height) as box:
            head, *rows = box.rows(len(self.rows) + 1, 0)
            for across, heading in zip(_HELP_COLUMNS[1:], ("MOUSE", "KEYBOARD"), strict=True):
                paint.text(head.at(across, 0.4), heading, theme.LABEL, theme.ACCENT, LEFT)
            for row, cells in zip(rows, self.rows, strict=True):
                paint.fill(row._replace(height=1), theme.LINE.faded(0.6), 0)
                for across, cell in zip(_HELP_COLUMNS, cells, strict=True):
                    paint.text(row.at(across, 0.5), cell, theme.BODY, theme.MUTED if across else theme.TEXT, LEFT)
