import os
import shutil
from pathlib import Path

import pytest

from game import places
from game.app.editor.document.file_sync import LevelFile, path_for, unused_name
from game.files.level.catalog import user_folder
from game.files.level.document import ChangedOutsideError


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("BEAMWRIGHT_HOME", str(tmp_path / "home"))
    (tmp_path / "level.toml").write_text('name = "first"\n')
    return tmp_path / "level.toml"


def rename(file, name):
    file.session.commit(file.session.data | {"name": name})
    file.keep_draft()


def test_an_outside_change_is_followed_while_there_is_no_unsaved_work(path):
    file = LevelFile(path)
    path.write_text('name = "theirs"\n')
    file.watch()
    assert (file.title, file.is_dirty) == ("theirs", False)


def test_an_outside_change_and_unsaved_work_are_both_kept_until_the_user_chooses(path):
    file = LevelFile(path)
    rename(file, "mine")
    path.write_text('name = "theirs"\n')
    file.watch()
    with pytest.raises(ChangedOutsideError):
        file.save()
    assert (file.title, path.read_text()) == ("mine", 'name = "theirs"\n')
    file.load_from_disk()
    file.session.undo()
    file.save()
    assert path.read_text() == 'name = "mine"\n'


def test_a_broken_outside_change_is_neither_loaded_nor_overwritten(path):
    file = LevelFile(path)
    path.write_text("name = ")
    file.watch()
    assert "cannot be read" in file.notices[0][0]
    with pytest.raises(ChangedOutsideError):
        file.save()


def test_saving_as_an_existing_file_asks_first(path):
    file = LevelFile()
    with pytest.raises(ChangedOutsideError):
        file.save(path)
    file.save(path, overwrite=True)
    assert path.read_text() == file.session.document.text


def test_unsaved_work_comes_back_and_still_notices_an_outside_change(path):
    file = LevelFile(path)
    rename(file, "mine")
    file.close()
    path.write_text('name = "theirs"\n')
    assert LevelFile.open_or_recover(path.with_name("other.toml")).title == "other"
    file = LevelFile.open_or_recover(path)
    assert (file.title, file.is_dirty) == ("mine", True)
    with pytest.raises(ChangedOutsideError):
        file.save()


@pytest.mark.parametrize("end", [LevelFile.save, lambda file: file.close(discard=True)])
def test_work_that_is_saved_or_discarded_leaves_no_draft(path, end):
    file = LevelFile(path)
    rename(file, "mine")
    end(file)
    assert not list((places.user_home() / "drafts").iterdir())


def test_a_home_that_cannot_be_written_is_reported_and_editing_goes_on(path, monkeypatch):
    monkeypatch.setenv("BEAMWRIGHT_HOME", str(path / "not-a-folder"))
    file = LevelFile.open_or_recover(path)
    rename(file, "mine")
    rename(file, "mine, still")
    assert ["cannot be backed up" in text for text, _ in file.notices] == [True]
    file.save()
    assert "mine" in path.read_text()


def test_a_draft_of_the_first_format_opens(path):
    shutil.copytree(Path(__file__).parents[3] / "fixtures" / "drafts-1", places.user_home() / "drafts")
    assert LevelFile.open_or_recover().session.data == {"format": 1, "laser": [{"at": [2, 2], "angle": 45}]}


def test_an_installed_games_own_levels_are_saved_only_as_copies(path, monkeypatch):
    monkeypatch.setattr("game.app.editor.document.file_sync._IS_INSTALLED", True)
    assert not LevelFile(places.LEVELS / "examples" / "every-part.toml").can_save_in_place
    assert LevelFile(path).can_save_in_place


def test_a_name_becomes_a_file_in_the_users_folder(path):
    assert path_for("Côté: 1/2?") == user_folder() / "côté-1-2.toml"
    assert path_for("CON").name == "con-level.toml"
    assert path_for(str(path.with_suffix(""))) == path
    assert path_for("./here") == path_for(f".{os.sep}here") == Path.cwd() / "here.toml"
    assert path_for("/").name == ".toml"
    LevelFile().save(path_for("My level"))
    assert unused_name("My level") == "My level 2"
