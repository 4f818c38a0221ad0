"""Boards, played through the input layer with no window."""

import time

import pygame
import pytest

from game.app.play.hints import Hints
from game.app.play.marks import PencilMarks
from game.files.saves.progress import Saves
from game.puzzle.model.state import Placement, State
from game.styles.solid import TABLE
from tests.support.bench import board, box
from tests.support.player import SHIFT, Player


def player_with(*placed, level=None):
    state = State(placed=tuple(Placement(piece=piece, at=at, angle=angle) for piece, at, angle in placed))
    return Player(level or board(), state=state)


def pieces(state):
    return [(each.piece, each.at, each.angle) for each in state.placed]


def undoes_at_once(player, before):
    player.key(pygame.K_z)
    return pieces(player.state) == before and not player.session.history.can_undo


def test_a_carried_piece_passes_over_walls_and_shows_in_the_nearest_hole():
    player = player_with(("flat", (4, 3), 45))
    player.down(player.pixel((4, 3)))
    player.move(player.pixel((6.2, 3.1)))
    assert pieces(player.session.state) == [("flat", (7, 3), 45)]  # (6, 3) is under a wall
    player.move(player.pixel((9.3, 5.6)))
    assert pieces(player.session.state) == [("flat", (9, 6), 45)] and pieces(player.state) == [("flat", (4, 3), 45)]
    player.up()
    assert pieces(player.state) == [("flat", (9, 6), 45)] and ("place", 0) in player.session.cues
    assert undoes_at_once(player, [("flat", (4, 3), 45)])


def test_a_click_turns_one_step_and_the_wheel_turns_both_ways():
    player = player_with(("flat", (4, 3), 45))
    player.click(player.pixel((4.3, 2.7)))
    assert pieces(player.state) == [("flat", (4, 3), 0)]
    player.roll(2)
    player.roll(-1)
    player.down(player.pixel((4, 3)))
    player.up(mod=SHIFT)
    assert pieces(player.state) == [("flat", (4, 3), 90)]
    assert not player.grip(0).knobs(player.camera)


def test_a_piece_arrives_turned_like_the_last_of_its_kind():
    player = player_with(("split", (4, 3), 135), ("long", (9, 6), 0))
    player.move(player.pixel((4, 5)))
    player.click(player.pixel((4, 5)))
    assert pieces(player.state)[-1] == ("split", (4, 5), 135)


def test_a_turn_skips_steps_that_do_not_fit_and_says_so_when_none_does():
    player = player_with(("long", (5, 3), 135))
    player.move(player.pixel((5, 3)))
    player.roll(1)
    assert pieces(player.state) == [("long", (5, 3), 225)]
    hemmed = player_with(("long", (5, 3), 90), level=board(board={"step": 1, "turn": 90}))
    hemmed.click(hemmed.pixel((5, 3)))
    assert not hemmed.session.history.can_undo and "overlaps the wall" in hemmed.session.refusal


def test_a_click_goes_round_a_lasers_range_and_the_wheel_stops_at_its_ends():
    player, seen = Player(board()), []
    for _ in range(3):
        player.click(player.pixel((1, 4)))
        seen.append(player.state.aims["laser"])
    assert seen == [315, 45, 0]
    player.roll(5)
    assert player.state.aims["laser"] == 45
    player.drag(player.pixel((1, 4)), player.pixel((3, 2.2)))
    assert player.state.aims["laser"] == 315


@pytest.mark.parametrize("notches", [0, 1])
def test_a_drop_on_another_piece_swaps_them(notches):
    before = [("flat", (4, 3), 45), ("split", (8, 5), 90)]
    player = player_with(*before)
    player.down(player.pixel((4, 3)))
    player.move(player.pixel((8, 5)))
    player.roll(notches)
    player.up()
    assert pieces(player.state) == [("flat", (8, 5), 45 + 45 * notches), ("split", (4, 3), 90)]
    assert undoes_at_once(player, before)


def test_a_swap_that_the_other_piece_cannot_make_is_refused_with_its_cause():
    before = [("flat", (13, 3), 45), ("split", (8, 5), 90)]
    player = player_with(*before)
    player.drag(player.pixel((13, 3)), player.pixel((8, 5)))
    assert pieces(player.state) == before and "outside every zone that takes it" in player.session.refusal


def test_a_piece_from_the_tray_replaces_one():
    before = [("flat", (4, 3), 45), ("flat", (8, 5), 90)]
    player = player_with(*before)
    player.drag(player.slot("split"), player.pixel((4, 3)))
    assert pieces(player.state) == [before[1], ("split", (4, 3), 45)] and player.session.selected == 1
    assert undoes_at_once(player, before)


@pytest.mark.parametrize("where", ["tray", "off"])
def test_a_drop_off_the_board_puts_it_back(where):
    player = player_with(("flat", (4, 3), 45))
    player.drag(player.pixel((4, 3)), player.slot("flat") if where == "tray" else player.pixel((8, 8.6)))
    assert not player.state.placed and not player.session.refusal
    assert undoes_at_once(player, [("flat", (4, 3), 45)])


def test_a_zone_that_does_not_take_a_piece_refuses_it():
    player = Player(board())
    player.drag(player.slot("split"), player.pixel((14, 3)))
    assert not player.state.placed and "outside every zone that takes it" in player.session.refusal


def test_a_click_on_the_tray_takes_a_piece_and_a_click_on_a_hole_places_the_last_kind():
    player = Player(board())
    player.click(player.slot("split"))
    player.click(player.pixel((4, 6)))
    player.click(player.pixel((8, 6)))
    player.click(player.pixel((9, 6)))
    assert [(piece, at) for piece, at, _ in pieces(player.state)] == [
        ("split", (4, 6)),
        ("split", (8, 6)),
        ("flat", (9, 6)),
    ]
    player.click(player.slot("flat"))
    player.click(player.slot("flat"))
    assert len(player.state.placed) == 3 and player.session.drag is None


def test_on_the_tilted_bench_a_click_finds_the_hole_in_the_table():
    player = Player(board(board={"step": 0.25}))
    player.key(pygame.K_t)
    player.wait(2)
    player.click(player.camera.to_pixel((9, 6), TABLE))
    player.drag(player.slot("flat"), player.camera.to_pixel((4, 2.25), TABLE))
    assert [each.at for each in player.state.placed] == [(9, 6), (4, 2.25)]


def test_the_keyboard_alone_places_turns_carries_swaps_and_puts_back():
    player = Player(board())
    player.key(pygame.K_TAB)
    player.key(pygame.K_RIGHT, times=2)
    player.key(pygame.K_2)
    player.key(pygame.K_q)
    player.key(pygame.K_UP)
    player.key(pygame.K_1)
    assert pieces(player.state) == [("flat", (4, 4), 90), ("split", (4, 5), 45)]
    for key in pygame.K_RETURN, pygame.K_DOWN, pygame.K_RETURN:
        player.key(key)
    assert pieces(player.state) == [("flat", (4, 5), 90), ("split", (4, 4), 45)]
    for key in pygame.K_RETURN, pygame.K_RIGHT, pygame.K_ESCAPE, pygame.K_LEFT, pygame.K_DELETE:
        player.key(key)
    assert pieces(player.state) == [("flat", (4, 5), 90)]


def test_the_arrows_reach_every_hole_of_a_scattered_board():
    holes = [(2, 2), (2.5, 7), (5, 4.5), (9, 1), (9.5, 1.5), (13, 7), (14, 2)]
    controller = Player(board(board={"holes": holes}, zone=[])).controller
    found, todo = set(), [controller.cursor]
    while todo:
        found.add(start := todo.pop())
        for key in pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN:
            controller.cursor = start
            controller.handle(pygame.Event(pygame.KEYDOWN, key=key, scancode=0, mod=0, repeat=False))
            todo += {controller.cursor} - found
    in_rows = set()
    for _ in range(len(holes) + 1):
        controller.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_RIGHT, scancode=0, mod=SHIFT, repeat=False))
        in_rows.add(controller.cursor)
    assert found == in_rows == {*holes, (1, 4)}


def test_marks_by_right_click_pencil_and_keys_change_no_position():
    player = player_with(("flat", (4, 3), 45))
    for hole in (8, 5), (9, 5), (9, 5), (6, 3), (10, 5), (10, 5), (10, 5):
        player.click(player.pixel(hole), button=3)
    player.drag(player.pixel((8, 6)), player.pixel((8, 7)))
    player.controller.toggle_pencil()
    player.click(player.pixel((4, 3)))
    player.key(pygame.K_UP)
    player.key(pygame.K_m)
    assert player.marks.by_hole == {(8, 5): "cannot", (9, 5): "must", (4, 3): "cannot", (4, 4): "must"}
    assert not player.session.history.can_undo
    player.key(pygame.K_r)
    assert player.marks.by_hole and not player.state.placed
    player.key(pygame.K_r)
    assert not player.marks.by_hole


def test_marks_are_saved_as_they_are_made(tmp_path):
    marks = PencilMarks()
    marks.open(Saves(tmp_path), "level")
    marks.cycle((4, 3))
    marks.toggle((0.1, 0.3), "must")
    assert Saves(tmp_path).marks("level") == {(4, 3): "cannot", (0.1, 0.3): "must"}


def test_a_board_is_won_by_hand():
    solution = {"place": [{"piece": "flat", "at": [8, 4], "angle": 135}]}
    player = Player(board(target=[{"at": [8, 1]}], solution=solution, wall=[{"polygon": box(0, 0, 1, 1)}]))
    player.play_solution()
    assert player.wins == 1


def test_a_hint_about_a_wrong_piece_ends_when_the_piece_is_put_back():
    flat = {"id": "flat", "line": [[-0.4, 0], [0.4, 0]], "angle": 45, "tray": 1}
    level = board(
        mirror=[flat], splitter=[], target=[{"at": [8, 1]}], laser=[{"at": [1, 4], "angle": 0, "turn": False}]
    )
    player, hints = player_with(("flat", (4, 6), 45), level=level), Hints(level)

    def ask():
        hints.ask(player.state)
        while not hints.update():
            time.sleep(0.01)
        hints.follow(player.state)

    ask()
    ask()
    assert "in no solution" in hints.line(player.state) and hints.region[0] == (4, 6)
    player.click(player.pixel((4, 6)), button=3)
    hints.follow(player.state)
    assert not (hints.line(player.state) or hints.region or hints.is_on)
    ask()
    assert hints.region and not hints.ghosts
    ask()
    assert [ghost.at for ghost in hints.ghosts] == [(8, 4)]
