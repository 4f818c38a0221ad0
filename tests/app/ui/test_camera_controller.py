"""The camera's input, through play's own controller."""

import math

import numpy as np
import pygame
import pytest

from game import load_level
from game.files.level.catalog import find_level
from game.render.camera.camera import TILT_LIMIT
from tests.support.player import SHIFT, Player

EMPTY, RIGHT, MIDDLE = (900, 200), pygame.BUTTON_RIGHT, pygame.BUTTON_MIDDLE


@pytest.fixture
def player():
    return Player(load_level(find_level("bank-shot")))


@pytest.fixture
def tilted(player):
    player.key(pygame.K_t)
    player.wait(1)
    return player


def flick(player):
    player.down((500, 300), RIGHT)
    for x in range(520, 620, 20):
        player.wait(0.02, step=0.02)
        player.move((x, 300))
    player.up(RIGHT)


def test_one_key_tilts_smoothly_and_back(player):
    flat, tilts = player.camera, [0]
    player.key(pygame.K_t)
    while player.controller.view.moving:
        player.wait(0.02, step=0.02)
        tilts.append(player.camera.tilt)
    assert tilts[-1] == 1
    assert 0 < np.diff(tilts).min() <= np.diff(tilts).max() < 0.05
    player.key(pygame.K_t)
    player.wait(1)
    assert player.camera == flat


@pytest.mark.parametrize("view", ["player", "tilted"])
def test_the_wheel_zooms_to_the_pointer_a_drag_pans_and_home_undoes_both(request, view):
    player = request.getfixturevalue(view)
    home, point = player.camera, player.camera.to_field(EMPTY)
    player.move(EMPTY)
    player.roll(4)
    player.wait(1)
    assert player.camera.zoom > 1.5
    assert player.pixel(point) == pytest.approx(EMPTY)
    player.down(EMPTY, MIDDLE)
    player.move((800, 260))
    player.up(MIDDLE)
    assert player.pixel(point) == pytest.approx((800, 260))
    player.key(pygame.K_HOME)
    player.wait(1)
    assert player.camera == home
    assert not player.controller.view.moving
    assert not player.state.aims


def test_the_keyboard_alone_dollies_trucks_turns_and_switches_the_lens(tilted):
    tilted.key(pygame.K_EQUALS, times=3)
    tilted.key(pygame.K_l)
    tilted.key(pygame.K_j, SHIFT, times=6)
    tilted.key(pygame.K_i, SHIFT, times=30)
    tilted.key(pygame.K_o)
    tilted.wait(1.5)
    camera = tilted.camera
    assert (camera.zoom > 1.5, camera.pan[0] > 0, camera.perspective) == (True, True, 0)
    assert math.degrees(math.atan2(camera.axes[0, 1], camera.axes[0, 0])) == pytest.approx(30)
    assert camera.axes[2, 2] == pytest.approx(math.cos(TILT_LIMIT))


def test_a_flick_spins_until_a_click_which_moves_nothing_else(tilted):
    flick(tilted)
    tilted.wait(20)
    before = tilted.camera
    tilted.wait(0.1)
    assert tilted.camera.pose != before.pose
    tilted.click(tilted.grip(tilted.session.turnables[0]).knobs(tilted.camera)[0])
    stopped = tilted.camera
    tilted.wait(1)
    assert tilted.camera == stopped
    assert not tilted.state.aims


def test_with_reduced_motion_the_tilt_is_a_cut_and_nothing_spins(player):
    player.controller.view.reduced_motion = True
    player.key(pygame.K_t)
    player.wait(0.01, step=0.01)
    assert player.camera.tilt == 1
    flick(player)
    assert not player.controller.view.moving


def test_losing_the_focus_ends_a_drag(tilted):
    tilted.down(EMPTY, RIGHT)
    tilted.send(pygame.WINDOWFOCUSLOST)
    before = tilted.camera
    tilted.move((300, 500))
    assert tilted.camera == before
