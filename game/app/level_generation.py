"""Generates daily and endless levels in a subprocess. Run as a module, it prints the level for an id."""

import sys
from concurrent.futures import Future
from functools import lru_cache

from game.app.platform.background import run_module
from game.files.level.reader import parse_level
from game.puzzle.model.level import Level
from game.solver.generator.series import Puzzle, from_id, level_of
from game.threads import in_background


@lru_cache(maxsize=4)
def start_generating(puzzle: Puzzle) -> Future[Level]:
    """Cached, so the next round of an endless run can be generated ahead of time."""
    return in_background(lambda: parse_level(run_module(__name__, puzzle.id), puzzle.id))


def _print_level(level_id: str) -> None:
    from game.files.level.writer import level_text

    puzzle = from_id(level_id)
    assert puzzle
    sys.stdout.buffer.write(level_text(level_of(puzzle)).encode())


if __name__ == "__main__":
    _print_level(sys.argv[1])
