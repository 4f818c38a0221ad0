"""`beamwright render`, and the writing of a picture in the format that its file name gives."""

import io
import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.errors import CommandError, opengl_errors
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
from game.files.disk import write_atomically

if TYPE_CHECKING:
    from game.render.picture import Picture

_FORMATS = ".png", ".ppm", ".svg"
_LONGEST_SIDE = 8192


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise CommandError(f"the name of the picture must end in {', '.join(_FORMATS)}, unlike {path.name!r}")
    return path.suffix.lower().removeprefix(".")


def write_picture(path: Path, picture: "Picture", size: tuple[int, int], *, tilted: bool = False) -> None:
    write_atomically(path, _encoded(picture, size, tilted, picture_format(path)))


def _encoded(picture: "Picture", size: tuple[int, int], tilted: bool, file_format: str) -> bytes:
    if file_format == "svg":
        from game.files.svg import level_svg

        return level_svg(
            picture.level, picture.state, picture.light, size, on=picture.on, progress=(picture.fills, picture.met)
        ).encode()
    from game.render.offscreen import render_image

    with opengl_errors():
        pixels = render_image(picture, size, tilted=tilted)
    if file_format == "ppm":
        return b"P6\n%d %d\n255\n" % size + pixels.tobytes()
    import pygame

    encoded = io.BytesIO()
    pygame.image.save(pygame.image.frombytes(pixels.tobytes(), size, "RGB"), encoded, "png")
    return encoded.getvalue()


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
    if picture_format(output) == "svg" and view == ViewName.TILTED:
        raise CommandError("an SVG is always flat: draw the 3D view as PNG or PPM")
    loaded, aims, placed = open_level(level, parse_values(values)), parse_aims(aim), parse_places(place)
    from game.puzzle.simulate.light import trace_light
    from game.puzzle.simulate.result import trace
    from game.render.picture import Picture

    traced = trace(loaded, aim=aims, place=placed, solution=solution)
    last = len(traced.run.steps) - 1
    if step is not None and not 0 <= step <= last:
        steps = f"steps 0 to {last}" if last else "only step 0"
        raise CommandError(f"--step {step} is not in the run, which has {steps}")
    run = traced.run.until(last if step is None else step)
    light = traced.light if step in (None, last) else trace_light(loaded, traced.state, on=run.steps[-1])
    write_picture(output, Picture.after(loaded, traced.state, light, run), pixels, tilted=view == ViewName.TILTED)


def _parse_size(size: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", size)
    if not match or not all(1 <= int(side) <= _LONGEST_SIDE for side in match.groups()):
        raise CommandError(f"--size takes a width and a height from 1 to {_LONGEST_SIDE}, like 1920x1080, not {size!r}")
    return int(match[1]), int(match[2])
