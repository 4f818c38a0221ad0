"""The title screen."""

import datetime
from collections.abc import Sequence

import pygame

from game.app.menus.loading import CausticScreen
from game.app.play.daily import streak
from game.app.play.endless import best_runs, current_run
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import LEFT, RIGHT
from game.app.ui.widgets import Action
from game.files.level.catalog import LevelEntry, campaign
from game.files.saves.progress import Saves
from game.solver.generator.series import BoardDaily

_ROW = 38


def next_unsolved(saves: Saves, entries: Sequence[LevelEntry]) -> LevelEntry | None:
    """The first level neither won nor skipped, counting on from the one played last."""
    last = next((index for index, entry in enumerate(entries) if entry.id == saves.last_played), 0)
    in_order = [*entries[last:], *entries[:last]]
    unwon = [entry for entry in in_order if not saves.record(entry.id).stars]
    return next(iter([entry for entry in unwon if not saves.record(entry.id).skipped] or unwon or in_order), None)


def menu_notes(saves: Saves, today: datetime.date) -> dict[str, str]:
    """What waits behind the daily and the endless run, by the menu item's name."""
    days, run, best = streak(saves.days_on_time, today), current_run(saves), best_runs(saves)
    daily = ["solved"] * bool(saves.record(BoardDaily(today).id).stars) + [f"streak {days}"] * bool(days)
    endless = f"round {len(run.rounds) + 1}" if run else f"best {best[0].score}" if best else ""
    return {"daily": "  ·  ".join(daily), "endless": endless}


class TitleScreen(CausticScreen):
    takes_drops = True

    def enter(self) -> None:
        entries = campaign()
        self._next = next_unsolved(self.shell.saves, entries)
        self._stars = sum(self.shell.saves.record(entry.id).stars for entry in entries), 3 * len(entries)
        self._notes = menu_notes(self.shell.saves, datetime.date.today())

    def handle(self, event: pygame.Event) -> None:
        if shortcuts.BACK.matches(event):
            self.shell.controls.focus, self.shell.controls.keyboard_in_use = "quit", True
        else:
            super().handle(event)

    def draw(self) -> None:
        shell, paint = self.shell, self.shell.paint
        self.draw_caustic(Box.around(shell.box.at(0.715, 0.485), shell.size[0] * 0.45, shell.size[1] * 0.8))
        left, top = round(shell.size[0] * 0.075), round(shell.size[1] / 2 - 252)
        paint.text((left - 5, top), "Beamwright", theme.TITLE)
        paint.text((left, top + 100), "Puzzles of mirrors, glass and light", theme.LARGE, theme.MUTED)
        self._draw_menu(left, top + 180)
        corner = shell.size[0] - theme.MARGIN, shell.size[1] - theme.MARGIN
        if self._stars[0]:
            count = paint.text(corner, "{} of {}".format(*self._stars), theme.SMALL, theme.MUTED, RIGHT)
            paint.star((count.left - 15, corner[1]), 8, earned=True)

    def _draw_menu(self, left: float, top: float) -> None:
        shell, entry = self.shell, self._next
        if entry:
            label = "Continue" if shell.saves.last_played else "Play"
            box = Box(left, top, 196, 50)
            shell.ui.button(
                "play",
                box,
                label,
                lambda: shell.navigator.play_entry(entry),
                icon=icons.PLAY,
                look="primary",
                tip=entry.name,
            )
        items: list[tuple[str, str, Action]] = [
            ("levels", "Levels", lambda: shell.navigator.open_map(entry.id if entry else "")),
            ("daily", "Daily puzzle", shell.navigator.open_calendar),
            ("endless", "Endless run", shell.navigator.open_endless),
            ("sandbox", "Sandbox", shell.navigator.open_sandbox),
            ("settings", "Settings", shell.navigator.open_settings),
            ("quit", "Quit", shell.quit),
        ]
        for index, (name, label, action) in enumerate(items):
            box = Box(left - 14, top + 72 + (_ROW + 3) * index, 210, _ROW)
            glow = shell.ui.area(Control(name, box, action))
            shell.paint.fill(Box(left, box.center[1] - 1, 14 * glow, 2), theme.ACCENT.faded(glow), 1)
            text = shell.paint.text(
                (left + 24 * glow, box.center[1]), label, theme.LARGE, theme.MUTED.toward(theme.TEXT, glow), LEFT
            )
            shell.paint.text(
                (text.right + 14, box.center[1] + 1), self._notes.get(name, ""), theme.SMALL, theme.GOLD, LEFT
            )
