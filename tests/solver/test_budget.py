"""Work stops at the deadline and stays in bounded memory, and what was not traced is never passed off as a loss."""

import itertools
import threading
import tracemalloc

import numpy as np
import pytest

import game
from game.optics import batch as running
from game.puzzle.model.state import State
from game.puzzle.simulate.batch import preview, trace_batch
from game.solver.budget import Budget
from game.solver.exact import beam_tracing, planar_scene
from game.solver.hints import hint
from game.solver.plays import is_win
from game.solver.quality.gates import Outcome, measure
from game.solver.solve import solve, warm_up
from tests.support.solver.puzzles import bank_shot, level


def trapped(**laser):
    """Ten million legs for any aim."""
    return level(
        max_bounces=10_000_000,
        laser=[{"at": [7, 4], "angle": 33} | laser],
        mirror=[{"circle": {"center": [8, 4], "radius": 2}}],
        target=[{"at": [1, 1]}],
    )


def test_an_endless_ray_is_given_up_in_bounded_memory():
    puzzle = trapped(turn=False)
    warm_up(puzzle)
    tracemalloc.start()
    report = solve(puzzle, Budget(10))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (report.solvable, report.proved) == (None, False)
    assert "could not be traced" in report.why_unproved
    assert peak < 150e6


def test_one_trace_of_many_rays_can_be_stopped_midway():
    wide, asked = (
        level(laser=[{"at": [1, 4], "angle": 0, "rays": 1_000_000, "width": 0.1}], target=[{"at": [8, 4]}]),
        itertools.count(),
    )
    with Budget(cancelled=lambda: next(asked) > 2).enforced() as deadline:
        assert is_win(wide, State()) is None
    assert deadline.untraced == 1


def test_a_play_that_is_traced_in_parts_reads_the_same(monkeypatch):
    monkeypatch.setattr(running, "_MOST_LEGS_A_CALL", 64)
    puzzle = bank_shot(
        laser=[{"id": "laser", "at": [2, 2], "angle": 0, "rays": 500, "spread": 20}],
        glass=[{"id": "disc", "circle": {"center": [0, 0], "radius": 1}, "tray": 1}],
    )
    poses = np.array([[[5, 5, 0]], [[np.nan] * 3]])
    power = trace_batch(puzzle, ["disc"], np.array([[45.0], [40.0]]), poses).power[:, 0]
    plays = {"aim": {"laser": 45}, "place": [{"piece": "disc", "at": [5, 5]}]}, {"aim": {"laser": 40}}
    expected = [game.trace(puzzle, **play).goals[0].power for play in plays]
    assert min(expected) > 0 and power == pytest.approx(expected, rel=1e-12)


def test_a_preview_of_an_endless_ray_is_short():
    light = preview(trapped(), State(), most_rays=1)
    assert light.truncated and len(light.power) < 300_000


def test_work_that_cannot_be_interrupted_is_not_waited_for(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr("game.solver.solve.why_not_planar", lambda level: release.wait(60) and "stuck")
    report = solve(bank_shot(), Budget(seconds=0))
    release.set()
    assert (report.solvable, report.proved) == (None, False) and "time ran out" in report.why_unproved


def test_an_error_in_timed_work_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        Budget(seconds=60).wait_for(lambda: 1 / 0)


@pytest.mark.parametrize(
    ("module", "limit", "reason"), [(planar_scene, "MOST_CROSSINGS", "cross"), (beam_tracing, "_MOST_HELD", "many")]
)
def test_a_sweep_that_outgrows_its_memory_is_no_proof(monkeypatch, module, limit, reason):
    monkeypatch.setattr(module, limit, 0)
    report = solve(bank_shot(wall=[{"line": [[1, 6], [2, 7]]}, {"line": [[1, 7], [2, 6]]}]), Budget(5000))
    assert report.solvable and not report.proved and reason in report.why_unproved


def test_gates_are_unsure_of_what_they_could_not_trace(monkeypatch):
    monkeypatch.setattr(running, "_MOST_LEGS_A_RAY", 1 << 17)
    outcomes = {gate.name: gate.outcome for gate in measure(trapped())}
    assert outcomes["opens unsolved"] is outcomes["not luck"] is Outcome.UNSURE


def test_a_hint_says_when_the_light_takes_too_long():
    assert "too long" in hint(trapped(), State(), 2, seconds=0).text


def test_a_search_among_a_thousand_targets_ends():
    targets = [{"at": [1 + k % 40 / 4, 1 + k // 40 / 4], "radius": 0.01} for k in range(1030)]
    crowded = level(laser=[{"at": [0.5, y], "angle": 0} for y in (2, 3)], target=targets)
    assert solve(crowded, Budget(200)).solvable is None
