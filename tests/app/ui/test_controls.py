"""Widgets under the mouse and the keyboard."""

import pygame
import pytest

from game.app.platform.events import EventNormalizer
from game.app.ui.box import Box
from game.app.ui.controls import Control, Controls


@pytest.fixture
def pressed():
    return []


@pytest.fixture
def controls(pressed):
    """a b c above d e f, of which e is greyed out."""
    controls = Controls(on_press=lambda: None)
    cells = (cell for row in Box(0, 0, 300, 100).rows(2, 10) for cell in row.columns(3, 10))
    for name, cell in zip("abcdef", cells, strict=True):
        controls.shown[name] = Control(name, cell, None if name == "e" else lambda name=name: pressed.append(name))
    return controls


def key(controls, *names, repeat=False):
    for name in names:
        controls.key(pygame.Event(pygame.KEYDOWN, key=getattr(pygame, f"K_{name}"), mod=0, repeat=repeat))


def click(controls, down, up, button=1):
    return [
        controls.mouse(pygame.Event(kind, pos=pos, button=button))
        for kind, pos in ((pygame.MOUSEBUTTONDOWN, down), (pygame.MOUSEBUTTONUP, up))
    ]


def test_arrows_and_tab_move_the_focus_past_what_is_greyed_out(controls, pressed):
    key(controls, "DOWN", "DOWN", "RETURN", "RIGHT", "RIGHT", "SPACE", "UP", "LEFT", "RETURN", "TAB", "RETURN")
    key(controls, "RETURN", repeat=True)
    assert pressed == ["d", "f", "b", "c"]


def test_a_press_needs_the_left_button_down_and_up_on_the_same_control(controls, pressed):
    click(controls, (10, 10), (150, 10))
    click(controls, (10, 10), (10, 10), button=3)
    click(controls, (150, 90), (150, 90))
    click(controls, (290, 90), (280, 80))
    assert pressed == ["f"]


def test_a_drag_from_the_bench_may_end_over_a_control(controls, pressed):
    assert click(controls, (500, 500), (10, 10)) == [False, False] and not pressed


def test_a_tap_in_a_slow_frame_is_one_press_and_a_held_key_repeats_once_a_frame():
    events = EventNormalizer(lambda position: position)

    def presses(*kinds):
        frame = [pygame.Event(kind, key=pygame.K_q, mod=0) for kind in kinds]
        return [event.repeat for event in events.normalize(frame) if event.type == pygame.KEYDOWN]

    down, up = pygame.KEYDOWN, pygame.KEYUP
    assert presses(down) + presses(down, down, down, up) == [False]
    assert presses(down, up, down) + presses(down, down, down) == [False, False, True]
