"""The ids and captions of daily and endless levels. The generator is imported lazily, for a quick start."""

import datetime
import re
from typing import NamedTuple

from game.puzzle.model.level import Level


class Daily(NamedTuple):
    day: datetime.date

    @property
    def id(self) -> str:
        return f"daily-{self.day.isoformat()}"

    @property
    def caption(self) -> str:
        return f"Daily  ·  {self.day.day} {self.day:%B %Y}"


class EndlessRound(NamedTuple):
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
    def next(self) -> "EndlessRound":
        return EndlessRound(self.run, self.number + 1)


def from_id(level_id: str) -> Daily | EndlessRound | None:
    if match := re.fullmatch(r"endless-(\d{1,9})-(\d{1,6})", level_id):
        return EndlessRound(int(match[1]), int(match[2]))
    try:
        return Daily(datetime.datetime.strptime(level_id, "daily-%Y-%m-%d").date())
    except ValueError:
        return None


def level_of(puzzle: Daily | EndlessRound) -> Level:
    from game.solver.generator.generate import daily, endless

    return daily(puzzle.day) if isinstance(puzzle, Daily) else endless(*puzzle)
