import math

import numpy as np
import pytest

import game
from game.solver.budget import Budget
from game.solver.exact.planar_scene import why_not_planar
from game.solver.plays import PlaySpace
from game.solver.solve import solve
from game.solver.windows import merge_windows
from tests.support.solver.puzzles import MIRROR, bank_shot, level

ROOM = {"rectangle": [[0.5, 0.5], [15.5, 8.5]], "hollow": True}


def solved(puzzle, traces=500_000):
    return solve(puzzle, Budget(traces))


@pytest.mark.parametrize("radius", [0.25, 1e-6, 1e-10])
def test_a_window_is_what_the_targets_image_subtends(radius):
    report, half = solved(bank_shot(radius)), math.degrees(math.asin(radius / math.hypot(12, 12)))
    assert report.solvable and report.proved
    assert report.windows == (pytest.approx((45 - half, 45 + half), abs=1e-12),)
    assert report.luck == pytest.approx(half / 180, rel=1e-3)


def test_a_walled_off_target_is_proved_out_of_reach():
    report = solved(bank_shot(wall=[{"line": [[13, 0], [13, 3], [16, 3]]}]))
    assert (report.solvable, report.proved, report.windows) == (False, True, ())


def test_the_proof_is_within_the_bounce_limit():
    assert solved(bank_shot(max_bounces=0)).solvable is False
    assert solved(bank_shot(max_bounces=1)).solvable


@pytest.mark.parametrize("aim", [0, 45, 180, 20.556])
def test_an_aim_that_wins_only_by_the_corner_rule_is_found(aim):
    def ahead(along, aside):
        point = complex(8, 4.5) + complex(along, aside) * complex(math.cos(turn), math.sin(turn))
        return [point.real, point.imag]

    turn = math.radians(aim)
    report = solved(
        level(
            laser=[{"at": ahead(-3, 0), "angle": aim + 90}],
            mirror=[{"line": [ahead(0, 0), ahead(1, 1)]}],
            target=[{"at": ahead(3, 0)}, {"at": ahead(0, 3)}],
        )
    )
    assert report.proved and report.solvable
    assert report.windows == (pytest.approx((aim, aim), abs=1e-9),)


def test_a_window_across_zero_is_two():
    report = solved(level(laser=[{"at": [2, 2], "angle": 90}], target=[{"at": [4, 2], "radius": 1}]))
    assert report.windows == (pytest.approx((0, 30)), pytest.approx((330, 360)))


def test_windows_end_with_the_lasers_range():
    laser = {"at": [2, 2], "angle": 350, "turn": [340, 10]}
    report = solved(level(laser=[laser], target=[{"at": [4, 2], "radius": 1}]))
    assert report.windows == ((0, 10), (340, 360))
    assert report.luck == 1


def test_an_opening_aim_outside_the_range_counts():
    laser = {"at": [2, 2], "angle": 0, "turn": [90, 100]}
    assert solved(level(laser=[laser], target=[{"at": [4, 2]}])).windows == ((0, 0),)


def test_a_range_of_one_angle_counts():
    report = solved(bank_shot(laser=[{"id": "laser", "at": [2, 2], "angle": 0, "turn": [45, 45]}]))
    assert report.proved and report.windows == ((45, 45),)


def test_a_spent_budget_claims_no_proof():
    shut_in = level(
        laser=[{"at": [3, 3], "angle": 0}],
        mirror=[ROOM],
        wall=[{"rectangle": [[11.9, 5.9], [12.1, 6.1]]}],
        target=[{"at": [12, 6], "radius": 0.05}],
    )
    report = solved(shut_in, traces=3000)
    assert (report.solvable, report.proved) == (None, False)
    assert "budget" in report.why_unproved


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"glass": [{"id": "slab", "rectangle": [[1, 6], [2, 7]]}]}, "slab bends light"),
        ({"wall": [{"id": "post", "circle": {"center": [8, 2], "radius": 1}}]}, "post is curved"),
        ({"laser": [{"id": "laser", "at": [2, 2], "angle": 0, "rays": 3, "width": 0.1}]}, "several rays"),
    ],
)
def test_beyond_the_sweep_windows_are_sampled_and_nothing_is_proved(keys, reason):
    report = solved(bank_shot(**keys), traces=5000)
    assert report.solvable and not report.proved and reason in report.why_unproved
    assert any(low < 45 < high and high - low == pytest.approx(1.688, abs=0.4) for low, high in report.windows)


def test_pieces_are_beyond_the_sweep():
    assert why_not_planar(bank_shot(mirror=[MIRROR | {"tray": 1}]))


def random_room(rng):
    """On whole numbers, so that corners line up and edges coincide, with every rule that the sweep knows."""

    def line():
        start = rng.integers((2, 1), (15, 9))
        return {
            "line": [
                start.tolist(),
                (start + rng.choice([-3, -2, 2, 3]) * rng.permutation([1, rng.integers(-1, 2)])).tolist(),
            ]
        }

    def some(*choices):
        return choices[rng.integers(len(choices))]

    def disc(**rules):
        return {"at": rng.uniform((1, 1), (15, 8)).round(2).tolist(), "radius": 0.6, "needs": 0.01} | rules

    sided = {"back": some("wall", "clear")}
    return level(
        max_bounces=5,
        laser=[
            {"at": [4.25, 3.5], "angle": 0, "color": some("red", "red", "white"), "polarization": some("none", "s")},
            {"at": [9.3, 6.1], "angle": rng.uniform(0, 360), "turn": False, "power": 0.005},
        ],
        mirror=[
            ROOM,
            line() | {"reflectance": 0.6},
            line() | sided,
            line() | {"band": [600, 700], "invert": some(True, False)} | some({}, sided),
            {"regular": {"center": [11, 3], "sides": 3, "radius": 1}} | sided,
        ],
        splitter=[line(), line() | {"band": [380, 500], "reflectance": 0.3}],
        filter=[line() | {"color": some("red", "blue")}],
        polarizer=[line() | {"passes": some("s", "p")}],
        wall=[line()],
        target=some(
            [disc(facing=rng.uniform(0, 360)), disc(needs=None, below=0.2)],
            [disc(bounces=[2, 3], color="red")],
            [disc(through=True, order=1), disc(order=2)],
            [disc(through=True, needs=0.1, below=0.6)],
            [disc(at=[12, 6.5], needs=None, below=0.1), disc(at=[12.5, 6.8])],
        ),
    )


@pytest.mark.parametrize("seed", range(25))
def test_the_tracer_wins_inside_the_windows_and_nowhere_else(seed):
    rng = np.random.default_rng(seed)
    room = random_room(rng)
    while why_not_planar(room):
        room = random_room(rng)
    report = solved(room)
    assert report.proved
    windows = np.reshape(report.windows, (-1, 2))
    wide = windows[np.ptp(windows, axis=1) > 1e-6]
    aims = np.concatenate(
        [rng.uniform(0, 360, 500), windows.mean(axis=1), (wide[..., None] + (-1e-7, 1e-7)).ravel() % 360]
    )
    plays = PlaySpace(room)
    rows = np.tile(plays.opening, (len(aims), 1))
    rows[:, 0] = aims
    inside = ((windows[:, :1] <= aims) & (aims <= windows[:, 1:])).any(axis=0)
    assert aims[plays.win(rows) != inside].tolist() == []


def test_a_surface_acts_under_one_that_the_light_takes_no_notice_of():
    line = {"line": [[4, 8], [12, 8]]}
    report = solved(bank_shot(mirror=[line | {"band": [380, 500]}], splitter=[line]))
    assert report.proved and report.windows == solved(bank_shot()).windows


def test_windows_are_tidied():
    assert merge_windows([(350, 370), (5, 20), (-100, -90), (20, 20)]) == ((0, 20), (260, 270), (350, 360))


@pytest.mark.parametrize(("keys", "is_won"), [({"below": 0.1}, True), ({}, False)])
def test_with_no_laser_the_solver_agrees_with_the_verdict(keys, is_won):
    dark = game.Level.model_validate({"target": [{"at": [8, 4]} | keys]})
    report = solved(dark)
    assert report.proved
    assert report.solvable == game.trace(dark).solved == is_won
