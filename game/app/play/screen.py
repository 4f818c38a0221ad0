"""The screen on which a level is played."""

import math
from collections.abc import Callable
from dataclasses import replace

import pygame

from game.app.play.dialogs import HelpScreen, PauseScreen
from game.app.play.hints import Hints
from game.app.play.hud import bars, problems
from game.app.play.hud.goals import draw_pointed_goal
from game.app.play.hud.overlay import draw_marks, draw_readout
from game.app.play.hud.tray import draw_tray
from game.app.play.input.controller import Controller
from game.app.play.input.mouse import Slide
from game.app.play.session import PlaySession
from game.app.play.sharing import copy_code, paste_code, shared_id
from game.app.play.source import FileWatcher, LevelSource
from game.app.play.win import WinScreen
from game.app.ui import icons
from game.app.ui.box import Box
from game.app.ui.camera_controller import CameraController
from game.app.ui.controls import COMMAND
from game.app.ui.screen import Screen, Shell
from game.files.level.checking import solution_fault
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.moves import keep_legal
from game.render.picture import Picture

_BECKON_SECONDS = 1.6


class PlayScreen(Screen):
    navigable = False
    paints_window = takes_drops = True

    def __init__(self, shell: Shell, source: LevelSource) -> None:
        super().__init__(shell)
        self.source = source
        self.watch = FileWatcher(source.path) if source.path else None
        if self.watch and source.is_users:
            self.watch.find_warnings(source.level)
        self.shows_warnings = False
        """They open by themselves only on a reload that brings a new one, since a player may not be the author."""
        self._is_designing = source.is_users
        self.best = shell.saves.record(source.key).stars if source.key else 0
        """The most stars ever earned here."""
        self.won_for: float | None = None
        """Seconds since the win, while it is being shown."""
        self.card_room = 0.0
        """Points at the bottom that the win card asks the field to keep clear of."""
        state = shell.saves.position(source.key, source.level) if source.key else State()
        view = CameraController(source.level.size)
        if before := next((screen for screen in shell.screens if isinstance(screen, PlayScreen)), None):
            view = before.controller.view
            view.show(source.level.size)
        self._begin(source.level, state, view)
        self._saved = state

    @property
    def session(self) -> PlaySession:
        return self.controller.session

    @property
    def moving(self) -> bool:
        on_top = self.shell.screen is self
        playing = on_top and (self.session.moving or self._beckoning)
        return playing or self.controller.view.moving or self.shell.renderer.busy

    @property
    def panel_room(self) -> float:
        """Points on the right that the list of errors or warnings takes."""
        is_open = self.watch and (self.watch.problems or (self.shows_warnings and self.watch.warnings))
        return problems.WIDTH + 10 if is_open else 0

    @property
    def _beckoning(self) -> bool:
        """Until the first move, ripples show what can be taken hold of."""
        session = self.session
        return session.state == State() and not session.history.can_undo and self.shell.idle_animation_speed > 0

    def enter(self) -> None:
        self.won_for, self.card_room = None, 0

    def leave(self) -> None:
        self.controller.cancel()
        self.controller.pointer = None
        self._save()

    def pause(self) -> None:
        self.shell.push(PauseScreen(self))

    def show_win(self) -> None:
        self.shell.push(WinScreen(self, fresh=False))

    def hint(self) -> None:
        if self.session.level.target:
            self.hints.ask(self.session.history.state)

    def toggle_snap(self) -> None:
        self.shell.change_settings(snap=not self.shell.settings.snap)

    def skip(self) -> None:
        if self.source.open_next:
            self.shell.saves.keep_skip(self.source.key)
            self.source.open_next()

    def replay(self) -> None:
        """From the opening position, with no shots spent."""
        self._begin(self.session.level, State(), self.controller.view)

    def after_letting_go(self, action: Callable[[], object]) -> Callable[[], None]:
        def act() -> None:
            self.controller.cancel()
            action()

        return act

    def handle(self, event: pygame.Event) -> None:
        self._fit()
        if self.controller.handle(event):
            self._save()
        elif event.type == pygame.KEYDOWN and not event.repeat:
            self._shortcut(event.key, bool(event.mod & COMMAND))
        elif event.type == pygame.DROPFILE:
            super().handle(event)

    def update(self, seconds: float) -> None:
        if self.watch:
            self._watch_file(self.watch, seconds)
        self._fit()
        self.controller.view.update(seconds)
        if self.hints.update():
            self.shell.redraw()
        if self.won_for is not None:
            self.won_for += seconds
        if self.shell.screen is not self:
            return
        won = self.session.update(seconds)
        self._save()
        while self.session.cues:
            self.shell.sound.play(*self.session.cues.pop(0))
        if won:
            self._win()

    def draw(self) -> None:
        shell, controller = self.shell, self.controller
        shell.renderer.draw(self._picture(), controller.view.camera, shell.time)
        if controller.view.camera.tilt or not controller.view.is_home:
            bars.draw_shade(shell, controller.layout)
        if shown := shell.ui.eased("bench marks", float(shell.screen is self), start=0):
            with shell.paint.faded(shown):
                self._draw_around()
        bars.draw_heading(self)

    def _begin(self, level: Level, state: State, view: CameraController) -> None:
        self.controller = Controller(PlaySession(level, state, self._is_designing), view, self.shell.size)
        self.hints = Hints(level)

    def _fit(self) -> None:
        controller, shell = self.controller, self.shell
        controller.snap, controller.view.reduced_motion = shell.settings.snap, shell.settings.reduced_motion
        controller.fit(shell.size, shell.density, right=self.panel_room, below=self.card_room)

    def _shortcut(self, key: int, command: bool) -> None:
        if key in (pygame.K_ESCAPE, pygame.K_F5) and self.source.on_win:
            self.shell.pop()
        elif key in (pygame.K_ESCAPE, pygame.K_p):
            self.pause()
        elif key == pygame.K_c and command:
            copy_code(self)
        elif key == pygame.K_v and command:
            paste_code(self)
        elif key == pygame.K_F1:
            self.shell.push(HelpScreen(self.shell))
        elif key == pygame.K_h:
            self.hint()
        elif key == pygame.K_g:
            self.toggle_snap()
        elif key == pygame.K_n and self.session.stars:
            self.show_win()

    def _save(self) -> None:
        state = self.session.history.state
        if self.source.key and state != self._saved:
            self.shell.saves.keep_position(self.source.key, state)
        self._saved = state

    def _reload(self, level: Level) -> None:
        """Nothing is saved until the next move, so a slip in the file costs no part of the saved position."""
        before, view = self.session, self.controller.view
        if level.size != before.level.size:
            view.show(level.size)
        self._saved = keep_legal(before.history.state, level)
        self._begin(level, self._saved, view)
        # A designer who saves a level in its winning position does not want the win card each time.
        self.session.stars = self.session.verdict.stars if before.stars else 0
        if isinstance(self.shell.screen, WinScreen):
            self.shell.pop()
        fault = solution_fault(level)
        self.shell.toast(f"Reloaded, but {fault.cause}" if fault else "Reloaded", warning=bool(fault))

    def _watch_file(self, watch: FileWatcher, seconds: float) -> None:
        known, warned = watch.problems, watch.warnings
        if level := watch.poll(seconds):
            self.shows_warnings |= bool({each.cause for each in watch.warnings} - {each.cause for each in warned})
            self._is_designing = True
            self._reload(level)
        elif known != watch.problems:
            self.shell.redraw()

    def _win(self) -> None:
        session, source = self.session, self.source
        self.best, self.won_for = max(self.best, session.stars), 0.0
        if source.key:
            self.shell.saves.keep_win(source.key, session.state, session.stars, shared_id(self))
        if source.on_win:
            source.on_win(session.state)
        self.shell.sound.play("win")
        self.shell.push(WinScreen(self, fresh=True))

    def _picture(self) -> Picture:
        picture, hit = self.session.picture(), self.controller.hovered
        playing = self.won_for is None
        return replace(
            picture,
            fills={name: self.shell.ui.eased(("fill", name), fill) for name, fill in picture.fills.items()},
            illegal=picture.illegal and not self.controller.errand,
            hovered=hit.grip.handle if hit else None,
            ghosts=self.hints.ghosts if playing else (),
            region=self.hints.region if playing else None,
            won=self.won_for,
        )

    def _draw_around(self) -> None:
        shell, controller, session = self.shell, self.controller, self.session
        beckon = shell.time / _BECKON_SECONDS % 1 if self._beckoning else 0
        draw_marks(shell, controller, 0 if session.level.pieces else beckon)
        draw_tray(shell, controller, beckon)
        draw_readout(shell, controller)
        bars.draw_tools(self)
        bars.draw_footer(self)
        if self.watch:
            self._draw_file_problems(self.watch)
        self._explain()
        hit, gesture = controller.hovered, controller.mouse.gesture
        if isinstance(gesture, Slide) or (hit and not hit.turning):
            shell.cursor = pygame.SYSTEM_CURSOR_SIZEALL
        elif gesture or hit or controller.layout.slot_at(shell.pointer):
            shell.cursor = pygame.SYSTEM_CURSOR_HAND

    def _draw_file_problems(self, watch: FileWatcher) -> None:
        ui, (width, height) = self.shell.ui, self.shell.size
        _, top, _, bottom = self.controller.layout.margins
        box = Box(width - problems.WIDTH - 66, top, problems.WIDTH, height - top - bottom)
        if watch.problems:
            problems.draw_problems(ui, watch.problems, box)
        elif watch.warnings and self.shows_warnings:
            problems.draw_warnings(ui, watch.warnings, box, self._toggle_warnings)
        if watch.warnings and not watch.problems:
            tip, toggle = problems.warning_count(watch.warnings), self.after_letting_go(self._toggle_warnings)
            ui.icon_button("warnings", Box(width - 55, top - 8, 44, 44), icons.ALERT, toggle, tip, on=True)

    def _toggle_warnings(self) -> None:
        self.shows_warnings = not self.shows_warnings

    def _explain(self) -> None:
        """Why a move or the light came to nothing, and what the target under the pointer wants."""
        controller, camera = self.controller, self.controller.view.camera
        gesture = controller.mouse.gesture
        session = self.session
        notices = session.refusal, session.cut_notice, session.next_notice
        bars.draw_notices(self, [notice for notice in notices if notice])
        if controller.pointer and not gesture:
            point = camera.to_field(controller.pointer)
            for goal in session.verdict.goals:
                if math.dist(point, goal.receiver.at) <= goal.receiver.radius + 6 / camera.scale:
                    x, y = camera.to_pixel(goal.receiver.at)
                    draw_pointed_goal(self.shell, goal, (x, y - goal.receiver.radius * camera.scale))
