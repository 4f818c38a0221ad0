"""The editor's screen: it routes events, keeps the camera on the field, and draws the canvas and the panels."""

from pathlib import Path

import pygame
from imgui_bundle import imgui

from game.app.editor import bindings, file_commands
from game.app.editor.bars import toolbars
from game.app.editor.bars.layout import EditorLayout
from game.app.editor.bars.status import draw_status
from game.app.editor.canvas.overlay import draw_overlay
from game.app.editor.document.file_sync import LevelFile
from game.app.editor.inspector.panel import InspectorPanel
from game.app.editor.widgets import form
from game.app.editor.workspace import Workspace
from game.app.machine.timeline import draw_timeline, handle_timeline_key
from game.app.platform.events import MOUSE_EVENTS
from game.app.study.mode import StudyMode
from game.app.ui.camera_controller import CameraController
from game.app.ui.screen import Screen, Shell
from game.files.packs.library import pack_source

_WATCH_SECONDS = 0.4


class EditorScreen(Screen):
    navigable = False
    paints_window = True
    toasts_top = 116.0

    def __init__(self, shell: Shell, path: Path | None = None) -> None:
        """Raises `LevelError` for a file that cannot be edited."""
        super().__init__(shell)
        self.view = CameraController((16, 9))
        self.study = StudyMode(self.view)
        self.workspace = Workspace(shell, LevelFile.open_or_recover(path))
        self.inspector = InspectorPanel(self.workspace)
        self._shown_file: LevelFile | None = None
        self._seconds_since_watch = 0.0
        self._review_progress: object = None
        self._refresh()

    @property
    def layout(self) -> EditorLayout:
        return EditorLayout(self.shell.size)

    @property
    def is_on_top(self) -> bool:
        return bool(self.shell.screens) and self.shell.screen is self

    @property
    def moving(self) -> bool:
        playback = self.workspace.lighting.playback
        is_running = (playback is not None and playback.moving) or self.study.pulse.is_running
        return is_running or self.view.moving or self.shell.renderer.changing or imgui.is_any_item_active()

    @property
    def drifting(self) -> bool:
        return self.shell.renderer.busy

    def leave(self) -> None:
        self.workspace.mouse.cancel()
        self.shell.gui.has_keyboard = False
        self.workspace.review.pause()
        self.workspace.file.keep_draft()

    def close(self) -> None:
        self.workspace.review.close()
        self.workspace.file.close()

    def handle(self, event: pygame.Event) -> None:
        mouse = self.workspace.mouse
        if self.view.wants(event):
            self.view.handle(event)
        elif event.type == pygame.DROPFILE:
            mouse.cancel()
            if source := pack_source(Path(event.file)):
                self.shell.navigator.install_pack(source, then_open=False)
            else:
                file_commands.open_level(self.workspace, Path(event.file))
        elif event.type == pygame.WINDOWFOCUSLOST:
            if not mouse.clicks:
                mouse.cancel()
            self.view.handle(event)
        elif not self._handle_input(event):
            self.view.handle(event)

    def update(self, seconds: float) -> None:
        shell, file, mouse, review = self.shell, self.workspace.file, self.workspace.mouse, self.workspace.review
        self._seconds_since_watch += seconds
        if self._seconds_since_watch > _WATCH_SECONDS and self.is_on_top and not mouse.is_busy:
            self._seconds_since_watch = 0
            file.watch()
        file.keep_draft()
        while file.notices:
            shell.toast(*file.notices.pop(0))
        self._refresh()
        self.view.reduced_motion = shell.settings.reduced_motion
        self.view.update(seconds)
        self.study.pulse.update(seconds)
        self.workspace.lighting.update(seconds, shell.settings.reduced_motion)
        is_over = shell.controls.pointer is not None and shell.controls.hovered is None and not form.has_menu_open()
        is_over |= mouse.is_keyed and mouse.tool is not None
        mouse.is_on_field = self.is_on_top and (is_over or (mouse.is_busy and not mouse.tool))
        is_busy = mouse.is_busy or self.view.moving or shell.gui.typing or not self.is_on_top
        review.update(file.session.document.text, seconds, is_busy, file.must_be_deep)
        findings = review.findings
        progress = len(findings.gates), len(findings.remarks), findings.proof is None, findings.is_complete
        if progress != self._review_progress:
            self._review_progress = progress
            shell.redraw()

    def draw(self) -> None:
        shell, workspace, layout = self.shell, self.workspace, self.layout
        self._refresh()
        mouse, picture, camera = workspace.mouse, workspace.picture, self.view.camera
        mouse.pixel = 1 / camera.scale
        if mouse.is_on_field and not (mouse.is_busy or mouse.is_keyed):
            mouse.at = camera.to_field(shell.pointer)  # A new file or a moving camera puts another point under it.
        mouse.update_hover()
        shell.renderer.draw(self.study.apply_to(picture) if workspace.is_studying else picture, camera, shell.time)
        is_stepping = workspace.is_studying and self.study.legs is not None
        draw_overlay(shell.paint, camera, mouse, None if is_stepping else picture)
        if workspace.is_studying:
            self.study.draw_overlay(shell, picture, layout.bench, mouse.is_hovering and not mouse.tool)
        if mouse.tool and mouse.is_on_field:
            shell.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR
        elif mouse.hovered_gizmo or mouse.active_gizmo:
            shell.cursor = pygame.SYSTEM_CURSOR_HAND
        elif mouse.hovered_item or mouse.is_moving:
            shell.cursor = pygame.SYSTEM_CURSOR_SIZEALL
        if workspace.lighting.playback:
            draw_timeline(shell, workspace.lighting.playback, layout.timeline)
        draw_status(workspace, layout)
        toolbars.draw_canvas_bar(shell, mouse, self.view, layout)
        toolbars.draw_palette(shell, mouse, layout)
        toolbars.draw_top_bar(workspace, layout.top)
        shell.ui.panel("side panel", layout.side)
        if workspace.is_studying:
            self.study.draw_panel(shell, layout.side)
        elif self.is_on_top:
            self.inspector.draw(layout.side)

    def _handle_input(self, event: pygame.Event) -> bool:
        """Returns whether the event was used."""
        workspace = self.workspace
        if event.type in MOUSE_EVENTS:
            return bindings.handle_mouse(workspace.mouse, self.view.camera, self.shell.sound, event)
        if event.type != pygame.KEYDOWN:
            return False
        if (workspace.is_studying and self.study.handle(event)) or bindings.handle_key(workspace, event):
            return True
        return workspace.lighting.playback is not None and handle_timeline_key(workspace.lighting.playback, event)

    def _refresh(self) -> None:
        """Bring the light, the checks and the camera up to date with the preview."""
        workspace = self.workspace
        workspace.refresh()
        size, is_new_file = workspace.session.preview.level.size, workspace.file is not self._shown_file
        if is_new_file:
            self._shown_file = workspace.file
            self.study.show(None)
        if is_new_file or size != self.view.camera.field:
            self.view.show(size)
        # The committed data decides, so that the field does not shift under a drag.
        margins = self.layout.margins(size, workspace.tray_depth, has_timeline="switch" in workspace.session.data)
        self.view.fit(self.shell.size, margins, self.shell.density)
