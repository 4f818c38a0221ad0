import math
from dataclasses import replace

import pytest

from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import Aim, Place, Remove, Shift, apply
from game.puzzle.simulate.result import simulate
from game.solver.hints import hint
from tests.support.solver.puzzles import MIRROR, PERISCOPE_SOLUTION, bank_shot, periscope


def having(*poses):
    return State(placed=tuple(Placement(piece="mirror", at=(x, y), angle=angle) for x, y, angle in poses))


def follow_hints(level, state):
    moves = []
    while move := hint(level, state, 3).move:
        state = apply(level, state, move)
        moves.append(move)
        assert len(moves) < 8
    assert simulate(level, state).solved
    return moves


def test_each_step_tells_more():
    idea, region, ghost = (hint(periscope(), State(), step) for step in (1, 2, 3))
    assert (idea.text, idea.region, idea.move) == ("Up, then across.", None, None)
    assert region.move is None and region.region == ghost.region
    center, radius = region.region
    assert 0.2 * radius < math.dist(center, ghost.move.at) < radius


def test_pieces_are_hinted_in_the_order_of_the_light():
    backwards = periscope(solution={"place": PERISCOPE_SOLUTION[::-1]})
    assert follow_hints(backwards, State()) == [Place("mirror", (4, 1.5), 45), Place("mirror", (4, 7.5), 45)]


def test_a_piece_that_is_near_enough_is_left_alone():
    assert follow_hints(periscope(), having((4.1, 1.5, 225))) == [Place("mirror", (4, 7.5), 45)]


def test_a_good_start_of_the_players_own_is_finished():
    (move,) = follow_hints(periscope(), having((2.5, 1.5, 45)))
    assert isinstance(move, Place) and move.at[0] < 3.2


def test_hints_about_an_aim_do_not_chase_their_own_tail():
    free_laser = periscope(laser=[{"id": "laser", "at": [1, 1.5], "angle": 0}], solution=None)
    assert [type(move) for move in follow_hints(free_laser, having((3, 7.5, 35)))] == [Aim]


def test_a_useless_piece_is_moved():
    assert hint(periscope(), having((2, 4, 0)), 3).move == Shift(0, (4, 1.5), 45)


def test_a_hint_says_when_a_piece_must_be_turned():
    assert hint(periscope(), State(), 3).text.endswith("and turn it to match.")
    assert "turn" not in hint(periscope(mirror=[MIRROR | {"angle": 45, "tray": 2}]), State(), 3).text
    assert hint(periscope(), having((4, 1.5, 0)), 3).text == "Turn it to match the ghost."


def test_a_spare_piece_in_the_way_is_put_back():
    state = having((4, 1.5, 45), (4, 7.5, 45), (10, 7.5, 90))
    assert follow_hints(periscope(mirror=[MIRROR | {"tray": 3}]), state) == [Remove(2)]


def test_an_aim_is_hinted_by_where_its_beam_lands():
    ghost = hint(bank_shot(), State(), 3)
    assert ghost.move == Aim("laser", 45)
    assert math.dist(ghost.region[0], (8, 8)) < ghost.region[1]


@pytest.mark.parametrize("solution", [None, {"place": PERISCOPE_SOLUTION[:1]}])
def test_a_level_with_no_good_solution_is_solved_for_the_hint(solution):
    assert len(follow_hints(periscope(solution=solution), State())) >= 2


def test_a_level_that_cannot_be_won_gets_words_alone():
    given = hint(bank_shot(target=[], solution=None), State(), 3)
    assert given.text and given.region is None and given.move is None


def follow_hints_for_a_star(level, state):
    stars = simulate(level, state).stars
    assert hint(level, state, 2, stars=stars).text.startswith("For the next star: ")
    moves = []
    while move := hint(level, state, 3, stars=stars).move:
        state = apply(level, state, move)
        moves.append(move)
        assert len(moves) < 8
    assert simulate(level, state).stars > stars > 0
    return moves


def test_after_a_win_over_par_the_hint_finds_the_spare_piece():
    state = having((4, 1.5, 45), (6, 4, 0), (4, 7.5, 45))
    level = periscope(par=2, mirror=[MIRROR | {"tray": 3}])
    assert hint(level, state, 1, stars=1).text == "For another star, win with 2 pieces. Up, then across."
    assert follow_hints_for_a_star(level, state) == [Remove(1)]


def test_after_a_win_without_the_gem_the_hints_lead_to_it():
    level, state = periscope(gem=[{"at": [4, 4.5]}]), having((2.5, 1.5, 45), (2.5, 7.5, 45))
    first = hint(level, state, 1, stars=2)
    assert first.text == "For the third star, light the gem as well. The ringed one needs 25% of the light."
    assert first.region[0] == (4, 4.5)
    assert follow_hints_for_a_star(level, state)


def test_a_gem_that_cannot_be_had_is_not_passed_off_as_won():
    level = periscope(gem=[{"at": [4, 4.5], "needs": 2}])
    found = hint(level, having((4, 1.5, 45), (4, 7.5, 45)), 3, seconds=0.3, stars=2)
    assert found.move is None and found.text.startswith("No way to the next star")


def test_spent_shots_call_for_a_replay():
    level = periscope(par=1, prediction={})
    state = replace(having((4, 1.5, 45), (4, 7.5, 45)), shots=2)
    assert "Replay" in hint(level, state, 2, stars=1).text
    assert hint(level, replace(state, shots=0), 2, stars=1).text == "That will do it. Fire!"


@pytest.mark.parametrize("stars", [1, 2])
def test_on_a_board_the_hints_lead_to_the_next_star(stars):
    flat = {"id": "mirror", "line": [[-0.4, 0], [0.4, 0]], "angle": 45, "tray": 3}
    holes = [[x, y] for x in (2.5, 4) for y in (1.5, 4, 7.5)]
    level = periscope(par=2, mirror=[flat], board={"holes": holes, "turn": 90}, gem=[{"at": [4, 5.5]}])
    poses = (2.5, 1.5, 45), (2.5, 7.5, 45), (4, 4, 45)
    assert follow_hints_for_a_star(level, having(*poses[: 4 - stars]))
