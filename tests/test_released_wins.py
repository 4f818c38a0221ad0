"""A released level keeps its id, and every play that won it still wins."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

import game

PLAYS = defaultdict(list)
for line in (Path(__file__).parent / "fixtures" / "wins-1.jsonl").read_text().splitlines():
    play = json.loads(line)
    PLAYS[play.pop("level")].append(play)


@pytest.mark.parametrize("level_id", PLAYS)
def test_its_released_solution_and_some_other_wins_still_win(level_id):
    level = game.load_level(level_id)
    assert [play for play in PLAYS[level_id] if not game.trace(level, **play).solved] == []
