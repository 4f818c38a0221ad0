"""The main loop, the screen stack, and the services that screens share."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import pygame
from OpenGL import GL

from game.app.platform import sdl
from game.app.platform.background import Preloader
from game.app.platform.events import MOUSE_EVENTS, EventNormalizer
from game.app.platform.settings import Settings
from game.app.platform.sound import Sound
from game.app.platform.window import Window, density_for
from game.app.ui import shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.controls import ARROWS, Controls
from game.app.ui.imgui_backend import ImguiBackend
from game.app.ui.painter import Painter
from game.app.ui.screen import Navigator, Screen, Shell
from game.app.ui.toasts import Toasts
from game.app.ui.widgets import Widgets
from game.files.saves.progress import Saves
from game.geometry.shapes.outline import Point
from game.render.gl import calls as gl

if TYPE_CHECKING:
    from game.render.renderer import Renderer

_FPS_WHILE_LOADING = 20
_IDLE_WAIT_MILLISECONDS = 100
_DRIFT_FPS = 30
# imgui takes queued input one change a frame, and lays a window out a frame after its content.
_FRAMES_AFTER_INPUT = 4
# The time step is capped, so that a stall does not skip animations.
_MAX_TIME_STEP = 0.25
_IDLE_ANIMATION_SECONDS = 8


class Application:
    """Screens see it as a `Shell`."""

    def __init__(self, window: Window, preloader: Preloader, navigator: Callable[[Shell], Navigator]) -> None:
        self.window, self.preloader = window, preloader
        self.saves = Saves()
        self.settings = Settings.from_saved(self.saves.settings)
        self.sound = Sound()
        self.gui = ImguiBackend()
        self.paint = Painter(self.gui.fonts)
        self.controls = Controls(on_press=lambda: self.sound.play("press"))
        self.ui = Widgets(self.paint, self.controls, self.gui.layers)
        self.toasts = Toasts()
        self.screens: list[Screen] = []
        self.size: Point = (1, 1)
        self.density = 1.0
        self.time = 0.0
        self.cursor: int = pygame.SYSTEM_CURSOR_ARROW
        self._cursor_shown = self.cursor
        self._frames_to_draw = _FRAMES_AFTER_INPUT
        self._events = EventNormalizer(self._to_points)
        self._last_input = 0.0
        self._bench_is_held = self._is_drawing = False
        self._renderer: Renderer | None = None
        self._apply_settings()
        self._read_window_size()
        self.navigator = navigator(self)

    @property
    def renderer(self) -> "Renderer":
        """Shared by all screens. It is created on first use, so that the title shows sooner."""
        if self._renderer is None:
            from game.render.renderer import Renderer

            self._renderer = Renderer()
            self.settings.apply_to(self._renderer)
        return self._renderer

    @property
    def idle_animation_speed(self) -> float:
        """The speed of decorative animation, from 0 to 1. It falls to 0 without input, so the loop can idle."""
        if self.settings.reduced_motion:
            return 0
        return min(max((self._last_input + _IDLE_ANIMATION_SECONDS - self.time) / 2, 0), 1)

    @property
    def pointer(self) -> Point:
        return self._events.pointer

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self._set_stack([*self.screens, screen])

    def pop(self, count: int = 1) -> None:
        """Close the top screens. The game ends with the last."""
        self._set_stack(self.screens[:-count])

    def replace(self, screen: Screen, count: int = 1) -> None:
        self._set_stack([*self.screens[:-count], screen])

    def show(self, *screens: Screen) -> None:
        """Put these in place of all but the first screen, which is the title."""
        self._set_stack([self.screens[0], *screens])

    def quit(self) -> None:
        self._set_stack([])

    def change_settings(self, **changes: object) -> None:
        self.settings = self.settings.model_copy(update=changes)
        self.saves.keep_settings(self.settings.model_dump(mode="json"))
        self._apply_settings()

    def toast(self, text: str, warning: bool = False) -> None:
        self.toasts.add(text, warning)
        self.redraw()

    def redraw(self, frames: int = _FRAMES_AFTER_INPUT) -> None:
        self._frames_to_draw = max(self._frames_to_draw, frames)

    def run(self) -> None:
        """Runs until the last screen closes. While nothing moves, nothing is drawn."""
        clock, last = pygame.Clock(), time.perf_counter()
        while self.screens:
            if idle := not self._needs_redraw():
                sdl.wait_for_event(_IDLE_WAIT_MILLISECONDS)
            elif not self._is_moving():
                sdl.wait_for_event(max(round(1000 * (last + 1 / _DRIFT_FPS - time.perf_counter())), 0))
            now = time.perf_counter()
            seconds, last = min(now - last, _MAX_TIME_STEP), now
            if idle:
                self._update(seconds)
            if (events := pygame.event.get()) or not idle or self._needs_redraw():
                self.step(events, 0 if idle else seconds)
            clock.tick(self.window.max_fps if self.preloader.loaded.done() else _FPS_WHILE_LOADING)
        self.saves.flush()

    def rescue(self) -> None:
        """After an error, each screen keeps what it can. One that is broken does not stop the others."""
        leaving = [screen.leave for screen in self.screens[-1:]]
        for keep in (*leaving, *(screen.close for screen in reversed(self.screens)), self.saves.flush):
            with suppress(Exception):
                keep()

    def step(self, events: list[pygame.Event], seconds: float) -> None:
        """One iteration of the loop. Input comes first, so that the frame shows its effect."""
        self._read_window_size()
        screens = self.screens
        for event in self._events.normalize(events):
            if self.screens:
                self._handle(event)
        self._update(seconds)
        if self.screens and self._needs_redraw():
            is_drag = self._bench_is_held and {event.type for event in events} == {pygame.MOUSEMOTION}
            self._draw(self._visible(), seconds, only_dragged=is_drag and self.screens is screens)

    def draw_alone(self, screen: Screen, seconds: float) -> bool:
        """A frame of a screen that is not on the stack. Returns False, and does nothing, within another frame."""
        if self._is_drawing:
            return False
        self._read_window_size()
        self._draw([screen], seconds, only_dragged=False)
        return True

    def _set_stack(self, screens: list[Screen]) -> None:
        if self.screens:
            self.screen.leave()
        closed = [screen for screen in reversed(self.screens) if screen not in screens]
        self.screens = screens
        self.controls.clear()
        self._last_input = self.time
        for screen in closed:
            screen.close()
        if screens:
            self.screen.enter()
        self.redraw()

    def _apply_settings(self) -> None:
        self.sound.volume = self.settings.volume
        self.window.set_fullscreen(self.settings.fullscreen)
        if self._renderer:
            self.settings.apply_to(self._renderer)

    def _read_window_size(self) -> None:
        width, height = self.window.pixels
        self.density = density_for((width, height), self.settings.interface_scale)
        self.size = width / self.density, height / self.density

    def _needs_redraw(self) -> bool:
        return self._is_moving() or self.gui.typing or any(screen.drifting for screen in self._visible())

    def _is_moving(self) -> bool:
        return self._frames_to_draw > 0 or self.ui.moving or any(s.moving for s in self._visible())

    def _visible(self) -> list[Screen]:
        first = max((i for i, screen in enumerate(self.screens) if not screen.overlay), default=0)
        return self.screens[first:]

    def _to_points(self, position: Point) -> Point:
        x, y = self.window.to_pixels(position)
        return x / self.density, y / self.density

    def _handle(self, event: pygame.Event) -> None:
        self.redraw()
        if event.type in (*MOUSE_EVENTS, pygame.KEYDOWN):
            self._last_input = self.time
        if event.type == pygame.KEYDOWN and event.key in (*ARROWS, pygame.K_TAB):
            self.controls.keyboard_in_use = True
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._bench_is_held = False
        if event.type == pygame.QUIT:
            self.quit()
        elif shortcuts.FULLSCREEN.matches(event):
            self.change_settings(fullscreen=not self.settings.fullscreen)
        elif not (self.gui.handle(event) or self._widgets_handle(event)):
            self._bench_is_held |= event.type == pygame.MOUSEBUTTONDOWN
            self.screen.handle(event)

    def _widgets_handle(self, event: pygame.Event) -> bool:
        if event.type in MOUSE_EVENTS:
            return self.controls.mouse(event)
        if event.type == pygame.WINDOWLEAVE:
            self.controls.pointer = None
        return event.type == pygame.KEYDOWN and self.screen.navigable and self.controls.key(event)

    def _update(self, seconds: float) -> None:
        self.time += seconds
        for message in self.saves.take_messages():
            self.toast(message, warning=True)
        if self.preloader.loaded.done():
            self.preloader.loaded.result()  # Re-raises any error from loading.
        if self.toasts.update(seconds):
            self.redraw()
        for screen in self._visible():
            if screen in self.screens:
                screen.update(seconds)

    def _draw(self, visible: list[Screen], seconds: float, *, only_dragged: bool) -> None:
        self._is_drawing = True
        self._frames_to_draw = max(self._frames_to_draw - 1, 0)
        self.cursor = pygame.SYSTEM_CURSOR_ARROW
        gl.glViewport(0, 0, *self.window.pixels)
        if not visible[0].paints_window:
            gl.glClearColor(*theme.NIGHT.shares)
            gl.glClear(GL.GL_COLOR_BUFFER_BIT)
        with self.gui.frame(self.size, self.density, seconds):
            self.ui.begin(seconds, eases=not self.settings.reduced_motion, only_dragged=only_dragged)
            for screen in visible:
                self.ui.live, self.ui.navigable = screen is visible[-1], screen.navigable
                screen.draw()
            with self.paint.on_top():
                self.toasts.draw(self.ui, self.box, visible[-1].toasts_top)
                self.ui.draw_tip(self.box)
        self._show_cursor()
        self.window.flip()
        self._is_drawing = False
        self.preloader.load()

    def _show_cursor(self) -> None:
        if hovered := self.controls.hovered:
            self.cursor = pygame.SYSTEM_CURSOR_HAND if hovered.is_live else pygame.SYSTEM_CURSOR_ARROW
        if self.cursor != self._cursor_shown:
            self._cursor_shown = self.cursor
            with suppress(pygame.error):  # Not every video driver has system cursors.
                pygame.mouse.set_cursor(self.cursor)
