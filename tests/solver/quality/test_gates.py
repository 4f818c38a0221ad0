import itertools

import pytest

import game
from game.solver.quality.duplicates import is_duplicate
from game.solver.quality.gates import Outcome, cheap_gates, measure
from game.solver.quality.standards import campaign_standards, level_standards
from tests.support.solver.puzzles import MIRROR, PERISCOPE_SOLUTION, bank_shot, level, periscope


def by_name(gates):
    return {gate.name: gate for gate in gates}


def failed(gates):
    return {gate.name for gate in gates if gate.outcome is Outcome.FAILED}


def test_a_good_level_passes_every_gate():
    gates = list(measure(periscope(), others={"bank-shot": bank_shot()}, effort=0.2, depth=False))
    assert [gate.outcome for gate in gates] == [Outcome.PASSED] * 6


@pytest.mark.parametrize(
    ("puzzle", "gate"),
    [
        (bank_shot(laser=[{"id": "laser", "at": [2, 2], "angle": 45}]), "opens unsolved"),
        (bank_shot(solution={"aim": {"laser": 50}}), "solution wins"),
        (bank_shot(solution=None), "solution wins"),
        (periscope(solution={"place": [PERISCOPE_SOLUTION[0] | {"at": [9, 3]}]}), "solution wins"),
        (bank_shot(0.06, solution={"aim": {"laser": 45.01}}), "forgiving"),
    ],
)
def test_each_cheap_gate_can_fail(puzzle, gate):
    assert failed(cheap_gates(puzzle)) == {gate}


@pytest.mark.parametrize(("radius", "aim"), [(0.001, 45), (0.09, 45.1)])
def test_a_snap_step_or_half_a_degree_forgives(radius, aim):
    assert not failed(cheap_gates(bank_shot(radius, solution={"aim": {"laser": aim}})))


def test_a_flush_piece_need_only_forgive_sliding():
    tap = level(
        fresnel=False,
        laser=[{"at": [2, 5.8], "angle": -20, "turn": False}],
        glass=[
            {"rectangle": [[1, 5.03], [8, 6]]},
            {"id": "tap", "rectangle": [[-0.7, -1], [0.7, 0]], "tray": 1},
        ],
        wall=[{"line": [[8, 4.9], [8, 6.1]]}],
        target=[{"at": [10, 1.7], "radius": 0.5}],
        solution={"place": [{"piece": "tap", "at": [4.11, 5.03]}]},
    )
    gate = by_name(cheap_gates(tap))["forgiving"]
    assert gate.outcome is Outcome.PASSED and "slide" in gate.detail


def test_a_wide_open_target_is_luck_except_in_a_first_level():
    easy = level(laser=[{"at": [2, 2], "angle": 90}], target=[{"at": [4, 2], "radius": 1}])
    assert "16.67%" in by_name(measure(easy))["not luck"].detail
    assert "not luck" in failed(measure(easy))
    assert by_name(measure(easy, teaches=True))["not luck"].outcome is Outcome.EXEMPT


def test_a_piece_that_wins_wherever_it_falls_is_luck():
    assert "not luck" in failed(measure(periscope(target=[{"at": [3, 4], "radius": 1}], par=1), effort=0.1))


@pytest.mark.parametrize(
    ("keys", "pieces"),
    [
        ({"laser": [{"id": "laser", "at": [1, 7], "angle": 270}]}, 0),
        ({"wall": [{"rectangle": [[6, 0], [7, 2]]}]}, 1),
    ],
)
def test_a_side_door_comes_with_its_solution(keys, pieces):
    puzzle = periscope(**keys)
    gate = by_name(measure(puzzle, effort=0.2))["no side door"]
    assert gate.outcome is Outcome.FAILED and len(gate.side_solution.placed) == pieces
    assert game.trace(puzzle, aim=gate.side_solution.aims, place=gate.side_solution.placed).solved


def test_a_search_too_weak_to_find_the_intended_win_vouches_for_nothing():
    assert by_name(measure(periscope(), effort=1e-4))["no side door"].outcome is Outcome.UNSURE


def test_a_cancelled_measurement_gives_no_half_made_gate():
    asked = itertools.count()
    names = [gate.name for gate in measure(periscope(), cancelled=lambda: next(asked) > 3)]
    assert names == ["opens unsolved", "solution wins", "forgiving"]


def moved_bank_shot(move, target=14 + 2j):
    def point(z):
        return [move(z).real, move(z).imag]

    return level(
        laser=[{"at": point(2 + 2j), "angle": 0}],
        mirror=[{"line": [point(4 + 8j), point(12 + 8j)]}],
        wall=[{"polygon": [point(z) for z in (7.5, 8.5, 8.5 + 5j, 7.5 + 5j)]}],
        target=[{"at": point(target)}],
    )


@pytest.mark.parametrize(
    "twin",
    [
        moved_bank_shot(lambda z: z.conjugate() + 9j),
        moved_bank_shot(lambda z: z * (0.8 + 0.6j) + 1),
        moved_bank_shot(lambda z: z + 0.7, target=14.3 + 2.2j),
    ],
)
def test_a_level_mirrored_turned_or_shifted_is_a_repeat(twin):
    assert failed(cheap_gates(bank_shot(), {"twin": twin})) == {"not a repeat"}


def test_another_target_or_another_tray_makes_another_level():
    assert not is_duplicate(bank_shot(), moved_bank_shot(lambda z: z, target=11 + 4j))
    assert not is_duplicate(periscope(), periscope(mirror=[MIRROR | {"tray": 3}]))


def test_the_campaign_asks_for_words_a_par_and_a_choice():
    assert failed(level_standards(bank_shot(), teaches=False)) == {"complete", "a choice"}
    assert failed(level_standards(bank_shot(), teaches=True)) == {"complete"}
    assert failed(level_standards(periscope(name="A", brief="B", lesson="C", par=1), teaches=False)) == {"par is met"}


def test_the_campaign_asks_for_full_chapters_mostly_with_pieces():
    good = [[periscope(name=f"{chapter}.{number}") for number in range(12)] for chapter in range(6)]
    assert not failed(campaign_standards(good))
    one_short = [periscope(name=f"new {number}") for number in range(11)]
    assert failed(campaign_standards([*good, one_short])) == {"full chapters"}
    assert failed(campaign_standards([[bank_shot()] * 4])) == {gate.name for gate in campaign_standards(good)}
