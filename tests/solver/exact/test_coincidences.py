"""A proof agrees with the tracer on small lattices, where everything coincides."""

import math

import numpy as np
import pytest

import game
from game.puzzle.rules.turns import may_turn_to
from game.solver.budget import Budget
from game.solver.exact import sweep
from game.solver.exact.planar_scene import why_not_planar
from game.solver.plays import PlaySpace
from game.solver.solve import solve
from tests.support.solver.puzzles import bank_shot, level

SNAP_STEPS = 2.5 * np.arange(144)
LATTICE_DIRECTIONS = np.unique([math.degrees(math.atan2(y, x)) % 360 for x in range(-9, 10) for y in range(-9, 10)])


def lattice_level(rng):
    unit, size = rng.choice([1, 1, 0.1, 2.5]), rng.integers(3, 7, 2)

    def some(*choices):
        return choices[rng.integers(len(choices))]

    def point():
        return (unit * rng.integers(size + 1)).tolist()

    def shape():
        return some(
            {"line": [point(), point()]}, {"line": [point() for _ in range(3)]}, {"rectangle": [point(), point()]}
        )

    def several(make, most):
        return [make() for _ in range(rng.integers(most + 1))]

    def target():
        need = some({}, {}, {"needs": 0.6}, {"needs": 0.1, "below": 0.6}, {"below": 0.1})
        rule = some({}, {}, {"facing": 45 * int(rng.integers(8))}, {"bounces": [1, 2]}, {"order": some(1, 2)})
        return (
            {"at": point(), "radius": unit * some(0.25, 0.5, 1, 1, 0.5**0.5), "through": some(0, 0, 1) > 0}
            | need
            | rule
        )

    while True:
        turn = some(True, True, True, (45 * rng.choice(17, 2, replace=False) - 360).tolist())
        try:
            made = level(
                size=(unit * size).tolist(),
                max_bounces=some(1, 3, 6),
                laser=[{"id": "laser", "at": point(), "angle": some(0, 45, 100), "turn": turn}],
                mirror=several(
                    lambda: shape() | some({}, {}, {"back": "wall"}, {"back": "clear"}, {"band": [400, 500]}), 2
                ),
                wall=several(shape, 1),
                splitter=several(shape, 1),
                filter=several(lambda: shape() | {"color": some("red", "red", "blue")}, 1),
                polarizer=several(shape, 1),
                target=[target(), *several(target, some(0, 1, 2))],
            )
            if not any(made.faults()) and not why_not_planar(made):
                return made
        except ValueError:
            continue


def disagreements(puzzle, report, aims, margin):
    """The aims at which the proof is wrong, but for those within a margin of a window's end."""
    windows, aims = np.reshape(report.windows, (-1, 2)), aims[may_turn_to(puzzle.laser[0], aims)]
    aims = aims[(np.abs((aims[:, None] - windows.ravel() + 180) % 360 - 180) >= margin).all(axis=1)]
    claimed = [((windows[:, :1] <= turn) & (turn <= windows[:, 1:])).any(axis=0) for turn in (aims, aims + 360)]
    return aims[PlaySpace(puzzle).win(aims[:, None]) != np.logical_or(*claimed)].tolist()


@pytest.mark.parametrize("seed", range(60))
def test_a_proof_agrees_with_the_tracer_on_a_lattice(seed):
    rng = np.random.default_rng(seed)
    puzzle = lattice_level(rng)
    report = solve(puzzle, Budget(500_000))
    assert report.proved, report.why_unproved
    assert report.solvable == bool(report.windows)
    assert disagreements(puzzle, report, SNAP_STEPS, margin=0) == []
    assert disagreements(puzzle, report, np.append(LATTICE_DIRECTIONS, rng.uniform(0, 360, 500)), margin=1e-9) == []


def proof(at, **keys):
    puzzle = level(laser=[{"id": "laser", "at": at, "angle": 0}], **keys)
    report = solve(puzzle, Budget(100_000))
    assert report.proved
    for aim in SNAP_STEPS.tolist():
        won = game.trace(puzzle, aim={"laser": aim}).solved
        assert won == any(low <= aim <= high for low, high in report.windows), aim
    return report


def test_a_laser_on_the_border_has_no_window_out_of_the_field():
    report = proof([0, 2], target=[{"at": [0, 4], "radius": 1}])
    assert report.windows == (pytest.approx((60, 90)),)


def test_light_that_passes_a_filter_on_the_border_has_escaped():
    keys = {"filter": [{"line": [[16, 0], [16, 9]], "color": "red"}], "target": [{"at": [16, 8], "radius": 1}]}
    ((low, _),) = proof([8, 2], **keys).windows
    assert low == pytest.approx(math.degrees(math.atan2(5, 8)))


def test_a_target_that_touches_a_mirror_from_behind_opens_no_wide_window():
    report = proof([6.5, 5.5], mirror=[{"rectangle": [[1, 1], [8, 5]]}], target=[{"at": [7, 4], "radius": 1}])
    assert report.luck < 1e-6


def test_the_one_aim_that_two_hoods_share_is_found():
    hoods = [{"at": [x, 4], "facing": facing, "through": True} for x, facing in ((4, 90), (6, 270))]
    assert proof([2, 4], target=hoods).windows == ((0, 0),)


def test_a_sweep_that_the_tracer_contradicts_is_no_proof(monkeypatch):
    monkeypatch.setattr(sweep, "wins", lambda level, power: np.zeros(len(power), dtype=bool))
    report = solve(bank_shot(), Budget(5000))
    assert report.solvable and not report.proved and "differ" in report.why_unproved


def test_the_back_of_a_mirror_hides_a_mirror_on_the_same_line():
    mirrors = [{"line": [[4, 8], [12, 8]], "back": "wall"}, {"line": [[4, 8], [12, 8]]}]
    keys = {"wall": [{"line": [[8, 0], [8, 5]]}], "target": [{"at": [14, 2]}]}
    assert proof([2, 2], mirror=mirrors, **keys).solvable is False
    assert proof([2, 2], mirror=mirrors[1:], **keys).solvable


def test_a_solid_target_hides_a_see_through_one_on_the_same_disc():
    assert proof([2, 2], target=[{"at": [6, 2]}, {"at": [6, 2], "through": True}]).solvable is False
