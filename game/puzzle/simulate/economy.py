"""What a win spends in pieces and in light path, and the least of each that is known for a level."""

from contextlib import suppress
from typing import NamedTuple

from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.moves import MoveError
from game.puzzle.simulate.light import trace_light
from game.puzzle.simulate.result import Result, trace


class Economy(NamedTuple):
    pieces: int | None
    path: float | None


def light_path(level: Level, win: Result) -> float:
    """The distance from the lasers to each target that wants light, summed, to four digits.

    In a machine each target is measured in the step that decides it.
    """
    total, last = 0.0, len(win.run.steps) - 1
    lit = [(index, goal) for index, goal in enumerate(win.goals) if goal.receiver.least_power and not goal.optional]
    for step in sorted({goal.step for _, goal in lit}):
        light = win.light if step == last else trace_light(level, win.state, on=win.run.steps[step])
        total += sum(light.distance_to(index) for index, goal in lit if goal.step == step)
    return float(f"{total:.4g}")


@per_level
def best_known(level: Level) -> Economy:
    """From the stored solution, if it wins, and from par where that counts pieces."""
    counts, path = [] if level.prediction or level.par is None else [level.par], None
    with suppress(MoveError):
        if (win := trace(level, solution=True)).solved:
            counts.append(len(win.state.placed))
            path = light_path(level, win)
    return Economy(min(counts, default=None), path)
