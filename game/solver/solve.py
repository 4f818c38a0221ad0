"""Finds out whether a level can be won: by proof where there can be one, and else by search."""

from dataclasses import dataclass

from game.puzzle.level import Level
from game.puzzle.light import shine
from game.puzzle.state import State
from game.solver.budget import Budget
from game.solver.effort import affordable
from game.solver.flats import why_not_flat
from game.solver.luck import luck
from game.solver.plays import Plays, winning
from game.solver.scan import scan
from game.solver.search import search
from game.solver.sweep import sweep
from game.solver.windows import Window, round_middle, tidy, total_width, widest_first

_LUCK_TRACES = 20_000
_SCAN_TRACES = 100_000


@dataclass(frozen=True)
class Report:
    solvable: bool | None
    """False only with a proof. None when a search found nothing."""
    proved: bool
    """Whether every play has been accounted for, so that nothing outside `windows` wins."""
    windows: tuple[Window, ...]
    """The winning aims, where one laser or pivot is all that the player moves."""
    luck: float
    """The share of random legal plays that win."""
    solution: State | None
    why_unproved: str = ""


def warm_up(level: Level) -> None:
    """On a first run this compiles what solving the level needs, which should not come out of a time budget."""
    shine(level, State(), most_rays=1)
    if why_not_flat(level):
        plays = Plays(level)
        plays.win(plays.opening[None])


def solve(level: Level, budget: Budget, seed: int = 0) -> Report:
    """Ignores the level's stored solution."""
    if not level.target:
        return Report(solvable=False, proved=True, windows=(), luck=0, solution=None)
    plays = Plays(level)
    if not level.laser or not (plays.slots or plays.controls):
        won = winning(level, State())
        return Report(won, proved=True, windows=(), luck=float(won), solution=State() if won else None)
    if not plays.slots and len(plays.controls) == 1:
        return _solve_one_aim(plays, budget, seed)
    found = search(level, budget.part(0.9), seed)
    chance = luck(level, budget.part(traces=affordable(level, _LUCK_TRACES)), seed)
    return Report(True if found else None, False, (), chance, found, why_not_flat(level))


def _solve_one_aim(plays: Plays, budget: Budget, seed: int) -> Report:
    level, (column,) = plays.level, plays.controls
    windows: tuple[Window, ...] = ()
    why_unproved = why_not_flat(level)
    if not why_unproved:
        swept = sweep(level, budget.part(0.7))
        windows = swept.windows
        why_unproved = "" if swept.complete else "the budget ran out before every aim was followed to its end"
    if why_unproved:
        windows = tidy(
            [*windows, *scan(plays, plays.opening, column, budget.part(0.8, affordable(level, _SCAN_TRACES)))]
        )
    middles = (State({plays.aimed[column]: round_middle(window)}) for window in widest_first(windows))
    found = next((state for state in middles if winning(level, state)), None)
    if why_unproved and not found and (found := search(level, budget, seed)):
        windows = tidy([*windows, (found.aims[plays.aimed[column]],) * 2])
    solvable = True if found else None if why_unproved or windows else False
    chance = total_width(windows) / float(plays.span[column]) if plays.span[column] else float(bool(found))
    return Report(solvable, not why_unproved, windows, chance, found, why_unproved)


def windows_by_aim(level: Level, report: Report) -> dict[str, tuple[Window, ...]]:
    """The winning angles of each laser, pivot and placed piece while the rest stays as in the report's solution."""
    if report.solution is None:
        return {}
    plays = Plays(level)
    if not plays.slots and len(plays.controls) == 1:
        return {plays.aimed[plays.controls[0]]: report.windows}
    row = plays.row(report.solution)
    columns = {plays.aimed[column]: column for column in plays.controls}
    columns |= {plays.describe(row, slot): plays.columns(slot)[2] for slot in plays.placed(row)}
    traces = affordable(level, _SCAN_TRACES / 10)
    return {
        name: tidy([*scan(plays, row, column, Budget(traces)), (row[column], row[column])])
        for name, column in columns.items()
        if plays.span[column]
    }
