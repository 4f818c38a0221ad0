"""The screen on which a level is played."""

import datetime
from dataclasses import replace

import pygame

from game.app.machine.timeline import TIMELINE_KEYS, draw_timeline, handle_timeline_key
from game.app.play.context import PlayContext
from game.app.play.dialogs import PauseScreen, open_study, show_controls
from game.app.play.experiment import Experiment
from game.app.play.hints import Hints
from game.app.play.hud import bars, problems
from game.app.play.hud.dials import draw_dials
from game.app.play.hud.goals import draw_pointed_goal
from game.app.play.hud.notices import draw_notices
from game.app.play.hud.overlay import draw_overlay, draw_readout
from game.app.play.hud.tray import draw_tray
from game.app.play.input.controller import Controller
from game.app.play.input.mouse import Slide
from game.app.play.scorekeeper import Scorekeeper
from game.app.play.session import PlaySession
from game.app.play.sharing import copy_code, paste_code, share_id
from game.app.play.source import FileWatcher, LevelSource
from game.app.play.tools.hud import draw_palette, draw_tool_overlays
from game.app.play.win import WinScreen
from game.app.sliders.strip import draw_strip
from game.app.study.arrivals import draw_times
from game.app.ui import icons, shortcuts
from game.app.ui.box import Box
from game.app.ui.camera_controller import CameraController
from game.app.ui.screen import Screen, Shell
from game.app.ui.widgets import Action
from game.files.level.checking import solution_fault
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.moves import keep_legal
from game.render.picture import Picture

_RIPPLE_SECONDS = 1.6


class PlayScreen(Screen):
    navigable = False
    paints_window = takes_drops = True

    def __init__(self, shell: Shell, source: LevelSource) -> None:
        super().__init__(shell)
        state = shell.saves.position(source.key, source.level) if source.key else State()
        view = CameraController(source.level.size, source.level.view)
        if previous := next((screen for screen in shell.screens if isinstance(screen, PlayScreen)), None):
            view = previous.controller.view
            view.show(source.level.size, source.level.view)
        self.play = PlayContext(source, PlaySession(source.level, state, source.is_users), view, shell.size)
        self.play.best_stars = shell.saves.record(source.key).stars if source.key else 0
        self.play.keeper = Scorekeeper(shell.saves, source, datetime.date.today()) if source.key else None
        if source.key and source.level.board:
            self.play.marks.open(shell.saves, source.key)
        self._saved = state
        self.experiment = Experiment(self.play, source.let)
        self.watcher = FileWatcher(source.path) if source.path else None
        if self.watcher and source.is_users:
            self.watcher.find_warnings(source.level)
        self.shows_warnings = False
        """The list opens by itself only when a reload adds a warning, since the player may not be the author."""

    @property
    def controller(self) -> Controller:
        return self.play.controller

    @property
    def session(self) -> PlaySession:
        return self.controller.session

    @property
    def moving(self) -> bool:
        on_top = self.shell.screen is self
        playing = on_top and (self.session.moving or self.play.tools.pulse.is_running)
        playing |= self._runs_behind_card and self.session.playback.moving
        return playing or self.controller.view.moving or self.shell.renderer.changing

    @property
    def drifting(self) -> bool:
        return self.shell.renderer.busy or (self.shell.screen is self and self._shows_ripples)

    @property
    def _runs_behind_card(self) -> bool:
        """A winning loop goes on behind the win card."""
        return isinstance(self.shell.screen, WinScreen) and not self.session.concealed

    @property
    def _panel_width(self) -> float:
        """Extra right margin for the list of errors or warnings, in points."""
        is_open = self.watcher and (self.watcher.problems or (self.shows_warnings and self.watcher.warnings))
        return problems.WIDTH + 10 if is_open else 0

    @property
    def _shows_ripples(self) -> bool:
        """Until the first move, ripples mark what can be dragged."""
        session = self.session
        return session.state == State() and not session.history.can_undo and self.shell.idle_animation_speed > 0

    def enter(self) -> None:
        self.play.since_win, self.play.win_card_height = None, 0

    def leave(self) -> None:
        self.controller.cancel()
        self.play.tools.cancel()
        self.play.tools.pulse.stop()
        self.controller.pointer = self.play.tools.pointer = None
        self._save()
        if self.play.keeper:
            self.play.keeper.save_effort()

    def pause(self) -> None:
        self.shell.push(PauseScreen(self.shell, self.play))

    def show_win(self) -> None:
        self.shell.push(WinScreen(self.shell, self.play, animate=False))

    def toggle_snap(self) -> None:
        self.shell.change_settings(snap=not self.shell.settings.snap)

    def handle(self, event: pygame.Event) -> None:
        self._fit()
        if self.experiment.values.handle(event):
            return
        if self.play.tools.handle(event):
            self._save()
        elif action := shortcuts.lookup(event, self._shortcuts()):
            action()
        elif event.type == pygame.DROPFILE:
            super().handle(event)
        elif any(key.matches(event) for key in TIMELINE_KEYS) and not self.session.concealed:
            self.session.is_adjusting = False
            handle_timeline_key(self.session.playback, event)

    def update(self, seconds: float) -> None:
        if self.watcher:
            self._poll_file(self.watcher, seconds)
        self.experiment.update()
        self._fit()
        self.controller.view.update(seconds)
        if self.play.hints.update():
            self.shell.redraw()
        self.play.hints.follow(self.session.history.state)
        if self.play.since_win is not None:
            self.play.since_win += seconds
        self.session.playback.reduced_motion = self.shell.settings.reduced_motion
        if self._runs_behind_card:
            self.session.run_machine(seconds)
            self.session.cues.clear()
        if self.shell.screen is not self:
            return
        self.play.tools.pulse.update(seconds)
        won = self.session.update(seconds)
        self._save()
        while self.session.cues:
            self.shell.sound.play(*self.session.cues.pop(0))
        if won:
            self._win()
        elif self.play.keeper:
            self._keep_score(self.play.keeper, seconds)

    def draw(self) -> None:
        shell, controller = self.shell, self.controller
        shell.renderer.draw(picture := self._picture(), controller.view.camera, shell.time)
        shown = shell.ui.eased("hud", float(shell.screen is self), start=0)
        ripple = shell.time / _RIPPLE_SECONDS % 1 if self._shows_ripples else 0
        has_scrim = bool(controller.view.camera.tilt or self.session.level.view) or not controller.view.is_home
        if shown:
            with shell.paint.faded(shown):
                draw_overlay(shell, controller, 0 if self.session.level.pieces else ripple)
                draw_times(shell.paint, controller.view.camera, picture, controller.layout.field, controller.pointer)
                draw_dials(shell, controller, ripple, hint.move if (hint := self.play.hints.shown) else None)
                draw_tool_overlays(shell, self.play.tools)
        key = has_scrim, controller.offered, bars.is_blocked(self.play), bars.pointer_coordinates(self.play)
        shell.ui.layer("surround", key, lambda: self._draw_surround(has_scrim, shown, ripple))
        if shown:
            with shell.paint.faded(shown):
                self._draw_hud()

    def _fit(self) -> None:
        controller, shell = self.controller, self.shell
        controller.snap, controller.view.reduced_motion = shell.settings.snap, shell.settings.reduced_motion
        below = max(self.play.win_card_height - controller.layout.timeline.height - controller.layout.sliders.height, 0)
        controller.fit(shell.size, shell.density, right=self._panel_width, below=below)

    def _shortcuts(self) -> dict[shortcuts.Shortcut, Action | None]:
        """The first match wins. Shortcuts that make moves are in `Controller`."""
        shell, play = self.shell, self.play
        return {
            **({shortcuts.END_TEST_PLAY: shell.pop} if play.source.on_win else {}),
            shortcuts.PAUSE: self.pause,
            shortcuts.COPY_CODE: lambda: copy_code(shell, play),
            shortcuts.PASTE_CODE: lambda: paste_code(shell, play),
            shortcuts.HELP: lambda: show_controls(shell, play),
            shortcuts.HINT: play.ask_hint,
            shortcuts.STUDY: lambda: open_study(shell, play),
            shortcuts.SNAP: self.toggle_snap,
            shortcuts.CONTINUE: self.show_win if self.session.stars else None,
        }

    def _save(self) -> None:
        state = self.session.history.state
        if self.experiment.values.is_varied:
            return
        if self.play.source.key and state != self._saved:
            self.shell.saves.keep_position(self.play.source.key, state)
        self._saved = state

    def _reload(self, level: Level) -> None:
        """Nothing is saved until the next move, so a typo in the file cannot damage the saved position."""
        before, view = self.session, self.controller.view
        if (level.size, level.view) != (before.level.size, before.level.view):
            view.show(level.size, level.view)
        self._saved = keep_legal(before.history.state, level)
        self.play.start(PlaySession(level, self._saved, is_designing=True))
        self.experiment = Experiment(self.play, self.experiment.values.moved)
        # A designer who saves a level in its winning position does not want the win card each time.
        self.session.stars = self.session.verdict.stars if before.stars else 0
        if isinstance(self.shell.screen, WinScreen):
            self.shell.pop()
        fault = solution_fault(level)
        self.shell.toast(f"Reloaded, but {fault.cause}" if fault else "Reloaded", warning=bool(fault))

    def _poll_file(self, watcher: FileWatcher, seconds: float) -> None:
        known, warned = watcher.problems, watcher.warnings
        if level := watcher.poll(seconds):
            self.shows_warnings |= bool({each.cause for each in watcher.warnings} - {each.cause for each in warned})
            self._reload(level)
        elif known != watcher.problems:
            self.shell.redraw()

    def _keep_score(self, keeper: Scorekeeper, seconds: float) -> None:
        if pygame.key.get_focused() and keeper.tick(seconds, self.play.hints.shown):
            self.shell.redraw(frames=1)
        if news := keeper.watch(self.session):
            self.shell.toast(news)

    def _win(self) -> None:
        play, session, source = self.play, self.session, self.play.source
        play.best_stars, play.since_win = max(play.best_stars, session.stars), 0.0
        play.hints = Hints(session.level)
        if play.keeper:
            play.keeper.win(session)
            self.shell.saves.keep_win(source.key, session.state, session.stars, share_id(self.play))
        if source.on_win:
            source.on_win(session.state)
        self.shell.sound.play("win")
        self.shell.push(WinScreen(self.shell, self.play, animate=True))

    def _picture(self) -> Picture:
        picture, hit = self.session.picture(), self.controller.hovered
        playing = self.play.since_win is None
        return replace(
            picture,
            fills={name: self.shell.ui.eased(("fill", name), fill) for name, fill in picture.fills.items()},
            illegal=picture.illegal and not self.controller.tray_prompt,
            hovered=hit.item.handle if hit else None,
            ghosts=self.play.hints.ghosts if playing else (),
            region=self.play.hints.region if playing else None,
            pulse=None if self.session.concealed else self.play.tools.pulse.frame,
            won=self.play.since_win,
        )

    def _draw_surround(self, has_scrim: bool, shown: float, ripple: float) -> None:
        """What lies round the bench and seldom changes in a drag."""
        shell = self.shell
        if has_scrim:
            bars.draw_scrim(shell, self.controller.layout)
        if shown:
            with shell.paint.faded(shown):
                draw_tray(shell, self.controller, ripple)
                bars.draw_tools(shell, self.play, self.toggle_snap)
                bars.draw_menu_button(shell, self.play, self.pause)
                bars.draw_footer(shell, self.play, self.show_win)
        bars.draw_heading(shell, self.play)

    def _draw_hud(self) -> None:
        shell, controller, session = self.shell, self.controller, self.session
        bars.draw_goal_row(shell, self.play)
        draw_readout(shell, controller)
        draw_palette(shell, self.play.tools)
        concealed_by = "Fire to run the machine" * session.concealed
        draw_timeline(shell, session.playback, controller.layout.timeline, concealed_by)
        if controller.layout.sliders.height:
            draw_strip(shell.ui, self.experiment.values, controller.layout.under_sliders)
        if self.watcher:
            self._draw_file_problems(self.watcher)
        draw_notices(shell.paint, self.play, self.experiment.notice, self._panel_width)
        hit, gesture = controller.hovered, controller.mouse.gesture
        if controller.pointer and not gesture:
            draw_pointed_goal(shell, session.goals, session.light, controller.view.camera, controller.pointer)
        if isinstance(gesture, Slide) or (hit and not hit.turning):
            shell.cursor = pygame.SYSTEM_CURSOR_SIZEALL
        elif gesture or hit or controller.pointed_dial or controller.layout.slot_at(shell.pointer):
            shell.cursor = pygame.SYSTEM_CURSOR_HAND

    def _draw_file_problems(self, watcher: FileWatcher) -> None:
        ui, (width, height) = self.shell.ui, self.shell.size
        _, top, _, bottom = self.controller.layout.margins
        box = Box(width - problems.WIDTH - 66, top, problems.WIDTH, height - top - bottom)
        if watcher.problems:
            problems.draw_problems(ui, watcher.problems, box)
        elif watcher.warnings and self.shows_warnings:
            problems.draw_warnings(ui, watcher.warnings, box, self._toggle_warnings)
        if watcher.warnings and not watcher.problems:
            tip, toggle = (
                problems.warning_count(watcher.warnings),
                self.controller.cancelling_drag(self._toggle_warnings),
            )
            ui.icon_button("warnings", Box(width - 55, top - 8, 44, 44), icons.ALERT, toggle, tip, on=True)

    def _toggle_warnings(self) -> None:
        self.shows_warnings = not self.shows_warnings
