"""The whole check of a level file: it loads, its solution wins, and what in it is likely a mistake."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.files.disk import read_text
from game.files.level.reader import locate, parse_level
from game.files.problems import LevelError, Problem, Severity
from game.puzzle.model.fault import Fault
from game.puzzle.model.level import Level
from game.puzzle.rules.moves import MoveError


class Remark(NamedTuple):
    """A warning or a note, with the part of the level that it is about."""

    fault: Fault
    problem: Problem


def check_level(path: Path) -> Level:
    """The level in a file that passes. Raises `LevelError` for one that does not."""
    text = read_text(path)
    level = parse_level(text, str(path))
    require_winning_solution(level, text, str(path))
    return level


def require_winning_solution(level: Level, text: str, name: str) -> None:
    if fault := solution_fault(level):
        raise LevelError(locate([fault], text, name))


def solution_fault(level: Level) -> Fault | None:
    """Why a level's stored solution is no win, if it has one and it is not."""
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
    """The warnings and notes on a level that was read from `text`, by line. Those on cut light need it `traced`."""
    from game.puzzle.warnings.level import level_warnings

    found: list[tuple[Fault, Severity]] = [(fault, "warning") for fault in level_warnings(level)]
    if traced:
        found += _cut_light(level)
    if not found:
        return []
    problems = locate((fault for fault, _ in found), text, name)
    located = []
    for (fault, severity), problem in zip(found, problems, strict=True):
        # A key of the level that the text lacks is put on line 1, whose text has nothing to do with it.
        is_typed = len(fault.path) > 1 or fault.path[0] in level.model_fields_set
        located.append(Remark(fault, replace(problem, severity=severity, text=problem.text * is_typed)))
    return sorted(located, key=lambda remark: remark.problem.line)


def _cut_light(level: Level) -> Iterable[tuple[Fault, Severity]]:
    """The worse of the cuts in the stored solution and in the opening position."""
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
