"""A pack's own map: its levels, with its author's words, its pages and its buttons beside them."""

from functools import partial

from game.app.menus.level_grid import SIDEBAR, GridScreen, LevelGroup
from game.app.menus.title import next_unsolved
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.question import Choice, Question
from game.app.ui.screen import Shell
from game.files.level.catalog import Origin, PackEntry, pack_entry
from game.files.packs import library

_LONGEST_ABOUT = 2000


def pack_label(pack: PackEntry) -> str:
    return "PACK" if pack.origin is Origin.INSTALLED else "YOUR PACK"


class PackScreen(GridScreen):
    def __init__(self, shell: Shell, pack: PackEntry, key: str = "") -> None:
        """It opens at the level with this key, or else at the next one to solve."""
        super().__init__(shell, key)
        self.pack = pack
        self._next = next_unsolved(shell.saves, pack.entries)
        self.key = key or (self._next.id if self._next else "")
        self.page = self.group.page_of(self.key) or 0

    @property
    def group(self) -> LevelGroup:
        return LevelGroup(self.pack.title, self.pack.entries, pack_label(self.pack), is_scored=True)

    def poll(self) -> None:
        if self.pack.origin is not Origin.INSTALLED:
            pack = pack_entry(self.pack.folder, self.pack.origin)
            if pack != self.pack:
                self.pack, self._next = pack, next_unsolved(self.shell.saves, pack.entries)
                self.refresh()

    def draw(self) -> None:
        self.draw_back_button("All packs")
        self.draw_grid()
        cells = self.cells()
        self._draw_sidebar(Box(theme.MARGIN, cells[0].top, SIDEBAR - theme.MARGIN, cells[-1].bottom - cells[0].top))

    def _draw_sidebar(self, box: Box) -> None:
        ui, pack = self.shell.ui, self.pack
        button, y = box._replace(height=theme.BUTTON), box.top + theme.BUTTON + 22
        if entry := self._next:
            stars = [self.record(each.id).stars for each in pack.entries]
            label = "Play again" if all(stars) else "Continue" if any(stars) else "Play"
            play = partial(self.shell.navigator.play_entry, entry)
            ui.button("play", button, label, play, icon=icons.PLAY, look="primary", tip=entry.name)
        if pack.author:
            y = self._paragraph(Box(box.left, y, box.width, 46), f"by {pack.author}", theme.BODY, theme.TEXT) + 10
        text, ink = (pack.problem, theme.WARNING) if pack.problem else (pack.about, theme.MUTED)
        self._paragraph(Box(box.left, y, box.width, box.bottom - theme.BUTTON - 16 - y), text, theme.SMALL, ink)
        if pack.origin is not Origin.OWN:
            ui.button("remove pack", button.moved(0, box.height - theme.BUTTON - 8), "Remove…", self._ask_to_remove)

    def _paragraph(self, box: Box, text: str, style: theme.TextStyle, ink: theme.Color) -> float:
        """As many lines as fit. Returns the y below the last."""
        paint, pitch = self.shell.paint, style.size * theme.LEADING
        lines, room = paint.lines(text[:_LONGEST_ABOUT], style, box.width), max(int(box.height / pitch), 1)
        lines[room - 1 :] = [" ".join(lines[room - 1 : room + 1])] * (len(lines) >= room)
        for index, line in enumerate(lines):
            paint.text((box.left, box.top + index * pitch), paint.shortened(line, style, box.width), style, ink)
        return box.top + len(lines) * pitch

    def _ask_to_remove(self) -> None:
        title = self.shell.paint.shortened(self.pack.title, theme.BODY, 380)
        if self.pack.origin is Origin.INSTALLED:
            text = f"The game’s copy of “{title}” will be deleted. Your stars are kept, in case you install it again."
        else:
            text = f"“{title}” will leave this list. Its folder and your stars are kept."
        choices = Choice("Keep it", lambda: None), Choice("Remove", self._remove)
        self.shell.push(Question(self.shell, "Remove this pack?", text, choices))

    def _remove(self) -> None:
        try:
            library.remove(self.pack)
        except OSError as error:
            self.shell.toast(f"The pack cannot be removed: {error.strerror}", warning=True)
        else:
            self.shell.pop()
