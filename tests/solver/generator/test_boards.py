"""Generated boards, held to the real prover and the real gates."""

import datetime
import hashlib
from dataclasses import replace
from pathlib import Path

import pytest

from game.files.level.reader import parse_level
from game.files.level.writer import level_text
from game.puzzle.simulate.result import trace
from game.puzzle.warnings.level import level_warnings
from game.solver.boards import generate
from game.solver.boards.generate import FALSE_TRAILS, MIDDLE, family_of, generate_board, graded_lattice
from game.solver.boards.grading import deduction, false_trails, fewest_in_any_order, needs_foresight, some_beams
from game.solver.boards.lattice import Grid, Lattice
from game.solver.boards.layout import board_level
from game.solver.boards.optics import WEST, Optic
from game.solver.boards.recipes import Family
from game.solver.boards.splitmix import SplitMix
from game.solver.boards.walls import outlines
from game.solver.exact.board.prove import prove_board
from game.solver.generator.series import BoardDaily, BoardRound, Daily, EndlessRound, from_id, level_of
from game.solver.quality.depth import not_greedy
from game.solver.quality.gate import Outcome

LINES = (Path(__file__).parents[2] / "fixtures" / "generated-boards-2.txt").read_text().splitlines()
SHA256 = dict(line.split() for line in LINES)
QUICK = list(SHA256)[:6]
MONDAY = datetime.date(2027, 1, 4)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize("name", [name if name in QUICK else slow(name) for name in SHA256])
def test_the_board_is_as_released(name):
    assert hashlib.sha256(level_text(level_of(from_id(name))).encode()).hexdigest() == SHA256[name]


def test_the_random_numbers_are_splitmix64():
    rng = SplitMix(1234567)
    assert [rng.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


@pytest.mark.parametrize(("seed", "grade"), [(n, 1 + n % 3) for n in range(10)] + [slow(n, 4) for n in range(5)])
def test_there_is_one_solution_and_no_wall_to_spare(seed, grade):
    level = generate_board(seed, grade)
    proof = prove_board(level)
    assert (proof.complete, len(proof.solutions), proof.fewest) == (True, 1, level.par)
    assert trace(level, solution=True).solved
    assert parse_level(level_text(level)) == level
    assert not list(level_warnings(level))
    clues = [wall for wall in level.wall if not wall.part_of]
    assert clues
    for wall in clues:
        without = level.model_copy(update={"wall": tuple(other for other in level.wall if other is not wall)})
        assert len(prove_board(without, stop_after=2).solutions) == 2


def play_of(lattice, row):
    return {hole: Optic(optic) for hole, optic in enumerate(row.tolist()) if optic and hole not in lattice.fixed}


@pytest.mark.parametrize("family", Family)
def test_the_lattice_has_the_same_solutions_as_the_real_light(family):
    lattice = replace(graded_lattice(family, 2, SplitMix(3)), walls=())
    wins = [play_of(lattice, row) for row in lattice.wins(10_000)]
    with_no_piece_to_spare = [
        win for win in wins if not any({**other, **win} == win and len(other) == len(win) - 1 for other in wins)
    ]
    proof = prove_board(board_level(lattice, family, 2, SplitMix(0)))
    real = {frozenset(placed.at for placed in state.placed) for state in proof.solutions}
    modelled = {frozenset((x + 2, y + 2) for x, y in map(lattice.grid.place, win)) for win in with_no_piece_to_spare}
    assert proof.complete
    assert len(real) > 1
    assert real == modelled


@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 5))])
def test_from_the_middle_grade_the_greedy_player_loses(seed):
    assert not_greedy(generate_board(seed, MIDDLE)).outcome is Outcome.PASSED


def test_false_trails_are_the_other_layouts_that_are_as_cheap():
    # Two beams each step up a row. Either could do so in any column, and each then leaves the other all five.
    steps = {1: Optic.MIRROR_45, 6: Optic.MIRROR_45, 13: Optic.MIRROR_45, 18: Optic.MIRROR_45}
    lattice = Lattice(Grid(5, 4), (WEST, 4 * 10 + WEST), steps)
    assert deduction(lattice) == (4, (0, 1))
    # Walls that leave the second beam one column make it the one to begin with.
    assert deduction(replace(lattice, walls=(((0, 5), (2, 5), (4, 5)), ((8, 5),)))) == (0, (1, 0))
    assert needs_foresight(lattice)
    assert not needs_foresight(Lattice(Grid(5, 4), (WEST,), {1: Optic.MIRROR_45, 6: Optic.MIRROR_45}))


@pytest.mark.parametrize("family", Family)
def test_the_walls_are_chosen_by_the_same_measures_as_the_grade(family):
    lattice = replace(graded_lattice(family, 3, SplitMix(5)), walls=())
    trails = {some: false_trails(lattice, some) for some in some_beams(lattice)}
    assert fewest_in_any_order({some: len(plays) for some, plays in trails.items()}) == deduction(lattice).false_trails
    some, plays = max(trails.items(), key=lambda each: len(each[1]))
    crossings = lattice.crossings(plays, some)
    for number, play in enumerate(plays[:20]):
        lit = {
            lattice.grid.gap(hole, way)
            for beam, hole, way in lattice.shine(play_of(lattice, play)).visits
            if beam in some
        }
        assert {gap for gap, bits in crossings.items() if bits >> number & 1} == lit & crossings.keys()


@pytest.mark.parametrize("grade", range(1, 8))
def test_a_grade_has_its_false_trails(grade):
    assert deduction(graded_lattice(Family.MACHINES, grade, SplitMix(1))).false_trails in FALSE_TRAILS[grade - 1]


@pytest.mark.parametrize("family", Family)
def test_when_every_try_fails_the_last_resort_gives_a_board(family, monkeypatch):
    unlucky, plant = SplitMix(1), generate.plant
    monkeypatch.setattr(generate, "plant", lambda recipe, rng: None if rng is unlucky else plant(recipe, rng))
    assert len(graded_lattice(family, 7, unlucky).wins(2)) == 1


def test_walls_that_touch_are_one_shape_and_a_ring_is_refused():
    assert outlines((((1, 0),), ((0, 1),))) == [[(-1, 1), (1, 1), (1, -1), (2, -1), (2, 2), (-1, 2)]]
    assert outlines((((1, 2),), ((3, 2),), ((2, 1),), ((2, 3),))) is None


def test_every_family_comes_on_every_weekday():
    days = [BoardDaily(MONDAY + datetime.timedelta(days)) for days in range(35)]
    assert [day.grade for day in days[:7]] == [1, 2, 3, 4, 5, 6, 7]
    assert len({(day.grade, family_of(day.seed)) for day in days}) == 35


def test_ids_lead_back_to_their_own_series():
    puzzles = [BoardDaily(MONDAY), Daily(MONDAY), BoardRound(7, 3), EndlessRound(7, 3)]
    assert [from_id(puzzle.id) for puzzle in puzzles] == puzzles
    assert len(set(puzzles)) == 4
    assert from_id("daily-v2-2027-02-30") is from_id("endless-v3-1-1") is None


def test_a_grade_past_sunday_is_refused():
    with pytest.raises(ValueError, match="from 1 to 7, not 8"):
        generate_board(0, 8)
