"""Settings, sound, the size of the interface, the order of levels and reloading."""

import datetime
from pathlib import Path

import numpy as np
import pytest

from game.app.menus.title import next_unsolved
from game.app.platform.settings import Settings
from game.app.platform.sound import SCORES, Sound, synthesise
from game.app.platform.window import density_for
from game.app.play.source import FileWatcher
from game.files.level.catalog import LevelEntry
from game.files.saves.progress import Saves
from game.puzzle.model.state import State
from game.solver.generator import series


def test_a_senseless_setting_falls_back_alone():
    saved = {"volume": 7, "quality": "ultra", "interface_scale": None, "reduced_motion": True, "from the future": 1}
    assert Settings.from_saved(saved) == Settings(reduced_motion=True)


@pytest.mark.parametrize("cue", SCORES)
def test_a_sound_is_audible_and_neither_clips_nor_clicks(cue):
    samples = np.abs(synthesise(cue))
    assert 0.02 < samples.max() < 0.9
    assert samples[0] == 0 and samples[-1] < 0.002


def test_with_no_audio_device_the_game_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    sound = Sound()
    sound.volume = 1
    assert sound.play("win") is None


@pytest.mark.parametrize("pixels", [(800, 600), (1280, 720), (2560, 1440), (3440, 1440), (700, 1200), (1, 1)])
@pytest.mark.parametrize("scale", [0.5, 1, 2])
def test_every_window_holds_the_smallest_layout(pixels, scale):
    width, height = np.divide(pixels, density_for(pixels, scale))
    assert width > 899.9 and height > 559.9


def test_continue_leads_past_wins_and_skips_and_comes_back_for_the_skipped(tmp_path):
    saves, entries = Saves(tmp_path), [LevelEntry(name, "", name, Path(name)) for name in "abcd"]
    assert next_unsolved(saves, entries).id == "a"
    saves.keep_position("c", State())
    assert next_unsolved(saves, entries).id == "c"
    saves.keep_skip("c")
    for won, then in ("d", "a"), ("a", "b"), ("b", "c"):
        saves.keep_win(won, State(), 1)
        assert next_unsolved(saves, entries).id == then


def test_a_generated_level_is_found_again_by_its_id():
    for puzzle in series.Daily(datetime.date(2027, 2, 3)), series.EndlessRound(12, 0).next:
        assert series.from_id(puzzle.id) == puzzle
    assert series.from_id("daily-2027-02-30") is series.from_id("endless-1-") is None


def test_a_file_that_is_gone_for_a_moment_while_it_is_saved_is_no_error(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text('name = "Old"')
    watch = FileWatcher(path)
    path.unlink()
    assert watch.poll(1) is None and not watch.problems
    path.write_text('name = "Newer"')
    assert [level.name for _ in range(4) if (level := watch.poll(1))] == ["Newer"]


def test_a_reload_brings_the_warnings_up_to_date(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text("laser = [{ at = [1, 1] }]")
    watch = FileWatcher(path)
    for x, lines in (100, [2]), (10, []):
        path.write_text(f"laser = [{{ at = [1, 1] }}]\ntarget = [{{ at = [{x}, 1] }}]")
        assert [level for _ in range(2) if (level := watch.poll(1))]
        assert [warning.line for warning in watch.warnings] == lines
