"""A kernel that is quick to compile, in a module that a worker can import."""

import numpy as np

from game.compiled import compiled


@compiled
def count(total, times):
    for _ in range(times):
        total[0] += 1


def counted(times):
    count(total := np.zeros(1), times)
    assert total[0] == times


def is_machine_code():
    return "code" in vars(count) and bool(count.code.call.signatures)
