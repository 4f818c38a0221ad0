"""Waiting for the compiler: with a notice on standard error, or with a window that goes on drawing."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

NOTICE = "Compiling the tracer for this computer, which is done once "
HELPER_THREAD = "tracer"
"""How the names start of the threads that share a trace. Nobody waits for what the others await."""
_QUIET_SECONDS, _DOT_SECONDS, _FRAME_SECONDS = 0.3, 1.0, 0.05

_draw: Callable[[], None] | None = None
_awaited: list[Future[Any]] = []
_may_wait = ContextVar("may wait", default=True)
_speaker = threading.Lock()


class NotCompiledError(Exception):
    """The call could go on only once `job` is done."""

    def __init__(self, job: Future[Any]) -> None:
        super().__init__("the kernel is still being compiled")
        self.job = job


def use_window(draw: Callable[[], None] | None) -> None:
    """From now on other processes do the compiling, and the main thread calls `draw` for as long as it has to wait."""
    global _draw
    _draw = draw


def has_window() -> bool:
    return _draw is not None


@contextmanager
def without_waiting() -> Iterator[None]:
    """With a window, a call on this thread that would have to wait raises `NotCompiledError`."""
    token = _may_wait.set(False)
    try:
        yield
    finally:
        _may_wait.reset(token)


def wait_in_window(job: Future[Any]) -> None:
    """Gives up if the window closes, since the program cannot end while a helper thread waits."""
    awaited = _awaited if threading.current_thread().name.startswith(HELPER_THREAD) else []
    awaited.append(job)
    try:
        while not wait([job], _FRAME_SECONDS).done:
            _go_on_waiting(job)
    finally:
        awaited.remove(job)


def result_of(work: Future[T]) -> T:
    """For work on a helper thread that calls a kernel, and so may itself be waiting for the compiler."""
    while _draw and not wait([work], _FRAME_SECONDS).done:
        for job in _awaited[:1]:
            _go_on_waiting(job)
    return work.result()


def _go_on_waiting(job: Future[Any]) -> None:
    if not ((draw := _draw) and _may_wait.get()):
        raise NotCompiledError(job)
    if threading.current_thread() is threading.main_thread():
        draw()


@contextmanager
def notice(text: str = NOTICE) -> Iterator[None]:
    """A line on standard error that grows by a dot a second. Of several at once, only the first is shown."""
    if not _speaker.acquire(blocking=False):
        yield
        return
    done, started = threading.Event(), time.monotonic()

    def speak() -> None:
        if not done.wait(_QUIET_SECONDS):
            _say(text)
            while not done.wait(_DOT_SECONDS):
                _say(".")
            _say(f" {time.monotonic() - started:.0f} s\n")

    thread = threading.Thread(target=speak, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        _speaker.release()


def _say(text: str) -> None:
    with suppress(OSError, ValueError, AttributeError):  # Standard error may be closed, or None.
        sys.stderr.write(text)
        sys.stderr.flush()
