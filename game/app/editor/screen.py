"""The editor in the window."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame
from imgui_bundle import imgui

from game.app.editor import bars, filing, inputs, lighting, sheet, solutions
from game.app.editor.desk import Desk
from game.app.editor.grips import Grip
from game.app.editor.hand import Hand
from game.app.editor.inspector import Inspector
from game.app.editor.items import Item
from game.app.editor.layout import Layout
from game.app.editor.marks import draw_marks
from game.app.editor.preview import Preview
from game.app.editor.review import Review
from game.app.editor.status import draw_status
from game.app.editor.tools import Tool, usual_tool
from game.app.platform.events import MOUSE_EVENTS
from game.app.play.screen import PlayScreen
from game.app.play.source import LevelSource
from game.app.study.mode import StudyMode
from game.app.ui.camera_controller import CameraController
from game.app.ui.screen import Screen, Shell
from game.files.level.checking import solution_fault
from game.files.level.reader import parse_level
from game.files.problems import LevelError
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import sentence
from game.puzzle.model.state import State
from game.puzzle.rules.moves import solution_state

_WATCH_SECONDS = 0.4


class EditorScreen(Screen):
    navigable = False
    paints_window = True
    toasts_top = 116.0

    def __init__(self, shell: Shell, path: Path | None = None) -> None:
        """Raises `LevelError` for a file that cannot be edited."""
        super().__init__(shell)
        self.view = CameraController((16, 9))
        self.review, self.study = Review(), StudyMode(self.view)
        self.is_studying = False
        self.is_pointing = False
        """Whether the pointer is at work on the field."""
        self.pointed_grip: Grip | None = None
        self.pointed_item: Item | None = None
        self._last_tools: dict[str, Tool] = {}
        self._watched = 0.0
        self._reported: object = None
        self.sit_at(Desk.resumed(path))

    def sit_at(self, desk: Desk) -> None:
        """Go on to another level."""
        self.desk, self.session, self.hand = desk, desk.session, Hand(desk.session)
        self.inspector = Inspector(self)
        self.trouble = ""
        """Why the level would fail `beamwright check`, if it would."""
        self.unkept_win: tuple[Level, State] | None = None
        self.study.show(None)
        self.view.show(self.session.preview.level.size)
        self._shown: Preview | None = None
        self._settled_text, self._shelf_depth = "", 0.0
        self._refresh()

    @property
    def layout(self) -> Layout:
        return Layout(self.shell.size)

    @property
    def is_on_top(self) -> bool:
        return bool(self.shell.screens) and self.shell.screen is self

    @property
    def moving(self) -> bool:
        return self.view.moving or self.shell.renderer.busy or imgui.is_any_item_active()

    def after_letting_go(self, action: Callable[..., object], *arguments: Any) -> Callable[[], None]:
        def act() -> None:
            self.hand.cancel()
            action(*arguments)

        return act

    def take_tool(self, kind: str | None) -> None:
        self.hand.take(self._last_tools.get(kind) or usual_tool(kind) if kind else None)

    def take_drawing(self, tool: Tool) -> None:
        self._last_tools[tool.kind] = tool
        self.hand.take(tool)

    def put_down(self) -> None:
        """Let go of the tool, or else of the selection, or else of study mode."""
        if self.hand.tool or self.session.selection:
            self.hand.take(None)
            self.session.select(())
        else:
            self.is_studying = False

    def toggle_grid(self) -> None:
        self.hand.snaps_to_grid = not self.hand.snaps_to_grid

    def toggle_study(self) -> None:
        self.is_studying = not self.is_studying

    def test_play(self) -> None:
        try:
            level = parse_level(self.session.document.text).model_copy(update={"name": self.desk.title})
        except LevelError as error:
            self.shell.toast(f"Mend this first: {sentence(error.problems[0].cause)}", warning=True)
            self.inspector.show_checks()
            return

        def won(state: State) -> None:
            self._refresh()
            if self.trouble or not level.solution:
                self.keep_win(level, state)
            elif state != solution_state(level):
                self.unkept_win = level, state

        self.hand.take(None)
        self.shell.push(PlayScreen(self.shell, LevelSource(level, caption="Test play", on_win=won)))

    def keep_win(self, level: Level, state: State) -> None:
        self.hand.cancel()
        self.session.shows_solution, self.unkept_win = True, None
        self.session.commit(solutions.with_solution(self.session.data, level, state), select=())
        self.desk.keep_draft()
        self.shell.toast("Kept as the level’s solution")

    def leave(self) -> None:
        self.hand.cancel()
        self.review.pause()
        self.desk.keep_draft()

    def close(self) -> None:
        self.review.close()
        self.desk.close()

    def handle(self, event: pygame.Event) -> None:
        if self.view.wants(event):
            self.view.handle(event)
        elif event.type == pygame.DROPFILE:
            self.after_letting_go(filing.open_level, self, Path(event.file))()
        elif event.type == pygame.WINDOWFOCUSLOST:
            if not self.hand.clicks:
                self.hand.cancel()
            self.view.handle(event)
        elif not self._takes(event):
            self.view.handle(event)

    def update(self, seconds: float) -> None:
        shell, desk = self.shell, self.desk
        self._watched += seconds
        if self._watched > _WATCH_SECONDS and self.is_on_top and not self.hand.is_busy:
            self._watched = 0
            desk.watch()
        desk.keep_draft()
        while desk.notices:
            shell.toast(*desk.notices.pop(0))
        self._refresh()
        self.view.reduced_motion = shell.settings.reduced_motion
        self.view.update(seconds)
        is_over = shell.controls.pointer is not None and shell.controls.hovered is None and not sheet.has_menu_open()
        self.is_pointing = self.is_on_top and (is_over or (self.hand.is_busy and not self.hand.tool))
        is_busy = self.hand.is_busy or self.view.moving or shell.gui.typing or not self.is_on_top
        self.review.update(self.session.document.text, seconds, is_busy)
        findings = self.review.findings
        if (reported := (len(findings.gates), len(findings.remarks), findings.is_complete)) != self._reported:
            self._reported = reported
            shell.redraw()

    def draw(self) -> None:
        shell, hand, layout = self.shell, self.hand, self.layout
        self._refresh()
        camera, is_free = self.view.camera, self.is_pointing and not hand.is_busy
        hand.pixel = 1 / camera.scale
        self.pointed_grip = hand.grip() if is_free else None
        self.pointed_item = hand.item() if is_free and not self.pointed_grip else None
        shell.renderer.draw(self.study.dressed(self.picture) if self.is_studying else self.picture, camera, shell.time)
        draw_marks(self)
        if self.is_studying:
            self.study.draw_marks(shell, self.picture, layout.bench, is_free and not hand.tool)
        self._choose_cursor()
        draw_status(self)
        bars.draw_strip(self)
        bars.draw_palette(self)
        bars.draw_top(self)
        shell.ui.panel("side panel", layout.side)
        if self.is_studying:
            self.study.draw_panel(shell, layout.side)
        elif self.is_on_top:
            self.inspector.draw(layout.side)

    def _takes(self, event: pygame.Event) -> bool:
        if event.type in MOUSE_EVENTS:
            return inputs.mouse(self, event)
        if event.type != pygame.KEYDOWN:
            return False
        return (self.is_studying and self.study.handle(event)) or inputs.key(self, event)

    def _refresh(self) -> None:
        """Bring the light, the checks and the camera up to date with the preview."""
        session, preview = self.session, self.session.preview
        if preview is not self._shown:
            self._shown, self.picture = preview, lighting.lit(preview, in_motion=not session.is_settled)
            self.shell.redraw()
        if session.is_settled and session.document.text is not self._settled_text:
            self._settled_text, self.unkept_win = session.document.text, None
            fault = preview.faults[0] if preview.faults else solution_fault(preview.level)
            self.trouble = fault.cause if fault else ""
            self._shelf_depth = max((-item.bounds[1] for item in session.items if item.is_shelved), default=0)
        size = preview.level.size
        if size != self.view.camera.field:
            self.view.show(size)
        self.view.fit(self.shell.size, self.layout.margins(size, self._shelf_depth), self.shell.density)

    def _choose_cursor(self) -> None:
        if self.hand.tool and self.is_pointing:
            self.shell.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR
        elif self.pointed_grip or self.hand.held:
            self.shell.cursor = pygame.SYSTEM_CURSOR_HAND
        elif self.pointed_item or self.hand.is_carrying:
            self.shell.cursor = pygame.SYSTEM_CURSOR_SIZEALL
