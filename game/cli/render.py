"""`beamwright render`."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from game.cli.common import CommandError, LevelArgument, OutputOption, open_level
from game.cli.pictures import picture_format, write_picture
from game.cli.play_options import AimOption, PlaceOption, SolutionOption, parse_aims, parse_places

_LONGEST_SIDE = 8192


class ViewName(StrEnum):
    FLAT = "2d"
    TILTED = "3d"


def render(
    level: LevelArgument,
    output: OutputOption,
    aim: AimOption = None,
    place: PlaceOption = None,
    solution: SolutionOption = False,
    size: Annotated[str, typer.Option(metavar="WxH", help="The picture's size in pixels.")] = "1280x720",
    view: Annotated[ViewName, typer.Option(case_sensitive=False, help="Flat, or the tilted bench.")] = ViewName.FLAT,
) -> None:
    """Draw a level and its light as PNG, PPM or SVG. Needs no display."""
    pixels = _parse_size(size)
    if picture_format(output) == "svg" and view == ViewName.TILTED:
        raise CommandError("an SVG is always flat: draw the 3D view as PNG or PPM")
    loaded, aims, placed = open_level(level), parse_aims(aim), parse_places(place)
    from game.puzzle.simulate.result import trace
    from game.render.picture import Picture

    traced = trace(loaded, aim=aims, place=placed, solution=solution)
    write_picture(output, Picture.of(loaded, traced.state, traced.light), pixels, tilted=view == ViewName.TILTED)


def _parse_size(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", size)
    if not match or not all(1 <= int(side) <= _LONGEST_SIDE for side in match.groups()):
        raise CommandError(f"--size takes a width and a height from 1 to {_LONGEST_SIDE}, like 1920x1080, not {size!r}")
    return int(match[1]), int(match[2])
