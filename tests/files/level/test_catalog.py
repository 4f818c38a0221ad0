import os

import pytest

import game
from game import places
from game.files.disk import write_atomically
from game.files.level import catalog
from game.files.level.pack import level_files
from game.files.level.schema import schema_text


def test_every_bundled_file_is_listed_once_under_an_id_of_its_own():
    entries = catalog.campaign() + catalog.examples()
    assert sorted(entry.path for entry in entries) == sorted(level_files(places.LEVELS))
    assert len({entry.id for entry in entries}) == len(entries)


def test_a_users_levels_are_listed_even_when_broken(tmp_path, monkeypatch):
    monkeypatch.setenv("BEAMWRIGHT_HOME", str(tmp_path))
    (catalog.user_folder() / "pack").mkdir(parents=True)
    files = {"a.TOML": b'\xef\xbb\xbfname = "\xc3\x89"\r\n[[x', "pack/b.toml": b"\xff", "._a.toml": b"", "c.txt": b""}
    for name, data in files.items():
        (catalog.user_folder() / name).write_bytes(data)
    assert [(entry.id, entry.name) for entry in catalog.user_levels()] == [("user/a", "É"), ("user/pack/b", "b")]
    assert catalog.find_level("user/pack/b") == catalog.user_folder() / "pack" / "b.toml"


def test_a_mistyped_id_gets_a_suggestion():
    with pytest.raises(game.LevelError, match="did you mean `bank-shot`"):
        catalog.find_level("bankshot")


def test_the_shipped_schema_is_the_models():
    shipped = (places.ASSETS / "level.schema.json").read_text(encoding="utf-8")
    assert shipped == schema_text(), "run `beamwright schema -o assets/level.schema.json`"
    assert '"colour"' in shipped
    assert '"null"' not in shipped


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "level.toml"
    write_atomically(path, "é\r\n")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"level\.toml"):
        write_atomically(path, "new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == ["é\r\n".encode()]


def test_load_level_takes_an_id_unless_a_file_has_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert game.load_level("bank-shot").name == "Bank shot"
    (tmp_path / "bank-shot").write_text('name = "Mine"')
    assert game.load_level("bank-shot").name == "Mine"


@pytest.mark.parametrize("name", ["", "bank-shoot", "a\0/b", "x" * 5000 + "/y.toml", "\ud800/y"], ids=range(5))
def test_a_name_that_is_neither_file_nor_id_is_a_level_error(name):
    with pytest.raises(game.LevelError, match="no such level"):
        game.load_level(name)


def test_a_folder_is_a_level_error_that_says_so():
    with pytest.raises(game.LevelError, match="it is a folder"):
        game.load_level(".")
