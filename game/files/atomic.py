"""Saving that leaves either the old file or the new one, whenever it is interrupted."""

import contextlib
import errno
import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, content: str | bytes) -> None:
    """Text is saved as UTF-8 with its line ends untouched. A link is followed, and permissions are kept."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_fifo() or path.is_char_device():  # A rename would replace /dev/stdout itself.
        path.write_bytes(data)
        return
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):  # Nor does a rename heed a file's write protection.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
