"""Rails, lasers in the tray, pieces of several optics and lasers that switches move, off a board."""

import pygame
import pytest

from tests.support.bench import machine
from tests.support.player import CTRL, Player


def placed(player):
    (only,) = player.state.placed
    return only


def test_a_piece_goes_from_the_tray_to_its_rail_and_follows_it_round_a_corner():
    player = Player(machine())
    player.drag(player.slot("slider"), player.pixel((8, 0.5)))
    assert placed(player).at == (8, 3)
    player.drag(player.pixel((8, 3)), player.pixel((12, 4.5)))
    assert placed(player).at == (9, 4.5)


def test_a_piece_on_a_rail_is_stopped_until_the_hand_is_well_past():
    player = Player(machine())
    player.drag(player.slot("slider"), player.pixel((3, 3)))
    player.drag(player.pixel((3, 3)), player.pixel((6.75, 4)))
    assert placed(player).at == (pytest.approx(5.995, abs=0.005), 3)
    player.drag(player.pixel((6, 3)), player.pixel((8, 3)))
    assert placed(player).at == (8, 3)
    player.drag(player.pixel((8, 3)), player.pixel((6.5, 3)), mod=CTRL)
    assert placed(player).at == (8, 3) and "overlaps the wall" in player.session.refusal


def test_keys_put_a_piece_on_its_rail_and_walk_it_past_a_wall():
    player = Player(machine())
    player.key(pygame.K_1 + [piece.id for piece in player.level.pieces].index("slider"))
    player.key(pygame.K_LEFT, times=40)
    assert placed(player).at == (2, 3)
    player.key(pygame.K_RIGHT, times=24)
    assert placed(player).at == (8, 3)


def test_a_laser_from_the_tray_is_placed_moved_and_aimed():
    player = Player(machine())
    player.drag(player.slot("lamp"), player.pixel((12, 3)))
    player.drag(player.pixel((11.75, 3)), player.pixel((12.75, 2)))
    player.aim(0, 40)
    assert (placed(player).at, placed(player).angle) == ((13, 2), 40)
    player.drag(player.pixel((13, 4)), player.pixel((13, 5)))
    assert (placed(player).at, placed(player).angle) == ((13, 2), 90)


def test_a_piece_of_two_optics_is_picked_by_either():
    player = Player(machine())
    player.drag(player.slot("pair"), player.pixel((3, 4)))
    player.drag(player.pixel((3, 5)), player.pixel((4, 5.5)))
    assert placed(player).at == (4, 4.5)


def test_a_laser_that_a_switch_has_moved_is_aimed_from_where_it_stands():
    player = Player(machine())
    player.wait(3)
    assert player.grip("rover").at == (14, 7)
    player.drag(player.pixel((14, 7.25)), player.pixel((11, 4)))
    assert player.state.aims["rover"] % 360 == 225


def test_a_laser_whose_second_pose_has_its_own_angle_is_aimed_from_its_first():
    rover = {"id": "rover", "at": [12, 7], "angle": 270, "move": {"when": "key", "at": [14, 7], "angle": 180}}
    player = Player(machine(laser=[{"at": [1, 8], "angle": 0}, rover], zone=[]))
    player.wait(3)
    player.drag(player.pixel((14.25, 7)), player.pixel((9, 4)))
    assert player.state.aims["rover"] % 360 == 225


def test_a_laser_that_is_off_can_be_aimed():
    player = Player(machine(laser=[{"id": "dark", "at": [12, 7], "angle": 270, "when": "key"}], zone=[]))
    player.aim("dark", 200)
    assert player.state.aims["dark"] % 360 == 200
