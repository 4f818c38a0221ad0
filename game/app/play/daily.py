"""The daily puzzle's streaks, and its result as text to paste."""

import datetime
from collections.abc import Set
from itertools import groupby

import pygame

from game.app.ui.screen import Shell
from game.files.saves.progress import Saves
from game.puzzle.model.phrases import counted
from game.solver.generator.series import BoardDaily

GRADES = 7
_DAY = datetime.timedelta(days=1)


def streak(days: Set[datetime.date], today: datetime.date) -> int:
    """The days in a row up to today. Today's puzzle being unsolved does not break it yet."""
    last = day = today if today in days else today - _DAY
    while day in days:
        day -= _DAY
    return (last - day).days


def longest_streak(days: Set[datetime.date]) -> int:
    in_a_row = groupby(day.toordinal() - index for index, day in enumerate(sorted(days)))
    return max((len(list(run)) for _, run in in_a_row), default=0)


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def result_text(saves: Saves, puzzle: BoardDaily) -> str:
    """It says nothing of the board or its solution."""
    day, record, days = puzzle.day, saves.record(puzzle.id), saves.days_on_time
    facts = [f"Solved in {clock_text(record.seconds)}", counted(record.hints, "hint")]
    if day in days:
        facts.append(f"streak {streak(days, day)}")
    grade = "●" * puzzle.grade + "○" * (GRADES - puzzle.grade)
    return f"Beamwright daily, {day:%a} {day.day} {day:%b %Y} {grade}\n" + " · ".join(facts)


def copy_result(shell: Shell, puzzle: BoardDaily) -> None:
    text = result_text(shell.saves, puzzle)
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        shell.toast("The clipboard is out of reach, so nothing was copied", warning=True)
    else:
        shell.toast(f"Copied  {text.splitlines()[-1]}")
