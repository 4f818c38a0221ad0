"""Shortcuts on every keyboard layout."""

import string

import pygame

from game.app.sdl import layout_has

# What the key at each scancode is on a US keyboard.
_US_KEYS = {
    getattr(pygame, f"KSCAN_{name.upper()}"): getattr(pygame, f"K_{name}")
    for name in (*string.ascii_lowercase, *string.digits, "MINUS", "EQUALS", "COMMA", "PERIOD")
}
_AS_PRINTED = frozenset(map(ord, string.ascii_lowercase + string.digits + "+-="))
# From Greek on. These need no look at the layout, which may have changed since the key was pressed.
_OTHER_SCRIPTS = range(0x370, 0x110000)


def shortcut_key(key: int, scancode: int) -> int:
    """The key as it is printed. What the layout lacks, as Russian does every Latin letter, is where a US one has it."""
    if key in _AS_PRINTED or scancode not in _US_KEYS:
        return key
    us_key = _US_KEYS[scancode]
    if chr(us_key).isalnum():
        return us_key if key in _OTHER_SCRIPTS or not layout_has(us_key) else key
    return key if key < 128 else us_key
