"""Time and memory to load 100,000 edges, beside the time that parsing the TOML alone takes."""

import math
import multiprocessing
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import tomli

from game.files.level.reader import load_level
from game.files.level.writer import data_text
from game.puzzle.model.bodies import scenery

EDGES = 100_000


def squares(kind: str) -> dict:
    rng, side = np.random.default_rng(1), math.ceil(math.sqrt(EDGES / 4))
    centers = np.column_stack(np.divmod(np.arange(EDGES // 4), side)) + 0.5
    turns = rng.uniform(0, 7, (len(centers), 1)) + np.arange(4) * np.pi / 2
    corners = centers[:, None] + 0.25 * np.stack([np.cos(turns), np.sin(turns)], axis=-1)
    return {"size": [side, side], kind: [{"polygon": square} for square in corners.round(5).tolist()]}


def ring() -> list[list[float]]:
    turns = np.linspace(0, 2 * np.pi, EDGES, endpoint=False)
    radii = 4 + 0.3 * np.sin(40 * turns)
    return np.column_stack([8 + radii * np.cos(turns), 4.5 + radii * np.sin(turns)]).round(8).tolist()


def scenes() -> dict[str, dict]:
    path = "M " + " L ".join(f"{x} {y}" for x, y in ring()) + " Z"
    row = {"rectangle": [[0, 0], [0.5, 0.5]], "copies": {"count": EDGES // 4, "step": [1, 0]}}
    return {
        "25,000 mirror squares": squares("mirror"),
        "25,000 glass squares": squares("glass"),
        "one glass polygon": {"glass": [{"polygon": ring()}]},
        "one mirror path": {"mirror": [{"path": path}]},
        "25,000 copies": {"mirror": [row]},
    }


def measure(path: Path) -> tuple[float, float, float, float]:
    """Seconds to load, to build the outlines and to parse alone, and the peak of memory in MB."""
    start = time.process_time()
    level = load_level(path)
    loaded = time.process_time()
    scenery(level)
    built, peak = time.process_time(), peak_megabytes()
    del level
    again = time.process_time()
    tomli.loads(path.read_text(encoding="utf-8"))
    return loaded - start, built - loaded, time.process_time() - again, peak


def peak_megabytes() -> float:
    if sys.platform == "win32":
        return math.nan
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    print(f"{'Loading 100,000 edges':24}{'load s':>8}{'outlines s':>12}{'tomli s':>11}{'peak MB':>9}")
    fresh_process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as folder, fresh_process:
        path = Path(folder, "level.toml")
        for name, data in scenes().items():
            path.write_text(data_text(data), encoding="utf-8")
            load, outlines, parse, peak = fresh_process.submit(measure, path).result()
            print(f"{name:24}{load:8.2f}{outlines:12.2f}{parse:11.2f}{peak:9.0f}")


if __name__ == "__main__":
    main()
