"""What scripts pay: a short trace, many plays in one call, and 10⁸ legs that are not kept.

`python -m benchmarks.scripting short` uses only `parse_level` and `trace`, so it also runs against an older checkout.
"""

import resource
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import game

ROOM = "mirror = [{ polygon = [[1, 1], [15, 1], [15, 8], [1, 8]] }]\n"
SHORT = {
    "50 rays off a mirror, to a target": """
        laser = [{ at = [2, 2], angle = 45, width = 1, rays = 50 }]
        mirror = [{ line = [[4, 8], [12, 8]] }]
        target = [{ at = [14, 2] }]""",
    "34 rays through a prism": """
        fresnel = false
        laser = [{ at = [2, 4], angle = 0, width = 1, rays = 34 }]
        glass = [{ polygon = [[6, 2], [8, 2], [7, 7]] }]""",
    "10 rays in a room": ROOM + "max_bounces = 9\nlaser = [{ at = [8, 4], angle = 3, spread = 300, rays = 10 }]",
}
PLAYS = 10_000


def seconds(*works: Callable[[], object], repeats: int) -> list[float]:
    """The median wall time of each, taking turns."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, samples in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            samples.append(time.perf_counter() - start)
    return [statistics.median(samples) for samples in times]


def short() -> None:
    for name, text in SHORT.items():
        trace = partial(game.trace, game.parse_level(text))
        print(f"{name}: {len(trace().segments)} legs in {seconds(trace, repeats=3000)[0] * 1e6:.0f} µs")


def loop(level: game.Level, plays: list[dict[str, object]]) -> list[bool]:
    return [game.trace(level, **play).solved for play in plays]


def many() -> None:
    level = game.load_level("bank-shot")
    plays = [{"aim": {level.laser[0].id: aim}} for aim in np.linspace(0, 360, PLAYS)]
    assert game.trace_many(level, plays).solved.tolist() == loop(level, plays)
    one_by_one, at_once = seconds(partial(loop, level, plays), partial(game.trace_many, level, plays), repeats=5)
    times = f"a loop {one_by_one * 1e3:.0f} ms, trace_many {at_once * 1e3:.1f} ms"
    print(f"{PLAYS:,} aims in Bank Shot: {times}, {one_by_one / at_once:.0f} times as fast")


def without_legs() -> None:
    for rays in 1000, 10_000, 100_000:
        laser = f"laser = [{{ at = [8, 4], angle = 3, spread = 360, rays = {rays} }}]\n"
        level, start = (
            game.parse_level(ROOM + laser + "max_bounces = 999\ngem = [{ at = [3, 3] }]"),
            time.perf_counter(),
        )
        legs = game.trace(level, legs=False).leg_count
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        print(f"{legs:,} legs, not kept: {time.perf_counter() - start:.2f} s, and the process's peak is {peak} MB")


if __name__ == "__main__":
    topics = {topic.__name__: topic for topic in (short, many, without_legs)}
    for name in sys.argv[1:] or topics:
        topics[name]()
