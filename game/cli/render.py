"""`beamwright render`: draws one play of a level."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from game.api.drawing import LONGEST_SIDE, draw, picture_format
from game.cli.errors import CommandError
from game.cli.options import (
    AimOption,
    LevelArgument,
    OutputOption,
    PlaceOption,
    SetOption,
    SolutionOption,
    open_level,
    parse_aims,
    parse_places,
    parse_values,
)


class ViewName(StrEnum):
    FLAT = "2d"
    TILTED = "3d"


def render(
    level: LevelArgument,
    output: OutputOption,
    aim: AimOption = None,
    place: PlaceOption = None,
    solution: SolutionOption = False,
    values: SetOption = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="The picture's size in pixels.")] = "1280x720",
    view: Annotated[
        ViewName, typer.Option(case_sensitive=False, metavar="2d|3d", help="Flat, or the tilted bench.")
    ] = ViewName.FLAT,
    step: Annotated[
        int | None, typer.Option(metavar="N", help="A step of a machine's run, from 0. Left out, the last.")
    ] = None,
) -> None:
    """Draw a level and its light as PNG, PPM or SVG. Needs no display."""
    pixels = _parse_size(size)
    picture_format(output)
    loaded, aims, placed = open_level(level, parse_values(values)), parse_aims(aim), parse_places(place)
    draw(loaded, output, aims, placed, solution, size=pixels, view=view.value, step=step)


def _parse_size(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", size)
    if not match or not all(1 <= int(side) <= LONGEST_SIDE for side in match.groups()):
        raise CommandError(f"--size takes a width and a height from 1 to {LONGEST_SIDE}, like 1920x1080, not {size!r}")
    return int(match[1]), int(match[2])
