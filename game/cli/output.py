"""Makes printing safe wherever it leads: to an old terminal, into a pipe that closes early, or nowhere."""

import codecs
import errno
import io
import os
import stat
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_PLAIN = str.maketrans("─–−‘’“”×·▁▂▃▄▅▆▇█", "---''\"\"x.__..::##") | str.maketrans({"°": " deg", "…": "...", "±": "+-"})


class _Pipe(io.FileIO):
    """Once `head` has read its fill, the command still runs to its end, and so to its true exit code."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL.
                raise
            return memoryview(data).nbytes


def prepare_streams() -> None:
    codecs.register_error("plain", _in_plain_characters)
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)


def print_file(text: str) -> None:
    """A file's text, which must be UTF-8 wherever it is redirected to."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(text, end="")


def _prepared(stream: TextIO | None) -> TextIO:
    if stream is None:
        return io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "plain")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if not _is_pipe(stream):
        stream.reconfigure(errors="plain")
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding, "plain", line_buffering=True)


def _is_pipe(stream: TextIO) -> bool:
    """Not by `seekable`, which on Windows is true of pipes too."""
    try:
        mode = os.fstat(stream.fileno()).st_mode
    except OSError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)


def _in_plain_characters(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_PLAIN).encode("ascii", "backslashreplace"), error.end
