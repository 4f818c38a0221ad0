"""Installs and removes the packs in the user's data folder."""

import hashlib
import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game import places
from game.files.disk import encodable, write_atomically
from game.files.level import catalog
from game.files.level.catalog import Chapter, Origin, PackEntry, packs_folder
from game.files.level.pack import MANIFEST, Pack, is_manifest, open_pack, portable_name
from game.files.level.reader import load_level
from game.files.level.writer import data_text
from game.files.packs.archive import is_zip, read_files
from game.files.problems import LevelError

_PREVIOUS = ".previous"


class Installed(NamedTuple):
    pack: PackEntry
    is_update: bool


def pack_source(path: Path) -> Path | None:
    """The zip or folder, if the path is one or is a manifest."""
    if os.path.isdir(path) or is_zip(path):  # noqa: PTH112 (this never raises)
        return path
    return path.parent if os.path.isfile(path) and is_manifest(path) else None  # noqa: PTH113


def folder_name(name: str, author: str = "") -> str:
    """A pack's identity. Words are kept for the reader, and a hash tells apart names that differ in anything else."""
    whole = f"{name} by {author}" if author.strip() else name
    whole = " ".join(unicodedata.normalize("NFC", whole.casefold()).split())
    words = portable_name("-".join(re.findall(r"\w+", whole))[:40].strip("-") or "pack")
    if words.replace("-", " ") == whole:
        return words
    return f"{words}-{hashlib.sha256(encodable(whole).encode()).hexdigest()[:6]}"


@contextmanager
def unpacked(source: Path) -> Iterator[Path]:
    """A temporary copy, inside the data folder, of a zip's or a folder's TOML files. Errors cite the source."""
    files = read_files(source)
    work = packs_folder() / f".new-{secrets.token_hex(4)}"
    # A browser names a second download "NAME (1).zip".
    stem = re.sub(r" ?\(\d+\)$", "", source.resolve().name if source.is_dir() else source.stem)
    copy = work / portable_name(stem[:40].lstrip(". ") or "pack")
    try:
        _write_files(files, copy)
        yield copy
    except LevelError as error:
        cited = (replace(each, file=each.file.replace(str(copy), str(source), 1)) for each in error.problems)
        raise LevelError(cited) from None
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _write_files(files: dict[str, bytes], folder: Path) -> None:
    try:
        folder.mkdir(parents=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except (OSError, UnicodeError) as error:
        raise _disk_error(folder, f"unpacked in {packs_folder()}", error) from None


def _disk_error(source: Path, action: str, error: OSError | UnicodeError) -> LevelError:
    if isinstance(error, OSError):
        return LevelError.about(source, f"it cannot be {action}: {error.strerror or error}")
    return LevelError.about(source, f"it cannot be {action}: the locale cannot spell its names", "use a UTF-8 locale")


def install(source: Path) -> Installed:
    """Copies a zip or a folder, if every level loads. Raises `LevelError`, and then nothing has changed."""
    try:
        with unpacked(source) as copy:
            pack = open_pack(copy)
            for level in pack.levels:
                load_level(level)
            _require_manifest(pack)
            folder = packs_folder() / folder_name(pack.name, pack.author)
            is_update = folder.exists()
            _move_in(pack.folder, folder)
    except (OSError, UnicodeError) as error:
        raise _disk_error(source, "installed", error) from None
    return Installed(catalog.pack_entry(folder, Origin.INSTALLED), is_update)


def known_pack(folder: Path) -> PackEntry | Chapter | None:
    """The listed pack or the chapter that is kept in this folder."""
    folder = folder.resolve()
    if folder.parent == places.LEVELS.resolve():
        return next((each for each in catalog.chapters() if each.entries[0].path.resolve().parent == folder), None)
    return next((pack for pack in catalog.packs() if pack.folder.resolve() == folder), None)


def link(folder: Path) -> PackEntry | Chapter:
    """Lists a folder as a pack without copying it, so that its author's edits show. Raises `LevelError`."""
    folder = open_pack(folder).folder.resolve()
    if known := known_pack(folder):
        return known
    try:
        packs_folder().mkdir(parents=True, exist_ok=True)
        write_atomically(_link_file(folder), os.fsencode(folder))
    except OSError as error:
        raise LevelError.about(packs_folder(), f"it cannot be written: {error.strerror}") from None
    return catalog.pack_entry(folder, Origin.LINKED)


def remove(pack: PackEntry) -> None:
    """Deletes an installed pack, or forgets a linked one. Its saves stay. Raises `OSError`."""
    if pack.origin is Origin.LINKED:
        _link_file(pack.folder).unlink(missing_ok=True)
    elif pack.origin is Origin.INSTALLED:
        # Renamed first, so that an interrupted removal leaves no half of a pack in the list.
        doomed = pack.folder.rename(packs_folder() / f".old-{secrets.token_hex(4)}")
        for folder in doomed, packs_folder() / _PREVIOUS / pack.folder.name:
            shutil.rmtree(folder, ignore_errors=True)


def _link_file(folder: Path) -> Path:
    return packs_folder() / f"{hashlib.sha256(os.fsencode(folder)).hexdigest()[:12]}.link"


def _require_manifest(pack: Pack) -> None:
    """A pack without one is named by its folder, which is about to be renamed."""
    if not pack.manifest and not (pack.folder / MANIFEST).exists():
        (pack.folder / MANIFEST).write_text(data_text({"name": pack.name}), encoding="utf-8")


def _move_in(new: Path, folder: Path) -> None:
    """The copy that it replaces is kept until the next update."""
    if not folder.exists():
        new.rename(folder)
        return
    previous = packs_folder() / _PREVIOUS / folder.name
    shutil.rmtree(previous, ignore_errors=True)
    previous.parent.mkdir(exist_ok=True)
    folder.rename(previous)
    try:
        new.rename(folder)
    except BaseException:
        previous.rename(folder)
        raise
