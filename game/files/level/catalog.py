"""Lists the bundled levels, the user's own and the packs, without loading them."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

import tomli

from game import places
from game.files.disk import file_stamp, folder_error, read_text
from game.files.level.pack import (
    MANIFEST,
    Pack,
    level_files,
    manifest_in,
    natural_order,
    pack_in,
    read_pack,
    unlisted_pack,
)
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


class Origin(Enum):
    INSTALLED = auto()
    """A copy in `packs_folder()`."""
    LINKED = auto()
    """A folder elsewhere, which is played where it is."""
    OWN = auto()
    """A folder with a manifest in `user_folder()`."""


@dataclass(frozen=True)
class PackEntry:
    """A pack in a listing."""

    title: str
    entries: tuple[LevelEntry, ...]
    folder: Path
    origin: Origin
    author: str = ""
    about: str = ""
    problem: str = ""
    """What is wrong with its manifest. Its levels are then listed as if it had none."""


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
    return tuple(
        LevelEntry(_user_id(path), "Your levels", read_level_name(path), path) for path in level_files(user_folder())
    )


def _user_id(path: Path) -> str:
    return f"user/{path.relative_to(user_folder()).with_suffix('').as_posix()}"


def packs_folder() -> Path:
    """Where installed packs are, and a `.link` file with the path of each linked one. It may not exist yet."""
    return places.user_home() / "packs"


def packs() -> tuple[PackEntry, ...]:
    """Every pack outside the campaign, by title."""
    found = {path: Origin.INSTALLED for path in packs_folder().glob("[!.]*") if path.is_dir()}
    found |= {path: Origin.OWN for path in user_folder().glob("[!.]*") if manifest_in(path)}
    for link in packs_folder().glob("*.link"):
        with suppress(OSError, ValueError):
            if (folder := Path(os.fsdecode(link.read_bytes()))).is_absolute() and folder.is_dir():
                found.setdefault(folder, Origin.LINKED)
    listed = (
        _installed(folder, file_stamp(folder)) if origin is Origin.INSTALLED else pack_entry(folder, origin)
        for folder, origin in found.items()
    )
    return tuple(sorted(listed, key=lambda pack: (natural_order(Path(normalize("NFD", pack.title))), pack.folder)))


@lru_cache(maxsize=256)
def _installed(folder: Path, _stamp: object) -> PackEntry:
    """Read once, since an update replaces the whole folder."""
    return pack_entry(folder, Origin.INSTALLED)


def pack_levels() -> tuple[LevelEntry, ...]:
    """The levels of the packs, except those that `user_levels` has."""
    return tuple(entry for pack in packs() if pack.origin is not Origin.OWN for entry in pack.entries)


def pack_entry(folder: Path, origin: Origin) -> PackEntry:
    problem = ""
    try:
        pack = pack_in(folder)
    except LevelError as error:
        pack, problem = unlisted_pack(folder, folder), error.briefly
    if origin is Origin.INSTALLED:
        ids = installed_ids(pack, folder.name)
    else:
        ids = [*map(_user_id if origin is Origin.OWN else str, pack.levels)]
    entries = tuple(
        LevelEntry(level_id, pack.name, read_level_name(path), path)
        for level_id, path in zip(ids, pack.levels, strict=True)
    )
    return PackEntry(pack.name, entries, folder, origin, pack.author, pack.about, problem)


def installed_ids(pack: Pack, folder_name: str) -> list[str]:
    """`pack/FOLDER/NAME`. As in the campaign, a name has no folder or leading number.

    Of several files with one name the first keeps it, so that adding another does not take its stars.
    """
    paths = [level.relative_to(pack.folder).with_suffix("").as_posix().lower() for level in pack.levels]
    owners: dict[str, str] = {}
    for path in sorted(paths, key=lambda path: natural_order(Path(path))):
        name = re.sub(r"^\d+[-_. ]+(?=\D)", "", path.rpartition("/")[2])
        if name not in owners or name == path:
            owners[name] = path
    names = {path: name for name, path in owners.items()}
    return [f"pack/{folder_name}/{names.get(path, path)}" for path in paths]


def level_ids() -> dict[str, Path]:
    """In lower case."""
    return {entry.id.lower(): entry.path for entry in (*pack_levels(), *user_levels(), *examples(), *campaign())}


def find_level(path_or_id: str | os.PathLike[str]) -> Path:
    """The file that a path or an id stands for. Raises `LevelError` if there is none."""
    asked = os.fspath(path_or_id)
    if os.path.exists(asked) and not os.path.isdir(asked):  # noqa: PTH110, PTH112 (these never raise)
        return Path(asked)
    known = level_ids()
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
