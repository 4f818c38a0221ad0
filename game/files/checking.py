"""The whole check of a level file: it loads, and its solution wins."""

from pathlib import Path

from game.files.problems import LevelError
from game.files.reader import locate, parse_level
from game.files.text import read_text
from game.puzzle.faults.fault import Fault
from game.puzzle.level import Level
from game.puzzle.moves import MoveError


def check_level(path: Path) -> Level:
    """The level in a file that passes. Raises `LevelError` for one that does not."""
    text = read_text(path)
    level = parse_level(text, str(path))
    if fault := solution_fault(level):
        raise LevelError(locate([fault], text, str(path)))
    return level


def solution_fault(level: Level) -> Fault | None:
    """Why a level's stored solution is no win, if it has one and it is not."""
    if level.solution is None:
        return None
    from game.puzzle.result import trace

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
