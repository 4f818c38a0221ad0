"""Runs slow work in a thread or a subprocess, so that the window stays responsive."""

import atexit
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

import game

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    """Uses a daemon thread: an executor's thread would block the game from quitting."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def run_module(module: str, *arguments: str) -> str:
    """Runs one of our modules in a subprocess, to avoid the GIL.

    Returns its stdout. If it fails, raises `ChildProcessError` with the last line of its stderr.
    """
    command = [sys.executable, "-m", module, *arguments]
    package_parent = Path(game.__file__).parents[1]
    process = subprocess.Popen(
        command, cwd=package_parent, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    atexit.register(process.kill)
    stdout, stderr = process.communicate()
    atexit.unregister(process.kill)
    if process.returncode:
        raise ChildProcessError(stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it was stopped")
    return stdout.decode()
