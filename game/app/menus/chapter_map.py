"""The level select screen: a thumbnail and the stars of each level, by chapter. No level is locked."""

import math
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import pygame

from game.app.menus.thumbnails import Thumbnails
from game.app.menus.trophy import Trophy
from game.app.play.daily import counted
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT, RIGHT, TOP
from game.app.ui.screen import Screen, Shell
from game.files.disk import file_stamp
from game.files.level.catalog import (
    LevelEntry,
    chapters,
    examples,
    has_gem,
    is_challenge,
    loose_entry,
    user_folder,
    user_levels,
)
from game.files.saves.progress import Record
from game.geometry.shapes.outline import Point
from game.styles import palette

_COLUMNS, _ROWS = 4, 3
_PAGE = _COLUMNS * _ROWS
_SIDEBAR, _CAPTION, _GAP = 240, 40, 16
_TROPHY, _GROUP_PITCH = 96, 47
_ONE_LINE_WIDTH = 205
_POLL_SECONDS = 1.0
_USER_LEVELS = "Your levels"
_GEM = theme.Color.of(palette.GEM)


class LevelGroup(NamedTuple):
    """A chapter, the examples, or the user's levels."""

    title: str
    entries: tuple[LevelEntry, ...]
    number: int = 0
    """0 outside the campaign."""


def bests_text(record: Record) -> str:
    bests = [counted(record.pieces or 0, "piece")] * bool(record.pieces)
    bests += [f"light path {record.path or 0:g}"] * bool(record.path)
    return "Your best: " + ", ".join(bests) if bests else ""


class MapScreen(Screen):
    takes_drops = True

    def __init__(self, shell: Shell, key: str) -> None:
        super().__init__(shell)
        self.groups = [LevelGroup(chapter.title, chapter.entries, chapter.number) for chapter in chapters()]
        self.groups += [LevelGroup("Examples", examples()), self._user_group()]
        self.record = cache(shell.saves.record)
        self.is_challenge = cache(is_challenge)
        self.has_gem = cache(has_gem)
        self.thumbnails = Thumbnails(shell.renderer, self.record)
        self.trophy = Trophy(shell)
        self.chosen = self.page = 0
        self._key, self._since_poll = key, 0.0
        for index, group in enumerate(self.groups):
            if key in (ids := [entry.id for entry in group.entries]):
                self.chosen, self.page = index, ids.index(key) // _PAGE

    @property
    def group(self) -> LevelGroup:
        return self.groups[self.chosen]

    @property
    def entries(self) -> list[LevelEntry]:
        return list(self.group.entries[self.page * _PAGE : (self.page + 1) * _PAGE])

    @property
    def moving(self) -> bool:
        return self.thumbnails.busy or self.trophy.moving

    def close(self) -> None:
        self.thumbnails.release()

    def handle(self, event: pygame.Event) -> None:
        if step := shortcuts.lookup(event, {shortcuts.PREVIOUS_CHAPTER: -1, shortcuts.NEXT_CHAPTER: 1}):
            self._choose((self.chosen + step) % len(self.groups))
        else:
            super().handle(event)

    def update(self, seconds: float) -> None:
        self.trophy.update(seconds)
        self._since_poll += seconds
        if self._since_poll > _POLL_SECONDS and self.group.title == _USER_LEVELS:
            self._since_poll, own = 0.0, self._user_group()
            if own != self.group:
                self.groups[-1], self.page = own, 0
                self.shell.redraw()
        width = round(self._cells()[0].width * self.shell.density)
        # A beam is never thinner than a pixel, so a small picture is drawn twice as large, or it would white out.
        width *= 2 if width < 300 else 1
        if self.thumbnails.update(self.entries, (max(width, 16), max(width * 9 // 16, 9))):
            self.shell.redraw()

    def draw(self) -> None:
        shell, group, cells = self.shell, self.group, self._cells()
        shell.ui.icon_button("back", Box(14, 14, 44, 44), icons.BACK, shell.pop, shortcuts.BACK.tip("Main menu"))
        self._draw_sidebar()
        with shell.paint.faded(shell.ui.eased(("shelf", self.chosen, self.page), 1, start=0)):
            self._draw_heading(Box(cells[0].left, cells[0].top - 84, cells[-1].right - cells[0].left, 64))
            for number, (entry, cell) in enumerate(zip(self.entries, cells, strict=False), self.page * _PAGE + 1):
                self._draw_card(entry, cell, f"{number}. " * bool(group.number))
            if not group.entries:
                self._draw_empty_message(cells[4]._replace(width=cells[7].right - cells[4].left))

    def _user_group(self) -> LevelGroup:
        recent = (Path(name) for name in self.shell.settings.recent_files)
        return LevelGroup(_USER_LEVELS, (*user_levels(), *(loose_entry(path) for path in recent if file_stamp(path))))

    def _choose(self, index: int, page: int = 0) -> None:
        self.chosen, self.page = index, page

    def _stars(self, group: LevelGroup) -> tuple[int, int]:
        return sum(self.record(entry.id).stars for entry in group.entries), 3 * len(group.entries)

    def _left_to_do(self, group: LevelGroup) -> str:
        unsolved = [entry for entry in group.entries if not self.record(entry.id).stars]
        challenges = sum(self.is_challenge(entry.path) for entry in unsolved)
        gems = sum(self.has_gem(entry.path) and not self.record(entry.id).gems for entry in group.entries)
        over_par = sum(self.record(entry.id).stars == 1 for entry in group.entries)
        left = {"level": len(unsolved) - challenges, "challenge": challenges, "gem": gems}
        words = [counted(count, noun) for noun, count in left.items() if count] + [f"{over_par} over par"] * bool(
            over_par
        )
        return f"Left: {', '.join(words)}" if words else "All solved"

    def _cells(self) -> list[Box]:
        width, height = self.shell.size
        across, down = width - _SIDEBAR - 2 * theme.MARGIN, height - 84 - 2 * theme.MARGIN
        cell = min((across + _GAP) / _COLUMNS - _GAP, ((down + _GAP) / _ROWS - _GAP - _CAPTION) * 16 / 9)
        grid = Box.around(
            ((width + _SIDEBAR) / 2, height / 2 + 42),
            _COLUMNS * (cell + _GAP) - _GAP,
            _ROWS * (cell * 9 / 16 + _CAPTION + _GAP) - _GAP,
        )
        return [cell for row in grid.rows(_ROWS, _GAP) for cell in row.columns(_COLUMNS, _GAP)]

    def _draw_sidebar(self) -> None:
        shell, paint = self.shell, self.shell.paint
        # A long list starts higher than the cards, and then its rows get closer.
        bottom = shell.size[1] - theme.MARGIN - 16
        top = max(min(self._cells()[0].top, bottom - _GROUP_PITCH * len(self.groups)), 66)
        pitch = min(_GROUP_PITCH, (bottom - top) / len(self.groups))
        for index, group in enumerate(self.groups):
            box = Box(18, top + pitch * index + 16 * (not group.number), _SIDEBAR - 18, pitch - 3)
            glow = shell.ui.area(Control(f"shelf {group.title}", box, partial(self._choose, index)))
            chosen = shell.ui.eased(("chosen", index), float(index == self.chosen))
            paint.fill(box, theme.WHITE.faded(max(0.07 * chosen, 0.04 * glow)))
            ink, y = theme.MUTED.toward(theme.TEXT, max(chosen, glow)), box.center[1]
            if group.number:
                earned, most = self._stars(group)
                paint.text(
                    (box.left + 20, y),
                    str(group.number),
                    theme.STRONG,
                    theme.FAINT.toward(theme.ACCENT, chosen),
                    CENTER,
                )
                paint.text(
                    (box.right - 12, y),
                    f"{earned}/{most}",
                    theme.TINY,
                    theme.GOLD if earned == most else theme.FAINT,
                    RIGHT,
                )
            paint.text((box.left + 40, y), group.title, theme.BODY, ink, LEFT)

    def _draw_heading(self, box: Box) -> None:
        shell, group = self.shell, self.group
        above = f"CHAPTER {group.number}" if group.number else "OUTSIDE THE CAMPAIGN"
        label = shell.paint.text((box.left, box.top), above, theme.LABEL, theme.ACCENT)
        shell.paint.text((box.left - 2, box.top + 17), group.title, theme.HEADING)
        if group.number:
            shell.paint.text(
                (label.right + 14, label.center[1]), self._left_to_do(group), theme.TINY, theme.MUTED, LEFT
            )
            self._draw_trophy(Box(box.right - _TROPHY, box.bottom + 12 - _TROPHY, _TROPHY, _TROPHY))
        if (pages := math.ceil(len(group.entries) / _PAGE)) > 1:
            middle = Box.around((box.right - 66 - (_TROPHY + 110) * bool(group.number), box.bottom - 22), 44, 44)
            shell.paint.text(middle.center, f"{self.page + 1}/{pages}", theme.SMALL, theme.MUTED, CENTER)
            for name, icon, step in ("previous page", icons.BACK, -1), ("next page", icons.NEXT, 1):
                turn = partial(self._choose, self.chosen, (self.page + step) % pages)
                shell.ui.icon_button(name, middle.moved(46 * step, 0), icon, turn, "")

    def _draw_card(self, entry: LevelEntry, box: Box, prefix: str) -> None:
        shell, paint, record = self.shell, self.shell.paint, self.record(entry.id)
        current = entry.id == self._key
        play = partial(shell.navigator.play_entry, entry)
        narrow = box.width < _ONE_LINE_WIDTH
        room = box.width - (4 if narrow else 64)
        name = paint.shortened(prefix + entry.name, theme.SMALL, room)
        tip = "  ·  ".join(filter(None, (entry.name * name.endswith("…"), bests_text(record))))
        glow = shell.ui.area(Control(f"level {entry.id}", box, play), tip, default=current)
        image = box._replace(height=box.height - _CAPTION).moved(0, -3 * glow)
        paint.fill(image, theme.PANEL)
        if texture := self.thumbnails.textures.get(entry.id):
            with paint.faded(shell.ui.eased(("thumbnail", entry.id), 1, start=0)):
                paint.image(texture, image)
        elif entry.id in self.thumbnails.textures:
            paint.icon(icons.ALERT, image.center, 26, theme.WARNING)
        paint.frame(image, theme.LINE.toward(theme.ACCENT, max(glow, 0.6 * current)), thickness=1 + glow)
        if self.is_challenge(entry.path):
            shell.ui.tag((image.left + 7, image.top + 17), "CHALLENGE")
        if self.has_gem(entry.path):
            self._draw_gem((image.right - 18, image.top + 17), record.gems)
        y = box.bottom - _CAPTION + 16
        paint.text((box.left + 4, y), name, theme.SMALL, theme.MUTED.toward(theme.TEXT, max(glow, current)), LEFT)
        x, y = (box.left + 4, y + 19) if narrow else (box.right - 50, y)
        if record.skipped and not record.stars:
            paint.text((x, y), "skipped", theme.TINY, theme.FAINT, LEFT)
        elif self.group.number or record.stars:
            for star in range(3):
                paint.star((x + 7 + 16 * star, y), 6.5, star < record.stars)

    def _draw_gem(self, at: Point, is_lit: bool) -> None:
        paint = self.shell.paint
        paint.disc(at, 12, theme.NIGHT.faded(0.85))
        if is_lit:
            paint.glow(at, 20, _GEM.faded(0.35))
            paint.polygon([(at[0] + 0.8 * x, at[1] + 0.8 * y) for x, y in icons.GEM[0][:-1]], _GEM)
        paint.icon(icons.GEM, at, 16, _GEM.faded(1 if is_lit else 0.65))

    def _draw_trophy(self, box: Box) -> None:
        paint, (earned, most) = self.shell.paint, self._stars(self.group)
        self.trophy.draw(box, earned, most)
        paint.text((box.left - 8, box.center[1] - 6), str(earned), theme.HEADING, theme.GOLD, RIGHT)
        paint.text((box.left - 8, box.center[1] + 22), f"of {most} stars", theme.SMALL, theme.MUTED, RIGHT)

    def _draw_empty_message(self, box: Box) -> None:
        paint = self.shell.paint
        text = "Draw a level in the sandbox, drop a level file on this window, or put one in"
        y = paint.centered(box.at(0.5, 0), paint.lines(text, theme.BODY, box.width), color=theme.MUTED)
        paint.text((box.center[0], y + 6), str(user_folder()), anchor=TOP, wrap=box.width)
        button = Box.around((box.center[0], y + 90), 200, theme.BUTTON)
        self.shell.ui.button("sandbox", button, "Open the sandbox", self.shell.navigator.open_sandbox)
