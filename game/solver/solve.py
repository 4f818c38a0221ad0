"""Finds out whether a level can be won: by proof where there can be one, and otherwise by search."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from game.jit.entry import machine_code
from game.jit.waiting import NotCompiledError, without_waiting
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import State
from game.puzzle.simulate.light import trace_light
from game.solver.budget import Budget
from game.solver.exact.board.prove import compile_search, prove_board
from game.solver.exact.planar_scene import why_not_planar
from game.solver.exact.sweep import sweep
from game.solver.kernel_forms import tiny_level_like
from game.solver.plays import PlaySpace, is_win
from game.solver.search.luck import luck
from game.solver.search.random_search import search
from game.solver.trace_cost import scaled_traces
from game.solver.windows import (
    SAMPLES_IN_FIRST_PASS,
    Window,
    merge_windows,
    round_middle,
    sample_windows,
    widest_first,
)

_LUCK_TRACES = 20_000
_SCAN_TRACES = 100_000
_MOST_WINDOWS_TRIED = 20


@dataclass(frozen=True)
class Report:
    solvable: bool | None
    """False only with a proof. None when a search found nothing."""
    proved: bool
    """Whether every play has been accounted for, so that nothing outside `windows`, or a board's `solutions`, wins."""
    windows: tuple[Window, ...]
    """The winning aims, where one laser or pivot is all that the player moves."""
    luck: float
    """The share of random legal plays that win."""
    solution: State | None
    why_unproved: str = ""
    solutions: int | None = None
    """On a board, with a proof: the number of wins from which no piece can be taken."""
    fewest: int | None = None
    """On a board, with a proof: the fewest pieces that win."""


def warm_up(level: Level) -> None:
    """Builds the level's tables and, on a first run, compiles the kernel. Neither should come out of a time budget."""
    tiny = tiny_level_like(level)
    with machine_code():
        _compile(tiny)
    if level.board:
        compile_search(level)


def try_warm_up(level: Level) -> bool:
    """`warm_up`, but in the game it returns False where that would wait for the compiler."""
    try:
        with without_waiting():
            warm_up(level)
    except NotCompiledError:
        return False
    return True


@per_level
def _compile(trivial: Level) -> None:
    trace_light(trivial, State())
    PlaySpace(trivial).win(np.zeros((1, 1)))


def solve(level: Level, budget: Budget, seed: int = 0) -> Report:
    """What can be found out within the budget. The level's stored solution is not read."""
    reports = [Report(None, False, (), 0, None, "the time ran out while the level's geometry was being worked out")]

    def work() -> None:
        with budget.enforced() as deadline:
            for report in _reports(level, budget, seed):
                reports.append(_noting_untraced(report, deadline.untraced))

    budget.wait_for(work)
    return reports[-1]


def _noting_untraced(report: Report, untraced: int) -> Report:
    if report.proved or not untraced:
        return report
    why = f"{untraced:,} of the plays tried could not be traced within the time and memory allowed"
    return replace(report, why_unproved=", and ".join(filter(None, [report.why_unproved, why])))


def _reports(level: Level, budget: Budget, seed: int) -> Iterator[Report]:
    """Partial reports, for use if the time runs out, and then the full one."""
    plays = PlaySpace(level)
    if level.board:
        yield from _board_reports(level, budget, seed)
    elif not level.target:
        yield Report(solvable=False, proved=True, windows=(), luck=0, solution=None)
    elif not level.laser or not (plays.slots or plays.controls):
        won = is_win(level, State())
        yield Report(won, proved=won is not None, windows=(), luck=float(bool(won)), solution=State() if won else None)
    elif plays.has_single_aim:
        yield from _one_aim_reports(plays, budget, seed)
    else:
        found = search(level, budget.part(0.9), seed)
        yield (report := Report(True if found else None, False, (), 0, found, why_not_planar(level)))
        yield replace(report, luck=luck(level, budget.part(traces=scaled_traces(level, _LUCK_TRACES)), seed))


def _board_reports(level: Level, budget: Budget, seed: int) -> Iterator[Report]:
    proof = prove_board(level, budget.part(0.9))
    found = next(iter(proof.solutions), None)
    if proof.complete:
        report = Report(found is not None, True, (), 0, found, "", len(proof.solutions), proof.fewest)
    else:
        yield (report := Report(True if found else None, False, (), 0, found, proof.why_incomplete))
        if not found and (found := search(level, budget.part(0.8), seed)) and is_win(level, found):
            report = replace(report, solvable=True, solution=found)
    yield report
    if report.solvable:
        yield replace(report, luck=luck(level, budget.part(traces=scaled_traces(level, _LUCK_TRACES)), seed))


def _one_aim_reports(plays: PlaySpace, budget: Budget, seed: int) -> Iterator[Report]:
    level, (column,) = plays.level, plays.controls
    windows: tuple[Window, ...] = ()
    why_unproved = why_not_planar(level)
    if not why_unproved:
        swept = sweep(level, budget.part(0.7))
        windows, why_unproved = swept.windows, swept.why_incomplete
    found, name = None, plays.aimed[column]
    if why_unproved:
        traces = scaled_traces(level, _SCAN_TRACES)
        if traces < SAMPLES_IN_FIRST_PASS and not windows:
            # Sampling traces this slow may use all the time, while the search can use the coarse level.
            found = search(level, budget.part(0.7), seed)
        yield Report(True if found else None, False, windows, 0, found, why_unproved)
        windows = merge_windows([*windows, *sample_windows(plays, plays.opening, column, budget.part(0.8, traces))])
    middles = (State({name: round_middle(window)}) for window in widest_first(windows)[:_MOST_WINDOWS_TRIED])
    found = found or next((state for state in middles if is_win(level, state)), None)
    if windows and not found:
        why_unproved = why_unproved or "no aim in the windows could be confirmed"
    if why_unproved and not found:
        found = search(level, budget, seed)
    if found and why_unproved:
        windows = merge_windows([*windows, (found.aims[name],) * 2])
    solvable = True if found else None if why_unproved else False
    width = sum(high - low for low, high in windows)
    chance = width / float(plays.span[column]) if plays.span[column] else float(bool(found))
    yield Report(solvable, not why_unproved, windows, chance, found, why_unproved)


def windows_by_aim(level: Level, report: Report, seconds: float = math.inf) -> dict[str, tuple[Window, ...]]:
    """The winning angles of each laser, pivot and placed piece while the rest stays as in the report's solution."""
    if report.solution is None:
        return {}
    plays = PlaySpace(level)
    if plays.has_single_aim and not level.board:
        return {plays.aimed[plays.controls[0]]: report.windows}
    row = plays.row(report.solution)
    columns = {plays.aimed[column]: column for column in plays.controls}
    columns |= {plays.describe(row, slot): plays.columns(slot)[2] for slot in plays.placed(row)}
    dials = (slot for slot in plays.placed(row).tolist() if slot in plays.axis_columns)
    columns |= {f"the axis of {plays.describe(row, slot)}": plays.axis_columns[slot] for slot in dials}
    columns = {name: column for name, column in columns.items() if plays.span[column]}
    whole, traces, windows = Budget(seconds=seconds), scaled_traces(level, _SCAN_TRACES / 10), {}
    with whole.enforced():
        for done, (name, column) in enumerate(columns.items()):
            sampled = sample_windows(plays, row, column, whole.part(1 / (len(columns) - done), traces))
            windows[name] = merge_windows([*sampled, (row[column], row[column])])
    return windows
