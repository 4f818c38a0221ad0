"""The pause menu and the controls card."""

from game.app.play.context import PlayContext
from game.app.play.sharing import copy_code, paste_code
from game.app.play.tools.toolbox import TOOL_KEYS
from game.app.study.pulse import offers_pulse
from game.app.study.screen import StudyScreen
from game.app.ui import shortcuts, theme
from game.app.ui.controls_card import CAMERA_ROWS, PAN_KEYS, ControlsCard, Row
from game.app.ui.screen import Dialog, Shell
from game.app.ui.widgets import Action
from game.puzzle.model.formulas.names import Slider
from game.puzzle.model.kinds.dials import has_dial
from game.puzzle.model.level import Level

_CHOOSE_ROWS = (
    ("Choose", "Click", f"{shortcuts.SELECT_NEXT}"),
    ("Aim or turn", "Drag a knob, or the wheel", f"{shortcuts.TURN_LEFT} and {shortcuts.TURN_RIGHT}"),
    ("Fine control", "Turn the magnet off", f"Hold Shift, or {shortcuts.SNAP}"),
)
_PIECE_ROWS = (
    ("Take a piece", "Drag it from the tray", shortcuts.TRAY_LABEL),
    ("Move it", "Drag", f"{shortcuts.MOVE}"),
    ("Lift it over a wall", "Keep dragging, or hold Ctrl", "Keep pressing"),
    ("Put it back", "Right-click", f"{shortcuts.PUT_BACK}"),
)
_RAIL_ROW = "Slide along a rail", "Drag", f"{shortcuts.MOVE}"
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
_FIRE_ROW = "Fire", "The Fire button", f"{shortcuts.FIRE}"
_UNDO_ROW = "Undo, redo, start over", "The arrow buttons", f"{shortcuts.UNDO}, {shortcuts.REDO}, {shortcuts.RESTART}"
_HINT_ROW = "Hint", "The bulb", f"{shortcuts.HINT}"
_TOOL_ROWS = (
    ("Probe, ruler, image, foci", "The set square", ", ".join(map(str, TOOL_KEYS))),
    ("Turn a quarter", "The set square", f"{shortcuts.QUARTER_TURN}"),
    ("Aim a mirror by its beam", "Drag the reflected beam", f"Point, and press {shortcuts.AIM_BEAM}"),
    ("Copy or paste a code", "The pause menu", f"{shortcuts.COPY_CODE}, {shortcuts.PASTE_CODE}"),
)
_VIEW_ROWS = *CAMERA_ROWS[:2], ("Turn the tilted bench", "Drag the table", f"Shift + {PAN_KEYS}"), *CAMERA_ROWS[2:]


def control_pages(level: Level, may_study: bool) -> dict[str, tuple[Row, ...]]:
    """The first page has only what this level needs."""
    has_rail = any(optic.rail for optic in level.optics)
    moves = _BOARD_ROWS if level.board else _CHOOSE_ROWS + (_PIECE_ROWS if level.pieces else (_RAIL_ROW,) * has_rail)
    return {
        "This level": (
            *moves,
            *[_DIAL_ROW] * any(map(has_dial, level.optics)),
            *[_FIRE_ROW] * bool(level.prediction),
            *_MACHINE_ROWS * bool(level.switch),
            _UNDO_ROW,
            *[_HINT_ROW] * bool(level.target),
        ),
        "Tools": (
            *_SLIDER_ROWS * any(isinstance(each, Slider) for each in level.let.values()),
            *[_PULSE_ROW] * offers_pulse(level),
            *[_STUDY_ROW] * may_study,
            *_TOOL_ROWS,
        ),
        "View": _VIEW_ROWS,
    }


def show_controls(shell: Shell, play: PlayContext) -> None:
    shell.push(ControlsCard(shell, control_pages(play.session.level, play.may_study)))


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
            ("controls", "Controls", lambda: show_controls(shell, play)),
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
