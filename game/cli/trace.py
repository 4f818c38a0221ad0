"""`beamwright trace`: simulates one play of a level."""

from typing import Annotated

import typer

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


def trace(
    level: LevelArgument,
    aim: AimOption = None,
    place: PlaceOption = None,
    solution: SolutionOption = False,
    values: SetOption = None,
    legs: Annotated[int, typer.Option(min=0, metavar="N", help="How many legs the table lists.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """Simulate a level, and say where its light goes."""
    loaded, aims, placed = open_level(level, parse_values(values)), parse_aims(aim), parse_places(place)
    from game.cli.trace_report import print_json_report, print_report
    from game.puzzle.simulate import result

    traced = result.trace(loaded, aim=aims, place=placed, solution=solution)
    if as_json:
        print_json_report(loaded, traced)
    else:
        print_report(loaded, traced, legs)
