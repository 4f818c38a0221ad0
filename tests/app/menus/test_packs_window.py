"""Packs in the real window."""

import pytest

from game import parse_level
from game.files.level.pack import open_pack
from game.files.packs import library
from tests.support.levels import BANK_SHOT
from tests.support.packs import make_folder, make_zip, pack_members
from tests.support.window import Game, needs_window

pytestmark = [needs_window, pytest.mark.slow]


def test_a_dropped_pack_is_played_through_updated_and_removed(tmp_path):
    archive = make_zip(tmp_path / "mine.zip", pack_members())
    stars = "[screen.record(entry.id).stars for entry in screen.entries]"
    with Game(home=tmp_path / "home") as game:
        game.post("DROPFILE", file=str(archive))
        game.press("play")
        for number in 1, 2:
            game.wait(f"showing == 'PlayScreen' and screen.play.source.caption == 'Mine  ·  {number} of 2'")
            game.play_solution(parse_level(BANK_SHOT))
            game.wait("showing == 'WinScreen'")
            game.key("x")
            game.press("next")
        game.wait("showing == 'ChapterEndScreen'")
        game.post("DROPFILE", file=str(make_folder(tmp_path / "new", pack_members(files=["1-c.toml", "2-a.toml"]))))
        assert game.wait(stars) == [0, 3]

        game.key("Down", "Return")
        game.wait("showing == 'Question'")
        game.key("Return")
        assert game.wait(stars) == [0, 3]
        game.key("Down", "Return", "Right", "Return")
        game.wait("showing == 'MapScreen' and screen.group.title == 'Packs' and not screen.packs")


def test_the_editor_adds_a_level_to_a_pack_orders_it_and_zips_it(tmp_path):
    folder = make_folder(tmp_path / "home" / "levels" / "mine", pack_members(more="depth_from = 3"))
    (tmp_path / "loose.toml").write_text(BANK_SHOT)
    with Game("edit", tmp_path / "loose.toml", home=tmp_path / "home", size=(900, 560)) as game:
        game.press("pack")
        game.press(f"pack {folder}")
        game.press("done")
        game.wait("screen.workspace.review.findings.must_be_deep")
        game.key("ctrl+p", "Right")
        for _ in range(3):
            game.key("Return")
        added = game.ask("screen.workspace.file.path.name")
        assert [path.name for path in open_pack(folder).levels] == [added, "1-a.toml", "2-b.toml"]
        game.press("list 1-a.toml")
        game.press("save a zip")
        game.wait("shell.gui.typing")
        game.type(str(tmp_path / "out"))
        game.key("Return")
        game.wait("showing == 'EditorScreen' and not screen.workspace.review.findings.must_be_deep")
    assert [entry.path.name for entry in library.install(tmp_path / "out.zip").pack.entries] == [added, "2-b.toml"]
