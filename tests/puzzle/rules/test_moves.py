import math

import numpy as np
import pytest

from game.puzzle.dragging.snap_grid import snap_angle, snap_point
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.history import History
from game.puzzle.rules.moves import Aim, Fire, MoveError, Place, Remove, Reset, Shift, apply, solution_state, tray_left
from game.puzzle.rules.turns import clamp_turn
from tests.support.bench import bench


def test_moves_change_one_thing_each():
    level, state = bench(), State()
    for move in Aim("laser", 30), Place("rod", (4, 4), 10), Place("ball", (8, 4)), Shift(0, (4, 5), 20), Remove(1):
        state = apply(level, state, move)
    assert state == State({"laser": 30}, (Placement(piece="rod", at=(4, 5), angle=20),))
    assert tray_left(level, state) == {"rod": 2, "prism": 3, "ball": 3, "hook": 3}


def test_numpy_numbers_are_numbers():
    state = apply(bench(), State(), Place("rod", np.array([4, 4]), np.float32(10)))
    assert state.placed == (Placement(piece="rod", at=(4, 4), angle=10),)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Aim("lazer", 3), "did you mean 'laser'"),
        (Aim("rod", 3), "no laser or pivot 'rod'"),
        (Aim("laser", math.nan), "must be finite"),
        (Aim("laser", 10**400), "must be finite"),
        (Aim("laser", "45"), "must be a number"),
        (Aim("laser", True), "must be a number"),
        (Place("goal", (4, 4)), "no piece 'goal'"),
        (Place("rod", 4), "must be a point"),
        (Place("rod", (4, math.inf)), "must be finite"),
        (Place("rod", (17, 4)), "outside the field"),
        (Shift(0, (4, 4), 0), "no placed piece"),
        (Remove(-1), "no placed piece"),
        (Fire(), "only a prediction level"),
    ],
)
def test_a_forbidden_move_names_its_cause(move, cause):
    with pytest.raises(MoveError, match=cause):
        apply(bench(), State(), move)


def test_the_tray_runs_out():
    history = History(bench())
    for y in (1, 2, 3):
        history.do(Place("rod", (4, y)))
    with pytest.raises(MoveError, match="only 3 of 'rod'"):
        history.do(Place("rod", (4, 4)))


@pytest.mark.parametrize(
    ("turn", "allowed", "refused"),
    [
        (False, [10, 370, -350], [10.001, 190]),
        ([0, 90], [0, 90, 360, -270], [90.001, -0.001]),
        ([350, 20.1], [-10, 0, 20.1, 380.1], [21, 180]),
        ([0, 360], [0, 123, -50], []),
        ([40, 50], [10, 45], [20]),
    ],
)
def test_turn_ranges(turn, allowed, refused):
    level = bench(laser=[{"id": "laser", "at": [1, 1], "angle": 10, "turn": turn}])
    for degrees in allowed:
        assert apply(level, State(), Aim("laser", degrees)).aims == {"laser": degrees}
    for degrees in refused:
        with pytest.raises(MoveError, match="turn"):
            apply(level, State(), Aim("laser", degrees))
        assert clamp_turn(level.laser[0], degrees) in (turn or [10])


def test_a_solution_is_judged_as_a_whole():
    doors = [{"id": name, "line": [[0, 0], [2, 0]], "turn": True} for name in ("first", "second")]
    doors[0] |= {"at": [4, 4], "angle": 90}
    doors[1] |= {"at": [5, 3], "angle": 90}
    level = bench(mirror=doors, solution={"aim": {"first": 0, "second": 0}})
    with pytest.raises(MoveError, match="overlaps mirror 'second'"):
        apply(level, State(), Aim("first", 0))
    assert solution_state(level).aims == {"first": 0, "second": 0}


def test_undo_and_redo_have_no_limit():
    history = History(bench())
    states = [history.state] + [history.do(Aim("laser", step)) for step in range(1, 3000)]
    assert [history.undo() for _ in states[1:]] == states[-2::-1]
    assert not history.can_undo
    assert [history.redo() for _ in states[1:]] == states[1:]
    assert history.redo() == states[-1]


def test_a_new_move_ends_redo_and_an_empty_one_is_no_step():
    history = History(bench())
    history.do(Aim("laser", 1))
    history.do(Aim("laser", 2))
    history.undo()
    history.do(Aim("laser", 1))
    assert history.can_redo
    history.do(Aim("laser", 3))
    history.do(Aim("laser", 4), merge=True)
    assert not history.can_redo
    assert history.undo().aims == {"laser": 1}


def test_nothing_refunds_a_shot():
    history = History(bench(prediction={}))
    for move in Aim("laser", 1), Fire(), Aim("laser", 2), Fire(), Reset():
        history.do(move)
    assert history.state == State(shots=2)
    assert history.undo() == State({"laser": 2}, shots=2)
    assert history.undo() == State({"laser": 1}, shots=2)
    assert history.jump(State({"laser": 9})).shots == 2


def test_snapping_gives_typed_numbers():
    assert [snap_angle(degrees) for degrees in (44, -1, 359.5, -44)] == [45, 0, 0, 315]
    assert snap_angle(0.31, 0.1) == 0.3
    assert snap_point((1.13, 0.1)) == (1.25, 0)
