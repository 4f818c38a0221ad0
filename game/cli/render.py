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


class ThemeName(StrEnum):
    DARK = "dark"
    PAPER = "paper"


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
    theme: Annotated[
        ThemeName,
        typer.Option(case_sensitive=False, metavar="dark|paper", help="The game's look, or a light one for print."),
    ] = ThemeName.DARK,
    crop: Annotated[
        str | None, typer.Option(metavar="X0,Y0,X1,Y1", help="Only this rectangle of the field, with no heading.")
    ] = None,
    virtual_rays: Annotated[
        bool, typer.Option("--virtual-rays", help="Extend diverging rays backwards, and mark the images.")
    ] = False,
) -> None:
    """Draw a level and its light as PNG, PPM or SVG. Needs no display."""
    pixels, corners = _parse_size(size), None if crop is None else _parse_crop(crop)
    picture_format(output)
    loaded, aims, placed = open_level(level, parse_values(values)), parse_aims(aim), parse_places(place)
    draw(
        loaded,
        output,
        aims,
        placed,
        solution,
        size=pixels,
        view=view.value,
        step=step,
        theme=theme.value,
        crop=corners,
        virtual_rays=virtual_rays,
    )


def _parse_crop(crop: str) -> tuple[tuple[float, float], tuple[float, float]]:
    """Brackets may stand, as in a level's `view`."""
    try:
        x0, y0, x1, y1 = map(float, re.findall(r"[^\s,()\[\]]+", crop))
    except ValueError:
        raise CommandError(f"--crop takes two opposite corners, like 2,1,10,5.5, not {crop!r}") from None
    return (x0, y0), (x1, y1)


def _parse_size(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", size)
    if not match or not all(1 <= int(side) <= LONGEST_SIDE for side in match.groups()):
        raise CommandError(f"--size takes a width and a height from 1 to {LONGEST_SIDE}, like 1920x1080, not {size!r}")
    return int(match[1]), int(match[2])
