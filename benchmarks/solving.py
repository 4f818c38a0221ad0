"""Solves each level of the campaign unaided, beside blind guessing, and lists those that it cannot.

python -m benchmarks.solving [--seconds S] [--seed N] [ID...]
"""

import argparse
import statistics
import time
from collections.abc import Sequence

import numpy as np

from game.files.level.catalog import campaign
from game.files.level.reader import load_level
from game.puzzle.model.level import Level
from game.solver.budget import Budget
from game.solver.plays import PlaySpace
from game.solver.search.random_search import search
from game.solver.solve import warm_up
from game.solver.trace_cost import batch_size


def guess_blindly(level: Level, traces: int, seed: int) -> bool:
    """The baseline: every aim and every piece anywhere in its range."""
    plays, rng, size = PlaySpace(level), np.random.default_rng(seed), batch_size(level)
    batches = (plays.low + plays.span * rng.random((size, len(plays.low))) for _ in range(0, traces, size))
    return any(plays.legal_wins(rows).any() for rows in batches)


def main(ids: Sequence[str] = (), seconds: float = 60, seed: int = 0) -> None:
    print(f"{'level':28}{'found':>6}{'traces':>11}{'seconds':>9}  blind guessing, as many traces")
    times, unsolved, guessed = [], [], 0
    for entry in campaign():
        if ids and entry.id not in ids:
            continue
        level = load_level(entry.path).model_copy(update={"solution": None})
        warm_up(level)
        start, budget = time.perf_counter(), Budget(seconds=seconds)
        found = search(level, budget, seed) is not None
        times.append(time.perf_counter() - start)
        unsolved += [] if found else [entry.id]
        guessed += (lucky := guess_blindly(level, budget.spent, seed))
        print(f"{entry.id:28}{_yes(found):>6}{budget.spent:>11,}{times[-1]:>9.2f}  {_yes(lucky)}", flush=True)
    print(f"solved {len(times) - len(unsolved)} of {len(times)}, and blind guessing {guessed}")
    print(f"median {statistics.median(times):.2f} s, longest {max(times):.1f} s")
    print(f"not solved in {seconds:g} s: {', '.join(unsolved) or 'none'}")


def _yes(answer: bool) -> str:
    return "yes" if answer else "no"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
