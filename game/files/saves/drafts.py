"""Autosaved copies of the editor's unsaved work, for recovery after a crash."""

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
    """The file being edited. None for a new level."""
    saved: str
    """The file's text when it was last read or saved, to detect a later change to it."""
    text: str


class DraftSlot:
    """One editor's draft file. A file lock, released when the process ends, keeps other editors from it."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file or _folder() / f"{uuid.uuid4().hex}.json"
        self._lock = FileLock(self._file.with_suffix(".lock"), blocking=False)

    def keep(self, draft: EditorDraft) -> None:
        """Writes the draft. Raises `OSError`."""
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._acquire_lock()
        write_atomically(self._file, draft.model_dump_json())

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._file.unlink(missing_ok=True)
        self.release()

    def release(self) -> None:
        """Unlocks the draft without deleting it, so that a later editor can recover it."""
        if self._lock.is_locked:
            self._lock.release()
            with contextlib.suppress(OSError):
                Path(self._lock.lock_file).unlink(missing_ok=True)

    def claim(self) -> EditorDraft | None:
        """Take over the draft, unless its editor is still running or it cannot be read."""
        try:
            self._acquire_lock()
            return EditorDraft.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            self.release()
            return None

    def _acquire_lock(self) -> None:
        if not self._lock.is_locked:
            self._lock.acquire()


def abandoned_drafts() -> Iterator[tuple[DraftSlot, EditorDraft]]:
    """The drafts whose editors have ended, newest first. Each stays locked until the caller releases it."""
    files: list[Path] = []
    with contextlib.suppress(OSError):
        files = sorted(_folder().glob("*.json"), key=lambda file: file.stat().st_mtime, reverse=True)
    for slot in map(DraftSlot, files):
        if draft := slot.claim():
            yield slot, draft


def _folder() -> Path:
    return user_home() / "drafts"
