"""The calendar of daily puzzles, with the streak and the chosen day's result."""

import calendar
import datetime
from functools import partial
from typing import Literal

import pygame

from game.app.menus.series_page import begin_page, draw_grade, draw_totals
from game.app.play.daily import clock_text, copy_result, longest_streak, streak
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT
from game.app.ui.screen import Screen, Shell
from game.files.saves.progress import Saves
from game.geometry.shapes.outline import Point
from game.puzzle.model.phrases import counted
from game.solver.generator.series import BoardDaily, Daily

Status = Literal["on time", "late", "begun", "new"]

_LEGEND: dict[Status, str] = {"on time": "Solved on its day", "late": "Solved later", "begun": "Begun"}
_GAP = 6
_FIRST_DAY = datetime.date(1970, 1, 1)


def day_status(saves: Saves, day: datetime.date) -> Status:
    key = BoardDaily(day).id
    if saves.record(key).stars:
        return "on time" if day in saves.days_on_time else "late"
    return "begun" if saves.record(key).seconds or saves.is_begun(key) else "new"


def months_on(day: datetime.date, months: int, today: datetime.date) -> datetime.date:
    """The same day of another month, or the nearest that has a puzzle."""
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    moved = datetime.date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
    return min(max(moved, _FIRST_DAY), today)


class CalendarScreen(Screen):
    """A click chooses a day and a second one plays it. With the keyboard, the choice follows the focus."""

    takes_drops = True

    def __init__(self, shell: Shell, day: datetime.date) -> None:
        super().__init__(shell)
        self.today = datetime.date.today()
        self.chosen = months_on(day, 0, self.today)

    def handle(self, event: pygame.Event) -> None:
        if step := shortcuts.lookup(event, {shortcuts.PREVIOUS_CHAPTER: -1, shortcuts.NEXT_CHAPTER: 1}):
            self._turn(step)
            self.shell.controls.focus = f"day {self.chosen}"
        elif shortcuts.COPY_CODE.matches(event) and self.shell.saves.record(BoardDaily(self.chosen).id).stars:
            copy_result(self.shell, BoardDaily(self.chosen))
        else:
            super().handle(event)

    def update(self, seconds: float) -> None:
        controls = self.shell.controls
        if controls.keyboard_in_use and controls.focus and controls.focus.startswith("day "):
            self.chosen = datetime.date.fromisoformat(controls.focus.removeprefix("day "))
        if self.today != datetime.date.today():
            self.today = datetime.date.today()
            self.shell.redraw()

    def draw(self) -> None:
        column, tiles = begin_page(self.shell, "ONE BOARD, ONE SOLUTION", "Daily puzzle")
        days = self.shell.saves.days_on_time
        draw_totals(self.shell.paint, column, {"day streak": streak(days, self.today), "longest": longest_streak(days)})
        self._draw_month(tiles)
        self._draw_chosen(column._replace(top=column.top + 104))

    def _turn(self, months: int) -> None:
        self.chosen = months_on(self.chosen, months, self.today)

    def _press(self, day: datetime.date) -> None:
        if day == self.chosen:
            self.shell.navigator.play_generated(BoardDaily(day))
        self.chosen = day

    def _draw_month(self, box: Box) -> None:
        ui, paint, first = self.shell.ui, self.shell.paint, self.chosen.replace(day=1)
        paint.text((box.left, box.top + 22), f"{first:%B %Y}", theme.SUBHEADING, anchor=LEFT)
        for name, icon, key, step, left, is_live in (
            ("Previous month", icons.BACK, shortcuts.PREVIOUS_CHAPTER, -1, box.right - 92, first > _FIRST_DAY),
            ("Next month", icons.NEXT, shortcuts.NEXT_CHAPTER, 1, box.right - 44, first < self.today.replace(day=1)),
        ):
            turn = partial(self._turn, step) if is_live else None
            ui.icon_button(name.lower(), Box(left, box.top, 44, 44), icon, turn, key.tip(name))
        grid = Box(box.left, box.top + 84, box.width, box.height - 84 - 34)
        for name, cell in zip(calendar.day_abbr, grid.columns(7, _GAP), strict=True):
            paint.text((cell.center[0], grid.top - 16), name.upper(), theme.LABEL, theme.FAINT, CENTER)
        weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
        for week, row in zip(weeks, grid.rows(len(weeks), _GAP), strict=True):
            for day, cell in zip(week, row.columns(7, _GAP), strict=True):
                if day.month == first.month:
                    self._draw_day(day, cell)
        x, y = box.left, box.bottom - 10
        for status, words in _LEGEND.items():
            self._draw_mark(status, (x + 8, y))
            x = paint.text((x + 22, y), words, theme.TINY, theme.MUTED, LEFT).right + 24

    def _draw_day(self, day: datetime.date, box: Box) -> None:
        shell, paint, corner = self.shell, self.shell.paint, (box.left + 9, box.top + 17)
        if day > self.today:
            paint.frame(box, theme.LINE.faded(0.4))
            paint.text(corner, str(day.day), theme.BODY, theme.FAINT.faded(0.5), LEFT)
            return
        status, is_chosen = day_status(shell.saves, day), day == self.chosen
        glow = shell.ui.area(Control(f"day {day}", box, partial(self._press, day)), default=is_chosen)
        paint.fill(box, (theme.GOLD if status == "on time" else theme.WHITE).faded(0.05 + 0.07 * (status == "on time")))
        paint.fill(box, theme.WHITE.faded(0.07 * glow))
        if is_chosen:
            paint.frame(box, theme.ACCENT, thickness=2)
        ink = theme.ACCENT if day == self.today else theme.MUTED if status == "new" else theme.TEXT
        paint.text(corner, str(day.day), theme.STRONG if day == self.today else theme.BODY, ink, LEFT)
        self._draw_mark(status, (box.right - 15, corner[1]))
        below = box.left + 9, box.bottom - 15
        if status in ("on time", "late"):
            paint.text(below, clock_text(shell.saves.record(BoardDaily(day).id).seconds), theme.TINY, theme.MUTED, LEFT)
        elif day == self.today:
            paint.text(below, "Today", theme.TINY, theme.ACCENT, LEFT)

    def _draw_mark(self, status: Status, at: Point) -> None:
        paint = self.shell.paint
        if status == "on time":
            paint.star(at, 8, earned=True)
        elif status == "late":
            paint.icon(icons.CHECK, at, 15, theme.TEXT)
        elif status == "begun":
            paint.icon(icons.PENCIL, at, 14, theme.MUTED)

    def _draw_chosen(self, box: Box) -> None:
        shell, paint, day = self.shell, self.shell.paint, self.chosen
        puzzle, status = BoardDaily(day), day_status(shell.saves, day)
        record = shell.saves.record(puzzle.id)
        paint.fill(box._replace(height=1), theme.LINE, 0)
        paint.text((box.left, box.top + 22), f"{day:%A} {day.day} {day:%B}", theme.NAME)
        grade = paint.text((box.left, box.top + 72), "Difficulty", theme.SMALL, theme.MUTED, LEFT)
        draw_grade(paint, (grade.right + 60, box.top + 73), puzzle.grade, 14, theme.TEXT)
        if record.stars:
            words, label = f"Solved in {clock_text(record.seconds)}, with {counted(record.hints, 'hint')}", "Play again"
        elif status == "begun":
            words, label = f"{clock_text(record.seconds)} on the clock so far", "Resume"
        else:
            words, label = "Solve it today for the streak" if day == self.today else "Not played yet", "Play"
        paint.text((box.left, box.top + 98), words, theme.SMALL, theme.MUTED, LEFT)
        rows = iter(Box(box.left, box.top + 128, box.width, 3 * theme.BUTTON + 20).rows(3, 10))
        play = shell.navigator.play_generated
        shell.ui.button("play", next(rows), label, partial(play, puzzle), icon=icons.PLAY, look="primary")
        if record.stars:
            copy, tip = partial(copy_result, shell, puzzle), shortcuts.COPY_CODE.tip("It spoils nothing")
            shell.ui.button("result", next(rows), "Copy result", copy, icon=icons.COPY, tip=tip)
        if shell.saves.record((classic := Daily(day)).id).stars or shell.saves.is_begun(classic.id):
            shell.ui.button("classic", next(rows), "This day’s classic puzzle", partial(play, classic), look="quiet")
