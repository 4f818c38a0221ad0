"""Failures of the whole game: what is kept, what is logged, and what the player is told."""

import sys
from pathlib import Path

import pygame
import pytest

from game.app import launch
from game.app.platform import crash
from game.places import user_home
from game.render.gl.context import NoOpenGLError
from game.version import VERSION
from tests.support.window import Game, needs_window


@pytest.fixture
def boxes(monkeypatch):
    """The texts of the message boxes that a download shows."""
    shown = []
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(crash, "_has_shown_box", False)
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, kind: shown.append(text))
    return shown


def fail_with(error, monkeypatch):
    def run(*_):
        raise error

    monkeypatch.setattr(launch, "_run_window", run)
    launch.launch_game()


def test_a_download_with_no_opengl_says_so_in_one_box(boxes, monkeypatch):
    with pytest.raises(NoOpenGLError):
        fail_with(NoOpenGLError("too old"), monkeypatch)
    crash.show_box("the same again")
    assert len(boxes) == 1 and boxes[0].startswith("OpenGL 3.3 could not start: too old")


@pytest.mark.parametrize("is_home_writable", [True, False])
def test_the_box_of_a_crash_names_its_log(boxes, monkeypatch, tmp_path, is_home_writable):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    if not is_home_writable:
        (user_home() / "logs").touch()
    with pytest.raises(SystemExit, match="1"):
        fail_with(ValueError("é \udcff"), monkeypatch)
    log = Path(boxes[0].splitlines()[-1])
    assert log.parent == (user_home() / "logs" if is_home_writable else tmp_path)
    text = log.read_text(encoding="utf-8")
    assert text.startswith(f"Beamwright {VERSION}") and "ValueError: é \\udcff" in text


def test_only_the_newest_logs_are_kept():
    (logs := user_home() / "logs").mkdir()
    for day in range(1, 31):
        (logs / f"beamwright-crash-200001{day:02}-000000-1.txt").touch()
    newest = Path(crash.report(ValueError()).splitlines()[-1])
    assert len(kept := sorted(logs.iterdir())) == 20 and kept[-1] == newest


@needs_window
@pytest.mark.slow
def test_a_crash_keeps_unsaved_work_and_a_hard_one_is_told_at_the_next_start(tmp_path):
    with Game("edit", home=tmp_path, size=(900, 560)) as game:
        game.wait("showing == 'EditorScreen'")
        game.tell(
            "[screen.workspace.session.commit(screen.workspace.session.data | {'name': 'Unsaved'}), "
            "setattr(screen, 'update', lambda seconds: 1 / 0)]"
        )
        assert game.wait_for_exit() == 1
        (log,) = (tmp_path / "logs").glob("beamwright-crash-*")
        assert log.name in game.output and "ZeroDivisionError" in log.read_text(encoding="utf-8")
        assert any(b"Unsaved" in draft.read_bytes() for draft in (tmp_path / "drafts").iterdir())

        game.start()
        game.tell("__import__('faulthandler')._sigsegv()")
        assert game.wait_for_exit() != 0
        game.start()
        assert "beamwright-crash-" in game.wait("[toast.text for toast in shell.toasts.shown]")[0]
        game.quit()
    assert len(list((tmp_path / "logs").glob("beamwright-crash-*"))) == 2
    assert not (tmp_path / "logs" / "fault.txt").read_bytes()
