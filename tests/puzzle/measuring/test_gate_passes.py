"""The gauge of a gate that the same light passes more than once."""

import pytest

import game
from game.puzzle.measuring.timing import timings

LASER = {"at": [1.75, 4], "angle": 0}
FAR, NEAR = ({"line": [[x, 3], [x, 5]]} for x in (9, 1))


@pytest.mark.parametrize(
    ("due", "mirrors", "times"),
    [(2, [FAR], [2, 12]), (12, [FAR], [2, 12]), (9, [FAR], [2, 12]), (28, [FAR, NEAR], [2, 12, 18, 28, 34])],
)
def test_a_gauge_shows_each_pass_and_agrees_with_the_verdict(due, mirrors, times):
    gate = {"at": [4, 4], "through": True, "delay": [due - 0.5, due + 0.5]}
    level = game.Level.model_validate({"laser": [LASER], "mirror": mirrors, "target": [gate], "max_bounces": 6})
    result = game.trace(level)
    (timing,) = timings(level, result.light)
    assert sorted(timing.times) == pytest.approx(times)
    assert timing.is_on_time == result.solved == (due in times)
