import json
from pathlib import Path

import pytest

from game.files.level.catalog import find_level, user_folder
from game.files.level.reader import load_level
from game.files.saves.progress import Saves
from game.files.saves.share_codes import encode
from game.files.saves.shared_level import fingerprint
from game.puzzle.model.state import State
from game.puzzle.rules.moves import solution_state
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


def code_of(path):
    return encode(fingerprint(load_level(path)), State({"laser": 0}))


@pytest.mark.parametrize("place", ["own folder", "played", "current folder", "named"])
def test_a_code_of_a_file_finds_the_same_level_wherever_it_is_kept(place, level_file, tmp_path, monkeypatch):
    folder = user_folder() / "from friends" if place == "own folder" else tmp_path / "elsewhere"
    folder.mkdir(parents=True)
    (folder / "a broken one.toml").write_text("[[laser")
    (folder / "ahead.toml").write_text(LEVEL.replace("14", "13"))
    copy = folder / "renamed.toml"
    copy.write_bytes(b"# Mine now" + LEVEL.replace("\n", "\r\n").encode())
    if place == "played":
        Saves().keep_settings({"recent_files": [str(folder / "gone.toml"), str(copy)]})
    if place == "current folder":
        monkeypatch.chdir(folder)
    run = beamwright("verify", code_of(level_file), *(["--level", copy] if place == "named" else []))
    assert (run.code, run.err) == (0, "")


def test_a_code_of_a_copy_of_a_bundled_level_finds_the_bundled_one():
    level = load_level("bank-shot")
    assert beamwright("verify", encode(fingerprint(level), solution_state(level))).code == 0


@pytest.mark.parametrize("command", ["verify", "play"])
def test_a_code_of_a_file_that_is_not_there_says_where_to_put_it(command, level_file):
    run = beamwright(command, code_of(level_file))
    assert run.code == 2
    assert all(words in run.err for words in ("do not have", str(user_folder()), "--level"))


def test_a_named_level_that_differs_from_the_codes_is_played_with_a_warning(level_file):
    code = code_of(level_file)
    level_file.write_text(LEVEL.replace("14", "13"))
    run = beamwright("verify", code, "--level", level_file)
    assert run.code == 0
    assert "differs from the level that the code was made for" in run.err


@pytest.mark.parametrize("level_id", ["/home/ann/ahead.toml", r"C:\Users\Ann\ahead.toml", "ahead", "user/ahead"])
def test_a_code_that_holds_a_path_still_reads(level_id, level_file):
    code = encode(level_id, State({"laser": 0}))
    assert beamwright("verify", code, "--level", level_file).code == 0
    user_folder().mkdir()
    level_file.rename(user_folder() / level_file.name)
    assert beamwright("verify", code).code == 0


def test_a_path_in_a_code_is_not_opened(level_file):
    assert beamwright("verify", encode(str(level_file), State({"laser": 0}))).code == 2
