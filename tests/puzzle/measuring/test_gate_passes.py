"""The gauge of a gate that the same light passes more than once."""

import pytest

import game
from game.puzzle.measuring.timing import timings
from game.styles.signs.timing import caption_place

LASER = {"at": [1.75, 4], "angle": 0}
FAR, NEAR = ({"line": [[x, 3], [x, 5]]} for x in (9, 1))


@pytest.mark.parametrize(
    ("due", "mirrors", "times", "words"),
    [
        (2, [FAR], [2, 12], "on time"),
        (12, [FAR], [2, 12], "on time"),
        (9, [FAR], [2, 12], "3 too late"),
        (20, [FAR], [2, 12], "8 too early"),
        (28, [FAR, NEAR], [2, 12, 18, 28, 34], "on time"),
    ],
)
def test_a_gauge_shows_each_pass_and_agrees_with_the_verdict(due, mirrors, times, words):
    gate = {"at": [4, 4], "through": True, "delay": [due - 0.5, due + 0.5]}
    level = game.Level.model_validate({"laser": [LASER], "mirror": mirrors, "target": [gate], "max_bounces": 6})
    result = game.trace(level)
    (timing,) = timings(level, result.light)
    assert sorted(timing.times) == pytest.approx(times) and timing.words == words
    assert timing.is_on_time == result.solved == (due in times)


def test_no_caption_of_a_board_lies_on_a_row_of_holes():
    level = game.load_level("four-appointments")
    for disc in level.discs:
        (_, y), lift = caption_place(level, disc)
        assert not lift and 0.35 < y % 1 < 0.65
