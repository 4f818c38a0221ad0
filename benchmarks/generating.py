"""How long a new level takes, beside the promise of 5 s, and whether a search with another seed finds fault with it."""

import statistics
import time

from game.solver.generator.generate import EASIEST, HARDEST, generate
from game.solver.quality.gates import Outcome, measure

SEEDS = 14


def main() -> None:
    generate(0, EASIEST)
    print(f"{'difficulty':>10}{'median s':>10}{'longest s':>11}{'pass with another seed':>24}")
    for difficulty in range(EASIEST, HARDEST + 1):
        times, passed = [], 0
        for seed in range(SEEDS):
            start = time.perf_counter()
            level = generate(seed, difficulty)
            times.append(time.perf_counter() - start)
            passed += all(gate.outcome is not Outcome.FAILED for gate in measure(level, seed=99, depth=False))
        print(f"{difficulty:>10}{statistics.median(times):>10.2f}{max(times):>11.2f}{f'{passed} of {SEEDS}':>24}")


if __name__ == "__main__":
    main()
