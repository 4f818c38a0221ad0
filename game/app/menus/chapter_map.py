"""The level select screen: the chapters, the examples, the user's levels and the packs. No level is locked."""

from functools import partial
from pathlib import Path

from game.app.menus.level_grid import PAGE, SIDEBAR, GridScreen, LevelGroup
from game.app.menus.pack_map import PackScreen
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT, RIGHT, TOP
from game.app.ui.screen import Shell
from game.files.disk import file_stamp
from game.files.level.catalog import LevelEntry, chapters, examples, loose_entry, packs, user_folder, user_levels
from game.puzzle.model.phrases import counted

_GROUP_PITCH = 47
_USER_LEVELS, _PACKS = "Your levels", "Packs"


class MapScreen(GridScreen):
    def __init__(self, shell: Shell, key: str) -> None:
        super().__init__(shell, key)
        self._chapters = [LevelGroup(c.title, c.entries, f"CHAPTER {c.number}", is_scored=True) for c in chapters()]
        self._read_groups()
        self.chosen = 0
        for index, group in enumerate(self.groups):
            if (page := group.page_of(key)) is not None:
                self.chosen, self.page = index, page

    @property
    def group(self) -> LevelGroup:
        return self.groups[self.chosen]

    @property
    def _shows_packs(self) -> bool:
        return self.chosen == len(self.groups) - 1

    def show_pack(self, folder: Path) -> None:
        """Turns to the page that lists this pack."""
        index = next((index for index, pack in enumerate(self.packs) if pack.folder == folder), None)
        self._choose(len(self.groups) - 1, (index or 0) // PAGE)
        self.key = "" if index is None else self.group.entries[index].id

    def enter(self) -> None:
        self.poll()

    def poll(self) -> None:
        if self.chosen >= len(self.groups) - 2:
            before = self.groups, self.packs
            self._read_groups()
            if (self.groups, self.packs) != before:
                self.refresh()

    def on_page_key(self, step: int) -> None:
        self._choose((self.chosen + step) % len(self.groups))

    def draw(self) -> None:
        self.draw_back_button("Main menu")
        self._draw_sidebar()
        self.draw_grid()
        cells = self.cells()
        if not self.group.entries:
            self._draw_empty_message(cells[4]._replace(width=cells[7].right - cells[4].left))
        elif self._shows_packs:
            button = Box(cells[-1].right - 160 - 150 * (self.pages > 1), cells[0].top - 62, 160, 40)
            self.shell.ui.button("add pack", button, "Add a pack", self.shell.navigator.ask_for_pack, icon=icons.PLUS)

    def draw_card(self, index: int, box: Box) -> None:
        if not self._shows_packs:
            super().draw_card(index, box)
            return
        shell, pack = self.shell, self.packs[index]
        earned, most = self.stars(pack.entries)
        tip = counted(len(pack.entries), "level") + f" by {pack.author[:80]}" * bool(pack.author)
        card = Control(f"pack {pack.folder}", box, partial(self._open_pack, index))
        score = f"{earned}/{most}"
        width = 22 + shell.paint.measure(score, theme.TINY)[0]
        _, (x, y) = self.draw_tile(card, self.group.entries[index], pack.title, tip, width)
        shell.paint.star((x + 7, y), 6.5, bool(earned))
        shell.paint.text((x + 18, y), score, theme.TINY, theme.GOLD if 0 < earned == most else theme.FAINT, LEFT)

    def _open_pack(self, index: int) -> None:
        self.key = self.group.entries[index].id
        self.shell.push(PackScreen(self.shell, self.packs[index]))

    def _read_groups(self) -> None:
        self.packs = packs()
        recent = (loose_entry(Path(name)) for name in self.shell.settings.recent_files if file_stamp(Path(name)))
        packed = {entry.id for pack in self.packs for entry in pack.entries}
        own = tuple(entry for entry in (*user_levels(), *recent) if entry.id not in packed)
        # A pack's card shows its first level.
        covers = (next(iter(p.entries), LevelEntry(str(p.folder), "", "", p.folder)) for p in self.packs)
        others = {"Examples": examples(), _USER_LEVELS: own, _PACKS: tuple(covers)}
        self.groups = self._chapters + [LevelGroup(title, entries) for title, entries in others.items()]

    def _choose(self, index: int, page: int = 0) -> None:
        self.chosen, self.page = index, page

    def _draw_sidebar(self) -> None:
        shell, paint = self.shell, self.shell.paint
        # A long list starts higher than the cards, and then its rows get closer.
        bottom = shell.size[1] - theme.MARGIN - 16
        top = max(min(self.cells()[0].top, bottom - _GROUP_PITCH * len(self.groups)), 66)
        pitch = min(_GROUP_PITCH, (bottom - top) / len(self.groups))
        for index, group in enumerate(self.groups):
            box = Box(18, top + pitch * index + 16 * (not group.is_scored), SIDEBAR - 18, pitch - 3)
            glow = shell.ui.area(Control(f"shelf {group.title}", box, partial(self._choose, index)))
            chosen = shell.ui.eased(("chosen", index), float(index == self.chosen))
            paint.fill(box, theme.WHITE.faded(max(0.07 * chosen, 0.04 * glow)))
            ink, y = theme.MUTED.toward(theme.TEXT, max(chosen, glow)), box.center[1]
            if group.is_scored:
                earned, most = self.stars(group.entries)
                paint.text(
                    (box.left + 20, y),
                    str(index + 1),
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
            elif group is self.groups[-1] and self.packs:
                paint.text((box.right - 12, y), str(len(self.packs)), theme.TINY, theme.FAINT, RIGHT)
            paint.text(
                (box.left + 40, y), paint.shortened(group.title, theme.BODY, box.width - 90), theme.BODY, ink, LEFT
            )

    def _draw_empty_message(self, box: Box) -> None:
        paint, navigator = self.shell.paint, self.shell.navigator
        if self._shows_packs:
            text = "A pack is a set of levels that plays like a chapter."
            where = "Drop its zip or its folder on this window."
            name, label, action = "add pack", "Add a pack", navigator.ask_for_pack
        else:
            text = "Draw a level in the sandbox, drop a level file on this window, or put one in"
            where = str(user_folder())
            name, label, action = "sandbox", "Open the sandbox", navigator.open_sandbox
        y = paint.centered(box.at(0.5, 0), paint.lines(text, theme.BODY, box.width), color=theme.MUTED)
        paint.text((box.center[0], y + 6), where, anchor=TOP, wrap=box.width)
        self.shell.ui.button(name, Box.around((box.center[0], y + 90), 200, theme.BUTTON), label, action)
