"""The tracer's speed beside plain, unsafe C, its cost a leg as edges multiply, and a retrace after a move."""

import ctypes
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import numpy as np

import game
from game.files.level.catalog import campaign
from game.geometry.shapes.outline import Floats
from game.puzzle.model.state import State
from game.puzzle.rules.moves import solution_state
from game.puzzle.simulate.result import simulate

RAYS, LEGS_A_RAY, REPEATS = 4000, 250, 7
SIDES = (6, 18, 58, 183)  # three edges a cell: from about 100 to 100,000


def classic_tracer() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "classic.so"
        flags = ["-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, Path(__file__).with_name("classic.c"), "-o", library, "-lm"], check=True)
        return ctypes.CDLL(str(library))


def forest(side: int) -> tuple[Floats, Floats]:
    """A square room, and a small triangle in each of its unit cells."""
    rng = np.random.default_rng(side)
    rows, columns = np.divmod(np.arange(side * side), side)
    turns = np.exp(1j * (rng.uniform(0, 7, (side * side, 1)) + np.arange(3) * 2 * np.pi / 3))
    points = (columns + 0.5 + 1j * (rows + 0.5))[:, None] + 0.35 * turns
    return side * np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]]), np.stack([points.real, points.imag], axis=-1)


def level_of(side: int, field: float, room: float) -> game.Level:
    """The forest, in a room and a field that are these multiples of its side."""
    walls, triangles = forest(side)
    return game.Level.model_validate(
        {
            "size": (side * field, side * field),
            "max_bounces": LEGS_A_RAY - 1,
            "laser": [{"at": (side // 2, side // 2), "angle": 0.1, "spread": 360, "rays": RAYS}],
            "mirror": [{"polygon": points} for points in ((walls * room).tolist(), *triangles.tolist())],
        }
    )


def classic_run(library: ctypes.CDLL, side: int) -> Callable[[], int]:
    walls, triangles = forest(side)
    starts = np.concatenate([triangles.reshape(-1, 2), walls])
    ends = np.concatenate([np.roll(triangles, -1, axis=1).reshape(-1, 2), np.roll(walls, -1, axis=0)])
    cells = []
    for cell in range(side * side):
        row, column = divmod(cell, side)
        touches = (row == 0, column == side - 1, row == side - 1, column == 0)
        cells.append([*range(3 * cell, 3 * cell + 3), *(3 * side * side + np.flatnonzero(touches))])
    ways = np.exp(1j * np.linspace(0.1, 0.1 + 2 * np.pi, RAYS, endpoint=False))
    tables = (
        np.hstack([starts, ends - starts]),
        np.cumsum([0, *map(len, cells)], dtype=np.int32),
        np.concatenate(cells).astype(np.int32),
    )
    rays = np.column_stack([np.full((RAYS, 2), side // 2), ways.real, ways.imag])

    def run() -> int:
        legs = np.empty((RAYS * LEGS_A_RAY, 4))
        return int(library.trace(*(table.ctypes for table in tables), side, rays.ctypes, RAYS, LEGS_A_RAY, legs.ctypes))

    return run


def nanoseconds_a_leg(*runs: Callable[[], int]) -> list[float]:
    """The median wall time of each, taking turns so that all see the same machine."""
    times: list[list[float]] = [[] for _ in runs]
    for _ in range(REPEATS):
        for run, samples in zip(runs, times, strict=True):
            start = time.perf_counter()
            legs = run()
            samples.append((time.perf_counter() - start) / legs * 1e9)
    return [statistics.median(samples) for samples in times]


def our_run(level: game.Level, threads: str = "") -> Callable[[], int]:
    def run() -> int:
        with mock.patch.dict(os.environ, BEAMWRIGHT_THREADS=threads):
            return len(game.trace(level).segments)

    return run


def retrace_microseconds(level: game.Level) -> float:
    state, samples = solution_state(level), []
    for step in range(200):
        moved = State({name: angle + step * 1e-4 for name, angle in state.aims.items()}, state.placed)
        start = time.perf_counter()
        simulate(level, moved)
        samples.append(time.perf_counter() - start)
    return statistics.median(samples) * 1e6


def main() -> None:
    library = classic_tracer()
    print("ns a leg. The last two columns have all the detail in 1% of the field.")
    print(f"{'Edges':>8} {'C':>6} {'1 thread':>9} {'all':>6} {'C / all':>8} {'walled in':>10} {'open':>6}")
    for side in SIDES:
        even, walled, open_ = level_of(side, 1, 1), level_of(side, 10, 1), level_of(side, 10, 10)
        runs = classic_run(library, side), our_run(even, "1"), our_run(even), our_run(walled), our_run(open_)
        c, one, every, inside, around = nanoseconds_a_leg(*runs)
        print(f"{3 * side**2 + 4:8,} {c:6.0f} {one:9.0f} {every:6.0f} {c / every:8.2f} {inside:10.0f} {around:6.0f}")

    levels = {entry.id: game.load_level(entry.path) for entry in campaign()}
    one_ray = (name for name, level in levels.items() if sum(x.rays * len(x.wavelengths) for x in level.laser) == 1)
    times = {name: retrace_microseconds(levels[name]) for name in one_ray}
    median, slowest = statistics.median(times.values()), max(times, key=lambda name: times[name])
    print(
        f"Retrace and verdict, {len(times)} one-ray levels: median {median:.0f} µs, {slowest} {times[slowest]:.0f} µs"
    )


if __name__ == "__main__":
    main()
