"""Finds the level file that a share code is for. A path in a code is never opened: the code may be anyone's."""

from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from game.files.campaign import campaign, examples, user_folder, user_levels
from game.files.fingerprint import fingerprint, is_fingerprint
from game.files.problems import LevelError, printable
from game.files.reader import load_level


def find_shared_level(level_id: str, played: Iterable[str]) -> Path | None:
    """Among the files that were played, the user's levels, the current folder and the bundled levels, in that order."""
    own, bundled = user_levels(), (*campaign(), *examples())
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
    return f"{cause}. Get the file from the code's sender and put it in {printable(str(user_folder()))}"


def _fingerprint_of(path: Path) -> str | None:
    try:
        return fingerprint(load_level(path)) if path.is_file() else None
    except (LevelError, OSError):
        return None
