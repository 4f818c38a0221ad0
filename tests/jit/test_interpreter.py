"""The kernels' source in Python gives what their machine code does, bit for bit."""

import math
import sys
from contextlib import contextmanager

import numpy as np
import pytest

import game
from game.compiled import compiled, row_dtype
from game.files.level.catalog import campaign, examples
from game.jit.entry import Entry, machine_code
from game.jit.interpreter import interpret
from game.jit.memory import Memory, TooLongError
from game.optics.kernel import laws
from game.solver.boards.generate import generate_board
from game.solver.budget import Budget
from game.solver.solve import solve

FEW_LEGS, MANY_LEGS = 100, 20_000


@contextmanager
def interpreted():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Entry, "__call__", lambda self, *given: interpret(self.kernel_function, given, Memory(math.inf)))
        yield


def outcome(path, solution):
    level = game.load_level(path)
    result = game.trace(level, solution=solution and level.solution is not None)
    light = result.light
    arrays = result.segments, result.power, result.ended, result.delay, light.normal, light.reflections
    return result.solved, result.steps, result.targets, result.energy, [np.asarray(each).tobytes() for each in arrays]


def assert_same_both_ways(entries, solution, most_legs):
    compared = 0
    for entry in entries:
        with machine_code():
            expected = outcome(entry.path, solution)
        if len(expected[-1][1]) // 8 <= most_legs:
            with interpreted():
                assert outcome(entry.path, solution) == expected, entry.id
            compared += 1
    assert compared > len(entries) / 2


def test_the_campaigns_small_wins_are_the_same():
    assert_same_both_ways(campaign(), True, FEW_LEGS)


@pytest.mark.slow
@pytest.mark.parametrize("solution", [False, True])
def test_every_bundled_level_is_the_same(solution):
    assert_same_both_ways([*campaign(), *examples()], solution, MANY_LEGS)


@pytest.mark.slow
def test_a_board_is_made_and_proved_the_same():
    def made_and_proved():
        level = generate_board(0, 1)
        report = solve(level, Budget())
        return level, report.solutions, report.solution

    with machine_code():
        expected = made_and_proved()
    with interpreted():
        assert made_and_proved() == expected


def awkward(numbers, results):
    for row in range(len(numbers)):
        a, b = numbers[row, 0], numbers[row, 1]
        results[row, 0], results[row, 1], results[row, 2], results[row, 3] = a / b, a**2, a**3, a**b
        results[row, 4], results[row, 5], results[row, 6] = math.hypot(a, b), math.sqrt(a), math.log(a)
        results[row, 7], results[row, 8], results[row, 9] = np.exp(a), np.arcsin(a), np.sinh(a)
        results[row, 10], results[row, 11], results[row, 12] = min(a, b), max(a, b), math.cos(a)
        results[row, 12] /= b


def test_arithmetic_rounds_the_same_and_never_raises():
    special = [0.0, -0.0, 1.0, -2.5, 1e300, math.inf, -math.inf, math.nan]
    numbers = np.r_[[(a, b) for a in special for b in special], np.random.default_rng(0).normal(0, 2, (2000, 2))]
    expected, found = np.zeros((2, len(numbers), 13))
    with machine_code():
        compiled(awkward)(numbers, expected)
    interpret(awkward, (numbers, found), Memory(math.inf))
    np.testing.assert_array_equal(found, expected)


class CountRow:
    count: int


def count_up(rows, same_rows, totals):
    for _ in range(100):
        rows[1].count += 1
        same_rows[0].count += 1
        totals[0] += 1


def test_views_share_their_rows_and_a_call_that_is_given_up_changes_nothing():
    rows, totals = np.zeros(2, row_dtype(CountRow)), np.zeros(1)
    with pytest.raises(TooLongError):
        interpret(count_up, (rows, rows[1:], totals), Memory(50))
    assert (rows["count"].tolist(), totals[0]) == ([0, 0], 0)
    interpret(count_up, (rows, rows[1:], totals), Memory(1000))
    assert (rows["count"].tolist(), totals[0]) == ([0, 200], 100)


def test_a_debugger_sees_the_kernels_own_lines():
    level, seen, usual = game.load_level(campaign()[0].path), set(), sys.gettrace()
    with interpreted():
        sys.settrace(lambda frame, *_: seen.add((frame.f_code.co_filename, frame.f_code.co_firstlineno)))
        try:
            game.trace(level, solution=True)
        finally:
            sys.settrace(usual)
    assert (laws.__file__, laws.reflect.__code__.co_firstlineno) in seen
