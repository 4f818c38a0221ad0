"""Which level the title's Continue button opens."""

from pathlib import Path

from game.app.menus.title import next_unsolved
from game.files.level.catalog import LevelEntry
from game.files.saves.progress import Saves
from game.puzzle.model.state import State


def test_continue_leads_past_wins_and_skips_and_comes_back_for_the_skipped(tmp_path):
    saves, entries = Saves(tmp_path), [LevelEntry(name, "", name, Path(name)) for name in "abcd"]
    assert next_unsolved(saves, entries).id == "a"
    saves.keep_position("c", State())
    assert next_unsolved(saves, entries).id == "c"
    saves.keep_skip("c")
    for won, then in ("d", "a"), ("a", "b"), ("b", "c"):
        saves.keep_win(won, State(), 1)
        assert next_unsolved(saves, entries).id == then
