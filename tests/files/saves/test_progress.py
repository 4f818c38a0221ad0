import contextlib
import errno
import os
import random
import shutil
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from game.files.saves.progress import Record, Saves
from game.files.saves.share_codes import decode
from game.puzzle.model.state import Placement, State
from tests.support import saver
from tests.support.bench import bench, box

FIXTURES = Path(__file__).parents[2] / "fixtures"
LEVEL = bench()
PLAY = State({"laser": 0.1 + 0.2}, (Placement(piece="rod", at=(4 / 3, 5), angle=-1e-17),), shots=2)


def level_file(home):
    (path,) = (home / "saves").glob("level-*.json")
    return path


def test_all_comes_back_bit_for_bit(tmp_path):
    saves = Saves(tmp_path)
    saves.keep_position("level", PLAY)
    saves.keep_skip("hard")
    saves.keep_settings({"volume": 0.5})
    later = Saves(tmp_path)
    assert (later.position("level", LEVEL), later.last_played, later.settings) == (PLAY, "level", {"volume": 0.5})
    assert [later.record(key) for key in ("hard", "new")] == [Record(0, True, ""), Record(0, False, "")]
    assert later.take_messages() == []


def test_the_best_win_is_kept_and_the_level_opens_afresh(tmp_path):
    saves = Saves(tmp_path)
    saves.keep_skip("level")
    saves.keep_position("level", PLAY)
    saves.keep_win("level", PLAY, 3)
    saves.keep_win("level", State(), 1)
    stars, skipped, code, *_ = Saves(tmp_path).record("level")
    assert (stars, skipped, decode(code).placed) == (3, False, PLAY.placed)
    assert Saves(tmp_path).position("level", LEVEL) == State()


def test_any_key_has_its_own_file(tmp_path):
    keys = ["a", "A", "../a", "C:\\levels\\é.toml", "con", "", "x" * 999, "\udcff"]
    for number, key in enumerate(keys):
        Saves(tmp_path).keep_position(key, State(shots=number))
    assert [Saves(tmp_path).position(key, LEVEL).shots for key in keys] == list(range(len(keys)))
    assert list(tmp_path.iterdir()) == [tmp_path / "saves"]


def test_format_1_still_opens(tmp_path):
    shutil.copytree(FIXTURES / "saves-1", tmp_path / "saves")
    saves = Saves(tmp_path)
    assert (saves.position("level", LEVEL), saves.record("level").stars) == (PLAY, 2)
    assert (saves.settings, saves.last_played, saves.take_messages()) == ({"volume": 0.5}, "level", [])


def test_marks_of_format_1_still_open(tmp_path):
    shutil.copytree(FIXTURES / "marks-1", tmp_path / "saves")
    saves = Saves(tmp_path)
    assert (saves.marks("level"), saves.take_messages()) == ({(5, 6): "must", (0.1, 0.3): "cannot"}, [])


def test_marks_leave_the_levels_own_file_as_it_is_and_end_with_a_win(tmp_path):
    shutil.copytree(FIXTURES / "saves-1", tmp_path / "saves")
    path, saves = level_file(tmp_path), Saves(tmp_path)
    before = path.read_bytes()
    saves.keep_marks("level", {(5, 6): "must"})
    assert path.read_bytes() == before and Saves(tmp_path).marks("level") == {(5, 6): "must"}
    saves.keep_win("level", PLAY, 3)
    assert Saves(tmp_path).marks("level") == {}


def test_a_save_that_went_through_notepad_opens(tmp_path):
    Saves(tmp_path).keep_position("level", PLAY)
    path = level_file(tmp_path)
    path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert Saves(tmp_path).position("level", LEVEL) == PLAY


@pytest.mark.parametrize(
    "damage",
    [b"", b"\0" * 99, b"\xff\xfe", b'{"format": 1, "sta', b"[]", b"{}", b'{"format": 1, "stars": 9}', b"[" * 99_999],
    ids=range(8),
)
def test_a_damaged_save_is_set_aside_each_time(tmp_path, damage):
    Saves(tmp_path).keep_win("other", PLAY, 3)
    Saves(tmp_path).keep_skip("level")
    for number in (1, 2):
        level_file(tmp_path).write_bytes(damage)
        saves = Saves(tmp_path)
        saves.keep_position("level", PLAY)
        aside = Path(f"{level_file(tmp_path)}.damaged-{number}")
        assert (aside.read_bytes(), saves.take_messages()) == (
            damage,
            [f"A save was damaged. It is set aside as {aside}."],
        )
    assert (Saves(tmp_path).position("level", LEVEL), saves.record("other").stars) == (PLAY, 3)


def test_damage_during_play_loses_nothing(tmp_path):
    saves = Saves(tmp_path)
    saves.keep_win("level", PLAY, 3)
    level_file(tmp_path).write_text("oops")
    saves.keep_position("level", PLAY)
    assert "damaged" in saves.take_messages()[0]
    assert Saves(tmp_path).record("level").stars == 3


def test_a_newer_save_is_left_alone(tmp_path):
    Saves(tmp_path).keep_skip("level")
    level_file(tmp_path).write_text(newer := '{"format": 3, "medals": []}')
    saves = Saves(tmp_path)
    saves.keep_position("level", PLAY)
    (message,) = saves.take_messages()
    assert "newer version" in message
    assert (level_file(tmp_path).read_text(), saves.position("level", LEVEL)) == (newer, PLAY)


@pytest.mark.parametrize(("call", "number"), [("fsync", errno.ENOSPC), ("open", errno.EROFS)])
def test_a_disk_that_refuses_is_told_once_and_caught_up_with(tmp_path, monkeypatch, call, number):
    if call == "open" and sys.platform == "win32":
        pytest.skip("the lock file is not opened by os.open there")

    def refuse(*_):
        raise OSError(number, os.strerror(number))

    saves = Saves(tmp_path)
    saves.keep_win("level", PLAY, 1)
    with monkeypatch.context() as patch:
        patch.setattr(os, call, refuse)
        saves.keep_win("level", PLAY, 3)
        saves.keep_position("level", PLAY)
    (message,) = saves.take_messages()
    assert os.strerror(number) in message
    assert (saves.record("level").stars, Saves(tmp_path).record("level").stars) == (3, 1)
    saves.keep_skip("other")
    assert (Saves(tmp_path).record("level").stars, Saves(tmp_path).position("level", LEVEL)) == (3, PLAY)


def test_a_home_that_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    saves = Saves(tmp_path / "file")
    saves.keep_position("level", PLAY)
    assert saves.position("level", LEVEL) == PLAY
    assert "Cannot save" in saves.take_messages()[0]


def test_a_changed_level_keeps_what_still_fits(tmp_path):
    rods = [Placement(piece="rod", at=(4, y)) for y in (2, 5)]
    Saves(tmp_path).keep_win("level", PLAY, 2)
    Saves(tmp_path).keep_position("level", State({"laser": 5, "gone": 1}, tuple(rods), 4))
    saves = Saves(tmp_path)
    assert saves.position("level", bench(wall=[{"polygon": box(3, 1, 5, 3)}])) == State({"laser": 5}, (rods[1],), 4)
    assert "has changed" in saves.take_messages()[0]
    assert saves.record("level").stars == 2


def test_a_second_copy_takes_no_star_or_setting_away(tmp_path):
    one, other = Saves(tmp_path), Saves(tmp_path)
    for saves in (one, other):
        assert (saves.record("level").stars, saves.settings) == (0, {})
    one.keep_win("level", PLAY, 3)
    one.keep_settings({"volume": 0})
    other.keep_win("level", PLAY, 1)
    other.keep_settings({"snap": False})
    assert (Saves(tmp_path).record("level").stars, Saves(tmp_path).settings) == (3, {"volume": 0, "snap": False})


def test_a_suspended_copy_does_not_hang_the_game(tmp_path):
    saves = Saves(tmp_path)
    saves.flush()
    with FileLock(tmp_path / "saves" / ".lock"):
        saves.keep_skip("level")
    assert "another copy" in saves.take_messages()[0]
    saves.flush()
    assert Saves(tmp_path).record("level").skipped


def test_two_copies_at_once_lose_nothing(tmp_path):
    context = saver.processes()
    barrier = context.Barrier(2)
    copies = [context.Process(target=saver.change_settings, args=(tmp_path, prefix, barrier)) for prefix in "ab"]
    for copy in copies:
        copy.start()
    for copy in copies:
        copy.join()
    assert len(Saves(tmp_path).settings) == 60


def test_200_kills_lose_at_most_the_last_move(tmp_path):
    context, rng = saver.processes(), random.Random(1)
    Saves(tmp_path).keep_win("level", PLAY, 3)
    Saves(tmp_path).keep_position("level", State({"laser": 0}))
    for _ in range(200 if context.get_start_method() == "forkserver" else 4):  # Spawning takes seconds.
        reports, pipe = context.Pipe(duplex=False)
        game = context.Process(target=saver.move_for_ever, args=(tmp_path, pipe))
        game.start()
        pipe.close()
        saved = reports.recv()
        time.sleep(rng.uniform(0, 0.003))
        game.kill()
        game.join()
        with contextlib.suppress(EOFError), reports:
            while True:
                saved = reports.recv()
        saves = Saves(tmp_path)
        assert saves.position("level", LEVEL).aims["laser"] in (saved, saved + 1)
        assert (saves.record("level").stars, saves.take_messages()) == (3, [])
    saves.flush()
    assert not list(tmp_path.rglob("*.tmp"))
