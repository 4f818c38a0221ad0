"""Matching key events to shortcuts."""

import pygame

from game.app.ui import shortcuts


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
