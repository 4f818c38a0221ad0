"""The edit session: the document with its undo history, the selection, and the preview of an uncommitted change."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from game.app.editor.document.data import Ref
from game.app.editor.document.edits.boards import seated
from game.app.editor.document.edits.links import part_tables
from game.app.editor.document.formulas import as_typed, with_numbers
from game.app.editor.document.items import Item
from game.app.editor.document.preview import Preview, Previewer
from game.files.level.document import Document
from game.files.level.toml_patch import Data

NEW_LEVEL = "format = 1\n"


@dataclass(frozen=True)
class _UndoStep:
    document: Document
    selected_before: tuple[Ref, ...] = ()
    selected_after: tuple[Ref, ...] = ()

    @cached_property
    def data(self) -> Data:
        return with_numbers(self.document.data)


class EditSession:
    def __init__(self, document: Document | None = None) -> None:
        self._steps = [_UndoStep(document or Document.parse(NEW_LEVEL))]
        self._index = 0
        self._merge_key: Hashable = None
        self._previewer = Previewer()
        self.selection: tuple[Ref, ...] = ()
        self.shows_solution = False
        self.preview: Preview = self._previewer.preview(self.data, show_solution=False)

    @property
    def document(self) -> Document:
        return self._steps[self._index].document

    @property
    def data(self) -> Data:
        """With numbers in place of formulas. `commit` puts back those that an edit has not changed."""
        return self._steps[self._index].data

    @property
    def is_committed(self) -> bool:
        """Whether the preview shows the document, and not an uncommitted change."""
        return self.preview.data is self.data

    @property
    def items(self) -> list[Item]:
        return list(self.preview.items.values())

    @property
    def selected(self) -> list[Item]:
        return [self.preview.items[ref] for ref in self.selection if ref in self.preview.items]

    @property
    def can_undo(self) -> bool:
        return self._index > 0

    @property
    def can_redo(self) -> bool:
        return self._index + 1 < len(self._steps)

    def select(self, refs: Iterable[Ref]) -> None:
        self.selection, self._merge_key = tuple(dict.fromkeys(refs)), None

    def show_solution(self, shown: bool) -> None:
        self.shows_solution = shown
        self.reset_preview()

    def preview_change(self, data: Data) -> None:
        """Show a change without committing it. No text is written, so it is cheap enough for every frame."""
        if (data := self._seated(data)) != self.preview.data:  # Most moves of the mouse snap to where the last one did.
            self.preview = self._previewer.preview(data, self.shows_solution, is_committed=False)

    def reset_preview(self) -> None:
        """Discard any uncommitted change."""
        self.preview = self._previewer.preview(self.data, self.shows_solution)
        self.selection = tuple(ref for ref in self.selection if ref in self.preview.items)

    def data_before(self, merge: Hashable) -> Data:
        """The data before the current run of commits with this `merge` key."""
        return self._steps[self._base(merge)].data

    def typed_before(self, merge: Hashable) -> Data:
        """As `data_before`, but with its formulas."""
        return self._steps[self._base(merge)].document.data

    def commit(self, data: Data, select: Iterable[Ref] | None = None, merge: Hashable = None) -> None:
        """Add an undo step. Consecutive commits with the same `merge` key, such as nudges, share one step."""
        base = self._steps[self._base(merge)]
        self.commit_typed(as_typed(self._seated(data), base.data, base.document.data), select, merge)

    def commit_typed(self, typed: Data, select: Iterable[Ref] | None = None, merge: Hashable = None) -> None:
        self.replace(self._steps[self._base(merge)].document.edited(typed), select, merge)

    def replace(self, document: Document, select: Iterable[Ref] | None = None, merge: Hashable = None) -> None:
        if document.text != self.document.text:
            base = self._base(merge)
            before = self.selection if base == self._index else self._steps[self._index].selected_before
            self.selection = self.selection if select is None else tuple(select)
            self._steps[base + 1 :] = [_UndoStep(document, before, self.selection)]
            self._index, self._merge_key = base + 1, merge
        self.reset_preview()

    def undo(self) -> None:
        if self.can_undo:
            self._go(self._index - 1, self._steps[self._index].selected_before)

    def redo(self) -> None:
        if self.can_redo:
            self._go(self._index + 1, self._steps[self._index + 1].selected_after)

    def _seated(self, data: Data) -> Data:
        """A change, with the solution kept on the board's holes and steps, and on the rails."""
        is_bound = "board" in data or any("rail" in table for _, table in part_tables(data))
        if data is self.data or "solution" not in data or not is_bound:
            return data
        return seated(data, self._previewer.preview(data, self.shows_solution, is_committed=False).level, self.data)

    def _base(self, merge: Hashable) -> int:
        return self._index - (merge is not None and merge == self._merge_key)

    def _go(self, step: int, selection: tuple[Ref, ...]) -> None:
        self._index = step
        self.select(selection)
        self.reset_preview()
