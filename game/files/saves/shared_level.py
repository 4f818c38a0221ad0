"""Identifies the level of a share code: a level file's fingerprint, and the search for the file that has it."""

import hashlib
import json
import re
import string
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from game.files.level.catalog import campaign, examples, pack_levels, user_folder, user_levels
from game.files.level.reader import load_level
from game.files.problems import LevelError, printable
from game.puzzle.model.level import ANNOTATION_KINDS, Level, per_level

_NOT_PLAYED = {"format", "name", "brief", "hint", "lesson", "challenge", "solution", "meta", "view", *ANNOTATION_KINDS}
_LETTERS = 14
"""About 65 bits. A letter takes one digit of a code, and most numerals take three."""


@per_level
def fingerprint(level: Level) -> str:
    """A hash of everything that affects play, which names a level file in a code. It must never change.

    Keys at their defaults are left out, so a release that adds optional keys gives the same fingerprint.
    A formula counts by its text, because the last digit of a sine can differ between machines.
    """
    data = _canonical({key: value for key, value in level.formulas.dump(level).items() if key not in _NOT_PLAYED})
    digest = hashlib.sha256(json.dumps(data, sort_keys=True, separators=(",", ":")).encode()).digest()
    number = int.from_bytes(digest)
    return "level-" + "".join(string.ascii_lowercase[number // 26**place % 26] for place in range(_LETTERS))


def is_fingerprint(level_id: str) -> bool:
    return bool(re.fullmatch(f"level-[a-z]{{{_LETTERS}}}", level_id))


def _canonical(value: object) -> object:
    """Every number as a float and −0 as 0, so that it does not matter which type a key has."""
    match value:
        case dict():
            return {key: _canonical(item) for key, item in value.items()}
        case list() | tuple():
            return [_canonical(item) for item in value]
        case int() | float() if not isinstance(value, bool):
            return value + 0.0
    return value


def find_shared_level(level_id: str, played: Iterable[str]) -> Path | None:
    """Searches the files that were played, the user's levels, the packs, the current folder and the bundled levels.

    A path in a code is never opened, because a code is untrusted.
    """
    own, bundled = (*user_levels(), *pack_levels()), (*campaign(), *examples())
    if known := next((entry for entry in (*bundled, *own) if entry.id == level_id), None):
        return known.path
    files = [*map(Path, played), *(entry.path for entry in own), *sorted(Path().glob("*.toml"))]
    if is_fingerprint(level_id):
        files += [entry.path for entry in bundled]
        return next((path for path in files if _fingerprint_of(path) == level_id), None)
    named = [path for path in files if names_file(level_id, path) and path.is_file()]
    return min(named, key=lambda path: str(path) != level_id, default=None)


def names_file(level_id: str, path: Path) -> bool:
    """Whether an id that is a path, from any system, or a file's stem ends in this file's name."""
    return PureWindowsPath(level_id).name in (path.name, path.stem)


def not_found_message(level_id: str) -> str:
    if is_fingerprint(level_id):
        cause = "the code is for a level file that you do not have, or that has been changed since"
    else:
        cause = f"the code is for `{printable(level_id)}`, which the game does not have"
    folder = printable(str(user_folder()))
    return f"{cause}. Get it from the code's sender, and install its pack or put the file in {folder}"


def _fingerprint_of(path: Path) -> str | None:
    try:
        return fingerprint(load_level(path)) if path.is_file() else None
    except (LevelError, OSError):
        return None
