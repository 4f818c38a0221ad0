"""The search, the proof's refusals, hints and the fairness gates, on machines and on each kind of piece."""

import numpy as np
import pytest

import game
from game.puzzle.model.state import State
from game.puzzle.rules.moves import apply, solution_state
from game.solver.budget import Budget
from game.solver.exact.planar_scene import why_not_planar
from game.solver.hints import hint
from game.solver.plays import PlaySpace
from game.solver.quality.duplicates import is_duplicate
from game.solver.quality.gates import Outcome, measure
from game.solver.quality.tolerance import tolerances
from game.solver.search.evaluation import Evaluator
from game.solver.search.luck import luck
from game.solver.search.random_search import search
from game.solver.solve import solve, windows_by_aim
from tests.support.solver.machines import LASER, corner, door, latch, placed, relay
from tests.support.solver.puzzles import MIRROR, bank_shot, level, periscope


def in_the_tray():
    """The laser must stand in the one zone that takes it, and shine by the mirror in the other."""
    return level(
        laser=[{"id": "torch", "tray": 1}],
        mirror=[MIRROR | {"tray": 1}],
        wall=[{"line": [[8, 0], [8, 6]]}],
        zone=[{"rectangle": [[1, 1], [3, 3]], "takes": "torch"}, {"rectangle": [[6, 7], [10, 8.5]], "takes": "mirror"}],
        target=[{"at": [14, 2]}],
        solution={"place": [{"piece": "torch", "at": [2, 2], "angle": 45}, {"piece": "mirror", "at": [8, 8]}]},
    )


def compound():
    """One piece is the whole periscope."""
    lower, upper = {"id": "scope", "tray": 1, "line": [[-0.4, -0.4], [0.4, 0.4]]}, {"part_of": "scope", "at": [0, 6]}
    return periscope(
        par=1, mirror=[lower, upper | {"line": lower["line"]}], solution=placed((4, 1.5, 0), piece="scope")
    )


def two_colours():
    return level(
        laser=[LASER | {"color": "red"}, LASER | {"id": "blue", "at": [1, 7], "color": "blue"}],
        mirror=[MIRROR | {"tray": 2}],
        target=[{"at": [9, 4.5], "colors": ["red", "blue"]}],
        solution=placed((9, 2, 45), (9, 7, 135)),
    )


def slanted_rail():
    rail = [[3, 2.2], [7, 1.8], [9, 3.6]]
    return level(
        laser=[LASER],
        mirror=[MIRROR | {"tray": 1, "rail": rail, "turn": False, "angle": 45}],
        target=[{"at": [4.1, 7], "radius": 0.15}],
        solution=placed((4.2, 2.08, 45)),
    )


PUZZLES = [door, relay, latch, slanted_rail, in_the_tray, compound, two_colours, corner]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("make", PUZZLES)
def test_the_search_finds_a_win(make, seed):
    found = search(make(), Budget(60_000), seed)
    assert found and game.trace(make(), aim=found.aims, place=found.placed).solved


@pytest.mark.parametrize("make", PUZZLES[:-1])
def test_following_the_ghosts_wins(make):
    puzzle, state = make(), State()
    for _ in puzzle.solution.place:
        state = apply(puzzle, state, hint(puzzle, state, 3).move)
    assert game.trace(puzzle, place=state.placed).solved


def test_hints_follow_the_order_of_the_steps():
    backwards = relay(solution=placed((14, 2, 45), (8, 2, 45), (3, 2, 45)))
    assert hint(backwards, State(), 3).move.at == (3, 2)


def test_a_hint_aims_a_laser_that_is_off_at_rest():
    lasers = [LASER | {"at": [1, 0.5]}, {"id": "late", "at": [2, 2], "angle": 0, "when": "key"}]
    puzzle = bank_shot(laser=lasers, switch=[{"id": "key", "at": [4, 0.5]}], solution={"aim": {"late": 45}})
    center, radius = hint(puzzle, State(), 2).region
    assert np.hypot(center[0] - 8, center[1] - 8) < radius


@pytest.mark.parametrize("make", PUZZLES)
def test_every_gate_can_be_measured(make):
    gates = {gate.name: gate.outcome for gate in measure(make(), effort=0.01)}
    assert gates["opens unsolved"] is gates["solution wins"] is Outcome.PASSED
    assert gates["forgiving"] is (Outcome.EXEMPT if make is corner else Outcome.PASSED)


def test_a_piece_on_a_rail_is_measured_along_it():
    (tolerance,) = tolerances(slanted_rail(), solution_state(slanted_rail()))
    assert "slide" in tolerance.what and tolerance.forgives


def test_luck_on_a_board_draws_holes_and_steps():
    """Of the five holes on the beam one wins, at two of its four angles."""
    one = corner(mirror=[corner().mirror[0].model_copy(update={"tray": 1})], target=[{"at": [4, 5.5]}], solution=None)
    assert luck(one, Budget(8000)) == pytest.approx(0.1, abs=0.02)


def test_other_wiring_makes_another_level():
    *walls, shutter = door().wall
    inverted = door(wall=[*walls, shutter.model_copy(update={"unless": None, "when": "key"})])
    assert is_duplicate(door(), door()) and not is_duplicate(door(), inverted)
    assert not is_duplicate(door(), door(switch=[{"id": "key", "at": [3, 8]}]))


SHUTTER = {"line": [[4, 3], [4, 5]], "unless": "key"}


@pytest.mark.parametrize(
    ("keys", "why", "solvable"),
    [
        ({"switch": [{"id": "key", "at": [3, 3], "through": True}], "wall": [SHUTTER]}, "switches", True),
        ({"switch": [{"id": "key", "at": [5, 5]}], "wall": [{"line": [[8, 0], [8, 5]]}, SHUTTER]}, "switches", None),
        ({"target": [{"id": "goal", "at": [14, 2], "colors": ["red", "blue"]}]}, "several colours", None),
    ],
)
def test_the_sweep_leaves_to_the_search_what_it_does_not_model(keys, why, solvable):
    report = solve(bank_shot(**keys), Budget(3000))
    assert (report.solvable, report.proved) == (solvable, False) and why in report.why_unproved


def test_the_sweep_does_not_prove_aims_between_a_boards_steps():
    puzzle = bank_shot(board={"step": 1, "turn": 15})
    assert "board" in why_not_planar(puzzle)
    assert windows_by_aim(puzzle, solve(puzzle, Budget(3000))) == {"laser": ((45, 45),)}


@pytest.mark.parametrize(
    ("laser", "pane"),
    [({"rays": 40, "width": 0.25}, []), ({}, [{"line": [[2.5, 1.5], [3.5, 2.5]], "reflectance": 0.001}])],
)
def test_the_search_sets_switches_by_the_full_light(laser, pane):
    """The switch gets only the outermost ray, or only a faint branch."""
    at = [3, 4] if pane else [3, 2.22]
    puzzle = level(
        laser=[LASER | laser],
        splitter=pane,
        switch=[{"id": "key", "at": at, "radius": 0.1, "needs": 0.0005}],
        wall=[{"line": [[8, 1], [8, 3]], "unless": "key"}],
        target=[{"at": [12, 2]}],
    )
    plays = PlaySpace(puzzle)
    assert game.trace(puzzle).solved and Evaluator(plays, rough=True).run(plays.opening[None])[0].won.all()
