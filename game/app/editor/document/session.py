"""The level that is being edited: its history, the selection, and the change that is under way."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from game.app.editor.document.data import Ref
from game.app.editor.document.items import Item
from game.app.editor.document.preview import Preview, Previewer
from game.files.level.document import Document
from game.files.level.toml_patch import Data

NEW_LEVEL = "format = 1\n"


@dataclass(frozen=True)
class _Step:
    document: Document
    selected_before: tuple[Ref, ...] = ()
    selected_after: tuple[Ref, ...] = ()


class EditSession:
    def __init__(self, document: Document | None = None) -> None:
        self._steps = [_Step(document or Document.parse(NEW_LEVEL))]
        self._now = 0
        self._merging: Hashable = None
        self._previewer = Previewer()
        self.selection: tuple[Ref, ...] = ()
        self.shows_solution = False
        self.preview: Preview = self._previewer.preview(self.data, show_solution=False)

    @property
    def document(self) -> Document:
        return self._steps[self._now].document

    @property
    def data(self) -> Data:
        return self.document.data

    @property
    def is_committed(self) -> bool:
        """Whether the preview shows the document, and not something that is being tried out."""
        return self.preview.data is self.data

    @property
    def items(self) -> list[Item]:
        return list(self.preview.items.values())

    @property
    def selected(self) -> list[Item]:
        return [self.preview.items[ref] for ref in self.selection if ref in self.preview.items]

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    @property
    def can_redo(self) -> bool:
        return self._now + 1 < len(self._steps)

    def select(self, refs: Iterable[Ref]) -> None:
        self.selection, self._merging = tuple(dict.fromkeys(refs)), None

    def show_solution(self, shown: bool) -> None:
        self.shows_solution = shown
        self.reset_preview()

    def preview_change(self, data: Data) -> None:
        """Show a change without making it. No text is touched, so it is cheap enough for every frame."""
        if data != self.preview.data:  # Most moves of the mouse snap to where the last one did.
            self.preview = self._previewer.preview(data, self.shows_solution, is_committed=False)

    def reset_preview(self) -> None:
        """Drop what was being tried out."""
        self.preview = self._previewer.preview(self.data, self.shows_solution)
        self.selection = tuple(ref for ref in self.selection if ref in self.preview.items)

    def data_before(self, merge: Hashable) -> Data:
        """The data as it was before the changes that one with this `merge` would join."""
        return self._steps[self._base(merge)].document.data

    def commit(self, data: Data, select: Iterable[Ref] | None = None, merge: Hashable = None) -> None:
        """Make a change. Changes in a row with the same `merge`, such as nudges, are undone together."""
        self.replace(self._steps[self._base(merge)].document.edited(data), select, merge)

    def replace(self, document: Document, select: Iterable[Ref] | None = None, merge: Hashable = None) -> None:
        if document.text != self.document.text:
            base = self._base(merge)
            before = self.selection if base == self._now else self._steps[self._now].selected_before
            self.selection = self.selection if select is None else tuple(select)
            self._steps[base + 1 :] = [_Step(document, before, self.selection)]
            self._now, self._merging = base + 1, merge
        self.reset_preview()

    def undo(self) -> None:
        if self.can_undo:
            self._go(self._now - 1, self._steps[self._now].selected_before)

    def redo(self) -> None:
        if self.can_redo:
            self._go(self._now + 1, self._steps[self._now + 1].selected_after)

    def _base(self, merge: Hashable) -> int:
        return self._now - (merge is not None and merge == self._merging)

    def _go(self, step: int, selection: tuple[Ref, ...]) -> None:
        self._now = step
        self.select(selection)
        self.reset_preview()
