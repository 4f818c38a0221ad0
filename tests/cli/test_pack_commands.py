"""`new --pack`, `pack`, and `check` and `levels` on a pack."""

import json
import zipfile
from pathlib import Path

import pytest

from game.files.level import catalog
from game.files.packs import library
from game.files.saves.progress import Saves
from game.puzzle.model.state import State
from tests.support.command import beamwright
from tests.support.levels import BANK_SHOT
from tests.support.packs import make_folder, make_zip, pack_members


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_pack_is_zipped_the_same_each_time_and_listed_with_its_stars():
    assert beamwright("new", "--pack", "my-set").code == 0
    assert beamwright("new", "--pack", "my-set").code == 2
    assert beamwright("pack", "my-set").code == beamwright("pack", "my-set/pack.toml", "-o", "again.zip").code == 0
    assert Path("my-set.zip").read_bytes() == Path("again.zip").read_bytes()
    Saves().keep_win(library.install(Path("my-set.zip")).pack.entries[0].id, State(), 2)
    (row,) = json.loads(beamwright("levels", "my-set.zip", "--json").out)
    assert (row["id"], row["chapter"], row["name"], row["stars"]) == ("pack/my-set/first", "My set", "First", 2)
    assert "pack/my-set/first" in beamwright("levels", "--all").out
    assert [row["stars"] for row in json.loads(beamwright("levels", "my-set", "--json").out)] == [0]


def test_pack_writes_only_the_listed_levels_and_nothing_if_one_fails():
    make_folder(Path("set"), pack_members(more='levels = ["2-b.toml"]') | {"1-a.toml": "[[broken"})
    assert "`1-a.toml` is not in `levels`" in beamwright("pack", "set").out
    with zipfile.ZipFile("set.zip") as archive:
        assert archive.namelist() == ["mine/pack.toml", "mine/2-b.toml"]
    before = Path("set.zip").read_bytes()
    for change in {"2-b.toml": BANK_SHOT.replace("= 45", "= 10")}, {"pack.toml": "name = 3"}:
        run = beamwright("pack", make_folder(Path("set"), change))
        assert (run.code, Path("set.zip").read_bytes()) == (1, before) and f"{[*change][0]}:" in run.out  # noqa: RUF015


def test_check_gives_json_on_a_zip_and_installs_nothing():
    make_zip(Path("p.zip"), pack_members() | {"2-b.toml": BANK_SHOT.replace("0.75", "0,75")})
    run = beamwright("check", "p.zip", "--json", "--quality", "--effort", "0")
    report = json.loads(run.out)
    good, bad = report["levels"]
    assert (run.code, report["passed"], good["solved"], bad["passed"]) == (1, False, True, False)
    assert ("solution wins", "passed") in [(gate["name"], gate["outcome"]) for gate in good["gates"]]
    assert [(each["file"], each["line"]) for each in bad["problems"]] == [(str(Path("p.zip/2-b.toml")), 12)]
    assert report["packs"][0]["levels"] == [good["file"], bad["file"]]
    assert not list(catalog.packs_folder().iterdir())


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("pack nowhere", "no such folder"),
        ("pack set -o set/1-a.toml", "must end in .zip"),
        ("levels set/1-a.toml", "not a pack"),
        ("check bad.zip", "not a zip"),
        ("trace daily-v2-2026-13-01", "daily-v2-2026-12-24"),
    ],
)
def test_bad_input(command, words):
    make_folder(Path("set"), pack_members())
    Path("bad.zip").write_text("no")
    run = beamwright(*command.split())
    assert (run.code, run.out) == (2, "") and words in run.err


@pytest.mark.parametrize("level_id", ["daily-v2-2026-12-21", "endless-v2-7-0"])
def test_commands_take_daily_and_endless_ids(level_id):
    assert json.loads(beamwright("trace", level_id, "--solution", "--json").out)["solved"]
    assert beamwright("render", level_id, "-o", "a.svg").code == 0
