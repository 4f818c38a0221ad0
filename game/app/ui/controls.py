"""Hit testing and keyboard focus for widgets. Nothing here draws."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.app.ui.box import Box
from game.geometry.shapes.outline import Point

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
"""Each arrow key's direction on screen."""
CONFIRM = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI

_OFF_AXIS_PENALTY = 200
"""Added to the distance of a control that is not in the focused one's row or column."""


@dataclass(frozen=True)
class Control:
    """An interactive area. With no action it only blocks clicks on what is beneath it."""

    name: str
    box: Box
    press: Callable[[], object] | None = None
    slide: Callable[[Point], object] | None = None
    """Called with the pointer's position while the button is down."""
    step: Callable[[int], object] | None = None
    """Called with -1 or 1 for the left or right arrow key."""
    mouse_only: bool = False
    """Keyboard focus skips it, because the keyboard has another way to do the same."""

    @property
    def is_live(self) -> bool:
        return bool(self.press or self.slide or self.step)


class Controls:
    """The controls of the last frame drawn. Later ones lie over earlier ones."""

    def __init__(self, on_press: Callable[[], object]) -> None:
        self.shown: dict[str, Control] = {}
        self.pointer: Point | None = None
        self.held: str | None = None
        self.focus: str | None = None
        self.keyboard_in_use = False
        self._on_press = on_press
        self._dragging_outside = False

    def clear(self) -> None:
        self.shown, self.held, self.focus = {}, None, None

    @property
    def hovered(self) -> Control | None:
        pointer = self.pointer
        return next((c for c in reversed(self.shown.values()) if pointer and c.box.holds(pointer)), None)

    def mouse(self, event: pygame.Event) -> bool:
        """Returns whether a control took the event. Motion and the release of a drag begun elsewhere pass through."""
        if getattr(event, "button", None) == pygame.BUTTON_LEFT:
            self.pointer = event.pos
            self._dragging_outside = event.type == pygame.MOUSEBUTTONDOWN and self.hovered is None
        self.pointer = None if self._dragging_outside else event.pos
        hovered = self.hovered
        if event.type == pygame.MOUSEMOTION:
            self.keyboard_in_use = False
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.held = hovered.name if hovered else None
        held = self.shown.get(self.held or "")
        if held is None:
            return hovered is not None and event.type == pygame.MOUSEBUTTONDOWN
        if held.slide:
            held.slide(event.pos)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.held = None
            if held is hovered:
                self._press(held)
        return True

    def key(self, event: pygame.Event) -> bool:
        """Tab and the arrows move the focus, and Enter or Space presses. Returns whether the key was one of these."""
        live = [control for control in self.shown.values() if control.is_live and not control.mouse_only]
        if not live or event.key not in (*ARROWS, *CONFIRM, pygame.K_TAB):
            return False
        self.keyboard_in_use = True
        focused = next((control for control in live if control.name == self.focus), None)
        if focused is None:
            self.focus = live[0].name
        elif event.key in CONFIRM:
            if not event.repeat:
                self._press(focused)
        elif event.key == pygame.K_TAB:
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            self.focus = live[(live.index(focused) + step) % len(live)].name
        elif focused.step and ARROWS[event.key][0]:
            focused.step(ARROWS[event.key][0])
        else:
            self.focus = _neighbour(focused, live, ARROWS[event.key]).name
        return True

    def _press(self, control: Control) -> None:
        if control.press:
            self.focus = self.focus if control.mouse_only else control.name
            self._on_press()
            control.press()


def _neighbour(origin: Control, others: list[Control], direction: Point) -> Control:
    """The nearest control in a direction, favouring those in line, or `origin` itself if there is none."""

    def distance(other: Control) -> float:
        a, b = origin.box, other.box
        gap_x, gap_y = max(b.left - a.right, a.left - b.right, 0), max(b.top - a.bottom, a.top - b.bottom, 0)
        x, y = b.center[0] - a.center[0], b.center[1] - a.center[1]
        ahead, aside = (gap_x, gap_y) if direction[0] else (gap_y, gap_x)
        beyond = x * direction[0] + y * direction[1] > (a.width if direction[0] else a.height) / 2
        return ahead + 4 * aside + _OFF_AXIS_PENALTY * bool(aside) + math.hypot(x, y) / 10 if beyond else math.inf

    nearest = min(others, key=distance)
    return nearest if distance(nearest) < math.inf else origin
