"""The commands in the places where scripts run them: pipes, old terminals and read-only homes."""

import errno
import io
import os
import subprocess
import sys

import pytest

from game.cli import output
from game.files.disk import write_atomically
from game.kernel_cache import cache_folder
from game.places import LEVELS
from game.version import VERSION
from tests.support.command import beamwright

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's pipes and cache folder")


def python(*arguments, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, *arguments], cwd=LEVELS.parent, env=os.environ | (env or {}), **options)


@pytest.mark.parametrize(("text", "code"), [("", 0), ("oops = 1", 1)])
def test_a_closed_pipe_changes_no_exit_code(tmp_path, text, code):
    (tmp_path / "level.toml").write_text(text)
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "game", "check", tmp_path, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (code, b"")


def test_a_pipe_that_acts_as_on_windows_may_close_too():
    """There it claims to be seekable, and fails with EINVAL, as a write of under 8 bytes to an eventfd does here."""

    class WindowsPipe(io.TextIOWrapper):
        def seekable(self):
            return True

    reader, writer = os.pipe()
    os.close(reader)
    with WindowsPipe(io.FileIO(writer, "w")) as stream:
        prepared = output._prepared(stream)
        os.dup2(invalid := os.eventfd(0), writer)
        os.close(invalid)
        with pytest.raises(OSError, match=os.strerror(errno.EINVAL)):
            os.write(writer, b"a\n")
        print("a", file=prepared, flush=True)


def test_the_version_is_the_package_s():
    run = beamwright("--version")
    assert (run.code, run.out) == (0, f"Beamwright {VERSION}\n")


def test_no_output_at_all_is_no_error():
    done = python("-m", "game", "levels", preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_old_terminal_gets_plain_text_and_a_printed_file_is_utf_8():
    code = "from game.cli.output import *; prepare_streams(); print('45\\xb0 \\u2026 \\xe9'); print_file('45\\xb0')"
    assert python("-c", code, env={"PYTHONIOENCODING": "ascii"}).stdout.decode() == "45 deg ... \\xe9\n45°"


def test_output_into_a_named_pipe_leaves_the_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, "light")
    assert os.read(reader, 9) == b"light"
    os.close(reader)
    assert pipe.is_fifo()


def test_a_write_protected_file_is_not_replaced(tmp_path, monkeypatch):
    (kept := tmp_path / "kept.toml").write_text("kept")
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # To root, every file is writable.
    run = beamwright("schema", "-o", kept)
    assert (run.code, kept.read_text()) == (2, "kept")
    assert "Permission denied" in run.err


def test_with_no_cache_at_home_the_tracer_is_kept_in_a_private_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    spare = cache_folder.__wrapped__().parent
    assert spare.parent == tmp_path
    assert cache_folder.__wrapped__().parent == spare
    spare.chmod(0o777)
    assert cache_folder.__wrapped__().parent != spare
