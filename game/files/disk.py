"""Reads users' text files within a size limit, and writes files atomically."""

import contextlib
import errno
import os
import secrets
import shutil
from pathlib import Path

from game.files.problems import LevelError

MAX_FILE_BYTES = 8 * 2**20
SAVE_AS_UTF8 = "save it again with the encoding UTF-8"
BOM = "\ufeff"
_ZIP_SIGNATURES = b"PK\x03\x04", b"PK\x05\x06"


def read_text(path: Path) -> str:
    """The file's text without its byte order mark. Raises `LevelError` if it cannot be read as UTF-8."""
    try:
        if path.is_dir():
            raise folder_error(path)
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise LevelError.about(path, f"it cannot be read: {getattr(error, 'strerror', error)}") from None
    if data.startswith(_ZIP_SIGNATURES):
        raise LevelError.about(path, "this is a zip archive, not a text file", "unpack it, and name a file from it")
    require_small(len(data), str(path))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LevelError.about(path, "the file is not UTF-8 text", SAVE_AS_UTF8, line) from None


def folder_error(path: object) -> LevelError:
    return LevelError.about(path, "it cannot be read: it is a folder, not a file", "name one of the files in it")


def require_small(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        cause = f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MB"
        raise LevelError.about(name, cause, "`copies` and fewer decimals make a level shorter", line=1)


def file_stamp(path: Path) -> tuple[int, int, int] | None:
    """The modification time, size and inode, to detect a change. None if the file is missing."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def normalize_text(text: str) -> str:
    """Without a byte order mark, and with lines that end in LF."""
    return text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n")


def encodable(text: str) -> str:
    """Replaces lone surrogates, which JSON and file names can hold but UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def write_atomically(path: Path, content: str | bytes) -> None:
    """If interrupted, it leaves either the old file or the new one.

    Text is saved as UTF-8 with its line ends untouched. A link is followed, and permissions are kept.
    """
    data = content.encode() if isinstance(content, str) else content
    if path.is_fifo() or path.is_char_device():  # A rename would replace /dev/stdout itself.
        path.write_bytes(data)
        return
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):  # A rename would ignore write protection.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    temporary = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
