"""Turning a dial by the mouse and the keys, and sending a pulse."""

import pygame
import pytest

from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from tests.support.player import SHIFT, Player

BOARD = {"step": 1, "turn": 90}


def player_at(board=None, angle=0, **tables):
    level = {
        "board": board,
        "laser": [{"at": [1, 4], "angle": 0, "turn": False, "polarization": "s"}],
        "polarizer": [
            {"id": "it", "tray": 1, "line": [[0, -0.4], [0, 0.4]], "passes": 0},
            {"id": "fixture", "line": [[9.5, 3], [9.5, 5]], "dial": True},
        ],
        "target": [{"at": [12, 4], "polarization": "p", "needs": 0.4}],
        "solution": {"aim": {"fixture": 67.5}, "place": [{"piece": "it", "at": [4, 4], "angle": 180, "axis": 135}]},
    }
    placed = () if angle is None else (Placement(piece="it", at=(4, 4), angle=angle),)
    return Player(Level.model_validate(level | tables), state=State(placed=placed))


def face(player, handle, right=0, up=0):
    x, y = player.pixel(player.controller.dials.mark_of(handle).at)
    return x + right, y - up


@pytest.mark.parametrize("tilted", [False, True])
@pytest.mark.parametrize(("angle", "axis"), [(0, 30), (180, 150)])
def test_the_bar_follows_a_drag_from_either_side_and_is_undone_at_once(tilted, angle, axis):
    player = player_at(angle=angle)
    if tilted:
        player.key(pygame.K_t)
        player.wait(2)
    before = player.state
    player.drag(face(player, 0), face(player, 0, -40, 0), face(player, 0, -24, 40))
    assert player.state.placed == (Placement(piece="it", at=(4, 4), angle=angle, axis=axis),)
    assert player.session.light.stokes[1] == pytest.approx((0.5, 0.75**0.5, 0))
    player.key(pygame.K_z)
    assert player.state == before


def test_escape_puts_a_dragged_dial_back_and_leaves_nothing_to_redo():
    player = player_at()
    player.down(face(player, "fixture"))
    player.move(face(player, "fixture", 40, 0))
    assert player.state.aims == {"fixture": 90}
    player.key(pygame.K_ESCAPE)
    player.up()
    history = player.session.history
    assert not (player.state.aims or history.can_undo or history.can_redo or player.session.mouse_down)


@pytest.mark.parametrize(("board", "axes"), [(None, [157.5, 172.5, 172.6]), (BOARD, [157.5, 22.5, 45])])
def test_a_click_and_the_wheel_step_the_dial_and_not_the_piece(board, axes):
    player, seen = player_at(board), []
    for act in lambda: player.click(face(player, 0)), lambda: player.roll(2), lambda: player.roll(1, SHIFT):
        act()
        seen.append(player.state.placed[0].axis)
    assert seen == axes
    assert [(each.at, each.angle) for each in player.state.placed] == [((4, 4), 0)]


@pytest.mark.parametrize(("board", "step"), [(None, 7.5), (BOARD, 22.5)])
def test_the_keys_alone_reach_every_dial(board, step):
    player = player_at(board)
    player.key(pygame.K_TAB)
    player.key(pygame.K_q, times=2)
    player.key(pygame.K_TAB)
    player.key(pygame.K_PERIOD)
    assert (player.state.aims, player.state.placed[0].axis) == ({"fixture": 2 * step}, 180 - step)


@pytest.mark.parametrize("board", [None, BOARD])
def test_a_stored_solution_can_be_played_by_hand_and_its_piece_moved(board):
    player = player_at(board, angle=None)
    player.play_solution()
    assert player.session.verdict.goals[0].power == pytest.approx(0.5 * 0.8535533906**2)
    axis = player.state.placed[0].axis
    player.drag(player.pixel((4, 3.8)), player.pixel((6, 3.8)))
    assert (player.state.placed[0].at, player.state.placed[0].axis) == ((6, 4), axis)


def test_a_pulse_runs_to_the_end_of_the_light_but_gives_no_prediction_away():
    player = player_at()
    player.key(pygame.K_c)
    pulse, times = player.tools.pulse, []
    while pulse.frame:
        times.append(pulse.frame.time)
        pulse.update(0.1)
    assert times[0] < 0 and 10.75 < times[-1] < 20
    hidden = player_at(prediction={})
    hidden.key(pygame.K_c)
    assert not hidden.tools.pulse.is_running and "fired" in hidden.session.refusal
