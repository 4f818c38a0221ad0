"""Packs, and the chapters that are made of them."""

import shutil

import pytest

from game import LevelError, places
from game.files.level import catalog
from game.files.level.pack import read_pack
from game.files.saves.progress import Saves
from game.files.saves.share_codes import encode
from game.puzzle.model.state import State
from tests.support.command import beamwright
from tests.support.levels import BANK_SHOT


def make_pack(folder, manifest='name = "Mine"', files=("10.toml", "2.toml", "B.toml", "a.toml")):
    folder.mkdir(parents=True, exist_ok=True)
    for name in files:
        (folder / name).write_text(BANK_SHOT)
    (folder / "pack.toml").write_text(manifest, encoding="utf-8")
    return folder / "pack.toml"


def test_levels_are_in_natural_order_unless_listed(tmp_path):
    assert [path.stem for path in read_pack(make_pack(tmp_path)).levels] == ["2", "10", "a", "B"]
    pack = read_pack(make_pack(tmp_path, '\ufeffname = "É"\r\nauthor = "Me"\r\nlevels = ["B.toml", "2.toml"]'))
    assert (pack.name, pack.author, pack.about, [path.stem for path in pack.levels]) == ("É", "Me", "", ["B", "2"])


@pytest.mark.parametrize(
    ("manifest", "line", "words"),
    [
        ('author = "Me"', 1, "needs `name`"),
        ('\nname = " "', 2, "`name` is empty"),
        ("\nname = Mine", 2, "text goes in quotes"),
        ('name = "A"\nabout = "open', 2, "never closed"),
        ('name = "A"\nauthor = 3', 2, "must be text"),
        ('name = "A"\nauther = "Me"', 2, "did you mean `author`"),
        ('name = "A"\ndepth_from = 0', 2, "place in the pack"),
        ('name = "A"\ndepth_from = true', 2, "place in the pack"),
        ('name = "A"\nlevels = "a.toml"', 2, "must be a list"),
        ('name = "A"\nlevels = [\n"a.toml",\n2,\n]', 4, "in quotes"),
        ('name = "A"\nlevels = [\n"a.toml",\n"a.toml",\n]', 4, "listed twice"),
        ('name = "A"\nlevels = [\n"10.tml",\n]', 3, "did you mean `10.toml`"),
        ('name = "A"\nlevels = ["../outside.toml"]', 2, "no level file"),
        ('name = "A"\nlevels = ["pack.toml"]', 2, "no level file"),
    ],
)
def test_a_bad_manifest_is_reported_on_its_line(tmp_path, manifest, line, words):
    (tmp_path / "outside.toml").write_text(BANK_SHOT)
    with pytest.raises(LevelError, match=words) as raised:
        read_pack(make_pack(tmp_path / "pack", manifest))
    assert [problem.line for problem in raised.value.problems] == [line]


def test_check_reads_a_manifest_as_a_manifest(tmp_path):
    make_pack(tmp_path)
    for paths in [tmp_path], tmp_path.iterdir():
        run = beamwright("check", *map(str, paths))
        assert run.code == 0 and "a pack of 4 levels" in run.out and "4 of 4 levels passed" in run.out
    make_pack(tmp_path, 'name = "A"\nlevels = ["gone.toml"]')
    run = beamwright("check", str(tmp_path))
    assert run.code == 1 and "pack.toml:2: " in run.out and "4 of 4 levels passed" in run.out


def test_a_users_manifest_is_no_level_but_a_level_may_be_called_pack(tmp_path, monkeypatch):
    monkeypatch.setenv("BEAMWRIGHT_HOME", str(tmp_path))
    make_pack(catalog.user_folder() / "set", files=["a.toml"])
    (catalog.user_folder() / "pack.toml").write_text(BANK_SHOT)
    assert [entry.id for entry in catalog.user_levels()] == ["user/pack", "user/set/a"]


def test_ids_saves_and_codes_outlive_a_new_order_of_chapters(tmp_path, monkeypatch):
    before = catalog.chapters()
    first = before[0].entries[0]
    Saves(tmp_path).keep_win(first.id, State(), 2)
    code = encode(first.id, State())
    verdict = beamwright("verify", code, "--json")
    levels = shutil.copytree(places.LEVELS, tmp_path / "levels")
    (levels / first.path.parent.name).rename(levels / "100-moved")
    make_pack(levels / "0-new", 'name = "New"', [f"{number}-new-{number}.toml" for number in range(1, 13)])
    make_pack(levels / "0-empty", files=[])
    monkeypatch.setattr(places, "LEVELS", levels)
    after = catalog.chapters()
    assert [chapter.title for chapter in after] == ["New", *(chapter.title for chapter in before[1:]), before[0].title]
    assert [chapter.number for chapter in after] == list(range(1, len(before) + 2))
    assert [entry.id for entry in after[0].entries] == [f"new-{number}" for number in range(1, 13)]
    assert [entry.id for entry in after[-1].entries] == [entry.id for entry in before[0].entries]
    assert Saves(tmp_path).record(after[-1].entries[0].id).stars == 2
    assert beamwright("verify", code, "--json").out == verdict.out != ""
