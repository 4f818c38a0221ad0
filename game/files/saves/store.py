"""A folder of small versioned JSON files, safe against crashes, corruption, concurrent writers and failed writes."""

import itertools
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict, ValidationError

from game.files.disk import write_atomically

FORMAT = 2

_LOCK_SECONDS = 0.2
"""A write takes milliseconds, so a lock that is held longer belongs to a copy that has been suspended."""


class SaveFile(BaseModel):
    """The content of one file. Every field of a subclass needs a default, for when the file does not exist."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format: int

    def from_format_1(self) -> Self:
        """Format 2 only adds keys. A subclass fills in those that follow from the old ones."""
        return self.model_copy(update={"format": 2})


class _Header(BaseModel):
    format: int


class _NewerFormatError(OSError):
    """A file that a later version wrote. Like one that cannot be read, it is left alone."""


S = TypeVar("S", bound=SaveFile)


class Store:
    """Never raises `OSError`. A change that cannot be written is kept in memory and retried."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.messages: list[str] = []
        """Messages for the player. The caller empties the list."""
        self._cache: dict[str, SaveFile] = {}
        self._pending: dict[str, list[Callable[[Any], Any]]] = {}
        self._reported: set[str] = set()

    def read(self, name: str, kind: type[S]) -> S:
        if name not in self._cache:
            self._cache[name] = kind(format=FORMAT)
            try:
                self._cache[name] = self._parse(name, kind) or self._read_locked(name, kind)
            except OSError as error:
                self._report(error)
        return cast(S, self._cache[name])

    def update(self, name: str, kind: type[S], change: Callable[[S], dict[str, Any]]) -> None:
        """`change` returns the fields to set. It is applied again under the lock, to keep other processes' writes."""
        self._cache[name] = (content := self.read(name, kind)).model_copy(update=change(content))
        self._pending.setdefault(name, []).append(change)
        self.flush()

    def flush(self) -> None:
        """Writes all pending changes."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._lock():
                # Under the lock nobody is writing, so any temporary file was left by a killed process.
                for leftover in self.folder.glob(".*.tmp"):
                    leftover.unlink()
                for name in list(self._pending):
                    self._write(name)
        except OSError as error:
            self._report(error)

    def _write(self, name: str) -> None:
        try:
            content = self._cache[name]
            if on_disk := self._parse_or_set_aside(name, type(content)):
                content = on_disk
                for change in self._pending[name]:
                    content = content.model_copy(update=change(content))
            write_atomically(self.folder / name, content.model_dump_json(indent=2) + "\n")
        except OSError as error:
            self._report(error)
        else:
            self._cache[name] = content
            del self._pending[name]

    def _read_locked(self, name: str, kind: type[S]) -> S:
        """Rereads a damaged file under the lock, in case another process has just replaced it with a good one."""
        with self._lock():
            return self._parse_or_set_aside(name, kind) or kind(format=FORMAT)

    def _parse(self, name: str, kind: type[S]) -> S | None:
        """None if the file is damaged."""
        try:
            text = (self.folder / name).read_text(encoding="utf-8-sig")
            if _Header.model_validate_json(text).format > FORMAT:
                raise _NewerFormatError(f"{name} is from a newer version of the game")
            content = kind.model_validate_json(text)
            return content.from_format_1() if content.format < 2 else content
        except FileNotFoundError:
            return kind(format=FORMAT)
        except (ValidationError, UnicodeDecodeError):
            return None

    def _parse_or_set_aside(self, name: str, kind: type[S]) -> S | None:
        if content := self._parse(name, kind):
            return content
        places = (self.folder / f"{name}.damaged-{number}" for number in itertools.count(1))
        aside = next(place for place in places if not place.exists())
        (self.folder / name).rename(aside)
        self.messages.append(f"A save was damaged. It is set aside as {aside}.")
        return None

    def _lock(self) -> AbstractContextManager[object]:
        # An OS lock, which is released if its process dies.
        return FileLock(self.folder / ".lock").acquire(_LOCK_SECONDS, poll_interval=0.002)

    def _report(self, error: OSError) -> None:
        cause = "another copy of the game is holding it" if isinstance(error, Timeout) else error.strerror or str(error)
        if cause not in self._reported:
            self._reported.add(cause)
            self.messages.append(f"Cannot save in {self.folder}: {cause}. You can play on, but progress may not last.")
