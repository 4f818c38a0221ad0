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


class BoardDaily(NamedTuple):
    day: datetime.date
    version: int = 2
    """Also keeps it from being equal to the `Daily` of the same day."""

    @property
    def id(self) -> str:
        return f"daily-v2-{self.day.isoformat()}"

    @property
    def caption(self) -> str:
        return Daily(self.day).caption

    @property
    def grade(self) -> int:
        """From 1 on Monday to 7 on Sunday."""
        return self.day.isoweekday()

    @property
    def seed(self) -> int:
        return self.day.toordinal()


class BoardRound(NamedTuple):
    run: int
    number: int
    """From 0."""
    version: int = 2

    @property
    def id(self) -> str:
        return f"endless-v2-{self.run}-{self.number}"

    @property
    def caption(self) -> str:
        return EndlessRound(self.run, self.number).caption

    @property
    def next(self) -> "BoardRound":
        return BoardRound(self.run, self.number + 1)

    @property
    def grade(self) -> int:
        """It rises every second round, from 1 to 7."""
        return min(7, 1 + self.number // 2)

    @property
    def seed(self) -> int:
        """No day and no other round has the same."""
        return (self.run + 1) * 10_000_001 + self.number


Puzzle = Daily | EndlessRound | BoardDaily | BoardRound


def from_id(level_id: str) -> Puzzle | None:
    if match := re.fullmatch(r"endless(-v2)?-(\d{1,9})-(\d{1,6})", level_id):
        return (BoardRound if match[1] else EndlessRound)(int(match[2]), int(match[3]))
    try:
        if level_id.startswith("daily-v2-"):
            return BoardDaily(datetime.datetime.strptime(level_id, "daily-v2-%Y-%m-%d").date())
        return Daily(datetime.datetime.strptime(level_id, "daily-%Y-%m-%d").date())
    except ValueError:
        return None


def level_of(puzzle: Puzzle) -> Level:
    if isinstance(puzzle, BoardDaily | BoardRound):
        from game.solver.boards.generate import generate_board

        return generate_board(puzzle.seed, puzzle.grade)
    from game.solver.generator.generate import daily, endless

    return daily(puzzle.day) if isinstance(puzzle, Daily) else endless(*puzzle)
