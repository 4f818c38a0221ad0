"""Copies of the editor's unsaved work, which outlive a crash."""

import contextlib
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from game.files.disk import write_atomically
from game.places import user_home


class EditorDraft(BaseModel, frozen=True):
    format: Literal[1] = 1
    path: Path | None
    """The file that it is a change to. A new level has none."""
    saved: str
    """The text that the work started from, by which a later change to the file is noticed."""
    text: str


class DraftSlot:
    """The one draft of one editor. Its lock, which dies with the process, keeps other editors off it."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file or _folder() / f"{uuid.uuid4().hex}.json"
        self._lock = FileLock(self._file.with_suffix(".lock"), blocking=False)

    def keep(self, draft: EditorDraft) -> None:
        """Raises OSError if the disk refuses."""
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._take()
        write_atomically(self._file, draft.model_dump_json())

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._file.unlink(missing_ok=True)
        self.release()

    def release(self) -> None:
        """Leave the draft, if there is one, for a later editor."""
        if self._lock.is_locked:
            self._lock.release()
            with contextlib.suppress(OSError):
                Path(self._lock.lock_file).unlink(missing_ok=True)

    def claim(self) -> EditorDraft | None:
        """Take over the draft, unless its editor is still running or it cannot be read."""
        try:
            self._take()
            return EditorDraft.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            self.release()
            return None

    def _take(self) -> None:
        if not self._lock.is_locked:
            self._lock.acquire()


def abandoned_drafts() -> Iterator[tuple[DraftSlot, EditorDraft]]:
    """The drafts whose editors have ended, newest first. Each is the caller's until it is released."""
    files: list[Path] = []
    with contextlib.suppress(OSError):
        files = sorted(_folder().glob("*.json"), key=lambda file: file.stat().st_mtime, reverse=True)
    for slot in map(DraftSlot, files):
        if draft := slot.claim():
            yield slot, draft


def _folder() -> Path:
    return user_home() / "drafts"
