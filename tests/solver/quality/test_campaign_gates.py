"""The cheap gates, on every bundled level. `beamwright check --quality levels` runs the costly ones too."""

import functools

import pytest

import game
from game.files.level.catalog import campaign, chapters
from game.solver.quality.gates import Outcome, cheap_gates
from game.solver.quality.standards import campaign_standards, level_standards


@functools.cache
def loaded(entry):
    return game.load_level(entry.path)


def failures(gates):
    return [f"{gate.name}: {gate.detail}" for gate in gates if gate.outcome is Outcome.FAILED]


@pytest.mark.parametrize("entry", campaign(), ids=lambda entry: entry.id)
def test_a_level_passes_the_cheap_gates(entry):
    level, teaches = loaded(entry), any(entry == chapter.entries[0] for chapter in chapters())
    others = {other.id: loaded(other) for other in campaign()}
    assert failures([*level_standards(level, teaches=teaches), *cheap_gates(level, others)]) == []


def test_the_campaign_meets_its_standards():
    assert failures(campaign_standards([list(map(loaded, chapter.entries)) for chapter in chapters()])) == []


def test_every_stored_solution_earns_three_stars():
    assert [entry.id for entry in campaign() if game.trace(loaded(entry), solution=True).stars < 3] == []


@pytest.mark.parametrize(("level_id", "aim"), [("dark-room", {"laser": 0}), ("two-families", {"blue": 25})])
def test_the_straight_aim_wins_but_misses_a_gem(level_id, aim):
    assert game.trace(game.load_level(level_id), aim=aim, solution=True).stars == 2
