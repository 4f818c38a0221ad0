"""Generates levels that pass the quality gates: for a seed, a date, or a round of an endless run."""

import datetime
import math

import numpy as np
from numpy.random import Generator

from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.solver.budget import Budget
from game.solver.generator.candidate import CandidateLevel
from game.solver.generator.route import SIZE
from game.solver.generator.route_growth import grow_route
from game.solver.generator.themes import THEMES, Element, Role, Theme, one_of
from game.solver.quality.gates import Outcome, measure
from game.solver.search.random_search import search
from game.solver.trace_cost import scaled_traces

EASIEST, HARDEST = 1, 5

# From Monday.
_DAILY_DIFFICULTY = (1, 2, 2, 3, 3, 4, 5)
_ROUNDS_PER_DIFFICULTY = 3
_ROUTE_TRIES, _MOST_SIDE_SOLUTIONS = 12, 5
# Most side solutions are found within this many traces, far fewer than the gates take.
_QUICK_TRACES = 15_000
# The share of the field's width and height that a route should span.
_LEAST_SPAN = (0.62, 0.5)


def generate(seed: int, difficulty: int = 3) -> Level:
    """The same level for the same seed and difficulty, with its solution. No gate fails on it."""
    if difficulty not in range(EASIEST, HARDEST + 1):
        raise ValueError(f"the difficulty must be from {EASIEST} to {HARDEST}, not {difficulty!r}")
    rng = np.random.default_rng([abs(seed), seed < 0, difficulty])
    # Neighbouring seeds take the themes in turn, so that a run of levels is varied.
    themes = [theme for theme in THEMES if theme.easiest <= difficulty]
    theme = themes[seed % len(themes)]
    failures = 0
    while True:
        candidate = _candidate(
            theme, _with_pivots_for_pieces(theme.elements(difficulty, rng), failures), difficulty, rng
        )
        if candidate and (level := _verified(candidate)):
            return level
        failures += 1


def daily(date: datetime.date) -> Level:
    """Everyone's puzzle for a day. It grows harder through the week."""
    # There are up to seven themes, so without the week's number each weekday would always get the same one.
    return generate(date.toordinal() + (date.toordinal() - 1) // 7, _DAILY_DIFFICULTY[date.weekday()])


def endless(run_seed: int, round_number: int) -> Level:
    """A level of an endless run. Rounds count from 0, and grow harder."""
    return generate(run_seed + round_number, min(HARDEST, EASIEST + round_number // _ROUNDS_PER_DIFFICULTY))


def _with_pivots_for_pieces(elements: list[Element], failures: int) -> list[Element]:
    """Each failure after the first makes one piece a pivot. That leaves fewer side solutions, so retries end sooner."""
    pieces = [number for number, element in enumerate(elements) if element.role is Role.PIECE]
    mounted = pieces[::-1][: max(0, failures - 1)]
    return [element.acting_as(Role.PIVOT) if k in mounted else element for k, element in enumerate(elements)]


def _candidate(theme: Theme, elements: list[Element], difficulty: int, rng: Generator) -> CandidateLevel | None:
    for _ in range(_ROUTE_TRIES):
        route = grow_route(elements, one_of(theme.colors, rng), rng)
        if route and (np.ptp(route.points, axis=0) >= np.multiply(_LEAST_SPAN, SIZE)).all():
            return CandidateLevel(theme, route, difficulty, rng)
    return None


def _verified(candidate: CandidateLevel) -> Level | None:
    """Blocks the side solutions that a quick search finds, then runs the gates. None if either fails."""
    for _ in range(_MOST_SIDE_SOLUTIONS):
        if any((level := candidate.level()).faults()):
            return None
        side = _side_solution(level)
        if side is None:
            # With a time limit, the level would depend on the machine's speed.
            gates = measure(level, seconds=math.inf, depth=False)
            return None if any(gate.outcome is Outcome.FAILED for gate in gates) else level
        if not candidate.block(side):
            return None
    return None


def _side_solution(level: Level) -> State | None:
    if not level.pieces or not level.par:
        return None
    return search(level, Budget(scaled_traces(level, _QUICK_TRACES)), seed=1, most_pieces=level.par - 1)
