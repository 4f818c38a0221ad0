"""`game.solve`: what `beamwright solve` finds out, as an object."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.rules.arguments import require_level
from game.solver import solve as solver
from game.solver.budget import Budget


@dataclass(frozen=True)
class SolveReport:
    """The keys of `solve --json`."""

    solvable: bool | None
    """False only with a proof. None when a search found nothing."""
    proved: bool
    solutions: int | None
    """On a board, with a proof: the number of wins from which no piece can be taken."""
    fewest: int | None
    """On a board, with a proof: the fewest pieces that win."""
    windows: list[list[float]]
    """The winning aims, from and to, where one laser or pivot is all that the player moves."""
    luck: float
    """The share of random legal plays that win."""
    solution: dict[str, Any] | None
    """A winning play, for `trace(level, **solution)`."""
    why_unproved: str | None
    traces: int

    @classmethod
    def of(cls, report: solver.Report, traces: int) -> Self:
        return cls(
            report.solvable,
            report.proved,
            report.solutions,
            report.fewest,
            [[float(low), float(high)] for low, high in report.windows],
            float(report.luck),
            None if report.solution is None else play_data(report.solution),
            report.why_unproved or None,
            traces,
        )


def solve(level: Level, seconds: float = 40, seed: int = 0, *, traces: int | None = None) -> SolveReport:
    """Search for a win without reading the stored solution, and prove what can be proved.

    It stops after `seconds`, or after `traces` plays if that is sooner. Only the second gives one answer everywhere.
    """
    require_level(level, "solve")
    _require("seconds", seconds, Real, "a number")
    _require("seed", seed, Integral, "a whole number")
    if traces is not None:
        _require("traces", traces, Integral, "a whole number")
    solver.warm_up(level)
    budget = Budget(math.inf if traces is None else int(traces), float(seconds))
    return SolveReport.of(solver.solve(level, budget, int(seed)), budget.spent)


def play_data(state: State) -> dict[str, Any]:
    """As a level's `[solution]` holds it."""
    placed = [each.model_dump(mode="json") for each in state.placed]
    return {key: value for key, value in {"aim": dict(state.aims), "place": placed}.items() if value}


def _require(name: str, value: Any, kind: type, words: str) -> None:
    if isinstance(value, bool) or not isinstance(value, kind) or not float(value) >= 0:  # type: ignore[arg-type]
        raise ValueError(f"{name} must be {words}, 0 or more, not {value!r:.60}")
