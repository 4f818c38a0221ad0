"""Reads the TOML files of a zip or a folder within limits, and writes a zip. Nothing in a zip is trusted."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from game.files.disk import MAX_FILE_BYTES
from game.files.level.pack import MAX_ENTRIES, portable_name, toml_files
from game.files.problems import LevelError

MAX_BYTES = 32 * 2**20
"""Of a zip, and of the TOML files that it unpacks to."""
MAX_FILES = 500
MAX_NAME = 140
"""In bytes of UTF-8. With the data folder before it, a path stays within the 260 characters that Windows allows."""

_ZIP_AGAIN = "zip the pack's folder again, or use `beamwright pack`"
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED, _UTF8 = 0x1, 0x800


class _Member(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113 (this never raises)


def read_files(source: Path) -> dict[str, bytes]:
    """By relative names that are safe on every system. Raises `LevelError` and `OSError`."""
    if source.is_dir():
        return _read(source, _folder_members(source))
    with source.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise LevelError.about(source, f"the zip is larger than the limit of {MAX_BYTES >> 20} MB")
    # Counted in the bytes, because parsing a directory of a million entries takes seconds.
    if data.count(_DIRECTORY_ENTRY) > MAX_ENTRIES:
        raise LevelError.about(source, f"the zip is past the limit of {MAX_ENTRIES:,} files and folders")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _read(source, _zip_members(source, archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError):
        raise LevelError.about(source, "this is not a zip, or it is damaged", "get a new copy of it") from None


def zipped(files: Mapping[str, bytes], top: str) -> bytes:
    """The same files always give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(f"{top}/{name}")
            info.create_system, info.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _read(source: Path, members: Iterable[_Member]) -> dict[str, bytes]:
    """No member is read until all are known to be within the limits."""
    refuse = partial(LevelError.about, source)
    found: dict[str, _Member] = {}
    typed: dict[str, str] = {}
    total = 0
    for member in members:
        if len(member.name.encode(errors="replace")) > 2 * MAX_NAME or (
            len((name := portable_name(member.name)).encode()) > MAX_NAME
        ):
            raise refuse(f"a file's path is past the limit of {MAX_NAME} bytes: `{member.name[:60]}…`", "shorten it")
        if twin := typed.get(name.casefold()):
            raise refuse(f"`{twin}` and `{member.name}` would be one file on Windows", "rename one")
        if member.size > MAX_FILE_BYTES:
            raise refuse(f"`{member.name}` is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
        if (total := total + member.size) > MAX_BYTES:
            raise refuse(f"its levels are together larger than the limit of {MAX_BYTES >> 20} MB", "split the pack")
        if len(found) > MAX_FILES:  # One more, for the manifest.
            raise refuse(f"it is past the limit of {MAX_FILES} levels", "split the pack")
        found[name], typed[name.casefold()] = member._replace(name=name), member.name
    return {name: member.read() for name, member in found.items()}


def _folder_members(folder: Path) -> Iterator[_Member]:
    for path in toml_files(folder, bounded=True):
        name, status = path.relative_to(folder).as_posix(), path.lstat()
        if not stat.S_ISREG(status.st_mode):
            raise _link_error(folder, name)
        yield _Member(name, status.st_size, path.read_bytes)


def _zip_members(source: Path, archive: zipfile.ZipFile) -> Iterator[_Member]:
    def read(info: zipfile.ZipInfo) -> bytes:
        with archive.open(info) as file:
            return file.read(info.file_size + 1)  # Without a size, all of a member that lies would be inflated.

    for info in archive.infolist():
        name = _name_of(info)
        path = PureWindowsPath(name)  # It takes both kinds of slash.
        if path.root or ".." in path.parts:
            raise LevelError.about(source, f"`{name}` points outside the pack", _ZIP_AGAIN)
        if stat.S_ISLNK(info.external_attr >> 16):
            raise _link_error(source, name)
        if not name.lower().endswith(".toml") or any(p.startswith(".") or p == "__MACOSX" for p in path.parts):
            continue
        if info.flag_bits & _ENCRYPTED:
            raise LevelError.about(source, "the zip has a password", "zip the pack without one")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise LevelError.about(source, f"`{name}` is compressed by a method other than Deflate", _ZIP_AGAIN)
        yield _Member(name, info.file_size, partial(read, info))


def _name_of(info: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without setting its flag, and `zipfile` then reads it as code page 437."""
    if not info.flag_bits & _UTF8:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _link_error(source: Path, name: str) -> LevelError:
    return LevelError.about(source, f"`{name}` is a link, and a pack holds only files", "put the file in its place")
