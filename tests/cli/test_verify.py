import json
from pathlib import Path

import pytest

from game.files.campaign import find_level
from game.files.codes import encode
from game.files.reader import load_level
from game.puzzle.moves import solution_state
from game.puzzle.state import State
from tests.support.command import beamwright

GENERATED = (Path(__file__).parents[1] / "fixtures" / "generated-codes-1.txt").read_text().split()
LEVEL = """
name = "[bold]Ahead"
laser = [{ id = "laser", at = [2, 2], angle = 90, turn = [0, 90] }]
target = [{ at = [14, 2] }]
"""


@pytest.fixture
def level_file(tmp_path):
    path = tmp_path / "ahead.toml"
    path.write_text(LEVEL)
    return path


def test_a_winning_code_finds_its_level_however_it_is_split():
    code = encode("bank-shot", solution_state(load_level(find_level("bank-shot"))))
    run = beamwright("verify", code[:12].lower(), code[12:], "--json")
    assert (run.code, json.loads(run.out)) == (0, {"level": "bank-shot", "solved": True, "stars": 3, "missing": []})


@pytest.mark.parametrize(
    ("aim", "code", "text"),
    [
        (0, 0, "[bold]Ahead: solved, with 3 of 3 stars\n"),
        (45, 1, "[bold]Ahead: not solved\n  target: 0% of 25%\n"),
        (180, 2, "beamwright: 'laser' turns only from 0° to 90°, not to 180°\n"),
    ],
)
def test_the_exit_code_tells_a_win_from_a_miss_and_a_forbidden_play(level_file, aim, code, text):
    run = beamwright("verify", encode("ahead", State({"laser": aim})), "--level", level_file)
    assert (run.code, run.out + run.err) == (code, text)


@pytest.mark.parametrize(
    ("text", "cause"), [("BW1-123", "cut short"), ("hello", "not a share code"), (encode("ahead", State()), "--level")]
)
def test_a_code_that_cannot_be_replayed_says_why(text, cause):
    run = beamwright("verify", text)
    assert run.code == 2
    assert cause in run.err


@pytest.mark.parametrize("code", GENERATED, ids=lambda code: code[-8:])
def test_a_released_code_of_a_generated_level_still_wins(code):
    run = beamwright("verify", code, "--json")
    assert (run.code, json.loads(run.out)["stars"]) == (0, 3)
