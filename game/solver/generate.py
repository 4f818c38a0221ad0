"""New levels that pass the gates: for a seed, for a day, or one after another."""

import datetime
import itertools

import numpy as np

from game.puzzle.faults import faults
from game.puzzle.level import Level
from game.solver.arrays import Random
from game.solver.budget import Budget
from game.solver.effort import affordable
from game.solver.gates import Outcome, measure
from game.solver.invent.draft import Draft
from game.solver.invent.elements import Element, Role
from game.solver.invent.route import SIZE, grow
from game.solver.invent.themes import THEMES, Theme, one_of
from game.solver.search import search

EASIEST, HARDEST = 1, 5

# From Monday.
_DAILY_DIFFICULTY = (1, 2, 2, 3, 3, 4, 5)
_ROUNDS_A_DIFFICULTY = 3
_ROUTES_A_DRAFT, _MOST_DOORS, _DRAFTS_BEFORE_EASING = 12, 6, 2
# Most side doors show within this many traces, before the gates have been paid for.
_QUICK_TRACES = 10_000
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
    for failures in itertools.count():
        elements = _with_fewer_pieces(theme.elements(difficulty, rng), failures // _DRAFTS_BEFORE_EASING)
        if level := _through_the_gates(_draft(theme, elements, difficulty, rng)):
            break
    assert level
    return level


def daily(date: datetime.date) -> Level:
    """Everyone's puzzle for a day. It grows harder through the week."""
    # A week has as many days as there may be themes, so the week's number keeps a theme from owning a weekday.
    return generate(date.toordinal() + (date.toordinal() - 1) // 7, _DAILY_DIFFICULTY[date.weekday()])


def endless(run_seed: int, round_number: int) -> Level:
    """A level of an endless run. Rounds count from 0, and grow harder."""
    return generate(run_seed + round_number, min(HARDEST, EASIEST + round_number // _ROUNDS_A_DIFFICULTY))


def _with_fewer_pieces(elements: list[Element], count: int) -> list[Element]:
    """Some pieces mounted as pivots, the last first. They leave fewer side doors, so the drafts must soon pass."""
    mounted = [number for number, element in enumerate(elements) if element.role is Role.PIECE][::-1][:count]
    return [element.acting_as(Role.PIVOT) if k in mounted else element for k, element in enumerate(elements)]


def _draft(theme: Theme, elements: list[Element], difficulty: int, rng: Random) -> Draft | None:
    for _ in range(_ROUTES_A_DRAFT):
        route = grow(elements, one_of(theme.colors, rng), rng)
        if route and (np.ptp(route.points, axis=0) >= np.multiply(_LEAST_SPAN, SIZE)).all():
            return Draft(theme, route, difficulty, rng)
    return None


def _through_the_gates(draft: Draft | None) -> Level | None:
    """Walls up each side door that is found, and gives the draft up at any other failure."""
    for _ in range(_MOST_DOORS):
        if draft is None or any(faults(level := draft.level())):
            break
        side_solution = None
        if level.pieces and level.par:
            quick = Budget(affordable(level, _QUICK_TRACES))
            side_solution = search(level, quick, seed=1, most_pieces=level.par - 1)
        if side_solution is None:
            failed = next((gate for gate in measure(level) if gate.outcome is Outcome.FAILED), None)
            if failed is None:
                return level
            side_solution = failed.side_solution
        if side_solution is None or not draft.close(side_solution):
            break
    return None
