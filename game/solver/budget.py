"""Limits on a search's traces and time, with cancellation and progress."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from game.optics.deadline import Deadline, deadline
from game.threads import in_background

# Tracing may go on this long past the budget, so that a win found at the last moment can be checked.
_GRACE_SECONDS = 0.3
# Work that is still going on this long past the budget is not waited for.
_OVERDUE_SECONDS = 0.7


@dataclass
class Budget:
    """Counts traces, so that a seeded search ends at the same play on every machine.

    `seconds` and `cancelled` are for a person who is waiting. The clock starts when the budget is made.
    """

    traces: float = math.inf
    seconds: float = math.inf
    cancelled: Callable[[], bool] = lambda: False
    progress: Callable[[float], None] = lambda share: None
    """Called with the share that is spent, from 0 to 1."""
    spent: int = 0
    _started: float = field(default_factory=time.monotonic)
    _parent: "Budget | None" = None

    @property
    def share_spent(self) -> float:
        if self.traces <= 0 or self.seconds <= 0:
            return 1.0
        return min(1.0, max(self.spent / self.traces, (time.monotonic() - self._started) / self.seconds))

    @property
    def exhausted(self) -> bool:
        return self.share_spent == 1 or self.cancelled()

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.monotonic() - self._started)

    def enforced(self) -> AbstractContextManager[Deadline]:
        """A context in which traces are aborted, even midway, once the time is up or the work is cancelled."""
        return deadline(self._started + self.seconds + _GRACE_SECONDS, self.cancelled)

    def wait_for(self, work: Callable[[], object]) -> None:
        """Does the work, but stops waiting for it soon after the seconds are spent.

        One step of geometry on a huge level cannot be interrupted. It is left to finish on a daemon thread.
        """
        if self.seconds_left > threading.TIMEOUT_MAX / 2:
            work()
            return
        done = in_background(work)
        if wait([done], self.seconds_left + _OVERDUE_SECONDS).done:
            done.result()

    def spend(self, traces: int) -> None:
        self.spent += traces
        self.progress(self.share_spent)
        if self._parent:
            self._parent.spend(traces)

    def part(self, share: float = 1, traces: float = math.inf) -> "Budget":
        """A child budget: a share of what is left, and at most `traces`. Its spending counts here too."""
        return Budget(
            min(traces, share * (self.traces - self.spent)), share * self.seconds_left, self.cancelled, _parent=self
        )
