"""The list of packs that a level can join, and the list of one pack's levels."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.app.editor import file_commands
from game.app.editor.dialogs import LineDialog
from game.app.editor.packs import commands
from game.app.editor.workspace import Workspace
from game.app.platform.events import wheel_notches
from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.painter import CENTER, LEFT, RIGHT
from game.app.ui.question import Choice, ChoiceDialog
from game.app.ui.widgets import Action
from game.files.level.catalog import Origin, packs, read_level_name
from game.files.level.pack import level_files, pack_in
from game.files.packs.authoring import set_levels
from game.puzzle.model.phrases import counted
from game.styles.icons import Icon

_WIDTH, _ROW, _MOST_ROWS = 560, 38, 12
_UP: Icon = [[(-7, 3), (0, -4), (7, 3)]]
_DOWN: Icon = [[(-7, -3), (0, 4), (7, -3)]]


def show_pack_dialog(workspace: Workspace) -> None:
    with commands.toasting_errors(workspace.shell):
        folder = commands.folder_of_pack(workspace.file)
        workspace.shell.push(PackDialog(workspace, folder) if folder else AddToPackDialog(workspace))


class _ListDialog(ChoiceDialog):
    """Rows in pages, between a line of advice and a row of buttons."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.shell)
        self.workspace, self.page = workspace, 0

    @property
    def _page_size(self) -> int:
        return min(int((self.shell.size[1] - 240) / _ROW), _MOST_ROWS)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.page -= max(min(wheel_notches(event), 1), -1)
        else:
            super().handle(event)

    def _rows(self, title: str, advice: str, count: int, choices: Sequence[Choice]) -> Iterator[tuple[int, Box]]:
        """Draws the card, and yields each row of the page for the caller to draw."""
        ui, paint, size = self.shell.ui, self.shell.paint, self._page_size
        pages = max(math.ceil(count / size), 1)
        self.page = min(max(self.page, 0), pages - 1)
        title = paint.shortened(title, theme.SUBHEADING, _WIDTH - 50)
        with self.card(title, _WIDTH, 36 + _ROW * min(count, size) + 16 + theme.BUTTON) as box:
            paint.text((box.left, box.top + 8), advice, theme.SMALL, theme.MUTED, LEFT)
            if pages > 1:
                middle = Box.around((box.right - 58, box.top + 8), 34, 34)
                paint.text(middle.center, f"{self.page + 1}/{pages}", theme.SMALL, theme.MUTED, CENTER)
                for name, icon, step in ("previous page", icons.BACK, -1), ("next page", icons.NEXT, 1):
                    turn = partial(setattr, self, "page", (self.page + step) % pages)
                    ui.icon_button(name, middle.moved(41 * step, 0), icon, turn, "")
            for row, index in enumerate(range(self.page * size, min((self.page + 1) * size, count))):
                yield index, Box(box.left, box.top + 36 + _ROW * row, box.width, _ROW - 2)
            self._buttons(box, choices)

    def _row_button(self, name: str, box: Box, action: Action, is_current: bool = False) -> None:
        glow = self.shell.ui.area(Control(name, box, action), default=is_current)
        self.shell.paint.fill(box, (theme.ACCENT if is_current else theme.WHITE).faded(0.1 * is_current + 0.06 * glow))


class AddToPackDialog(_ListDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._packs = [pack for pack in packs() if pack.origin is not Origin.INSTALLED]

    def draw(self) -> None:
        paint, choices = self.shell.paint, [Choice("New pack", self._ask_for_name)]
        advice = (
            "A copy is saved in the pack." if self._packs else "A pack is a set of levels that plays like a chapter."
        )
        for index, box in self._rows("Add this level to a pack", advice, len(self._packs), choices):
            pack, y = self._packs[index], box.center[1]
            self._row_button(f"pack {pack.folder}", box, partial(self._choose, partial(self._add, pack.folder)))
            paint.text((box.left + 12, y), paint.shortened(pack.title, theme.BODY, box.width - 120), anchor=LEFT)
            paint.text((box.right - 12, y), counted(len(pack.entries), "level"), theme.SMALL, theme.FAINT, RIGHT)

    def _ask_for_name(self) -> None:
        def create(name: str) -> None:
            with commands.toasting_errors(self.shell):
                self._add(commands.new_pack(name))

        note = "It is kept among your levels, and shows in the game under Packs."
        self.shell.push(LineDialog(self.shell, "A new pack", "My pack", "Its name", lambda _: note, "Create", create))

    def _add(self, folder: Path) -> None:
        def add(name: str = "") -> None:
            if name.strip():
                session.commit(session.data | {"name": name.strip()})
            with commands.toasting_errors(self.shell):
                commands.add_open_level(self.workspace, folder)
                self.shell.push(PackDialog(self.workspace, folder))

        session = self.workspace.session
        if "name" in session.data or self.workspace.file.path:
            add()
        else:
            self.shell.push(LineDialog(self.shell, "Name the level", "My level", "Its name", lambda _: "", "Add", add))


class PackDialog(_ListDialog):
    """The levels in order, and then the folder's files that the pack leaves out."""

    def __init__(self, workspace: Workspace, folder: Path) -> None:
        """Raises `LevelError` if the manifest has errors."""
        super().__init__(workspace)
        self._folder = folder.resolve()
        self._read(workspace.file.path)

    def draw(self) -> None:
        workspace, count = self.workspace, len(self.pack.levels)
        choices = [
            Choice("Done", lambda: None),
            Choice("New level", partial(commands.ask_for_new_level, workspace, self.pack)),
            Choice("Save a zip", partial(commands.ask_for_zip, workspace, self._folder)),
            Choice("Other pack", lambda: self.shell.push(AddToPackDialog(workspace))),
        ]
        advice = f"{counted(count, 'level')}, in order of play. Choose one to edit it."
        for index, box in self._rows(self.pack.name, advice, len(self._files), choices):
            self._draw_level(index, box)

    def _draw_level(self, index: int, box: Box) -> None:
        ui, paint, (path, name) = self.shell.ui, self.shell.paint, self._files[index]
        key, count, y = path.relative_to(self._folder).as_posix(), len(self.pack.levels), box.center[1]
        is_listed, is_open = index < count, path == self.workspace.file.path
        is_deep = is_listed and index + 1 >= (self.pack.depth_from or math.inf)
        edit = (
            self.shell.pop
            if is_open
            else partial(self._choose, partial(file_commands.open_level, self.workspace, path))
        )
        row = box._replace(width=box.width - 3 * _ROW - 4)
        self._row_button(f"level {key}", row, edit, is_open)
        paint.text((row.left + 22, y), str(index + 1) * is_listed, theme.SMALL, theme.FAINT, CENTER)
        note = "depth gates" if is_deep else "" if is_listed else "left out"
        room = paint.text((row.right - 10, y), note, theme.TINY, theme.FAINT, RIGHT).left - row.left - 56
        ink = theme.ACCENT if is_open else theme.TEXT if is_listed else theme.FAINT
        paint.text((row.left + 46, y), paint.shortened(name, theme.BODY, room), theme.BODY, ink, LEFT)
        up, down, last = Box(row.right + 4, box.top, 3 * _ROW, box.height).columns(3, 2)
        if is_listed:
            # At an end a button stays live and does nothing, so that it keeps the keyboard's focus.
            ui.icon_button(f"up {key}", up, _UP, partial(self._move, path, -1), "")
            ui.icon_button(f"down {key}", down, _DOWN, partial(self._move, path, 1), "")
            leave = partial(self._place, path, None)
            ui.icon_button(f"list {key}", last, icons.MINUS, leave, "Leave it out. Its file stays")
        else:
            ui.icon_button(f"list {key}", last, icons.PLUS, partial(self._place, path, count), "Put it in the pack")

    def _move(self, path: Path, step: int) -> None:
        if path in self.pack.levels:
            self._place(path, max(self.pack.levels.index(path) + step, 0))

    def _place(self, path: Path, index: int | None) -> None:
        """Gives a level this place in the order, or none. The manifest is read again, as it may have been edited."""
        with commands.toasting_errors(self.shell):
            pack = pack_in(self._folder)
            levels = [level for level in pack.levels if level != path]
            if index is not None:
                levels.insert(index, path)
            if tuple(levels) != pack.levels:
                set_levels(pack, levels)
            self._read(path)

    def _read(self, show: Path | None) -> None:
        self.pack = pack_in(self._folder)
        paths = [*dict.fromkeys([*self.pack.levels, *level_files(self._folder)])]
        self._files = [(path, read_level_name(path)) for path in paths]
        if show in paths:
            self.page = paths.index(show) // self._page_size
