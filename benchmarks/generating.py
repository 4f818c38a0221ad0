"""How long a new level takes, beside the promise of 5 s, and whether a search with another seed finds fault with it.

Then how long a new board takes, beside the promise of 3 s of CPU, and how many have the false trails of their grade.
"""

import statistics
import time

from game.solver.boards import generate as boards
from game.solver.boards.grading import deduction
from game.solver.boards.splitmix import SplitMix
from game.solver.generator.generate import EASIEST, HARDEST, generate
from game.solver.quality.gates import Outcome, measure

SEEDS, BOARD_SEEDS = 14, 20


def main() -> None:
    time_levels()
    time_boards()


def time_levels() -> None:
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


def time_boards() -> None:
    boards.generate_board(0, boards.EASIEST)
    print(f"{'board grade':>11}{'median s':>10}{'longest s':>11}{'median false trails':>21}{'within the grade':>18}")
    for grade, band in enumerate(boards.FALSE_TRAILS, boards.EASIEST):
        times, trails = [], []
        for seed in range(BOARD_SEEDS):
            start = time.process_time()
            lattice = boards.graded_lattice(boards.family_of(seed), grade, SplitMix(seed))
            trails.append(deduction(lattice).false_trails)
            times.append(time.process_time() - start)
        within = f"{sum(count in band for count in trails)} of {BOARD_SEEDS}"
        timing = f"{statistics.median(times):>10.2f}{max(times):>11.2f}"
        print(f"{grade:>11}{timing}{statistics.median(trails):>21g}{within:>18}")


if __name__ == "__main__":
    main()
