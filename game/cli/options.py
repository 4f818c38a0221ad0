"""What the commands share: their usual arguments, their exit codes and their way of printing."""

import json
import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.files.problems import LevelError, printable, without_controls

if TYPE_CHECKING:
    from game.puzzle.model.level import Level

CHECK_FAILED, BAD_INPUT = 1, 2

LevelArgument = Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or the id of a bundled level.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OutputOption = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
SeedOption = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same result.")]


class CommandError(Exception):
    """Ends a command with this message and exit code 2."""


def bad_input_message(error: Exception) -> str | None:
    """What to tell the user about an error that they can mend, or None for one that is ours."""
    from game.puzzle.rules.moves import MoveError

    if isinstance(error, LevelError):
        return str(error)
    if isinstance(error, CommandError | MoveError):
        return "\n".join(map(without_controls, f"beamwright: {error}".split("\n")))
    if isinstance(error, OSError):
        return f"{printable(str(error.filename or 'beamwright'))}: {error.strerror or error}"
    return None


@contextmanager
def opengl_errors() -> Iterator[None]:
    """A machine that has no OpenGL is told what to install."""
    from game.render.gl.context import NoOpenGLError

    try:
        yield
    except NoOpenGLError as error:
        raise CommandError(str(error)) from error


def open_level(path_or_id: str) -> "Level":
    from game.files.level.reader import load_level

    return load_level(path_or_id)


def require_number(option: str, value: float) -> float:
    """NaN slips through every range check."""
    if math.isnan(value):
        raise CommandError(f"{option} must be a number")
    return value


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


AimOption = Annotated[
    list[str] | None, typer.Option("--aim", metavar="ID=DEG", help="Turn a laser or a pivot. May be repeated.")
]
PlaceOption = Annotated[
    list[str] | None, typer.Option("--place", metavar="ID=X,Y[,DEG]", help="Place a piece. May be repeated.")
]
SolutionOption = Annotated[bool, typer.Option("--solution", help="Start from the level's stored solution.")]


def parse_aims(options: list[str] | None) -> dict[str, float] | None:
    aims = {}
    for option in options or ():
        name, (degrees,) = _id_and_numbers(option, (1,), "--aim takes an id and degrees, like laser=42.5")
        if name in aims:
            raise CommandError(f"--aim names {name!r} twice")
        aims[name] = degrees
    return aims or None


def parse_places(options: list[str] | None) -> list[dict[str, Any]] | None:
    placed = []
    for option in options or ():
        name, (x, y, *angle) = _id_and_numbers(option, (2, 3), "--place takes an id and a pose, like mirror=8,4.5,45")
        placed.append({"piece": name, "at": (x, y), "angle": angle[0] if angle else 0})
    return placed or None


def _id_and_numbers(option: str, counts: tuple[int, ...], usage: str) -> tuple[str, list[float]]:
    name, _, values = option.rpartition("=")
    try:
        numbers = [float(value) for value in values.strip().removesuffix("°").split(",")]
    except ValueError:
        numbers = []
    if not name or len(numbers) not in counts:
        raise CommandError(f"{usage}, not {option!r}")
    return name.strip(), numbers
