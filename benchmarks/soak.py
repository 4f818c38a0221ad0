"""Traces sealed, hostile rooms and counts the beams that leak or stick.

python -m benchmarks.soak [LEGS] [SEED]
"""

import itertools
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from benchmarks.rooms import GRADED_ROOMS, ROOMS, hostile_level
from game.optics.ended import Ended
from game.optics.tracer import thread_count
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.simulate.light import trace_light

LASERS, BOUNCES = 32, 2000
# There a bounce takes some dozens of short legs.
GRADED_BOUNCES = 60
# A beam is stuck if this many of its last legs have no length, or if its bounces were spent on no legs at all.
STILL_LEGS = 300


class Found(NamedTuple):
    legs: int
    leaked: int
    stuck: int


def inspect(level: Level) -> Found:
    """In a sealed room of perfect mirrors, every path must end at the bounce limit, and still be moving."""
    light = trace_light(level, State())
    ends = np.flatnonzero(~np.isin(light.ended, (Ended.SURFACE, Ended.PARTED, Ended.CURVED)))
    moves = np.cumsum(light.length > 0)
    stuck = (moves[ends] == moves[np.maximum(ends - STILL_LEGS, 0)]) | (light.depth[ends] < 0.9 * level.max_bounces)
    return Found(len(light.ended), int((light.ended[ends] != Ended.BOUNCE_LIMIT).sum()), int(stuck.sum()))


def main(legs: float = 1e7, first_seed: float = 0) -> int:
    totals: dict[str, Counter[str]] = {build.__name__: Counter() for build in (*ROOMS, *GRADED_ROOMS)}
    start = time.perf_counter()
    with ThreadPoolExecutor(thread_count()) as pool:
        for seed in itertools.count(int(first_seed)):
            levels = [hostile_level(build, seed, LASERS, BOUNCES) for build in ROOMS]
            levels += [hostile_level(build, seed, LASERS, GRADED_BOUNCES) for build in GRADED_ROOMS]
            for name, found in zip(totals, pool.map(inspect, levels), strict=True):
                totals[name].update(found._asdict(), rooms=1)
                if found.leaked or found.stuck:
                    print(f"{name}, seed {seed}: {found}", flush=True)
            if sum(total["legs"] for total in totals.values()) >= legs:
                break
    print(f"{'Room':16} {'rooms':>7} {'legs':>14} {'leaked':>7} {'stuck':>6}")
    whole = sum(totals.values(), Counter())
    for name, total in (*totals.items(), ("all", whole)):
        print(f"{name:16} {total['rooms']:7,} {total['legs']:14,} {total['leaked']:7} {total['stuck']:6}")
    print(f"{time.perf_counter() - start:.0f} s")
    return int(whole["leaked"] + whole["stuck"] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
