"""Reads a pack: a folder of levels with a manifest, `pack.toml`. Each chapter of the campaign is one."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from game.files.disk import normalize_text, read_text
from game.files.level.toml_syntax import UNREADABLE, parse_toml
from game.files.problems import MOST_PROBLEMS, LevelError
from game.puzzle.model.fault import Fault, suggest

MANIFEST = "pack.toml"
_TEXT_KEYS = "name", "author", "about"
_KEYS = *_TEXT_KEYS, "levels", "depth_from"
_LASER_KEY = re.compile(r"^[ \t]*+(?:\[\[[ \t]*+laser[ \t]*+\]\]|laser[ \t]*+=)", re.MULTILINE)


@dataclass(frozen=True)
class Pack:
    name: str
    levels: tuple[Path, ...]
    """In the order of play."""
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
    faults = list(islice(_faults(parsed.data, files), MOST_PROBLEMS))
    if faults or parsed.problems:
        from game.files.level.line_numbers import locate

        raise LevelError(parsed.problems + locate(faults, text, str(manifest), parsed.text))
    levels = tuple(files[name] for name in parsed.data.get("levels", files))
    keys: dict[str, Any] = parsed.data | {"levels": levels}
    return Pack(**keys)


def toml_files(folder: Path) -> list[Path]:
    """The levels and manifests in and below a folder, in natural order, leaving out hidden files and folders."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in files if name.lower().endswith(".toml") and not name.startswith(".")]
    return sorted(found, key=natural_order)


def level_files(folder: Path) -> list[Path]:
    return [path for path in toml_files(folder) if not is_manifest(path)]


def is_manifest(path: Path) -> bool:
    """A file named `pack.toml`, unless it has a laser: a level may have that name too."""
    try:
        return path.name == MANIFEST and not _LASER_KEY.search(read_text(path))
    except LevelError:  # `read_pack` reports it.
        return True


def natural_order(path: Path) -> list[tuple[list[str | int], str]]:
    """A sort key by name that ignores case and puts 2 before 10."""
    return [
        ([int(run) if index % 2 else run for index, run in enumerate(re.split(r"(\d+)", name.casefold()))], name)
        for name in path.parts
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
