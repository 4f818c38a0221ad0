"""Printing: tables, JSON, and standard streams that tolerate old terminals and closed pipes."""

import codecs
import errno
import io
import json
import os
import shlex
import shutil
import stat
import sys
from typing import TYPE_CHECKING, TextIO

from game.files.problems import printable, without_controls

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_ASCII_FALLBACKS = str.maketrans("─–−‘’“”×·▁▂▃▄▅▆▇█", "---''\"\"x.__..::##") | str.maketrans(
    {"°": " deg", "…": "...", "±": "+-"}
)


class _Pipe(io.FileIO):
    """Ignores a closed pipe, as after `| head`, so that the command finishes with its true exit code."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as EINVAL.
                raise
            return memoryview(data).nbytes


def prepare_streams() -> None:
    """Makes printing safe on a terminal without Unicode, into a pipe that closes early, and with no stream."""
    codecs.register_error("plain", _ascii_fallback)
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)


def print_file(text: str) -> None:
    """Prints a file's text, in UTF-8 if it is redirected."""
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
    """Does not use `seekable`, which on Windows is true of pipes too."""
    try:
        mode = os.fstat(stream.fileno()).st_mode
    except OSError:
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)


def _ascii_fallback(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_ASCII_FALLBACKS).encode(
        "ascii", "backslashreplace"
    ), error.end


def quoted(path: object) -> str:
    """As it would be typed in this system's shell."""
    shown = without_controls(str(path))
    return f'"{shown}"' if os.name == "nt" else shlex.quote(shown)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def print_table(headings: list[str], rows: list[list[str]], numeric: tuple[str, ...] = ()) -> None:
    """Cells are shown as they are, never as markup. The columns named in `numeric` are aligned right."""
    from rich.cells import cell_len

    # rich's own tables take a millisecond a row.
    lines = [headings, *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

    def aligned(cells: list[str]) -> str:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True))
        columns = zip(headings, cells, gaps, strict=True)
        return "   ".join(gap + cell if name in numeric else cell + gap for name, cell, gap in columns).rstrip()

    rule = "─" * min(sum(widths) + 3 * (len(widths) - 1), shutil.get_terminal_size((200, 24)).columns)
    print("\n".join([aligned(headings), rule, *map(aligned, lines[1:])]))
