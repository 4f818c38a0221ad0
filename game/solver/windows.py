"""Windows, the intervals of an angle that win: merging them, and finding them by sampling. All in degrees."""

from collections.abc import Iterable

import numpy as np

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.solver.budget import Budget
from game.solver.plays import PlaySpace, varied
from game.solver.trace_cost import batch_size

Window = tuple[float, float]

SAMPLES_IN_FIRST_PASS = 144
# Halvings of the gap between a sample that wins and one that does not.
_BISECTIONS = 30


def merge_windows(windows: Iterable[Window]) -> tuple[Window, ...]:
    """Within [0, 360] and sorted, with those that touch joined. One that spans 0° becomes two."""
    within = []
    for low, high in windows:
        turns = 360 * (low // 360)
        low, high = low - turns, high - turns
        within += [(low, 360.0), (0.0, high - 360)] if high > 360 else [(low, high)]
    joined: list[Window] = []
    for low, high in sorted(within):
        if joined and low <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return tuple(joined)


def round_middle(window: Window) -> float:
    """The aim with fewest decimal places in the middle half of a window."""
    low, high = window
    middle = (low + high) / 2
    return next(
        (aim for places in range(10) if abs((aim := round(middle, places)) - middle) <= (high - low) / 4), middle
    )


def widest_first(windows: Iterable[Window]) -> list[Window]:
    return sorted(windows, key=lambda window: window[0] - window[1])


def true_runs(flags: Flags) -> tuple[Indices, Indices]:
    """The first and the last index of each unbroken run of true values."""
    firsts, stops = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).T
    return firsts, stops - 1


def sample_windows(plays: PlaySpace, row: Floats, column: int, budget: Budget) -> tuple[Window, ...]:
    """Samples one angle of a play ever more finely, then bisects the edges. A narrow window can be missed.

    On a board it tries every step, and each that wins is a window of no width.
    """
    if (steps := plays.board_steps.get(column)) is not None:
        budget.spend(len(steps))
        return merge_windows((aim, aim) for aim in steps[plays.legal_wins(varied(row, column, steps))].tolist())
    batch = 4 * batch_size(plays.level)

    def win(aims: Floats, within: Budget) -> Flags:
        """The verdicts of as many of the aims as the budget allows, and of the first batch in any case."""
        verdicts: list[Flags] = []
        while (done := batch * len(verdicts)) < len(aims) and not (verdicts and within.exhausted):
            rows = varied(row, column, aims[done : done + batch])
            with within.enforced() as deadline:
                verdicts.append(plays.legal_wins(rows))
            within.spend(max(1, len(rows) - deadline.untraced))
        return np.concatenate(verdicts)

    sampling = budget.part(0.8)
    aims = plays.low[column] + np.linspace(0, plays.span[column], SAMPLES_IN_FIRST_PASS + 1)
    won = win(aims, sampling)
    while not sampling.exhausted:
        between = (aims[:-1] + aims[1:]) / 2
        verdicts = win(between, sampling)
        places = np.arange(len(verdicts)) + 1
        aims, won = np.insert(aims, places, between[: len(verdicts)]), np.insert(won, places, verdicts)

    firsts, lasts = true_runs(won)
    inside = aims[np.concatenate([firsts, lasts])]
    outside = aims[np.concatenate([firsts - 1, lasts + 1]).clip(0, len(aims) - 1)]
    for _ in range(_BISECTIONS):
        if budget.exhausted or not len(inside):
            break
        middle = (inside + outside) / 2
        verdicts = win(middle, budget)
        done = len(verdicts)
        inside[:done] = np.where(verdicts, middle[:done], inside[:done])
        outside[:done] = np.where(verdicts, outside[:done], middle[:done])
    return merge_windows(zip(inside[: len(firsts)].tolist(), inside[len(firsts) :].tolist(), strict=True))
