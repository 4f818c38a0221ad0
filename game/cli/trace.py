"""`beamwright trace`: simulates one play of a level."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from game.cli.errors import CommandError
from game.cli.options import (
    AimOption,
    JsonOption,
    LevelArgument,
    PlaceOption,
    SetOption,
    SolutionOption,
    open_level,
    parse_aims,
    parse_places,
    parse_values,
)


class Table(StrEnum):
    HITS = "hits"
    PROFILE = "profile"
    SPECTRUM = "spectrum"
    ARRIVALS = "arrivals"


def trace(
    level: LevelArgument,
    aim: AimOption = None,
    place: PlaceOption = None,
    solution: SolutionOption = False,
    values: SetOption = None,
    legs: Annotated[int, typer.Option(min=0, metavar="N", help="How many legs the table lists.")] = 20,
    no_legs: Annotated[
        bool, typer.Option("--no-legs", help="Keep no legs: constant memory, and a limit 100 times as high.")
    ] = False,
    as_json: JsonOption = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write what the detectors read as CSV.")] = None,
    table: Annotated[
        Table | None,
        typer.Option(
            case_sensitive=False, metavar="NAME", help="For --csv: hits (if left out), profile, spectrum or arrivals."
        ),
    ] = None,
) -> None:
    """Simulate a level, and say where its light goes."""
    loaded, aims, placed = open_level(level, parse_values(values)), parse_aims(aim), parse_places(place)
    if table and not csv:
        raise CommandError("--table chooses what --csv writes: add --csv FILE")
    if csv and csv.suffix.lower() == ".toml":
        raise CommandError(f"--csv takes the file to write, and {csv.name!r} is named as a level: end it in .csv")
    if csv and not loaded.detector:
        raise CommandError("--csv writes what detectors read, and this level has no [[detector]]")
    if csv and no_legs and table not in (Table.PROFILE, Table.SPECTRUM):
        raise CommandError("hits and arrivals need the legs: with --no-legs, add --table profile or --table spectrum")
    from game.cli.trace_report import print_json_report, print_report
    from game.puzzle.simulate import result

    traced = result.trace(loaded, aim=aims, place=placed, solution=solution, legs=not no_legs)
    if csv:
        from game.files.detector_csv import detector_csv
        from game.files.disk import write_atomically

        write_atomically(csv, detector_csv(traced, table or Table.HITS))
    if as_json:
        print_json_report(loaded, traced)
    else:
        print_report(loaded, traced, legs)
