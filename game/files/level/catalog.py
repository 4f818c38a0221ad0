"""Lists the bundled levels and the user's own, without loading them."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import tomli

from game import places
from game.files.disk import folder_error, read_text
from game.files.level.pack import MANIFEST, level_files, natural_order, read_pack
from game.files.problems import LevelError
from game.puzzle.model.fault import closest

# Only this much of a file is read to find its name, so that a long file does not slow a listing.
_HEAD_BYTES = 16_384


@dataclass(frozen=True)
class LevelEntry:
    """A level in a listing."""

    id: str
    chapter: str
    """The chapter's title."""
    name: str
    path: Path


@dataclass(frozen=True)
class Chapter:
    number: int
    """Its place in the campaign, from 1. It is only shown, and never saved."""
    title: str
    entries: tuple[LevelEntry, ...]


def chapters() -> tuple[Chapter, ...]:
    """The bundled packs that have levels, in the order of their folders' names. Raises `LevelError` for a bad one."""
    packs = map(read_pack, sorted(places.LEVELS.glob(f"*/{MANIFEST}"), key=natural_order))
    return tuple(
        Chapter(number, pack.name, _bundled(pack.levels, pack.name))
        for number, pack in enumerate((pack for pack in packs if pack.levels), 1)
    )


def campaign() -> tuple[LevelEntry, ...]:
    """Every level of the campaign, in order."""
    return tuple(entry for chapter in chapters() for entry in chapter.entries)


def examples() -> tuple[LevelEntry, ...]:
    """The bundled scenes outside the campaign."""
    return _bundled(level_files(places.LEVELS / "examples"), "Examples")


def user_folder() -> Path:
    """Where a user's own levels are found. It may not exist yet."""
    return places.user_home() / "levels"


def user_levels() -> tuple[LevelEntry, ...]:
    """The files in and below `user_folder()`, broken ones too. An id is `user/` and the path from there."""
    folder = user_folder()
    return tuple(
        LevelEntry(
            f"user/{path.relative_to(folder).with_suffix('').as_posix()}", "Your levels", read_level_name(path), path
        )
        for path in level_files(folder)
    )


def find_level(path_or_id: str | os.PathLike[str]) -> Path:
    """The file that a path or an id stands for. Raises `LevelError` if there is none."""
    asked = os.fspath(path_or_id)
    if os.path.exists(asked) and not os.path.isdir(asked):  # noqa: PTH110, PTH112 (these never raise)
        return Path(asked)
    known = {entry.id.lower(): entry.path for entry in (*user_levels(), *examples(), *campaign())}
    if asked.lower() in known:
        return known[asked.lower()]
    if os.path.isdir(asked):  # noqa: PTH112
        raise folder_error(asked)
    near = closest(asked, [*known, *_sibling_files(asked)])
    suggestion = f"did you mean `{near}`?" if near else "`beamwright levels` lists the ids"
    raise LevelError.about(asked, "there is no such level file, and no level has this id", suggestion)


def _sibling_files(path: str) -> list[str]:
    try:
        return [str(file) for file in Path(path).parent.glob("*.toml")]
    except (OSError, ValueError):
        return []


def _bundled(files: Iterable[Path], chapter: str) -> tuple[LevelEntry, ...]:
    """An id is the file's stem without its leading number, so it stays the same wherever the level is moved."""
    return tuple(LevelEntry(re.sub(r"^\d+-", "", path.stem), chapter, read_level_name(path), path) for path in files)


def loose_entry(path: Path) -> LevelEntry:
    """An entry for a level file outside the game's folders."""
    return LevelEntry(str(path), "", read_level_name(path), path)


def read_level_name(path: Path) -> str:
    """The level's `name`, or the file's stem if it has none or cannot be read."""
    name = _top_keys(path).get("name")
    return name if isinstance(name, str) and name else path.stem


def is_challenge(path: Path) -> bool:
    return _top_keys(path).get("challenge") is True


def has_gem(path: Path) -> bool:
    """Found in the text, since a listing does not load its levels."""
    try:
        return bool(re.search(r"(?m)^[ \t]*(\[\[ *gem *\]\]|gem *= *(\[\s*)?\{)", read_text(path)))
    except LevelError:
        return False


def _top_keys(path: Path) -> dict[str, object]:
    """Those before the first table; none if they cannot be read."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            return tomli.loads(re.split(r"(?m)^\s*\[", file.read(_HEAD_BYTES), maxsplit=1)[0])
    except (OSError, ValueError, RecursionError):
        return {}
