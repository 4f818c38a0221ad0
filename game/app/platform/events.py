"""Normalises pygame's input events across keyboard layouts, touchpads and frame rates."""

import string
from collections.abc import Callable, Iterator

import pygame

from game.app.platform.sdl import layout_has
from game.geometry.shapes.outline import Point

# What the key at each scancode is on a US keyboard.
_US_KEYS = {
    getattr(pygame, f"KSCAN_{name.upper()}"): getattr(pygame, f"K_{name}")
    for name in (*string.ascii_lowercase, *string.digits, "MINUS", "EQUALS", "COMMA", "PERIOD")
}
_AS_PRINTED = frozenset(map(ord, string.ascii_lowercase + string.digits + "+-="))
# Non-Latin code points, from Greek on. They skip the layout check: it may have changed since the key press.
_OTHER_SCRIPTS = range(0x370, 0x110000)


def shortcut_key(key: int, scancode: int) -> int:
    """The key as printed. A key that the layout lacks, such as a Latin letter in Russian, is at its US position."""
    if key in _AS_PRINTED or scancode not in _US_KEYS:
        return key
    us_key = _US_KEYS[scancode]
    if chr(us_key).isalnum():
        return us_key if key in _OTHER_SCRIPTS or not layout_has(us_key) else key
    return key if key < 128 else us_key


MOUSE_EVENTS = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL


def wheel_notches(event: pygame.Event) -> int:
    """How far the wheel turned, away from the user.

    SDL adds a touchpad's fractions up into `x` and `y`, and pygame drops the events in between, so `precise_y` holds
    only a part of the motion. With Shift held, macOS reports a wheel as scrolling sideways.
    """
    return int(-event.x if event.mod & pygame.KMOD_SHIFT and not event.precise_y else event.y)


class EventNormalizer:
    """Adds what pygame leaves out: where the wheel turned, the modifiers of a click, and whether a key repeats.

    Key codes are mapped by `shortcut_key`. Typed text arrives separately, in TEXTINPUT events.
    """

    def __init__(self, to_points: Callable[[Point], Point]) -> None:
        self.pointer: Point = (0, 0)
        self._to_points = to_points
        self._modifiers = 0
        self._keys_down: set[int] = set()

    def normalize(self, events: list[pygame.Event]) -> Iterator[pygame.Event]:
        """One frame's events, without stale key repeats, superseded motion and duplicate wheel events."""
        for event in events:
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                event.key = shortcut_key(event.key, getattr(event, "scancode", 0))
        # Repeats come from a timer, which in a slow frame runs on long after the key has been released.
        no_more_repeats = {event.key for event in events if event.type == pygame.KEYUP}
        for event, after in zip(events, [*(event.type for event in events[1:]), None], strict=False):
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self._note_key(event)
                if event.repeat:
                    if event.key in no_more_repeats:
                        continue
                    no_more_repeats.add(event.key)
            elif event.type in MOUSE_EVENTS:
                if event.type == after == pygame.MOUSEMOTION or _is_wheel_click(event):
                    continue
                self._note_mouse(event)
            if event.type != pygame.NOEVENT:
                yield event

    def _note_key(self, event: pygame.Event) -> None:
        self._modifiers = event.mod
        event.repeat = event.type == pygame.KEYDOWN and event.key in self._keys_down
        (self._keys_down.add if event.type == pygame.KEYDOWN else self._keys_down.discard)(event.key)

    def _note_mouse(self, event: pygame.Event) -> None:
        if event.type != pygame.MOUSEWHEEL:
            self.pointer = self._to_points(event.pos)
        event.pos, event.mod = self.pointer, self._modifiers


def _is_wheel_click(event: pygame.Event) -> bool:
    """pygame reports each turn of the wheel a second time, as a button."""
    return getattr(event, "button", None) in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
