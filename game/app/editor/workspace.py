"""The state that the editor's panels share: the open level, its light and checks, and which side panel shows."""

from enum import IntEnum

from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.canvas.tools import Tool
from game.app.editor.document.data import Ref
from game.app.editor.document.edits import solutions
from game.app.editor.document.file_sync import LevelFile
from game.app.editor.document.lighting import Lighting
from game.app.editor.document.review import BackgroundReview
from game.app.ui.screen import Shell
from game.files.disk import normalize_text
from game.files.level.checking import solution_fault
from game.files.level.line_numbers import lines_of
from game.files.level.reader import parse_level
from game.files.problems import LevelError
from game.puzzle.model.fault import KeyPath
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import sentence
from game.puzzle.model.state import State
from game.puzzle.rules.moves import solution_state
from game.render.picture import Picture


class InspectorTab(IntEnum):
    PART = 0
    LEVEL = 1
    CHECK = 2


class Workspace:
    def __init__(self, shell: Shell, file: LevelFile) -> None:
        self.shell, self.review = shell, BackgroundReview()
        self.is_studying = False
        """Whether the study panel replaces the inspector."""
        self.wants_typing = False
        """Whether the inspector is to put the caret in its first box."""
        self._last_tools: dict[str, Tool] = {}
        self.open(file)

    def open(self, file: LevelFile) -> None:
        self.file, self.session, self.mouse = file, file.session, CanvasMouse(file.session, self._last_tools)
        self.tab = InspectorTab.PART
        self.check_failure = ""
        """Why the level would fail `beamwright check`, if it would."""
        self.fault_lines: dict[KeyPath, int] = {}
        self.pending_win: tuple[Level, State] | None = None
        """A win from test play that differs from the stored solution, and may replace it."""
        self.lighting = Lighting()
        self._checked_text, self.tray_depth = "", 0.0
        self.refresh()

    @property
    def picture(self) -> Picture:
        return self.lighting.picture

    def refresh(self) -> None:
        """Trace the preview and check the document, if they have changed."""
        session, preview = self.session, self.session.preview
        if self.lighting.show(preview, in_motion=not session.is_committed):
            self.shell.redraw()
        if session.is_committed and session.document.text is not self._checked_text:
            self._checked_text, self.pending_win = session.document.text, None
            fault = preview.faults[0] if preview.faults else solution_fault(preview.level)
            self.check_failure = fault.cause if fault else ""
            paths = [each.path for each in preview.faults]
            self.fault_lines = lines_of(normalize_text(session.document.text), paths) if paths else {}
            self.tray_depth = max((-item.bounds[1] for item in session.items if item.is_on_shelf), default=0)

    def show_tab(self, index: int) -> None:
        self.is_studying, self.tab = False, InspectorTab(index)

    def next_tab(self, way: int) -> None:
        self.show_tab((self.tab + way) % len(InspectorTab))

    def start_typing(self) -> None:
        """In the selected part's values, or else in the level's."""
        is_part = len(self.session.selection) == 1 and self.tab != InspectorTab.LEVEL
        self.show_tab(InspectorTab.PART if is_part else InspectorTab.LEVEL)
        self.wants_typing = self.shell.gui.has_keyboard = True

    def reveal(self, ref: Ref | None) -> None:
        """Show a part in the inspector, or for None the level's settings."""
        self.show_tab(InspectorTab.PART if ref else InspectorTab.LEVEL)
        self.mouse.set_tool(None)
        self.session.select([ref] if ref else [])

    def toggle_study(self) -> None:
        self.is_studying = not self.is_studying

    def test_play(self) -> None:
        try:
            level = parse_level(self.session.document.text).model_copy(update={"name": self.file.title})
        except LevelError as error:
            self.shell.toast(f"Mend this first: {sentence(error.problems[0].cause)}", warning=True)
            self.show_tab(InspectorTab.CHECK)
            return

        def won(state: State) -> None:
            self.refresh()
            if self.check_failure or not level.solution:
                self.keep_win(level, state)
            elif state != solution_state(level):
                self.pending_win = level, state

        self.mouse.set_tool(None)
        self.shell.navigator.test_play(level, won)

    def keep_win(self, level: Level, state: State) -> None:
        """Store `state` as the level's solution."""
        self.mouse.cancel()
        self.session.shows_solution, self.pending_win = True, None
        self.session.commit(solutions.with_solution(self.session.data, level, state), select=())
        self.file.keep_draft()
        self.shell.toast("Kept as the level’s solution")
