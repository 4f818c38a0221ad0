"""Matching key events to shortcuts."""

import re
from collections import defaultdict

import pygame

from game.app.ui import shortcuts
from game.places import LEVELS


def press(key, mod=0, repeat=False, kind=pygame.KEYDOWN):
    return pygame.Event(kind, key=key, mod=mod, repeat=repeat)


def test_a_shortcut_needs_its_modifier_and_a_key_press():
    assert shortcuts.COPY_CODE.matches(press(pygame.K_c, pygame.KMOD_LCTRL))
    assert shortcuts.COPY_CODE.matches(press(pygame.K_c, pygame.KMOD_LGUI))
    assert not shortcuts.COPY_CODE.matches(press(pygame.K_c))
    assert not shortcuts.COPY_CODE.matches(press(pygame.K_c, pygame.KMOD_LCTRL, kind=pygame.KEYUP))
    assert not shortcuts.COPY_CODE.matches(pygame.Event(pygame.MOUSEMOTION))


def test_a_held_key_repeats_only_the_shortcuts_that_allow_it():
    assert shortcuts.UNDO.matches(press(pygame.K_z, repeat=True))
    assert not shortcuts.RESTART.matches(press(pygame.K_r, repeat=True))


def test_the_first_match_in_a_table_wins():
    table = {shortcuts.END_TEST_PLAY: "leave", shortcuts.PAUSE: "pause"}
    found = [shortcuts.lookup(press(key), table) for key in (pygame.K_ESCAPE, pygame.K_p, pygame.K_x)]
    assert found == ["leave", "pause", None]


SHARED_KEYS = [
    {"BACK", "CANCEL_DRAG", "PAUSE", "END_TEST_PLAY"},
    {"FIRE", "RUN", "CARRY"},
    {"CONTINUE", "NORMALS"},
    {"IMAGE", "VIRTUAL_RAYS"},
    {"MOVE", "PREVIOUS_BOUNCE", "NEXT_BOUNCE"},
    {"DIAL_LEFT", "DIAL_RIGHT", "PREVIOUS_BOUNCE", "NEXT_BOUNCE"},
    {"PREVIOUS_CHAPTER", "NEXT_CHAPTER", "PREVIOUS_STEP", "NEXT_STEP"},
]
"""Shortcuts that may have one key, since they never apply at the same moment."""


def test_no_shortcut_hides_another():
    users = defaultdict(set)
    for name, shortcut in vars(shortcuts).items():
        for key in shortcut.keys if isinstance(shortcut, shortcuts.Shortcut) else ():
            users[key, shortcut.modifier].add(name)
    assert [names for names in users.values() if len(names) > 1 and not any(map(names.issubset, SHARED_KEYS))] == []


def test_the_manual_names_every_letter_key():
    manual = (LEVELS.parent / "docs" / "playing.md").read_text("utf-8")
    labels = [each.label for each in vars(shortcuts).values() if isinstance(each, shortcuts.Shortcut)]
    assert [
        label for label in labels if len(label) == 1 and not re.search(rf"(?<!\w){re.escape(label)}(?!\w)", manual)
    ] == []
