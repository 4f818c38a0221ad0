import pytest

from game.puzzle.model.level import Level
from game.solver.budget import Budget
from game.solver.exact.board.choices import board_choices
from game.solver.exact.board.prove import prove_board
from game.solver.plays import is_win
from game.solver.solve import solve
from tests.support.solver.machines import LASER, corner, door, latch, relay

LINE = {"line": [[-0.4, 0], [0.4, 0]], "angle": 45}
MIRROR = LINE | {"id": "mirror", "tray": 2}
FIBER = {"line": [[-0.3, 0], [0.3, 0]], "width": 0.6, "cladding": "mirror"}


def board(holes, turn=90, **tables):
    tables = {"laser": [LASER], "target": [{"at": [9, 2]}]} | tables
    return Level.model_validate({"board": {"holes": holes, "turn": turn}} | tables)


def counted(level, **options):
    proof = prove_board(level, **options)
    assert proof.complete
    assert all(is_win(level, state) for state in proof.solutions)
    return len(proof.solutions), proof.fewest


@pytest.mark.parametrize(
    ("kind", "keys", "angles"),
    [
        ("mirror", LINE, 12),
        ("mirror", LINE | {"back": "wall"}, 24),
        ("mirror", LINE | {"turn": False}, 1),
        ("mirror", {"line": [[0, 0], [0.4, 0]]}, 24),
        ("mirror", {"circle": {"center": [0, 0], "radius": 0.3}, "back": "wall"}, 1),
        ("glass", {"circle": {"center": [0, 0], "radius": 0.3}}, 1),
        ("glass", {"circle": {"center": [0.1, 0], "radius": 0.3}}, 24),
        ("glass", {"regular": {"sides": 3, "radius": 0.4}}, 8),
        ("wall", {"rectangle": {"center": [0, 0], "size": [0.6, 0.6]}}, 6),
        ("fiber", FIBER, 12),
        ("lens", LINE | {"focal": 2}, 12),
        ("laser", {"angle": 0}, 24),
    ],
)
def test_angles_that_are_the_same_by_symmetry_are_one_choice(kind, keys, angles):
    level = board([[4, 4]], turn=15, **{kind: [keys | {"id": "piece", "tray": 1}]})
    assert len(board_choices(level)[-1].poses) == angles


def test_a_board_has_a_solution_for_each_column():
    assert counted(corner()) == (5, 2)
    assert counted(corner(), most_pieces=1) == (0, None)


@pytest.mark.parametrize("twin", [{}, {"line": [[0, -0.4], [0, 0.4]]}, {"rail": [[2, 2], [6, 2]]}])
def test_tray_entries_that_are_the_same_piece_add_no_solutions(twin):
    mirrors = [MIRROR | {"tray": 1}, MIRROR | {"id": "twin", "tray": 1} | twin]
    assert counted(corner(mirror=mirrors, solution=None)) == (5, 2)


def test_unlike_pieces_that_change_places_are_another_solution():
    mirrors = [MIRROR | {"tray": 1}, MIRROR | {"id": "dull", "tray": 1, "reflectance": 0.9}]
    assert counted(corner(mirror=mirrors, solution=None)) == (10, 2)


def test_a_solution_may_hold_a_smaller_one():
    detour = board([[3, 2], [3, 4], [5, 4], [5, 2]], mirror=[MIRROR | {"tray": 4}])
    assert [len(state.placed) for state in prove_board(detour).solutions] == [0, 4]


def test_each_angle_of_an_unlit_pivot_is_another_solution():
    assert counted(board([], mirror=[LINE | {"id": "pivot", "at": [5, 6], "turn": True}])) == (2, 0)


def test_pieces_that_overlap_do_not_win_together():
    def periscope(half):
        mirror = {"id": "mirror", "tray": 2, "line": [[-half, 0], [half, 0]], "angle": 45}
        return board([[4, 2], [4, 3]], mirror=[mirror], target=[{"at": [1, 3]}])

    assert counted(periscope(0.6)) == (1, 2)
    assert counted(periscope(0.9)) == (0, None)


def test_a_piece_counts_where_only_its_far_end_is_lit():
    arm = {"id": "arm", "tray": 1, "line": [[0, 0], [2.5, 0]]}
    assert counted(board([[4, 4]], wall=[arm], target=[{"at": [9, 2], "below": 0.1}])) == (1, 1)


def test_a_sensor_that_stray_light_reaches_later_in_the_run_is_shaded():
    second = LASER | {"id": "second", "at": [1, 6], "when": "key"}
    level = board(
        [[5, 6], [5, 4]],
        laser=[LASER, second],
        switch=[{"id": "key", "at": [3, 2], "through": True}],
        wall=[LINE | {"id": "shade", "tray": 1, "turn": False}],
        target=[{"at": [9, 2]}, {"at": [9, 6], "below": 0.1}],
    )
    assert [[each.at for each in state.placed] for state in prove_board(level).solutions] == [[(5, 6)]]


@pytest.mark.parametrize(("machine", "fewest"), [(door, 2), (relay, 3), (latch, 2)])
def test_machines_are_proved(machine, fewest):
    mirrors = [MIRROR | {"tray": fewest}, *(each.model_dump(exclude_unset=True) for each in machine().mirror[1:])]
    assert counted(machine(board={"step": 1, "turn": 90}, mirror=mirrors))[1] == fewest


def test_a_proof_that_is_stopped_early_claims_nothing_but_keeps_its_wins():
    proof = prove_board(corner(), stop_after=2)
    assert (proof.complete, len(proof.solutions), proof.fewest) == (False, 2, None)


def test_solve_gives_a_win_and_no_count_when_the_budget_ends():
    level = corner(mirror=[MIRROR | {"tray": 20}])
    report = solve(level, Budget(traces=2_000))
    assert (report.solvable, report.proved, report.solutions, report.fewest) == (True, False, None, None)
    assert is_win(level, report.solution)
    assert "budget ended" in report.why_unproved
    assert prove_board(level, budget := Budget(traces=100)).decisions == budget.spent == 100


def test_a_cancelled_proof_stops():
    calls = iter(range(10**9))
    endless = corner(mirror=[MIRROR | {"tray": 25}], board={"step": 0.5, "turn": 15})
    assert not prove_board(endless, Budget(cancelled=lambda: next(calls) > 3)).complete


def test_light_that_is_too_long_to_trace_is_no_proof():
    room = {"rectangle": [[0.5, 0.5], [8, 8]], "hollow": True}
    level = board([[4, 5]], mirror=[MIRROR, room], max_bounces=10**7)
    assert "could not be traced" in prove_board(level).why_incomplete


def test_a_board_of_too_many_poses_is_refused():
    level = corner(board={"step": 0.1, "turn": 1}, solution=None)
    assert "past the limit of 200,000 poses" in prove_board(level).why_incomplete


@pytest.mark.parametrize("facing", [0, 180])
@pytest.mark.parametrize("angle", [45, 225])
def test_light_at_exactly_90_degrees_to_a_facing_counts_whichever_way_round_the_mirror_is(facing, angle):
    level = board([[8, 2]], mirror=[MIRROR | {"angle": angle}], target=[{"at": [8, 8], "facing": facing}])
    assert counted(level) == (1, 1)
