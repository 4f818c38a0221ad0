"""Bests, times, streak days and endless runs in the saves."""

import datetime
import json
import shutil
from pathlib import Path

from game.files.saves.progress import Saves
from game.files.saves.runs import SKIPS, EndlessRun
from game.puzzle.model.state import State

FIXTURES = Path(__file__).parents[2] / "fixtures"
DAY = datetime.date(2026, 12, 25)


def test_format_1_is_migrated_whole_and_only_written_when_it_changes(tmp_path):
    folder = shutil.copytree(FIXTURES / "saves-1", tmp_path / "saves")
    (path,) = folder.glob("level-*.json")
    old, saves = json.loads(path.read_text()), Saves(tmp_path)
    assert saves.record("level") == (2, False, old["code"], 1, None, False, 0, 0)
    assert json.loads(path.read_text()) == old
    saves.keep_bests("level", 2, 12.5, gems=False)
    added = {"format": 2, "pieces": 1, "path": 12.5, "gems": False, "seconds": 0, "hints": 0}
    assert (json.loads(path.read_text()), saves.take_messages()) == (old | added, [])


def test_three_stars_of_format_1_are_every_gem_even_with_a_broken_code(tmp_path):
    Saves(tmp_path).keep_skip("level")
    next((tmp_path / "saves").glob("level-*.json")).write_text('{"format": 1, "stars": 3, "code": "BW1-0"}')
    record = Saves(tmp_path).record("level")
    assert (record.stars, record.gems, record.pieces) == (3, True, None)


def test_format_2_still_opens(tmp_path):
    shutil.copytree(FIXTURES / "saves-2", tmp_path / "saves")
    saves = Saves(tmp_path)
    assert saves.record("level")._replace(code="") == (2, False, "", 1, 12.5, True, 83.25, 2)
    assert saves.runs == (EndlessRun(seed=7, rounds=(150, None, 212), ended=True), EndlessRun(seed=8))
    assert (saves.days_on_time, saves.settings, saves.take_messages()) == ({DAY}, {"volume": 0.5}, [])


def test_two_copies_lose_no_best_time_day_or_round(tmp_path):
    one, other = Saves(tmp_path), Saves(tmp_path)
    one.keep_new_run(10**9 - 1)
    for saves in one, other:
        assert (saves.record("level").path, saves.days_on_time, len(saves.runs)) == (None, set(), 1)
    for number, (saves, pieces, path) in enumerate([(one, 2, 30.0), (other, 3, 20.0)]):
        saves.keep_effort("level", 10, 1)
        saves.keep_bests("level", pieces, path, gems=saves is one)
        saves.keep_day_on_time(DAY + datetime.timedelta(number))
        saves.keep_round(10**9 - 1, 0, 100 + number)
        saves.keep_new_run(number)
    later = Saves(tmp_path)
    assert later.record("level")[3:] == (2, 20.0, True, 20, 2)
    assert (len(later.days_on_time), [run.rounds for run in later.runs]) == (2, [(100,), (), ()])


def test_the_time_of_a_won_level_stands(tmp_path):
    saves = Saves(tmp_path)
    saves.keep_effort("level", 10, 0)
    saves.keep_win("level", State(), 1)
    saves.keep_effort("level", 10, 1)
    assert Saves(tmp_path).record("level")[-2:] == (10, 0)


def test_a_run_counts_each_round_once_and_ends_with_a_skip_too_many():
    run = EndlessRun(seed=1).after(0, 150).after(0, 150).after(5, 900)
    for number in range(1, 1 + SKIPS):
        run = run.after(number, None)
    assert (run.score, run.solved, run.skips_left, run.ended) == (150, 1, 0, False)
    over = run.after(1 + SKIPS, None)
    assert over.ended and over.after(1 + SKIPS, 100) == over
