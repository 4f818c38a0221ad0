"""Doing numbered jobs on several threads, and taking their results in order."""

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Generic, TypeVar

from game.jit.waiting import result_of

Buffer = TypeVar("Buffer")


def run_in_order(
    pool: Executor,
    threads: int,
    jobs: int,
    fill: Callable[[int, Buffer | None], Buffer],
    take: Callable[[int, Buffer], bool],
) -> None:
    """`fill` does a job, into a used buffer if there is one. `take` gets each in order, until it returns False.

    The caller is one of the threads. The thread that fills the next buffer in order also takes it, so that it is
    still in that core's cache and no further thread has to wake.
    """
    queue = _Queue(jobs, 2 * threads, fill, take)
    helpers = [pool.submit(queue.work) for _ in range(min(threads, jobs) - 1)]
    queue.work()
    for helper in helpers:
        if not helper.cancel():
            result_of(helper)


class _Queue(Generic[Buffer]):
    def __init__(
        self,
        jobs: int,
        most_ahead: int,
        fill: Callable[[int, Buffer | None], Buffer],
        take: Callable[[int, Buffer], bool],
    ) -> None:
        self._jobs, self._most_ahead, self._fill, self._take = jobs, most_ahead, fill, take
        self._started = self._taken = 0
        self._filled: dict[int, Buffer] = {}
        self._free: list[Buffer] = []
        self._lock, self._is_stopped = threading.Lock(), False
        self._waiting: list[Future[None]] = []

    def work(self) -> None:
        try:
            while job := self._next_job():
                self._hand_in(job[0], self._fill(*job))
        except BaseException:
            with self._lock:
                self._is_stopped = True
                self._wake()
            raise

    def _next_job(self) -> tuple[int, Buffer | None] | None:
        while True:
            with self._lock:
                if self._is_stopped or self._started == self._jobs:
                    return None
                if self._started - self._taken < self._most_ahead:
                    self._started += 1
                    return self._started - 1, self._free.pop() if self._free else None
                self._waiting.append(turn := Future[None]())
            result_of(turn)  # Unlike a condition, this keeps a window drawing while another thread compiles.

    def _hand_in(self, number: int, buffer: Buffer) -> None:
        """`_taken` moves on only after `take`, so one thread at a time finds the next buffer."""
        with self._lock:
            self._filled[number] = buffer
        while True:
            with self._lock:
                if self._is_stopped or (number := self._taken) not in self._filled:
                    return
                buffer = self._filled.pop(number)
            goes_on = self._take(number, buffer)
            with self._lock:
                self._taken, self._is_stopped = number + 1, self._is_stopped or not goes_on
                self._free.append(buffer)
                self._wake()

    def _wake(self) -> None:
        while self._waiting:
            self._waiting.pop().set_result(None)
