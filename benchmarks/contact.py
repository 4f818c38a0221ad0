"""The cost of one frame of contact as shapes gain vertices, beside a walk with no memory and shapely's distance."""

import cmath
import math
import time
from collections.abc import Callable

import numpy as np
import shapely

from game.geometry.collision.advancement import Sweep
from game.geometry.collision.closest_features import Features, closest
from game.geometry.collision.convex import ConvexParts
from game.geometry.collision.footprint import moved

VERTICES = (4, 16, 64, 256, 1024, 4096, 16_384)
# One oval drifts past another and turns, at 60 frames a second: 14 pixels and 6° a second.
DRIFT, SPIN, FRAMES = 0.003j, math.radians(0.1), 600
START = 2.1 - 0.9j


def oval(vertices: int) -> shapely.Polygon:
    turns = np.linspace(0, math.tau, vertices, endpoint=False)
    return shapely.Polygon(np.column_stack([np.cos(turns), 0.7 * np.sin(turns)]))


def microseconds(frame: Callable[[int], object], step: int = 1) -> float:
    frame(0)
    frames, start = range(0, FRAMES, step), time.process_time()
    for number in frames:
        frame(number)
    return (time.process_time() - start) / len(frames) * 1e6


def measure(vertices: int) -> list[float]:
    shape = oval(vertices)
    parts, cache = ConvexParts.of(shape), Features()
    (polygon,) = parts.polygons
    sweep, at = Sweep(parts, lambda *_: [parts], skin=0.002), START

    def tracked(frame: int) -> float:
        return closest(polygon, cmath.rect(1, SPIN * frame), START + DRIFT * frame, polygon, cache).distance

    def from_scratch(frame: int) -> float:
        return closest(polygon, cmath.rect(1, SPIN * frame), START + DRIFT * frame, polygon, Features()).distance

    def by_shapely(frame: int) -> float:
        place = START + DRIFT * frame
        return shapely.distance(moved(shape, (place.real, place.imag), math.degrees(SPIN * frame)), shape)

    def pressed(frame: int) -> None:
        nonlocal at
        at, _ = sweep.slide(at, 0, START - 0.6 + DRIFT * frame)

    assert math.isclose(tracked(99), by_shapely(99))
    sparse = max(1, min(vertices // 16, FRAMES // 3))
    return [
        microseconds(tracked),
        microseconds(pressed),
        microseconds(from_scratch, sparse),
        microseconds(by_shapely, sparse),
    ]


def main() -> None:
    print(f"{'Vertices each':14}{'tracked µs':>12}{'sliding µs':>12}{'no memory µs':>14}{'shapely µs':>12}")
    for vertices in VERTICES:
        tracked, sliding, scratch, baseline = measure(vertices)
        print(f"{vertices:<14,}{tracked:12.1f}{sliding:12.0f}{scratch:14.0f}{baseline:12.0f}")


if __name__ == "__main__":
    main()
