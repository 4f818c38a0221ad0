"""Keeps an edit session in sync with its file: saving, changes by other programs, and crash-recovery drafts."""

import contextlib
import os
import re
from itertools import count
from pathlib import Path
from typing import Self

from game import places
from game.app.editor.document.session import EditSession
from game.files.disk import file_stamp
from game.files.level.catalog import packs_folder, user_folder
from game.files.level.document import Document, text_on_disk
from game.files.level.pack import asks_depth_of, manifest_above
from game.files.problems import LevelError
from game.files.saves.drafts import DraftSlot, EditorDraft, abandoned_drafts

# In a checkout the bundled levels are source files. In an installed game they belong to the package.
_IS_INSTALLED = places.LEVELS.is_relative_to(Path(places.__file__).parent)
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class LevelFile:
    def __init__(self, path: Path | None = None) -> None:
        """A new level, or the one at `path` if that exists. Raises `LevelError`."""
        self.path = path and path.resolve()
        self.session = EditSession(Document.read(path) if path and path.exists() else None)
        self.notices: list[tuple[str, bool]] = []
        """Queued messages for the user, and whether each is a warning."""
        self.in_conflict = False
        """Whether another program changed the file, and the change could not be loaded automatically."""
        self._saved = self._drafted = self.session.document.text
        self._slot, self._was_warned = DraftSlot(), False
        self._stamp: object = None
        self.must_be_deep = False
        """Whether its pack's `depth_from` holds it to the gates for depth. `watch` keeps it up to date."""
        self._manifest_stamp: object = None

    @classmethod
    def open_or_recover(cls, path: Path | None = None) -> Self:
        """Open `path`, restoring its abandoned draft if there is one. With no path, any abandoned draft is restored."""
        for slot, draft in abandoned_drafts():
            if path is None or draft.path == path.resolve():
                with contextlib.suppress(LevelError):
                    return cls._recovered(slot, draft)
            slot.release()
        return cls(path)

    @classmethod
    def _recovered(cls, slot: DraftSlot, draft: EditorDraft) -> Self:
        file = cls()
        file.session = EditSession(Document.parse(draft.saved))
        file.session.replace(Document.parse(draft.text))
        file.path, file._saved, file._drafted, file._slot = draft.path, draft.saved, draft.text, slot
        file.notices.append(("Your unsaved work is back. Undo returns to what was saved.", False))
        return file

    @property
    def is_dirty(self) -> bool:
        return self.session.document.text != self._saved

    @property
    def title(self) -> str:
        name = self.session.data.get("name")
        return name if name and isinstance(name, str) else self.path.stem if self.path else "New level"

    @property
    def can_save_in_place(self) -> bool:
        """Not in a folder that an update replaces."""
        replaced = [packs_folder(), *[places.LEVELS] * _IS_INSTALLED]
        return self.path is not None and not any(self.path.is_relative_to(folder.resolve()) for folder in replaced)

    def save(self, path: Path | None = None, overwrite: bool = False) -> None:
        """Save to `path`, by default its own file. Raises `ChangedOutsideError` and `OSError`."""
        path = (path or self.path or Path()).resolve()
        known = self._saved if path == self.path else None
        self.session.document.save(path, text_on_disk(path) if overwrite else known)
        self.path, self._saved, self.in_conflict = path, self.session.document.text, False
        self.keep_draft()

    def load_from_disk(self) -> None:
        """Reload the file as one undoable step. Raises `LevelError`."""
        assert self.path
        document = Document.read(self.path)
        self.session.replace(document, select=())
        self._saved, self.in_conflict = document.text, False

    def watch(self) -> None:
        """Reload the file if it has changed on disk, or warn if there is unsaved work."""
        self._watch_pack()
        if self.path is None or self._stamp == (now := file_stamp(self.path)):
            return
        try:
            self._stamp, text = now, text_on_disk(self.path)
        except OSError:  # Saving will report it.
            return
        if text == self.session.document.text:
            self._saved = text
        self.in_conflict = text not in (None, self._saved)
        if self.in_conflict and self.is_dirty:
            self.notices.append((f"{self.path.name} has changed outside the editor. Saving will ask first.", True))
        elif self.in_conflict:
            try:
                self.load_from_disk()
                self.notices.append((f"Loaded the change to {self.path.name}", False))
            except LevelError as error:
                self.notices.append(
                    (f"{self.path.name} has changed and cannot be read: {error.problems[0].cause}", True)
                )

    def _watch_pack(self) -> None:
        manifest = self.path and manifest_above(self.path)
        stamp = self.path, manifest and (file_stamp(manifest), file_stamp(manifest.parent))
        if self.path and stamp != self._manifest_stamp:
            self._manifest_stamp, self.must_be_deep = stamp, asks_depth_of(self.path)

    def keep_draft(self) -> None:
        text = self.session.document.text
        if not self.is_dirty:
            self._slot.discard()
        elif text != self._drafted:
            try:
                self._slot.keep(EditorDraft(path=self.path, saved=self._saved, text=text))
            except OSError as error:
                if not self._was_warned:
                    self.notices.append((f"Unsaved work cannot be backed up: {error.strerror}", True))
                self._was_warned = True
        self._drafted = text

    def close(self, discard: bool = False) -> None:
        """Unsaved work is kept as a draft unless it is discarded."""
        if discard:
            self._saved = self.session.document.text
        self.keep_draft()
        self._slot.release()


def typed_path(typed: str) -> str:
    """Without the quotes of a copied path, and with `~` written out."""
    return os.path.expanduser(typed.strip().strip('"'))  # noqa: PTH111 (this never raises)


def path_for(typed: str) -> Path:
    """The file for a typed path or level name. A name becomes a file in the user's level folder."""
    typed = typed_path(typed)
    has_suffix = typed.lower().endswith(".toml")
    is_here = typed.startswith(("./", f".{os.sep}"))
    if has_suffix or Path(typed).root or is_here:
        return (Path.cwd() if is_here else user_folder()) / (typed if has_suffix else f"{typed}.toml")
    stem = "-".join(re.findall(r"\w+", typed.lower()))[:60] or "level"
    return user_folder() / f"{stem}{'-level' * bool(_RESERVED_ON_WINDOWS.fullmatch(stem))}.toml"


def unused_name(name: str) -> str:
    """`name`, with a number if the user already has a level of that name."""
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if not os.path.lexists(path_for(name)))
