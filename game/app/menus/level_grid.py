"""What the chapter map and a pack's map share: a heading, and pages of cards with a thumbnail and stars."""

import math
from abc import ABC, abstractmethod
from functools import cache, partial
from typing import NamedTuple

import pygame

from game.app.menus.thumbnails import Thumbnails
from game.app.menus.trophy import Trophy
from game.app.platform.events import wheel_notches
from game.app.ui import icons, shortcuts, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT, RIGHT
from game.app.ui.screen import Screen, Shell
from game.files.level.catalog import LevelEntry, has_gem, is_challenge
from game.files.saves.progress import Record
from game.geometry.shapes.outline import Point
from game.puzzle.model.phrases import counted
from game.styles import palette

_COLUMNS, _ROWS = 4, 3
PAGE = _COLUMNS * _ROWS
SIDEBAR = 240
_CAPTION, _GAP = 40, 16
_TROPHY, _SCORE_WIDTH, _PAGER_WIDTH = 96, 110, 140
_ONE_LINE_WIDTH = 205
_POLL_SECONDS = 1.0
_GEM = theme.Color.of(palette.GEM)


class LevelGroup(NamedTuple):
    """A chapter, a pack, the examples, or the user's levels."""

    title: str
    entries: tuple[LevelEntry, ...]
    label: str = "OUTSIDE THE CAMPAIGN"
    is_scored: bool = False
    """Whether its levels are numbered and its stars are added up."""

    def page_of(self, key: str) -> int | None:
        return next((index // PAGE for index, entry in enumerate(self.entries) if entry.id == key), None)


def bests_text(record: Record) -> str:
    bests = [counted(record.pieces or 0, "piece")] * bool(record.pieces)
    bests += [f"light path {record.path or 0:g}"] * bool(record.path)
    return "Your best: " + ", ".join(bests) if bests else ""


class GridScreen(Screen, ABC):
    takes_drops = True
    toasts_top = 8.0

    def __init__(self, shell: Shell, key: str) -> None:
        super().__init__(shell)
        self.record = cache(shell.saves.record)
        self.is_challenge = cache(is_challenge)
        self.has_gem = cache(has_gem)
        self.thumbnails = Thumbnails(shell.renderer, self.record)
        self.trophy = Trophy(shell)
        self.key, self.page = key, 0
        self._since_poll = 0.0

    @property
    @abstractmethod
    def group(self) -> LevelGroup: ...

    @abstractmethod
    def poll(self) -> None:
        """Looks for changes on disk, and calls `refresh` if there are any."""

    @property
    def pages(self) -> int:
        return max(math.ceil(len(self.group.entries) / PAGE), 1)

    @property
    def entries(self) -> list[LevelEntry]:
        return list(self.group.entries[self.page * PAGE : (self.page + 1) * PAGE])

    @property
    def moving(self) -> bool:
        return self.thumbnails.busy or self.trophy.moving

    def close(self) -> None:
        self.thumbnails.release()

    def refresh(self) -> None:
        self.page = min(self.page, self.pages - 1)
        self.is_challenge.cache_clear()
        self.has_gem.cache_clear()
        self.shell.redraw()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            notches = wheel_notches(event)
            self.page = min(max(self.page - (notches > 0) + (notches < 0), 0), self.pages - 1)
        elif step := shortcuts.lookup(event, {shortcuts.PREVIOUS_CHAPTER: -1, shortcuts.NEXT_CHAPTER: 1}):
            self.on_page_key(step)
        else:
            super().handle(event)

    def on_page_key(self, step: int) -> None:
        self._turn(step)
        self.shell.controls.focus = f"level {self.entries[0].id}" if self.entries else None

    def update(self, seconds: float) -> None:
        self.trophy.update(seconds)
        self._since_poll += seconds
        if self._since_poll > _POLL_SECONDS:
            self._since_poll = 0.0
            self.poll()
        width = round(self.cells()[0].width * self.shell.density)
        # A beam is never thinner than a pixel, so a small picture is drawn twice as large, or it would white out.
        width *= 2 if width < 300 else 1
        if self.thumbnails.update(self.entries, (max(width, 16), max(width * 9 // 16, 9))):
            self.shell.redraw()

    def stars(self, entries: tuple[LevelEntry, ...]) -> tuple[int, int]:
        return sum(self.record(entry.id).stars for entry in entries), 3 * len(entries)

    def cells(self) -> list[Box]:
        width, height = self.shell.size
        across, down = width - SIDEBAR - 2 * theme.MARGIN, height - 84 - 2 * theme.MARGIN
        cell = min((across + _GAP) / _COLUMNS - _GAP, ((down + _GAP) / _ROWS - _GAP - _CAPTION) * 16 / 9)
        grid = Box.around(
            ((width + SIDEBAR) / 2, height / 2 + 42),
            _COLUMNS * (cell + _GAP) - _GAP,
            _ROWS * (cell * 9 / 16 + _CAPTION + _GAP) - _GAP,
        )
        return [cell for row in grid.rows(_ROWS, _GAP) for cell in row.columns(_COLUMNS, _GAP)]

    def draw_back_button(self, tip: str) -> None:
        self.shell.ui.icon_button("back", Box(14, 14, 44, 44), icons.BACK, self.shell.pop, shortcuts.BACK.tip(tip))

    def draw_grid(self) -> None:
        shell, cells = self.shell, self.cells()
        with shell.paint.faded(shell.ui.eased(("shelf", self.group.title, self.page), 1, start=0)):
            self._draw_heading(Box(cells[0].left, cells[0].top - 84, cells[-1].right - cells[0].left, 64))
            for index, cell in zip(range(self.page * PAGE, len(self.group.entries)), cells, strict=False):
                self.draw_card(index, cell)

    def draw_card(self, index: int, box: Box) -> None:
        entry, is_scored = self.group.entries[index], self.group.is_scored
        record, paint = self.record(entry.id), self.shell.paint
        play = Control(f"level {entry.id}", box, partial(self.shell.navigator.play_entry, entry))
        image, (x, y) = self.draw_tile(play, entry, f"{index + 1}. " * is_scored + entry.name, bests_text(record))
        if self.is_challenge(entry.path):
            self.shell.ui.tag((image.left + 7, image.top + 17), "CHALLENGE")
        if self.has_gem(entry.path):
            self._draw_gem((image.right - 18, image.top + 17), record.gems)
        if record.skipped and not record.stars:
            paint.text((x, y), "skipped", theme.TINY, theme.FAINT, LEFT)
        elif is_scored or record.stars:
            for star in range(3):
                paint.star((x + 7 + 16 * star, y), 6.5, star < record.stars)

    def draw_tile(
        self, control: Control, entry: LevelEntry, caption: str, tip: str, score_width: float = 50
    ) -> tuple[Box, Point]:
        """The entry's thumbnail over a caption. Returns the thumbnail's box, and where the score starts."""
        shell, paint, box, current = self.shell, self.shell.paint, control.box, entry.id == self.key
        narrow = box.width < _ONE_LINE_WIDTH
        name = paint.shortened(caption, theme.SMALL, box.width - (4 if narrow else score_width + 14))
        tip = "  ·  ".join(filter(None, (caption[:200] * name.endswith("…"), tip)))
        glow = shell.ui.area(control, tip, default=current)
        image = box._replace(height=box.height - _CAPTION).moved(0, -3 * glow)
        paint.fill(image, theme.PANEL)
        if texture := self.thumbnails.textures.get(entry.id):
            with paint.faded(shell.ui.eased(("thumbnail", entry.id), 1, start=0)):
                paint.image(texture, image)
        elif entry.id in self.thumbnails.textures:
            paint.icon(icons.ALERT, image.center, 26, theme.WARNING)
        paint.frame(image, theme.LINE.toward(theme.ACCENT, max(glow, 0.6 * current)), thickness=1 + glow)
        y = box.bottom - _CAPTION + 16
        paint.text((box.left + 4, y), name, theme.SMALL, theme.MUTED.toward(theme.TEXT, max(glow, current)), LEFT)
        return image, (box.left + 4, y + 19) if narrow else (box.right - score_width, y)

    def _turn(self, step: int) -> None:
        self.page = (self.page + step) % self.pages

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

    def _draw_heading(self, box: Box) -> None:
        ui, paint, group = self.shell.ui, self.shell.paint, self.group
        label = paint.text((box.left, box.top), group.label, theme.LABEL, theme.ACCENT)
        right = box.right
        if group.is_scored and group.entries:
            right -= _TROPHY + _SCORE_WIDTH
            left = paint.shortened(self._left_to_do(group), theme.TINY, right - label.right + 30)
            paint.text((label.right + 14, label.center[1]), left, theme.TINY, theme.MUTED, LEFT)
            self._draw_trophy(Box(box.right - _TROPHY, box.bottom + 12 - _TROPHY, _TROPHY, _TROPHY))
        if self.pages > 1:
            middle = Box.around((right - _PAGER_WIDTH / 2, box.bottom - 22), 40, 40)
            paint.text(middle.center, f"{self.page + 1}/{self.pages}", theme.SMALL, theme.MUTED, CENTER)
            for name, icon, step in ("previous page", icons.BACK, -1), ("next page", icons.NEXT, 1):
                ui.icon_button(name, middle.moved(46 * step, 0), icon, partial(self._turn, step), "")
            right -= _PAGER_WIDTH
        room = right - box.left - 8
        style = theme.HEADING if paint.measure(group.title, theme.HEADING)[0] <= room else theme.SUBHEADING
        top = box.top + 17 + 0.7 * (theme.HEADING.size - style.size)
        paint.text((box.left - 2, top), paint.shortened(group.title, style, room), style)

    def _draw_gem(self, at: Point, is_lit: bool) -> None:
        paint = self.shell.paint
        paint.disc(at, 12, theme.NIGHT.faded(0.85))
        if is_lit:
            paint.glow(at, 20, _GEM.faded(0.35))
            paint.polygon([(at[0] + 0.8 * x, at[1] + 0.8 * y) for x, y in icons.GEM[0][:-1]], _GEM)
        paint.icon(icons.GEM, at, 16, _GEM.faded(1 if is_lit else 0.65))

    def _draw_trophy(self, box: Box) -> None:
        paint, (earned, most) = self.shell.paint, self.stars(self.group.entries)
        self.trophy.draw(box, earned, most)
        paint.text((box.left - 8, box.center[1] - 6), str(earned), theme.HEADING, theme.GOLD, RIGHT)
        paint.text((box.left - 8, box.center[1] + 22), f"of {most} stars", theme.SMALL, theme.MUTED, RIGHT)
