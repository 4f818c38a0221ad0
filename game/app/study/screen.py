"""The screen that shows one fixed position in study mode, such as the one that has just won."""

import pygame

from game.app.machine import timeline
from game.app.machine.playback import Playback
from game.app.machine.traced_run import RunTracer, TracedRun
from game.app.sliders.strip import draw_strip, strip_box
from game.app.sliders.values import SliderValues
from game.app.study.mode import PANEL_HEIGHT, PANEL_WIDTH, StudyMode
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.camera_controller import CameraController, camera_buttons
from game.app.ui.painter import LEFT
from game.app.ui.screen import Screen, Shell
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.moves import keep_legal
from game.render.picture import Picture

_TOP, _EDGE = 72, 16


class StudyScreen(Screen):
    navigable = False
    paints_window = True

    def __init__(self, shell: Shell, level: Level, state: State, caption: str = "Study") -> None:
        super().__init__(shell)
        self.playback = Playback(TracedRun.of(level, state))
        self.playback.open_at_end()
        self.view = CameraController(level.size, level.view)
        self.study = StudyMode(self.view)
        self.sliders = SliderValues(level)
        self._caption, self._state, self._tracer = caption, state, RunTracer()
        self._is_sliding = False

    @property
    def picture(self) -> Picture:
        return self.playback.picture()

    @property
    def moving(self) -> bool:
        return self.playback.moving or self.study.pulse.is_running or self.view.moving or self.shell.renderer.changing

    @property
    def drifting(self) -> bool:
        return self.shell.renderer.busy

    def handle(self, event: pygame.Event) -> None:
        if self.sliders.handle(event):
            return
        if shortcuts.STUDY.matches(event):
            self.shell.pop()
        elif not (
            timeline.handle_timeline_key(self.playback, event) or self.study.handle(event) or self.view.handle(event)
        ):
            super().handle(event)

    def update(self, seconds: float) -> None:
        self._follow_sliders()
        self._fit(seconds)
        self.playback.reduced_motion = self.shell.settings.reduced_motion
        self.playback.update(seconds)
        self.study.pulse.update(seconds)
        while self.playback.cues:
            self.shell.sound.play(*self.playback.cues.pop(0))

    def _follow_sliders(self) -> None:
        """Dense light is thinned while a slider is held."""
        was_sliding, is_changed = self._is_sliding, self.sliders.update()
        self._is_sliding = self.shell.controls.held is not None and (is_changed or was_sliding)
        if is_changed or (was_sliding and not self._is_sliding):
            level = self.sliders.level
            if level.size != self.picture.level.size:
                self.view.show(level.size)
            self.playback = Playback(self._tracer.trace(level, keep_legal(self._state, level), self._is_sliding))
            self.playback.open_at_end()

    @property
    def _timeline(self) -> Box:
        (width, bottom), height = self.shell.size, timeline.HEIGHT * bool(self.playback.traced.level.switch)
        return Box(_EDGE, bottom - _EDGE - height, width - PANEL_WIDTH - 3 * _EDGE, height)

    def _fit(self, seconds: float) -> None:
        bottom = 40 + self._timeline.height + strip_box(self.sliders.level, self._timeline).height
        self.view.reduced_motion = self.shell.settings.reduced_motion
        self.view.fit(self.shell.size, (_EDGE + 8, _TOP, PANEL_WIDTH + 2 * _EDGE + 8, bottom), self.shell.density)
        self.view.update(seconds)

    def draw(self) -> None:
        shell, camera, picture = self.shell, self.view.camera, self.picture
        self._fit(0)
        shell.renderer.draw(self.study.apply_to(picture), camera, shell.time)
        top = max(_TOP, (shell.size[1] - PANEL_HEIGHT) / 2)
        panel = Box(shell.size[0] - PANEL_WIDTH - _EDGE, top, PANEL_WIDTH, self.study.panel_height)
        strip = self._timeline
        is_on_bench = not any(box.holds(shell.pointer) for box in (panel, strip, strip_box(self.sliders.level, strip)))
        bench = Box(8, _TOP, panel.left - 16, shell.size[1] - _TOP - 8)
        self.study.draw_overlay(shell, picture, bench, is_on_bench)
        timeline.draw_timeline(shell, self.playback, strip)
        draw_strip(shell.ui, self.sliders, strip)
        if self.sliders.problem:
            shell.ui.show_tip(strip_box(self.sliders.level, strip), self.sliders.problem)
        shell.ui.panel("study panel", panel)
        self.study.draw_panel(shell, panel)
        shell.ui.icon_button("back", Box(14, 14, 44, 44), icons.BACK, shell.pop, shortcuts.BACK.tip("Back"))
        shell.paint.text((70, 23), self._caption.upper(), theme.LABEL, theme.FAINT, LEFT)
        name = shell.paint.shortened(picture.level.name, theme.LARGE, shell.size[0] - 260)
        shell.paint.text((70, 45), name, theme.LARGE, anchor=LEFT)
        for index, (name, icon, action, tip, on) in enumerate(camera_buttons(self.view), 1):
            shell.ui.icon_button(name, Box(shell.size[0] - 14 - 46 * index, 14, 44, 44), icon, action, tip, on)
