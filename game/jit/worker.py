"""A process that compiles for another, and ends with it. Locks let each form be compiled once among all processes."""

import atexit
import gc
import importlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from game.kernel_cache import cache_folder, remove_unused

TAKEN = 3
"""The exit code of a worker that found another at its job."""
# A process that holds a lock this long has been paused.
_LONGEST_WAIT_SECONDS = 90
_NICENESS = 10
_is_idle = False


def start(module: str, *arguments: str, order: bytes = b"") -> "subprocess.Popen[bytes] | None":
    """Runs a module that calls `serve`. Returns None where no process can be started."""
    if getattr(sys, "frozen", False) or not sys.executable:
        return None
    with suppress(OSError):
        process = subprocess.Popen(
            [sys.executable, "-m", module, *arguments],
            bufsize=0,
            cwd=Path(__file__).parents[2],
            env=os.environ | {"BEAMWRIGHT_CACHE": str(cache_folder().parent)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(_end, process)
        assert process.stdin
        process.stdin.write(order)
        return process
    return None


def _end(process: "subprocess.Popen[bytes]") -> None:
    with process:
        process.kill()


def serve(*, is_idle: bool = False) -> None:
    """From here on this process ends as soon as its parent does, however that ends. If idle it has a low priority."""
    global _is_idle
    _is_idle = is_idle
    if is_idle and sys.platform == "win32":
        import ctypes

        below_normal, this_process = 0x4000, ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    elif is_idle:
        os.nice(_NICENESS)

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _lock(name: str, is_idle: bool) -> FileLock:
    """An idle process has locks of its own: on a busy machine a command must not queue behind it."""
    return FileLock(cache_folder() / f"{name}{'.idle' * is_idle}.lock")


def is_taken(name: str) -> bool:
    """Whether some process is compiling this."""
    try:
        with _lock(name, False).acquire(0), _lock(name, True).acquire(0):
            return False
    except (OSError, NotImplementedError) as error:
        return isinstance(error, Timeout)


@contextmanager
def turn(name: str) -> Iterator[None]:
    """Waits for any other process that is compiling this. Where there can be no lock, each compiles for itself."""
    with ExitStack() as locks:
        with suppress(OSError, NotImplementedError):
            locks.enter_context(_lock(name, _is_idle).acquire(_LONGEST_WAIT_SECONDS))
            if _is_idle:
                _lock(name, False).acquire(_LONGEST_WAIT_SECONDS).lock.release()
        yield


def _compile(name: str, order: bytes) -> int:
    gc.disable()  # The process is short, and collecting takes a tenth of it.
    try:
        with _lock(name, False).acquire(1):
            serve()
            module, function, signature = pickle.loads(order)
            remove_unused()
            getattr(importlib.import_module(module), function).code.get(signature)
    except Timeout:
        return TAKEN
    return 0


if __name__ == "__main__":
    os._exit(_compile(sys.argv[1], sys.stdin.buffer.read(int(sys.argv[2]))))
