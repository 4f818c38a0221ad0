"""Daily and endless levels by their ids. Run as a module, it prints the level for one."""

import datetime
import re
import sys
from concurrent.futures import Future
from functools import lru_cache
from typing import NamedTuple

from game.app.background import in_background, run_module
from game.files.reader import parse_level
from game.puzzle.level import Level


class Daily(NamedTuple):
    day: datetime.date

    @property
    def id(self) -> str:
        return f"daily-{self.day.isoformat()}"

    @property
    def caption(self) -> str:
        return f"Daily puzzle  ·  {self.day.day} {self.day:%B %Y}"


class Round(NamedTuple):
    run: int
    number: int
    """From 0."""

    @property
    def id(self) -> str:
        return f"endless-{self.run}-{self.number}"

    @property
    def caption(self) -> str:
        return f"Endless run  ·  round {self.number + 1}"

    @property
    def next(self) -> "Round":
        return Round(self.run, self.number + 1)


def from_id(level_id: str) -> Daily | Round | None:
    if match := re.fullmatch(r"endless-(\d{1,9})-(\d{1,6})", level_id):
        return Round(int(match[1]), int(match[2]))
    try:
        return Daily(datetime.datetime.strptime(level_id, "daily-%Y-%m-%d").date())
    except ValueError:
        return None


@lru_cache(maxsize=4)
def order(puzzle: Daily | Round) -> Future[Level]:
    """Start making it in another process, unless that has been done."""
    return in_background(lambda: parse_level(run_module(__name__, puzzle.id), puzzle.id))


def _print_level(level_id: str) -> None:
    from game.files.writer import level_text
    from game.solver.generate import daily, endless

    puzzle = from_id(level_id)
    assert puzzle
    level = daily(puzzle.day) if isinstance(puzzle, Daily) else endless(*puzzle)
    sys.stdout.buffer.write(level_text(level).encode())


if __name__ == "__main__":
    _print_level(sys.argv[1])
