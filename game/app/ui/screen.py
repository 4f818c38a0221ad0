"""The base classes of screens and dialogs, and the protocols through which they reach the rest of the game."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from game.app.platform.background import Preloader
from game.app.platform.settings import Settings
from game.app.platform.sound import Sound
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control, Controls
from game.app.ui.imgui_backend import ImguiBackend
from game.app.ui.painter import LEFT, Painter
from game.app.ui.widgets import Widgets
from game.files.level.catalog import Chapter, LevelEntry, PackEntry
from game.files.saves.progress import Saves
from game.files.saves.share_codes import ShareCode
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.solver.generator.series import Puzzle

if TYPE_CHECKING:
    from game.render.renderer import Renderer


class Navigator(Protocol):
    """Opens screens, so that they need not import each other. `Navigation` implements it."""

    def play_file(
        self, path: Path, shared: ShareCode | None = None, let: Mapping[str, float] | None = None
    ) -> None: ...
    def play_entry(self, entry: LevelEntry) -> None: ...
    def play_shared(self, shared: ShareCode) -> bool: ...
    def play_generated(self, puzzle: Puzzle, shared: ShareCode | None = None) -> None: ...
    def play_endless(self) -> None: ...
    def test_play(self, level: Level, on_win: Callable[[State], object]) -> None: ...
    def open_map(self, key: str) -> None: ...
    def open_pack(self, pack: PackEntry | Chapter) -> None: ...
    def install_pack(self, source: Path, then_open: bool = True) -> None: ...
    def ask_for_pack(self) -> None: ...
    def open_calendar(self) -> None: ...
    def open_endless(self) -> None: ...
    def open_sandbox(self) -> None: ...
    def open_settings(self) -> None: ...


class Shell(Protocol):
    """What a screen may use of the running `Application`."""

    navigator: Navigator
    paint: Painter
    ui: Widgets
    controls: Controls
    gui: ImguiBackend
    sound: Sound
    saves: Saves
    settings: Settings
    preloader: Preloader
    screens: list["Screen"]
    """The screen stack, bottom first."""
    size: Point
    """The window's size in points, the unit of all layout and input."""
    density: float
    """Device pixels per point."""
    time: float
    cursor: int
    """The mouse cursor's shape. It is reset each frame, so a screen sets it while drawing."""

    @property
    def renderer(self) -> "Renderer": ...
    @property
    def screen(self) -> "Screen": ...
    @property
    def box(self) -> Box: ...
    @property
    def pointer(self) -> Point: ...
    @property
    def idle_animation_speed(self) -> float: ...
    def push(self, screen: "Screen") -> None: ...
    def pop(self, count: int = 1) -> None: ...
    def show(self, *screens: "Screen") -> None: ...
    def quit(self) -> None: ...
    def change_settings(self, **changes: object) -> None: ...
    def toast(self, text: str, warning: bool = False) -> None: ...
    def redraw(self, frames: int = ...) -> None: ...


class Screen:
    """The top screen of the stack gets the input. Mouse events carry `pos` in points and `mod`; keys carry `repeat`."""

    overlay = False
    """Whether the screen below shows through."""
    paints_window = False
    """Whether it covers every pixel, as the renderer does, so that the window need not be cleared first."""
    navigable = True
    """Whether Tab, the arrows, Enter and Space operate the widgets. If not, they go to `handle`."""
    toasts_top = 84.0
    """The y of the first toast, below the screen's own heading."""
    takes_drops = False
    """Whether a level file or a pack dropped on the window may be opened in its place."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @property
    def moving(self) -> bool:
        """Whether the screen is animating. Otherwise it is drawn only after input or `shell.redraw()`."""
        return False

    @property
    def drifting(self) -> bool:
        """Whether slow decoration moves, which needs fewer frames. It must stop soon after the last input."""
        return False

    def enter(self) -> None:
        """The screen has come to the top."""

    def leave(self) -> None:
        """The screen is no longer on top: it was covered or closed, or the game is ending."""

    def close(self) -> None:
        """The screen has been removed from the stack."""

    def handle(self, event: pygame.Event) -> None:
        """An event that no widget took."""
        if shortcuts.BACK.matches(event):
            self.shell.pop()
        elif event.type == pygame.DROPFILE and all(screen.takes_drops for screen in self.shell.screens):
            self.shell.navigator.play_file(Path(event.file))

    def update(self, seconds: float) -> None:
        """Called before each frame, and several times a second while the loop is idle."""

    def draw(self) -> None:
        """Draw with OpenGL, `shell.paint`, `shell.ui` or imgui."""


_PADDING, _HEAD = 28, 78


class Dialog(Screen):
    """A modal card over a dimmed screen. Escape, the close button and a click outside it all close it."""

    overlay = takes_drops = True

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.shell.pop()
        else:
            super().handle(event)

    @contextmanager
    def card(self, title: str, width: float, height: float) -> Iterator[Box]:
        """Yields a box of this size to draw in. Of several dialogs only the top one shows."""
        shell = self.shell
        shown = shell.ui.eased(self, float(shell.screen is self), start=0)
        card = Box.around(shell.box.center, width + 2 * _PADDING, height + _HEAD + _PADDING).moved(0, 14 * (1 - shown))
        with shell.paint.faded(shown):
            shell.paint.fill(shell.box, theme.NIGHT.faded(0.72), 0)
            shell.ui.area(Control("card", card))
            shell.paint.panel(card, 20)
            shell.paint.text((card.left + _PADDING, card.top + 42), title, theme.SUBHEADING, anchor=LEFT)
            yield Box(card.left + _PADDING, card.top + _HEAD, width, height)
            shell.ui.icon_button("close", Box(card.right - 62, card.top + 20, 44, 44), icons.CLOSE, shell.pop, "")
