"""A folder of small versioned JSON files that survives kills, damage, a second writer and a disk that refuses."""

import itertools
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar, cast

from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict, ValidationError

from game.files.disk import write_atomically

FORMAT = 1

_LOCK_SECONDS = 0.2
"""A write takes milliseconds, so a lock that is held longer belongs to a copy that has been suspended."""


class Stored(BaseModel):
    """The content of one file. Every field of a subclass has a default: that is the file before it exists."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format: int


class _Header(BaseModel):
    format: int


class _NewerFormatError(OSError):
    """A file that a later version wrote. Like one that cannot be read, it is left alone."""


S = TypeVar("S", bound=Stored)


class Store:
    """Never raises for what the disk does. What cannot be written holds in memory, and is tried again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.messages: list[str] = []
        """What the player should be told. The caller empties it."""
        self._known: dict[str, Stored] = {}
        self._unwritten: dict[str, list[Callable[[Any], Any]]] = {}
        self._told: set[str] = set()

    def read(self, name: str, kind: type[S]) -> S:
        if name not in self._known:
            self._known[name] = kind(format=FORMAT)
            try:
                self._known[name] = self._parse(name, kind) or self._read_again(name, kind)
            except OSError as error:
                self._tell(error)
        return cast(S, self._known[name])

    def update(self, name: str, kind: type[S], change: Callable[[S], S]) -> None:
        """`change` is applied to what the file holds by then, so two copies of the game add to each other's work."""
        self._known[name] = change(self.read(name, kind))
        self._unwritten.setdefault(name, []).append(change)
        self.flush()

    def flush(self) -> None:
        """Write all that is waiting."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._lock():
                # Under the lock nobody is writing, so a draft is what a kill left behind.
                for draft in self.folder.glob(".*.tmp"):
                    draft.unlink()
                for name in list(self._unwritten):
                    self._write(name)
        except OSError as error:
            self._tell(error)

    def _write(self, name: str) -> None:
        try:
            content = self._known[name]
            if on_disk := self._parse_or_set_aside(name, type(content)):
                content = on_disk
                for change in self._unwritten[name]:
                    content = change(content)
            write_atomically(self.folder / name, content.model_dump_json(indent=2) + "\n")
        except OSError as error:
            self._tell(error)
        else:
            self._known[name] = content
            del self._unwritten[name]

    def _read_again(self, name: str, kind: type[S]) -> S:
        """Under the lock, so that what is set aside cannot be the good file that another copy has just written."""
        with self._lock():
            return self._parse_or_set_aside(name, kind) or kind(format=FORMAT)

    def _parse(self, name: str, kind: type[S]) -> S | None:
        """None if the file is damaged."""
        try:
            text = (self.folder / name).read_text(encoding="utf-8-sig")
            if _Header.model_validate_json(text).format > FORMAT:
                raise _NewerFormatError(f"{name} is from a newer version of the game")
            return kind.model_validate_json(text)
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
        # The system's own lock, which ends with the process that holds it.
        return FileLock(self.folder / ".lock").acquire(_LOCK_SECONDS, poll_interval=0.002)

    def _tell(self, error: OSError) -> None:
        cause = "another copy of the game is holding it" if isinstance(error, Timeout) else error.strerror or str(error)
        if cause not in self._told:
            self._told.add(cause)
            self.messages.append(f"Cannot save in {self.folder}: {cause}. You can play on, but progress may not last.")
