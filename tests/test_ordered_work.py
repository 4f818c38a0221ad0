"""Jobs are taken in order, from few buffers, whichever thread is slow or fails."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.ordered_work import run_in_order


def test_results_come_in_order_until_the_taker_stops():
    taken, buffers = [], []

    def fill(number, buffer):
        if buffer is None:
            buffers.append(buffer := [None])
        time.sleep(0.01 * (number % 17 == 0))
        buffer[0] = number
        return buffer

    def take(number, buffer):
        taken.append((number, buffer[0]))
        return number < 60

    with ThreadPoolExecutor(4) as pool:
        run_in_order(pool, 4, 1000, fill, take)
    assert taken == [(number, number) for number in range(61)]
    assert len(buffers) <= 8


@pytest.mark.parametrize("on_caller", [True, False])
def test_an_error_on_any_thread_reaches_the_caller_and_stops_the_rest(on_caller):
    caller, filled = threading.current_thread(), []

    def fill(number, buffer):
        filled.append(number)
        time.sleep(0.001)
        return 1 / ((threading.current_thread() is caller) != on_caller)

    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError):
        run_in_order(pool, 2, 10_000, fill, lambda number, buffer: True)
    assert len(filled) < 10_000


def test_a_busy_pool_is_not_waited_for():
    taken, release = [], threading.Event()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(release.wait)
        run_in_order(pool, 2, 5, lambda number, buffer: number, lambda number, buffer: not taken.append(buffer))
        release.set()
    assert taken == [0, 1, 2, 3, 4]
