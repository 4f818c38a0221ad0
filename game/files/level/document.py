"""A level file open in the editor. Edits keep comments and layout, and saving detects outside changes."""

import errno
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import tomledit
import tomli

from game.files.disk import BOM, normalize_text, read_text, write_atomically
from game.files.level.reader import parse_level
from game.files.level.toml_patch import Data, patched
from game.files.problems import LevelError
from game.puzzle.model.fields import canonical
from game.puzzle.model.level import FORMAT, PART_TYPES

_NEWLINE = re.compile(r"\r\n?|\n")
_FREE_TABLES = ("meta", "aim", "let")
"""Tables whose keys the user chooses, and which are never respelled."""


class ChangedOutsideError(Exception):
    """The file is no longer what the editor last read or wrote."""


@dataclass(frozen=True, eq=False)
class Document:
    """A level's text and its parsed data. It need not be valid, so that unfinished work can be saved."""

    text: str
    """Exactly as in the file, with its byte order mark and line ends."""
    data: Data
    """What the text says, with each key in the model's spelling. It is never changed in place."""

    @classmethod
    def parse(cls, text: str, name: str = "level.toml") -> Self:
        """Raises `LevelError` for text that is not TOML, whose parts are not tables, or whose format is newer."""
        try:
            data = _respelled(tomli.loads(bare := normalize_text(text)))
            tomledit.Document.parse(bare)  # Stricter than tomli: it refuses integers past 64 bits, for example.
            _require_editable(data)
        except (ValueError, RecursionError) as error:
            parse_level(text, name)  # Raises a better error, with a line, if the reader refuses the text too.
            raise LevelError.about(name, f"it cannot be edited: {error}") from None
        return cls(text, data)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises `LevelError`."""
        read_text(path)  # Only for its errors: its result lacks the byte order mark.
        return cls.parse(text_on_disk(path) or "", str(path))

    def edited(self, data: Data) -> Self:
        if data == self.data and repr(data) == repr(self.data):  # `==` alone takes True for 1.
            return self
        newline = found[0] if (found := _NEWLINE.search(self.text)) else "\n"
        text = patched(normalize_text(self.text), self.data, data).replace("\n", newline)
        return type(self)(BOM * self.text.startswith(BOM) + text, data)

    def save(self, path: Path, replacing: str | None) -> None:
        """Raises `ChangedOutsideError` if the file holds other text than `replacing`, and `OSError`."""
        if text_on_disk(path) not in (None, replacing, self.text):
            raise ChangedOutsideError(path)
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only", str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, self.text)


def text_on_disk(path: Path) -> str | None:
    """The file's text for comparison, with bad bytes replaced. None if there is no such file."""
    try:
        return path.read_bytes().decode(errors="replace")
    except FileNotFoundError:
        return None


def _respelled(value: Any) -> Any:
    """With British keys in the model's spelling. A table that has both keeps both, for the reader to report."""
    if isinstance(value, list):
        return [_respelled(item) for item in value] if value and isinstance(value[0], dict) else value
    if not isinstance(value, dict):
        return value
    return {
        key if canonical(key) in value else canonical(key): item if key in _FREE_TABLES else _respelled(item)
        for key, item in value.items()
    }


def _require_editable(data: Data) -> None:
    if isinstance(version := data.get("format"), int | float) and version > FORMAT:
        raise ValueError("its format is newer")
    for kind in PART_TYPES:
        parts = data.get(kind, [])
        if not (isinstance(parts, list) and all(isinstance(part, dict) for part in parts)):
            raise ValueError(f"`{kind}` is not a list of tables")
