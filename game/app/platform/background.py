"""Work that must not hold up the window."""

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
    """Unlike an executor's, the thread does not keep the game from quitting."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def run_module(module: str, *arguments: str) -> str:
    """Run one of our modules in a process of its own, where it takes no turns at this interpreter's lock.

    Returns what it printed. Raises `ChildProcessError` with the last line that it wrote, if it fails.
    """
    command = [sys.executable, "-m", module, *arguments]
    beside_package = Path(game.__file__).parents[1]
    process = subprocess.Popen(
        command, cwd=beside_package, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    atexit.register(process.kill)
    printed, complaint = process.communicate()
    atexit.unregister(process.kill)
    if process.returncode:
        raise ChildProcessError(complaint.decode(errors="replace").strip().rpartition("\n")[2] or "it was stopped")
    return printed.decode()
