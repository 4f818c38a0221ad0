import datetime

import pytest

import game
from game.files.level.writer import level_text
from game.solver.generator.generate import daily, endless, generate
from game.solver.generator.themes import THEMES
from game.solver.quality.gates import Outcome, cheap_gates, measure
from game.solver.quality.standards import level_standards


@pytest.mark.parametrize("seed", range(len(THEMES)))
def test_each_theme_makes_a_level_that_survives_its_file(seed):
    level = game.parse_level(level_text(generate(seed, difficulty=2)))
    assert level.brief == THEMES[seed].brief
    assert game.trace(level, solution=True).stars == 3
    assert {gate.outcome for gate in (*level_standards(level, teaches=False), *cheap_gates(level))} == {Outcome.PASSED}


def test_a_search_with_another_seed_finds_no_side_door_either():
    gates = measure(generate(0, difficulty=1), seed=5, effort=0.3, depth=False)
    assert {gate.outcome for gate in gates} == {Outcome.PASSED}


def test_the_seed_decides_the_level():
    assert generate(2, 5) == generate(2, 5) != generate(9, 5)


def test_harder_levels_have_longer_routes():
    assert len(generate(1, 1).solution.aim) < len(generate(1, 5).solution.aim)


def test_a_day_has_its_puzzle_and_a_run_grows_harder(monkeypatch):
    monkeypatch.setattr("game.solver.generator.generate.generate", lambda seed, difficulty: (seed, difficulty))
    days = [daily(datetime.date(2027, 1, day)) for day in range(4, 18)]
    assert len({seed for seed, _ in days}) == 14
    assert [difficulty for _, difficulty in days[:7]] == [1, 2, 2, 3, 3, 4, 5]
    assert [endless(100, number) for number in (0, 3, 50)] == [(100, 1), (103, 2), (150, 5)]


@pytest.mark.parametrize("difficulty", [0, 6, 2.5])
def test_an_unknown_difficulty_is_refused(difficulty):
    with pytest.raises(ValueError, match="from 1 to 5"):
        generate(1, difficulty)
