"""The arguments and options that several commands share, and their parsers."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.errors import CommandError

if TYPE_CHECKING:
    from game.puzzle.model.level import Level


LevelArgument = Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or the id of a bundled level.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OutputOption = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
SeedOption = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same result.")]
AimOption = Annotated[
    list[str] | None, typer.Option("--aim", metavar="ID=DEG", help="Turn a laser or a pivot. May be repeated.")
]
PlaceOption = Annotated[
    list[str] | None, typer.Option("--place", metavar="ID=X,Y[,DEG]", help="Place a piece. May be repeated.")
]
SolutionOption = Annotated[bool, typer.Option("--solution", help="Start from the level's stored solution.")]


def open_level(path_or_id: str) -> "Level":
    from game.files.level.reader import load_level

    return load_level(path_or_id)


def require_number(option: str, value: float) -> float:
    """Refuses NaN, which passes typer's range checks."""
    if math.isnan(value):
        raise CommandError(f"{option} must be a number")
    return value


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
