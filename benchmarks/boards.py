"""Proves boards of 8 × 6 holes, beside the time that tracing every play would take.

python -m benchmarks.boards
"""

import math
import time
from typing import Any

import numpy as np

from game.puzzle.model.level import Level
from game.puzzle.simulate.batch import trace_batch
from game.solver.budget import Budget
from game.solver.exact.board.choices import board_choices
from game.solver.exact.board.prove import prove_board
from game.solver.solve import warm_up

_SAMPLES = 20_000
_LINE = {"line": [[-0.4, 0], [0.4, 0]], "angle": 45}
_DOOR: dict[str, Any] = {
    "switch": [{"at": [7, 3], "id": "key", "color": "blue", "through": True}],
    "wall": [{"line": [[9.5, 3.6], [9.5, 4.4]], "unless": "key"}],
}
_OPTICS: dict[str, Any] = {
    "splitter": [_LINE | {"id": "splitter", "tray": 1}],
    "glass": [{"id": "prism", "tray": 1, "polygon": [[-0.4, -0.3], [0.5, -0.3], [-0.4, 0.6]]}],
}


def three_beams(mirrors: int, *, colored: bool = True, **tables: Any) -> Level:
    """Each beam has an end to reach, and two have a ring to pass."""
    lasers = [([1, 2], 0, "red"), ([4, 8], 270, "green"), ([10, 3], 180, "blue")]
    ends = [([8, 7], "red", False), ([10, 4], "green", False), ([3, 0.5], "blue", False)]
    ends += [([6, 5], "red", True), ([5, 1], "green", True)]
    return Level.model_validate(
        {
            "size": [11, 9],
            "board": {"step": 1, "turn": 90},
            "zone": [{"rectangle": [[1.5, 0.5], [9.5, 6.5]]}],
            "laser": [{"at": at, "angle": angle, "color": color, "turn": False} for at, angle, color in lasers],
            "mirror": [_LINE | {"id": "mirror", "tray": mirrors}],
            "target": [{"at": at, "color": color if colored else None, "through": ring} for at, color, ring in ends],
        }
        | tables
    )


def enumeration(level: Level) -> tuple[int, float]:
    """The baseline: how many plays there are, and the CPU seconds to trace them all, from a sample of them."""
    kinds, rng = [each for each in board_choices(level) if each.copies], np.random.default_rng(0)
    holes, counts = len(np.unique(kinds[0].poses[:, :2], axis=0)), {0: 1}
    for kind in kinds:
        before, counts, angles = counts, {}, len(kind.poses) // holes
        for used, ways in before.items():
            for more in range(len(kind.copies) + 1):
                counts[used + more] = counts.get(used + more, 0) + ways * math.comb(holes - used, more) * angles**more
    pieces = [name for kind in kinds for name in kind.copies]
    poses = np.concatenate([rng.choice(kind.poses, (_SAMPLES, len(kind.copies))) for kind in kinds], axis=1)
    aims = np.tile([laser.opening_angle for laser in level.laser], (_SAMPLES, 1))
    started = time.process_time()
    trace_batch(level, pieces, aims, poses)
    return sum(counts.values()), sum(counts.values()) * (time.process_time() - started) / _SAMPLES


def main() -> None:
    boards = {f"{count} mirrors": three_beams(count) for count in (6, 8)}
    boards["7 mirrors, a switch and a door"] = three_beams(7, **_DOOR)
    boards["3 mirrors, a splitter and a prism"] = three_beams(3, **_OPTICS)
    boards["5 mirrors, targets of any colour"] = three_beams(5, colored=False)
    print(f"{'board':36}{'solutions':>10}{'decisions':>12}{'CPU s':>8}{'plays':>10}{'CPU s for all':>15}")
    for name, level in boards.items():
        warm_up(level)
        started = time.process_time()
        proof = prove_board(level, Budget(seconds=60))
        seconds, (plays, baseline) = time.process_time() - started, enumeration(level)
        solutions = f"{len(proof.solutions):,}{'' if proof.complete else '+'}"
        print(
            f"{name:36}{solutions:>10}{proof.decisions:>12,}{seconds:>8.2f}{plays:>10.1e}{baseline:>15,.0f}", flush=True
        )


if __name__ == "__main__":
    main()
