import contextlib
import math
import random

import pytest

from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import Aim, MoveError, Place, Remove, Shift, apply
from game.solver.hints import hint
from game.solver.plays import is_win
from tests.support.solver.machines import LASER, corner

MIRROR = {"id": "mirror", "line": [[-0.4, 0], [0.4, 0]], "angle": 45, "tray": 2}


def position(*poses):
    return State(placed=tuple(Placement(piece="mirror", at=(x, y), angle=angle) for x, y, angle in poses))


def test_a_piece_that_is_in_no_solution_is_pointed_at_and_then_put_back():
    level, state = corner(), position((4, 2, 45), (5, 5, 45))
    pointed = hint(level, state, 2)
    assert pointed.text == "This piece is in no solution."
    assert pointed.region == ((5, 5), 0.6)
    assert pointed.move is None
    assert hint(level, state, 3).move == Remove(1)


def test_pieces_of_different_solutions_do_not_go_together():
    level, state = corner(), position((4, 2, 45), (5, 4, 45))
    assert hint(level, state, 2).text == "No solution has this piece with your others."
    assert hint(level, state, 3).move == Remove(1)


def test_a_piece_in_the_right_hole_is_only_turned():
    level, state = corner(), position((4, 2, 45), (4, 4, 135))
    assert "wrong way" in hint(level, state, 2).text
    assert hint(level, state, 3).move == Shift(1, (4, 4), 45)


def test_the_hint_goes_on_from_the_players_solution_whichever_way_round_a_mirror_is():
    level, state = corner(), position((5, 2, 225))
    (center, radius), ghost = hint(level, state, 2).region, hint(level, state, 3).move
    assert ghost == Place("mirror", (5, 4), 45)
    assert 0 < math.dist(center, ghost.at) < radius


def test_a_piece_that_all_solutions_share_comes_before_an_earlier_one_that_is_a_choice():
    level = corner(mirror=[MIRROR | {"tray": 3}], target=[{"at": [6, 5.7], "facing": 270}], solution=None,
                   wall=[{"line": [[5.5, 0], [5.5, 3.5]]}, {"line": [[5.5, 4.5], [5.5, 6]]}])  # fmt: skip
    assert hint(level, State(), 3).move == Place("mirror", (6, 4), 45)
    assert hint(level, position((6, 4, 45)), 2).text.startswith("There is more than one way on.")


def test_a_board_that_cannot_be_won_says_so():
    assert hint(corner(mirror=[MIRROR | {"tray": 1}], solution=None), State(), 2).text == "No play wins this board."


def test_without_a_proof_the_stored_solution_guides(monkeypatch):
    monkeypatch.setattr("game.solver.board_hints._MOST_SOLUTIONS", 2)
    assert hint(corner(), State(), 3).move == Place("mirror", (3, 2), 45)


@pytest.mark.parametrize("seed", range(5))
def test_following_the_hints_wins_from_any_position(seed):
    rng = random.Random(seed)
    pivot = {"id": "pivot", "line": [[-0.4, 0], [0.4, 0]], "at": [1, 5], "angle": 135, "turn": True}
    twins = [MIRROR | {"tray": 1}, MIRROR | {"id": "twin", "tray": 1}]
    level, state = corner(laser=[LASER | {"turn": True}], mirror=[*twins, pivot], solution=None), State()
    moves = [Aim("laser", rng.choice([0, 90, 180])), Aim("pivot", rng.choice([45, 225, 315]))]
    moves += [Place(name, (rng.randint(2, 6), rng.randint(1, 5)), rng.choice([45, 315])) for name in ("twin", "mirror")]
    for move in moves:
        with contextlib.suppress(MoveError):
            state = apply(level, state, move)
    for _ in range(6):
        if not is_win(level, state):
            state = apply(level, state, hint(level, state, 3).move)
    assert is_win(level, state)
