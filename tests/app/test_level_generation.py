"""The ids of generated levels."""

import datetime

from game.solver.generator import series


def test_a_generated_level_is_found_again_by_its_id():
    for puzzle in series.Daily(datetime.date(2027, 2, 3)), series.EndlessRound(12, 0).next:
        assert series.from_id(puzzle.id) == puzzle
    assert series.from_id("daily-2027-02-30") is series.from_id("endless-1-") is None
