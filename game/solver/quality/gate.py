"""The result of one quality gate."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.solver.budget import Budget
from game.solver.trace_cost import scaled_traces

PROOF_TRACES = 200_000_000
"""What a board's proof may take at an effort of 1, in traces of cost 1."""

Allowance = Callable[[float], Budget]
"""Gives a gate a budget, for a number of traces of cost 1 at an effort of 1."""


def allowance(level: Level, effort: float = 1, whole: Budget | None = None) -> Allowance:
    return lambda traces: (whole or Budget()).part(traces=scaled_traces(level, effort * traces))


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNSURE = "unsure"
    """The search was inconclusive, or the level lacks what the gate needs."""
    EXEMPT = "exempt"
    NOTED = "noted"
    """It would have failed, but the level is not held to this gate."""


@dataclass(frozen=True)
class Gate:
    name: str
    outcome: Outcome
    detail: str
    side_solution: State | None = None

    @classmethod
    def judged(cls, name: str, passed: bool, detail: str) -> "Gate":
        return cls(name, Outcome.PASSED if passed else Outcome.FAILED, detail)
