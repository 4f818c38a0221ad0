"""The editor in the window."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame
from imgui_bundle import imgui

from game.app.editor import bindings, file_commands
from game.app.editor.bars import toolbars
from game.app.editor.bars.layout import EditorLayout
from game.app.editor.bars.status import draw_status
from game.app.editor.canvas.gizmos import Gizmo
from game.app.editor.canvas.mouse import CanvasMouse
from game.app.editor.canvas.overlay import draw_marks
from game.app.editor.canvas.tools import Tool, default_tool
from game.app.editor.document import solutions
from game.app.editor.document.file_sync import LevelFile
from game.app.editor.document.items import Item
from game.app.editor.document.preview import Preview, traced_picture
from game.app.editor.document.review import BackgroundReview
from game.app.editor.inspector.panel import InspectorPanel
from game.app.editor.widgets import form
from game.app.platform.events import MOUSE_EVENTS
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
        self.review, self.study = BackgroundReview(), StudyMode(self.view)
        self.is_studying = False
        self.is_on_field = False
        """Whether the pointer is at work on the field."""
        self.hovered_gizmo: Gizmo | None = None
        self.hovered_item: Item | None = None
        self._last_tools: dict[str, Tool] = {}
        self._watched = 0.0
        self._reported: object = None
        self.sit_at(LevelFile.open_or_recover(path))

    def sit_at(self, desk: LevelFile) -> None:
        """Go on to another level."""
        self.desk, self.session, self.mouse = desk, desk.session, CanvasMouse(desk.session)
        self.inspector = InspectorPanel(self)
        self.check_failure = ""
        """Why the level would fail `beamwright check`, if it would."""
        self.pending_win: tuple[Level, State] | None = None
        self.study.show(None)
        self.view.show(self.session.preview.level.size)
        self._shown: Preview | None = None
        self._checked_text, self._tray_depth = "", 0.0
        self._refresh()

    @property
    def layout(self) -> EditorLayout:
        return EditorLayout(self.shell.size)

    @property
    def is_on_top(self) -> bool:
        return bool(self.shell.screens) and self.shell.screen is self

    @property
    def moving(self) -> bool:
        return self.view.moving or self.shell.renderer.busy or imgui.is_any_item_active()

    def after_letting_go(self, action: Callable[..., object], *arguments: Any) -> Callable[[], None]:
        def act() -> None:
            self.mouse.cancel()
            action(*arguments)

        return act

    def take_tool(self, kind: str | None) -> None:
        self.mouse.set_tool(self._last_tools.get(kind) or default_tool(kind) if kind else None)

    def take_drawing(self, tool: Tool) -> None:
        self._last_tools[tool.kind] = tool
        self.mouse.set_tool(tool)

    def put_down(self) -> None:
        """Let go of the tool, or else of the selection, or else of study mode."""
        if self.mouse.tool or self.session.selection:
            self.mouse.set_tool(None)
            self.session.select(())
        else:
            self.is_studying = False

    def toggle_grid(self) -> None:
        self.mouse.snaps_to_grid = not self.mouse.snaps_to_grid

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
            if self.check_failure or not level.solution:
                self.keep_win(level, state)
            elif state != solution_state(level):
                self.pending_win = level, state

        self.mouse.set_tool(None)
        self.shell.navigator.test_play(level, won)

    def keep_win(self, level: Level, state: State) -> None:
        self.mouse.cancel()
        self.session.shows_solution, self.pending_win = True, None
        self.session.commit(solutions.with_solution(self.session.data, level, state), select=())
        self.desk.keep_draft()
        self.shell.toast("Kept as the level’s solution")

    def leave(self) -> None:
        self.mouse.cancel()
        self.review.pause()
        self.desk.keep_draft()

    def close(self) -> None:
        self.review.close()
        self.desk.close()

    def handle(self, event: pygame.Event) -> None:
        if self.view.wants(event):
            self.view.handle(event)
        elif event.type == pygame.DROPFILE:
            self.after_letting_go(file_commands.open_level, self, Path(event.file))()
        elif event.type == pygame.WINDOWFOCUSLOST:
            if not self.mouse.clicks:
                self.mouse.cancel()
            self.view.handle(event)
        elif not self._takes(event):
            self.view.handle(event)

    def update(self, seconds: float) -> None:
        shell, desk = self.shell, self.desk
        self._watched += seconds
        if self._watched > _WATCH_SECONDS and self.is_on_top and not self.mouse.is_busy:
            self._watched = 0
            desk.watch()
        desk.keep_draft()
        while desk.notices:
            shell.toast(*desk.notices.pop(0))
        self._refresh()
        self.view.reduced_motion = shell.settings.reduced_motion
        self.view.update(seconds)
        is_over = shell.controls.pointer is not None and shell.controls.hovered is None and not form.has_menu_open()
        self.is_on_field = self.is_on_top and (is_over or (self.mouse.is_busy and not self.mouse.tool))
        is_busy = self.mouse.is_busy or self.view.moving or shell.gui.typing or not self.is_on_top
        self.review.update(self.session.document.text, seconds, is_busy)
        findings = self.review.findings
        if (reported := (len(findings.gates), len(findings.remarks), findings.is_complete)) != self._reported:
            self._reported = reported
            shell.redraw()

    def draw(self) -> None:
        shell, mouse, layout = self.shell, self.mouse, self.layout
        self._refresh()
        camera, is_hovering = self.view.camera, self.is_on_field and not mouse.is_busy
        mouse.pixel = 1 / camera.scale
        self.hovered_gizmo = mouse.gizmo() if is_hovering else None
        self.hovered_item = mouse.item() if is_hovering and not self.hovered_gizmo else None
        shell.renderer.draw(self.study.dressed(self.picture) if self.is_studying else self.picture, camera, shell.time)
        draw_marks(self)
        if self.is_studying:
            self.study.draw_marks(shell, self.picture, layout.bench, is_hovering and not mouse.tool)
        self._choose_cursor()
        draw_status(self)
        toolbars.draw_canvas_bar(self)
        toolbars.draw_palette(self)
        toolbars.draw_top_bar(self)
        shell.ui.panel("side panel", layout.side)
        if self.is_studying:
            self.study.draw_panel(shell, layout.side)
        elif self.is_on_top:
            self.inspector.draw(layout.side)

    def _takes(self, event: pygame.Event) -> bool:
        if event.type in MOUSE_EVENTS:
            return bindings.handle_mouse(self, event)
        if event.type != pygame.KEYDOWN:
            return False
        return (self.is_studying and self.study.handle(event)) or bindings.key(self, event)

    def _refresh(self) -> None:
        """Bring the light, the checks and the camera up to date with the preview."""
        session, preview = self.session, self.session.preview
        if preview is not self._shown:
            self._shown, self.picture = preview, traced_picture(preview, in_motion=not session.is_committed)
            self.shell.redraw()
        if session.is_committed and session.document.text is not self._checked_text:
            self._checked_text, self.pending_win = session.document.text, None
            fault = preview.faults[0] if preview.faults else solution_fault(preview.level)
            self.check_failure = fault.cause if fault else ""
            self._tray_depth = max((-item.bounds[1] for item in session.items if item.is_in_tray), default=0)
        size = preview.level.size
        if size != self.view.camera.field:
            self.view.show(size)
        self.view.fit(self.shell.size, self.layout.margins(size, self._tray_depth), self.shell.density)

    def _choose_cursor(self) -> None:
        if self.mouse.tool and self.is_on_field:
            self.shell.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR
        elif self.hovered_gizmo or self.mouse.active_gizmo:
            self.shell.cursor = pygame.SYSTEM_CURSOR_HAND
        elif self.hovered_item or self.mouse.is_moving:
            self.shell.cursor = pygame.SYSTEM_CURSOR_SIZEALL
