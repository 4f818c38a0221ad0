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
