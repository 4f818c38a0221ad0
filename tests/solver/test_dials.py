"""The search, the prover, the gates and the hints, where the player turns an axis."""

import itertools
import math

import pytest

import game
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.moves import Aim, Dial, Place, apply, checked_state
from game.solver.budget import Budget
from game.solver.exact.board.choices import board_choices
from game.solver.exact.board.prove import prove_board
from game.solver.hints import hint
from game.solver.quality.greedy import play_greedily
from game.solver.quality.tolerance import tolerances
from game.solver.solve import solve

PANE = {"line": [[0, -0.4], [0, 0.4]]}
LASER = {"at": [1, 4], "angle": 0, "turn": False, "polarization": "s"}
TARGET = {"at": [12, 4], "polarization": "p", "needs": 0.24}
HOLES = {"holes": [[4, 4], [7, 4]], "turn": 90}


def bench(**tables):
    return Level.model_validate({"laser": [LASER], "target": [TARGET]} | tables)


def piece(**keys):
    return [{"id": "it", "tray": 1} | PANE | keys]


@pytest.mark.parametrize(
    ("kind", "keys", "poses"),
    [
        ("polarizer", {"passes": 0}, 2 * 8),
        ("polarizer", {"passes": "s"}, 2),
        ("polarizer", {"passes": 30, "dial": False}, 4),  # from behind it is at −30°
        ("polarizer", {"passes": 10, "dial": 90}, 4 * 2),
        ("waveplate", {}, 2 * 8),
        ("waveplate", {"retardance": 0.5}, 2 * 4),
        ("waveplate", {"retardance": 0.5, "dial": False}, 2),
    ],
)
def test_poses_that_light_cannot_tell_apart_are_one(kind, keys, poses):
    level = bench(board={"holes": [[4, 4]], "turn": 90}, **{kind: piece(**keys)})
    assert len(board_choices(level)[-1].poses) == poses


def test_a_proof_finds_the_plays_that_trying_them_all_finds():
    level = bench(board=HOLES, polarizer=piece(passes=0, tray=2, turn=False), target=[TARGET | {"needs": 0.3}])
    axes = [22.5 * step for step in range(8)]
    plays = {
        axes: [{"piece": "it", "at": at, "axis": axis} for at, axis in zip(HOLES["holes"], axes, strict=True)]
        for axes in itertools.product(axes, axes)
    }
    wins = {axes for axes, place in plays.items() if game.trace(level, place=place).solved}
    proof = prove_board(level)
    found = {tuple(each.axis for each in sorted(win.placed, key=lambda each: each.at)) for win in proof.solutions}
    assert proof.complete and proof.fewest == 2
    assert found == wins == {(22.5, 45), (22.5, 67.5), (45, 67.5), (157.5, 135), (157.5, 112.5), (135, 112.5)}


def test_a_proof_turns_a_mounted_dial():
    plate = {"id": "plate", "line": [[5, 3], [5, 5]], "retardance": 0.5, "axis": 0, "dial": True}
    proof = prove_board(bench(board=HOLES, waveplate=[plate], target=[TARGET | {"needs": 0.9}]))
    assert proof.complete and [win.aims["plate"] for win in proof.solutions] == [45]


def test_a_switch_turns_a_plate_in_a_trace_a_proof_and_a_search():
    plate = {"line": [[9, 3], [9, 5]], "retardance": 0.5, "axis": 0, "move": {"when": "key", "axis": 45}}
    key = {"id": "key", "at": [4, 6], "latch": True}
    tables = {"waveplate": [plate], "switch": [key], "splitter": piece(angle=-45, turn=False)}
    place = [{"piece": "it", "at": [4, 4], "angle": -45}]
    assert game.trace(bench(**tables), place=place).targets == pytest.approx({"target1": 0.5})
    assert [win.placed[0].at for win in prove_board(bench(board=HOLES, **tables)).solutions] == [(4, 4)]
    assert solve(bench(**tables), Budget(traces=20_000)).solvable


def test_the_search_finds_an_axis_off_the_snap_steps():
    target = TARGET | {"polarization": 68, "needs": 0.9995}
    level = bench(waveplate=piece(retardance=0.5, turn=False), target=[target])
    win = solve(level, Budget(traces=40_000)).solution
    assert win.placed[0].axis % 90 == pytest.approx(34, abs=0.65)
    assert game.trace(level, place=win.placed).solved


def test_the_windows_of_a_mounted_dial_follow_malus():
    level = bench(polarizer=[{"id": "middle", "line": [[5, 3], [5, 5]], "dial": True}])
    half = 45 - math.degrees(math.asin(math.sqrt(4 * 0.24))) / 2
    windows = solve(level, Budget(traces=4_000)).windows
    assert [end for window in windows for end in window] == pytest.approx(
        [45 - half, 45 + half, 135 - half, 135 + half], abs=0.05
    )


def test_a_dial_with_steps_is_searched_only_on_them():
    level = bench(polarizer=piece(passes=5, dial=20, turn=False))
    assert solve(level, Budget(traces=20_000)).solution.placed[0].axis == 45


def test_the_gates_weigh_the_axis():
    level = bench(polarizer=piece(passes=0, turn=False), target=[TARGET | {"needs": 0.249995}])
    (axis,) = tolerances(level, checked_state(level, {}, [{"piece": "it", "at": [4, 4], "axis": 45.05}]))
    assert "axis" in axis.what and not axis.forgives
    assert play_greedily(bench(board=HOLES, polarizer=piece(passes=0)), tries=3).wins == 3


def test_a_hint_turns_only_the_dial_of_a_piece_that_is_the_other_way_round():
    target = TARGET | {"polarization": 67.5, "needs": 0.99}
    level = bench(board=HOLES, waveplate=piece(retardance=0.5, dial=11.25), target=[target])
    state = apply(level, State(), Place("it", (7, 4), 180))
    move = hint(level, state, 3).move
    assert isinstance(move, Dial) and game.trace(level, place=apply(level, state, move).placed).solved


@pytest.mark.parametrize("board", [HOLES, None])
def test_hints_lead_to_a_win(board):
    plate = {"id": "plate", "line": [[2, 3], [2, 5]], "retardance": 0.5, "axis": 0, "dial": 22.5}
    level = bench(
        board=board,
        waveplate=[plate],
        polarizer=piece(passes=0, turn=False),
        target=[TARGET | {"needs": 0.7}, {"at": [3, 4], "through": True, "polarization": 45, "needs": 0.9}],
        solution={"aim": {"plate": 22.5}, "place": [{"piece": "it", "at": [4, 4], "axis": 67.5}]},
    )
    state, kinds = apply(level, State(), Place("it", (4, 4))), []
    while (move := hint(level, state, 3).move) and len(kinds) < 5:
        state, kinds = apply(level, state, move), [*kinds, type(move)]
    assert game.trace(level, aim=state.aims, place=state.placed).solved
    assert kinds == [Dial, Aim]
