import pytest

import game
from game.puzzle.rules.moves import solution_state
from game.solver.quality.depth import earned_gem, not_greedy, shared, tight
from game.solver.quality.gate import allowance
from game.solver.quality.gates import Outcome, measure
from game.solver.quality.greedy import play_greedily
from game.solver.quality.routes import uses
from tests.support.solver.machines import LASER, corner, door, latch, placed, relay
from tests.support.solver.puzzles import MIRROR, level, periscope


def one_mirror(**keys):
    return corner(target=[{"at": [4, 5]}], solution=placed((4, 2, 45)), par=1, **keys)


def test_a_greedy_player_wins_what_one_move_wins():
    tries, wins, win = play_greedily(one_mirror())
    assert (tries, wins) == (100, 100) and game.trace(one_mirror(), place=win.placed).solved


def test_a_greedy_player_breaks_ties_at_random_among_all_legal_moves():
    """The first mirror gains nothing. In 10 of its 50 poses, the second can then win."""
    assert play_greedily(corner(), tries=300).wins == pytest.approx(60, abs=20)
    assert play_greedily(corner(), seed=3, tries=20) == play_greedily(corner(), seed=3, tries=20)


def test_a_very_fine_board_is_sampled():
    puzzle = one_mirror(board={"step": 0.25, "turn": 1})
    gate = not_greedy(puzzle, allowance(puzzle, effort=0.01))
    assert gate.outcome is Outcome.FAILED and "a sample" in gate.detail


def test_a_greedy_player_goes_from_switch_to_switch():
    assert play_greedily(relay(), tries=10).wins >= 8


def test_a_greedy_player_falls_for_a_false_trail():
    """One mirror lights the near target at once, and leaves too few for the way through both."""
    targets = [{"at": [5, 4], "through": True}, {"at": [7, 4]}]
    assert not_greedy(corner(target=targets, challenge=True)).outcome is Outcome.PASSED


@pytest.mark.parametrize(
    ("keys", "deep", "outcomes"),
    [
        ({}, False, (Outcome.NOTED, Outcome.NOTED)),
        ({}, True, (Outcome.FAILED, Outcome.NOTED)),
        ({"challenge": True}, False, (Outcome.FAILED, Outcome.FAILED)),
    ],
)
def test_only_levels_that_are_held_to_depth_fail(keys, deep, outcomes):
    gates = {gate.name: gate.outcome for gate in measure(one_mirror(**keys), deep=deep, effort=0.05)}
    assert (gates["not greedy"], gates["shared"]) == outcomes


def columns(*xs, **keys):
    """`corner`, with holes only in these columns. Each is one solution."""
    return corner(board={"holes": [[x, y] for x in xs for y in (2, 4)], "turn": 90}, **keys)


@pytest.mark.parametrize(
    ("puzzle", "outcome", "words"),
    [
        (columns(3, 4, 5), Outcome.PASSED, "proved to have 3 solutions"),
        (columns(2, 3, 4, 5), Outcome.FAILED, "proved to have 4 solutions"),
        (columns(3, par=3), Outcome.FAILED, "smallest with 2 pieces"),
        (columns(3, par=1), Outcome.FAILED, "par is 1"),
        (columns(3, target=[{"at": [7, 5]}]), Outcome.FAILED, "no play wins"),
        (periscope(), Outcome.EXEMPT, "board"),
    ],
)
def test_tight_counts_the_solutions_and_checks_par(puzzle, outcome, words):
    gate = tight(puzzle)
    assert gate.outcome is outcome and words in gate.detail


def test_a_proof_that_is_cut_short_passes_nothing():
    gates = {gate.name: gate.outcome for gate in measure(columns(3, gem=[{"at": [3, 3]}]), effort=1e-12)}
    assert gates["tight"] is gates["earned gem"] is gates["no side door"] is Outcome.UNSURE


@pytest.mark.parametrize(("gem", "outcome"), [([3, 3], Outcome.PASSED), ([6, 4], Outcome.FAILED)])
def test_a_boards_gem_is_earned_if_another_solution_misses_it(gem, outcome):
    assert earned_gem(columns(3, 4, gem=[{"at": gem}])).outcome is outcome


@pytest.mark.parametrize(("par", "outcome"), [(2, Outcome.PASSED), (3, Outcome.FAILED)])
def test_a_boards_side_door_is_proved(par, outcome):
    gate = next(gate for gate in measure(columns(3, par=par), effort=0.05) if gate.name == "no side door")
    assert gate.outcome is outcome and bool(gate.side_solution) == (outcome is Outcome.FAILED)


def counts(puzzle):
    assert game.trace(puzzle, solution=True).solved
    return list(uses(puzzle, solution_state(puzzle)).values())


@pytest.mark.parametrize("puzzle", [periscope(), door(), relay(), latch()])
def test_a_piece_with_one_job_serves_once_however_many_steps_it_lasts(puzzle):
    assert set(counts(puzzle)) == {1}


def test_two_beams_on_the_two_faces_of_two_mirrors_are_shared():
    lasers = [LASER, LASER | {"id": "up", "at": [3, 1], "angle": 90}, LASER | {"id": "back", "at": [1, 4]}]
    targets = [{"at": [7, 4]}, {"at": [7, 2]}, {"at": [3, 5]}]
    assert shared(corner(laser=lasers, target=targets)).outcome is Outcome.PASSED
    assert counts(corner(laser=lasers, target=targets[:2])) == [2, 1]


def test_a_second_pass_counts():
    back = {"line": [[4, 7], [6, 7]]}
    puzzle = level(
        laser=[LASER | {"at": [3, 2]}],
        mirror=[MIRROR | {"tray": 1}, back],
        target=[{"at": [1, 2]}],
        solution=placed((5, 2, 45)),
    )
    assert counts(puzzle) == [2]


def test_a_beam_that_changes_its_job_between_steps_serves_twice():
    flap = {"line": [[-0.5, 0], [0.5, 0]], "at": [5, 5], "angle": 45, "when": "key"}
    puzzle = level(
        laser=[LASER],
        switch=[{"id": "key", "at": [5, 8], "latch": True}],
        mirror=[MIRROR | {"tray": 1}, flap],
        target=[{"at": [9, 5]}],
        solution=placed((5, 2, 45)),
    )
    assert counts(puzzle) == [2]


def test_many_rays_colours_and_stray_reflections_are_one_pass():
    puzzle = level(
        laser=[LASER | {"color": "white", "rays": 3, "width": 0.1}],
        glass=[{"id": "slab", "rectangle": [[-0.3, -1], [0.3, 1]], "tray": 1}, {"rectangle": [[7, 1], [8, 3]]}],
        target=[{"at": [12, 2]}],
        solution=placed((5, 2, 0), piece="slab"),
    )
    assert counts(puzzle) == [1]


def walled(gem):
    """A block between the laser's mirror and the target's, with a way round each side."""
    return level(
        par=2,
        laser=[LASER | {"at": [1, 4.5]}],
        mirror=[MIRROR | {"tray": 2}],
        wall=[{"rectangle": [[7, 3], [9, 6]]}],
        target=[{"at": [14, 4.5]}],
        gem=[{"at": gem}],
        solution=placed((4, 4.5, 22.5), (8, 8.5, (45 - 33.69) / 2)),
    )


def test_a_gem_on_one_of_two_ways_round_a_wall_is_earned():
    assert earned_gem(walled([6, 6.5])).outcome is Outcome.PASSED


@pytest.mark.parametrize(("gem", "why"), [([1.2, 1.5], "plain route"), ([4, 5], "a nudge")])
def test_a_gem_on_or_beside_the_only_route_is_not_earned(gem, why):
    puzzle = periscope(gem=[{"at": gem}])
    gate = earned_gem(puzzle, allowance(puzzle, effort=0.1))
    assert gate.outcome is Outcome.FAILED and why in gate.detail
