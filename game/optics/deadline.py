"""A time limit that reaches inside a batch of traces, and inside one long trace."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Deadline:
    at: float = math.inf
    """By `time.monotonic`."""
    cancelled: Callable[[], bool] = lambda: False
    untraced: int = 0
    """How many plays were given up, for lack of time or memory."""

    def allows(self, seconds: float = 0) -> bool:
        """Whether work that takes so long would end in time."""
        return time.monotonic() + seconds < self.at and not self.cancelled()


_current: ContextVar[Deadline] = ContextVar("deadline")


def current_deadline() -> Deadline:
    return _current.get(Deadline())


@contextmanager
def deadline(at: float, cancelled: Callable[[], bool] = lambda: False) -> Iterator[Deadline]:
    """Sets this thread's deadline. An outer one still holds."""
    outer = current_deadline()
    inner = Deadline(min(at, outer.at), lambda: cancelled() or outer.cancelled())
    token = _current.set(inner)
    try:
        yield inner
    finally:
        _current.reset(token)
        outer.untraced += inner.untraced
