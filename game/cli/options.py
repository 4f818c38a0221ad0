"""The arguments and options that several commands share, and their parsers."""

import math
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.errors import CommandError

if TYPE_CHECKING:
    from game.puzzle.model.level import Level
    from game.solver.generator.series import Puzzle


LevelArgument = Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or a level's id.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OutputOption = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
SeedOption = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same result.")]
AimOption = Annotated[
    list[str] | None, typer.Option("--aim", metavar="ID=DEG", help="Turn a laser, pivot or dial. May be repeated.")
]
PlaceOption = Annotated[
    list[str] | None, typer.Option("--place", metavar="ID=X,Y[,DEG[,AXIS]]", help="Place a piece. May be repeated.")
]
SolutionOption = Annotated[bool, typer.Option("--solution", help="Start from the level's stored solution.")]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=VALUE", help="Give a name in the level's let table another value. May be repeated."
    ),
]


def open_level(path_or_id: str, let: dict[str, float] | None = None) -> "Level":
    from game.files.level.reader import load_level
    from game.solver.generator.series import level_of

    puzzle = generated_puzzle(path_or_id)
    if puzzle and let:
        raise CommandError(f"--set names {next(iter(let))!r}, but a daily or endless level has no [let]")
    return level_of(puzzle) if puzzle else load_level(path_or_id, let=let)


def generated_puzzle(argument: str) -> "Puzzle | None":
    """The daily or endless level with this id, unless a file has that name."""
    from game.solver.generator.series import from_id

    if os.path.isfile(argument):  # noqa: PTH113 (this never raises)
        return None
    puzzle = from_id(argument.lower())
    if not puzzle and re.fullmatch(r"(?i)(daily|endless)-(v\d+-)?[\d-]+", argument):
        raise CommandError(f"{argument} is no level's id: those are like daily-v2-2026-12-24 and endless-v2-RUN-ROUND")
    return puzzle


def pack_argument(argument: str) -> Path | None:
    """The zip or folder that it names. A level's id comes before a folder of the same name."""
    from game.files.level.catalog import level_ids
    from game.files.packs.library import pack_source

    source = pack_source(Path(argument))
    return None if source and (argument.lower() in level_ids() or generated_puzzle(argument)) else source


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


def parse_values(options: list[str] | None) -> dict[str, float]:
    """A value may be a formula with no names but the constants."""
    if not options:
        return {}
    from game.formulas.evaluate import value_of
    from game.formulas.parser import parse
    from game.formulas.tree import FormulaError

    values = {}
    for option in options:
        name, _, text = (part.strip() for part in option.partition("="))
        if not (name and text):
            raise CommandError(f"--set takes a name and a value, like focal=2.5, not {option!r}")
        if name in values:
            raise CommandError(f"--set names {name!r} twice")
        try:
            values[name] = value_of(parse(text.removesuffix("°")), {})
        except FormulaError as error:
            raise CommandError(f"--set takes a number, like 2.5 or pi/4, and in {text[:60]!r} {error}") from None
    return values


def parse_places(options: list[str] | None) -> list[dict[str, Any]] | None:
    placed = []
    for option in options or ():
        usage = "--place takes an id and a pose, like mirror=8,4.5,45"
        name, (x, y, *turns) = _id_and_numbers(option, (2, 3, 4), usage)
        placed.append({"piece": name, "at": (x, y), "angle": 0} | dict(zip(("angle", "axis"), turns, strict=False)))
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
