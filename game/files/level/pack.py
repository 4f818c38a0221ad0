"""Reads a pack: a folder of levels with a manifest, `pack.toml`. Each chapter of the campaign is one."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from game.files.disk import encodable, normalize_text, read_text
from game.files.level.toml_syntax import UNREADABLE, parse_toml
from game.files.problems import MOST_PROBLEMS, LevelError
from game.puzzle.model.fault import Fault, suggest

MANIFEST = "pack.toml"
MAX_ENTRIES = 5000
"""The files and folders of any kind in a pack."""
_MANIFEST_NAMES = MANIFEST, "Pack.toml", "PACK.toml", "PACK.TOML"
_TEXT_KEYS = "name", "author", "about"
_KEYS = *_TEXT_KEYS, "levels", "depth_from"
_LASER_KEY = re.compile(r"^[ \t]*+(?:\[\[[ \t]*+laser[ \t]*+\]\]|laser[ \t]*+=)", re.MULTILINE)


@dataclass(frozen=True)
class Pack:
    name: str
    levels: tuple[Path, ...]
    """In the order of play."""
    folder: Path
    manifest: Path | None = None
    author: str = ""
    about: str = ""
    depth_from: int | None = None
    """The place, from 1, of the first level that must pass the gates "not greedy" and "earned gem"."""

    def asks_depth_of(self, level: Path) -> bool:
        later = self.levels[self.depth_from - 1 :] if self.depth_from else ()
        return level.resolve() in {path.resolve() for path in later}


def read_pack(manifest: Path) -> Pack:
    """Raises `LevelError` with the manifest's problems and their lines. The levels are not loaded."""
    text = normalize_text(read_text(manifest))
    parsed = parse_toml(text, str(manifest))
    files = {path.relative_to(manifest.parent).as_posix(): path for path in level_files(manifest.parent)}
    data = parsed.data
    if isinstance(data.get("levels"), list):
        data = data | {"levels": _as_on_disk(data["levels"], files)}
    faults = list(islice(_faults(data, files), MOST_PROBLEMS))
    if faults or parsed.problems:
        from game.files.level.line_numbers import locate

        raise LevelError(parsed.problems + locate(faults, text, str(manifest), parsed.text))
    keys: dict[str, Any] = data | {"levels": tuple(files[name] for name in data.get("levels", files))}
    return Pack(**keys, folder=manifest.parent, manifest=manifest)


def open_pack(folder: Path) -> Pack:
    """The one pack in or below a folder. It needs no manifest, but a level. Raises `LevelError`."""
    files = toml_files(folder, bounded=True)
    manifests = [path for path in files if is_manifest(path)]
    depth = min((len(path.parts) for path in manifests), default=0)
    outermost = [path for path in manifests if len(path.parts) == depth]
    if len(outermost) > 1:
        names = ", ".join(f"`{path.parent.name}`" for path in outermost[:3]) + ", …" * (len(outermost) > 3)
        raise LevelError.about(folder, f"it holds {len(outermost)} packs: {names}", "take them one at a time")
    if outermost:
        pack = read_pack(outermost[0])
    else:
        top = Path(os.path.commonpath([path.parent for path in files] or [folder]))
        # A zip's only folder is its pack's, unless its name says nothing.
        pack = unlisted_pack(top, folder if top.name.lower() == "levels" else top)
    if not pack.levels:
        raise LevelError.about(
            pack.manifest or folder, "the pack has no levels", "a level is a file that ends in .toml"
        )
    return pack


def unlisted_pack(folder: Path, named_after: Path) -> Pack:
    """A folder's levels as a pack, with no manifest."""
    name = unicodedata.normalize("NFC", encodable(named_after.resolve().name))
    return Pack(name.strip() or "Pack", tuple(level_files(folder)), folder)


def pack_in(folder: Path) -> Pack:
    """The pack whose own folder this is. It may have no levels yet. Raises `LevelError`."""
    return read_pack(manifest) if (manifest := manifest_in(folder)) else unlisted_pack(folder, folder)


def manifest_in(folder: Path) -> Path | None:
    paths = (folder / name for name in _MANIFEST_NAMES)
    return next((path for path in paths if os.path.isfile(path) and is_manifest(path)), None)  # noqa: PTH113


def manifest_above(level: Path) -> Path | None:
    """The nearest in or above the level's folder."""
    return next(filter(None, map(manifest_in, level.parents)), None)


def asks_depth_of(level: Path) -> bool:
    """Whether the level's pack holds it to the gates for depth. A manifest with errors does not."""
    try:
        return (manifest := manifest_above(level)) is not None and read_pack(manifest).asks_depth_of(level)
    except LevelError:
        return False


def portable_name(name: str) -> str:
    """A relative path as every system can store it: composed accents, forward slashes, nothing that Windows forbids."""
    from pathvalidate import sanitize_filename

    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", encodable(name)))
    safe = (sanitize_filename(part, "_", "universal", fs_encoding="utf-8") for part in parts if part not in ("", "."))
    return "/".join(part or "_" for part in safe)


def toml_files(folder: Path, bounded: bool = False) -> list[Path]:
    """The levels and manifests in and below a folder, in natural order, leaving out hidden files and folders.

    If `bounded`, a folder that is too large for a pack raises `LevelError`.
    """
    found, entries = [], 0
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if (entries := entries + len(folders) + len(files)) > MAX_ENTRIES and bounded:
            raise LevelError.about(folder, f"the folder is past a pack's limit of {MAX_ENTRIES:,} files and folders")
        found += [Path(parent, name) for name in files if name.lower().endswith(".toml") and not name.startswith(".")]
    return sorted(found, key=natural_order)


def level_files(folder: Path) -> list[Path]:
    return [path for path in toml_files(folder) if not is_manifest(path)]


def is_manifest(path: Path) -> bool:
    """A file named `pack.toml`, unless it has a laser: a level may have that name too."""
    try:
        return path.name in _MANIFEST_NAMES and not _LASER_KEY.search(read_text(path))
    except LevelError:  # `read_pack` reports it.
        return True


def natural_order(path: Path) -> list[tuple[list[str | int], str]]:
    """A sort key by name that ignores case and puts 2 before 10."""
    return [
        ([int(run) if index % 2 else run for index, run in enumerate(re.split(r"(\d+)", name.casefold()))], name)
        for name in path.parts
    ]


def _as_on_disk(names: list[object], files: dict[str, Path]) -> list[object]:
    """A listed name finds its file whatever the case, the slashes and the form of its accents."""
    if all(name in files for name in names if isinstance(name, str)):
        return names
    similar = {portable_name(name).casefold(): name for name in files}
    return [
        similar.get(portable_name(name).casefold(), name) if isinstance(name, str) and name not in files else name
        for name in names[: len(files) + MOST_PROBLEMS]
    ]


def _faults(data: dict[str, Any], files: dict[str, Path]) -> Iterator[Fault]:
    if "name" not in data:
        yield Fault(("name",), "a pack needs `name`", 'for example `name = "My pack"`')
    for key, value in data.items():
        if key not in _KEYS:
            yield Fault((key,), f"unknown key `{key}` in the manifest", suggest(key, _KEYS, "its keys are"))
        elif value == UNREADABLE:
            continue
        elif key == "levels":
            yield from _list_faults(value, files)
        elif key == "depth_from":
            if type(value) is not int or value < 1:
                yield Fault((key,), "`depth_from` must be a level's place in the pack, from 1", "for example 5")
        elif not isinstance(value, str):
            yield Fault((key,), f"`{key}` must be text in quotes")
        elif key == "name" and not value.strip():
            yield Fault((key,), "`name` is empty")


def _list_faults(names: object, files: dict[str, Path]) -> Iterator[Fault]:
    example = 'for example `levels = ["first.toml", "second.toml"]`'
    if not isinstance(names, list):
        yield Fault(("levels",), "`levels` must be a list in [brackets]", example)
        return
    seen = set()
    for index, name in enumerate(names):
        if not isinstance(name, str):
            yield Fault(("levels", index), "each item of `levels` must be a file's name in quotes", example)
        elif name not in files:
            yield Fault(("levels", index), f"the pack has no level file `{name}`", suggest(name, files, "it has"))
        elif name in seen:
            yield Fault(("levels", index), f"`{name}` is listed twice", "remove one")
        else:
            seen.add(name)
