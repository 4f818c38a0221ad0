"""Checks on a level that has loaded: that its solution wins, and warnings about likely mistakes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.files.problems import LevelError, Problem, Severity
from game.puzzle.model.fault import Fault
from game.puzzle.model.level import Level
from game.puzzle.rules.moves import MoveError


class Remark(NamedTuple):
    """A warning or a note, with the part of the level that it is about."""

    fault: Fault
    problem: Problem


def require_winning_solution(level: Level, text: str, name: str) -> None:
    """Raises `LevelError`, with the line in `text`, if the level has a solution that does not win."""
    if fault := solution_fault(level):
        from game.files.level.line_numbers import locate

        raise LevelError(locate([fault], text, name))


def solution_fault(level: Level) -> Fault | None:
    """Why the stored solution does not win. None if it wins, or if there is none."""
    if level.solution is None:
        return None
    from game.puzzle.simulate.result import trace

    try:
        verdict = trace(level, solution=True).verdict
    except MoveError as error:
        return Fault(("solution",), f"the solution is not a legal play: {error}")
    if not level.target:
        return Fault(("solution",), "the solution cannot win, because the level has no target", "add a [[target]]")
    if not verdict.solved:
        return Fault(
            ("solution",), f"the solution does not win: {verdict.shortfall}", "`trace --solution` shows its light"
        )
    return None


def remarks(level: Level, text: str, name: str, *, traced: bool = True) -> list[Remark]:
    """The warnings and notes on a level read from `text`, in line order. `traced` adds those on cut light."""
    from game.puzzle.warnings.level import level_warnings

    found: list[tuple[Fault, Severity]] = [(fault, "warning") for fault in level_warnings(level)]
    if traced:
        found += _cut_light(level)
    if not found:
        return []
    from game.files.level.line_numbers import locate

    problems = locate((fault for fault, _ in found), text, name)
    located = []
    for (fault, severity), problem in zip(found, problems, strict=True):
        # A top-level key that the text omits is reported on line 1, without quoting that unrelated line.
        is_typed = len(fault.path) > 1 or fault.path[0] in level.model_fields_set
        located.append(Remark(fault, replace(problem, severity=severity, text=problem.text * is_typed)))
    return sorted(located, key=lambda remark: remark.problem.line)


def _cut_light(level: Level) -> Iterable[tuple[Fault, Severity]]:
    """Light cut by the trace limits, in the stored solution or the opening position, whichever is worse."""
    if not level.laser:
        return []
    from game.puzzle.simulate.result import trace
    from game.puzzle.warnings.cut_light import cut_light

    cuts = []
    for solution in (True, False) if level.solution else (False,):
        try:
            cut = cut_light(level, trace(level, solution=solution))
        except MoveError:  # It is reported as the solution's fault.
            continue
        if cut:
            cuts.append((cut, "in the solution, " * solution))
    if not cuts:
        return []
    cut, play = max(cuts, key=lambda each: (bool(each[0].doubtful), not each[0].is_chosen, each[0].share))
    return [(cut.fault(play), "note" if cut.is_chosen else "warning")]
