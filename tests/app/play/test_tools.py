"""The player's tools, worked with events and no window."""

import math

import numpy as np
import pygame
import pytest

from game.puzzle.model.state import Placement, State
from tests.support.bench import bench, board, box, machine
from tests.support.player import SHIFT, Player

LASER = [{"id": "laser", "at": [1, 4], "angle": 0}]
VANE = {"id": "vane", "line": [[-1, 0], [1, 0]], "at": [8, 4], "angle": 45, "turn": True}
CEILING = {"line": [[2, 8.9], [14, 8.9]]}


def placed(*pieces):
    return State(placed=tuple(Placement(piece=piece, at=at, angle=angle) for piece, at, angle in pieces))


@pytest.fixture(params=["flat", "tilted"])
def start(request):
    def player_of(level, state=None):
        player = Player(level, state=state)
        if request.param == "tilted":
            player.key(pygame.K_t)
            player.wait(1)
        return player

    return player_of


def test_the_probe_reads_only_while_it_is_out(start):
    player = start(bench(laser=LASER, mirror=[VANE]))
    player.move(player.pixel((8, 7)))
    assert player.tools.reading is None
    player.key(pygame.K_b)
    assert player.tools.reading.degrees == pytest.approx(90)
    player.key(pygame.K_ESCAPE)
    assert player.tools.reading is None and not player.tools.is_open


def test_one_button_brings_out_the_last_tool_and_puts_all_away():
    tools = Player(bench()).tools
    tools.toggle_open()
    tools.toggle("foci")
    assert tools.out == {"probe", "foci"}
    tools.toggle_open()
    assert not tools.out
    tools.toggle_open()
    assert tools.out == {"foci"}


def test_no_tool_knows_a_prediction_levels_beam_before_it_lands():
    player = Player(bench(laser=LASER, mirror=[VANE, CEILING], prediction={}, par=2))
    player.key(pygame.K_b)
    for has_landed in (False, False, True):
        player.move(player.pixel((8, 7)))
        tools = player.tools
        snaps_to_bounce = np.isclose(tools.visible.landmarks, (8, 8.9)).all(axis=1).any()
        assert [bool(tools.reading), bool(len(tools.visible.brightest_legs)), snaps_to_bounce] == [has_landed] * 3
        player.session.selected = "vane"
        player.move(player.pixel((8.05, 7)))
        player.key(pygame.K_a)
        assert tools.pointed_beam is None and not player.state.aims
        player.key(pygame.K_SPACE)


def test_the_tools_read_the_step_that_shows():
    player = Player(machine())
    player.key(pygame.K_b)
    player.move(player.pixel((14, 4)))
    for is_on in (False, True):
        has_door = any(name == "door" for _, name in player.tools.visible.bodies)
        assert (bool(player.tools.reading), has_door) == (is_on, not is_on)
        player.wait(4)


def test_the_ruler_snaps_measures_and_moves_nothing(start):
    player = start(bench(laser=LASER, target=[{"at": [5, 7]}], mirror=[VANE]))
    player.key(pygame.K_d)
    player.drag(player.pixel((1.05, 4)), player.pixel((5, 7.05)))
    ruler = player.tools.ruler
    assert (ruler.length, ruler.sweep[1]) == pytest.approx((5, math.degrees(math.atan2(3, 4))))
    player.drag(player.pixel(ruler.grips(player.camera)["arm"]), player.pixel((1, 8)), mod=SHIFT)
    assert player.tools.ruler.sweep[1] == pytest.approx(-math.degrees(math.atan2(4, 3)), abs=0.5)
    assert player.state == State() and player.controller.view.is_home
    player.key(pygame.K_d)
    assert player.tools.ruler is None


def test_two_clicks_lay_the_ruler_and_a_click_on_its_grip_reaches_the_piece_beneath():
    player = Player(board(), state=placed(("flat", (4, 6), 45)))
    player.key(pygame.K_d)
    player.click(player.pixel((4, 6)))
    player.click(player.pixel((7, 2)))
    player.move(player.pixel((9, 5)))
    assert player.tools.ruler.length == pytest.approx(5) and player.state == placed(("flat", (4, 6), 45))
    player.click(player.pixel((4, 6)))
    assert player.state.placed[0].angle != 45


def test_the_view_takes_in_an_image_and_the_ruler_snaps_to_it(start):
    player = start(bench(laser=LASER, target=[{"at": [12, 2]}], mirror=[CEILING]))
    player.key(pygame.K_v)
    player.click(player.pixel((8, 8.9)))
    player.wait(2)
    assert player.controller.layout.bench.holds(player.pixel((12, 15.8)))
    player.key(pygame.K_d)
    player.drag(player.pixel((1, 4)), player.pixel((12.05, 15.8)))
    assert player.tools.ruler.end == pytest.approx((12, 15.8))
    player.key(pygame.K_ESCAPE)
    player.wait(2)
    assert player.controller.view.is_home


def test_a_second_click_looks_into_the_other_side():
    player = Player(bench(laser=LASER, mirror=[{"line": [[4, 8.6], [12, 8.6]]}]))
    player.key(pygame.K_v)
    for side in (-1, 1, -1):
        player.click(player.pixel((8, 8.6)))
        assert player.tools.mirror_line.normal.tolist() == [0, side]


def test_the_image_stays_with_its_piece():
    player = Player(bench(), state=placed(("rod", (4, 2), 0), ("rod", (9, 5), 0)))
    player.key(pygame.K_v)
    player.click(player.pixel((9.3, 5)))
    player.click(player.pixel((4, 2)), button=3)
    assert set(player.tools.mirror_line) == {(8, 5), (10, 5)}
    player.drag(player.pixel((9, 5)), player.pixel((9, 3)))
    assert set(player.tools.mirror_line) == {(8, 3), (10, 3)}
    player.click(player.pixel((9, 3)), button=3)
    assert player.tools.mirror_line is None and not player.tools.out


@pytest.mark.parametrize("state", [None, placed(("rod", (3, 1), 0), ("rod", (8, 4), 45))])
def test_dragging_a_beam_aims_its_mirror_in_one_move(start, state):
    player = start(bench(laser=LASER, mirror=[] if state else [VANE]), state)
    before = player.state
    player.drag(player.pixel((8, 7)), player.pixel((10, 7)), player.pixel((14, 6)))
    assert player.grip(1 if state else "vane").angle == pytest.approx(math.degrees(math.atan2(2, 6)) / 2, abs=0.15)
    player.key(pygame.K_z)
    assert player.state == before


def test_a_key_aims_the_chosen_mirrors_beam_at_the_pointer(start):
    player = start(bench(laser=LASER, mirror=[VANE], target=[{"at": [3, 7], "radius": 0.05}]))
    player.move(player.pixel((3.05, 7)))
    player.key(pygame.K_a)
    assert "choose a mirror" in player.session.refusal
    player.click(player.pixel((8, 4)))
    player.move(player.pixel((3.05, 7)))
    player.key(pygame.K_a)
    assert player.session.verdict.solved


def test_a_beam_drag_keeps_to_the_mirrors_range_and_can_be_cancelled():
    player = Player(bench(laser=LASER, mirror=[{**VANE, "turn": [30, 60]}]))
    player.down(player.pixel((8, 7)))
    player.move(player.pixel((14, 5)))
    assert player.session.drag.angle == 30
    player.key(pygame.K_ESCAPE)
    player.up()
    assert player.state == State()


def test_on_a_board_a_beam_drag_takes_steps_and_a_click_still_fills_the_hole(start):
    player = start(board(), placed(("flat", (8, 4), 45)))
    player.drag(player.pixel((8, 6)), player.pixel((9, 5)), player.pixel((8.3, 1)))
    assert player.state.placed[0].angle % 180 == 135
    player.click(player.pixel((8, 2)))
    assert [piece.at for piece in player.state.placed] == [(8, 4), (8, 2)]


def test_a_quarter_turn_is_exact_and_one_move():
    player = Player(bench(), state=placed(("prism", (8, 4), 12.34)))
    player.click(player.pixel((8, 4)))
    player.key(pygame.K_w, times=2)
    player.key(pygame.K_w, SHIFT)
    assert player.state.placed[0].angle == pytest.approx(102.34)
    player.key(pygame.K_z)
    assert player.state.placed[0].angle == pytest.approx(192.34)


def test_a_quarter_turn_acts_on_a_carried_piece_and_at_a_boards_cursor():
    player = Player(bench())
    player.down(player.slot("rod"))
    player.move(player.pixel((8, 4)))
    player.key(pygame.K_w)
    player.up()
    assert player.state.placed[0].angle == 90
    player = Player(board(), state=placed(("flat", (4, 6), 45)))
    player.move(player.pixel((4, 6)))
    player.key(pygame.K_w)
    assert player.state.placed[0].angle == 135


@pytest.mark.parametrize(
    ("level", "at", "why"),
    [
        (bench(wall=[{"polygon": box(7, 4.5, 9, 5)}], mirror=[{**VANE, "angle": 0}]), (8, 4), "no room"),
        (bench(mirror=[{**VANE, "turn": [30, 60]}]), (8, 4), "that far"),
        (board(board={"step": 1, "turn": 60}, laser=LASER), (0.8, 4), "steps of 60°"),
        (bench(), (8, 4), "Choose"),
    ],
)
def test_a_refused_quarter_turn_says_why(level, at, why):
    player = Player(level)
    (player.move if level.board else player.click)(player.pixel(at))
    player.key(pygame.K_w)
    assert why in player.session.refusal and player.state == State()
