"""`game.draw`: a picture of a play, in the format that its file name gives."""

import io
import operator
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from game.files.disk import write_atomically

if TYPE_CHECKING:
    from game.puzzle.model.level import Level
    from game.puzzle.simulate.result import Result
    from game.render.picture import Picture

LONGEST_SIDE = 8192
_FORMATS = ".png", ".ppm", ".svg"
_NOTEBOOK_SIZE = 720, 440


class PictureError(ValueError):
    """A picture that cannot be drawn as asked."""


class OptionError(PictureError):
    """Its message starts with the option's name, before which the command line puts two dashes."""


def draw(
    level: "Level",
    path: str | os.PathLike[str],
    aim: Mapping[str, float] | None = None,
    place: Iterable[Mapping[str, Any]] | None = None,
    solution: bool = False,
    *,
    size: tuple[int, int] = (1280, 720),
    view: Literal["2d", "3d"] = "2d",
    step: int | None = None,
) -> None:
    """Write what `beamwright render` writes: a PNG, a PPM or, with no need for OpenGL, an SVG.

    The play is as for `trace`. `step` is a step of a machine's run, from 0; left out, it is the last.
    """
    from game.puzzle.rules.arguments import require_level
    from game.puzzle.simulate.result import trace

    require_level(level, "draw", PictureError)
    if not isinstance(path, str | os.PathLike):
        raise PictureError(f"draw needs the name of a file to write, like 'level.svg', not {path!r:.80}")
    if view not in ("2d", "3d"):
        raise OptionError(f"view must be '2d' or '3d', not {view!r}")
    if picture_format(Path(path)) == "svg" and view == "3d":
        raise PictureError("an SVG is always flat: draw the 3D view as PNG or PPM")
    pixels = _checked_size(size)
    picture = _picture(trace(level, aim=aim, place=place, solution=solution), step)
    write_picture(Path(path), picture, pixels, tilted=view == "3d")


def notebook_svg(shown: "Level | Result") -> str:
    """A result, or a level as it opens."""
    from game.puzzle.simulate.result import Result, trace

    result = shown if isinstance(shown, Result) else trace(shown)
    return _encoded(_picture(result, None), _NOTEBOOK_SIZE, False, "svg").decode()


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise PictureError(f"the name of the picture must end in {', '.join(_FORMATS)}, unlike {path.name!r}")
    return path.suffix.lower().removeprefix(".")


def write_picture(path: Path, picture: "Picture", size: tuple[int, int], *, tilted: bool = False) -> None:
    write_atomically(path, _encoded(picture, size, tilted, picture_format(path)))


def _checked_size(size: Any) -> tuple[int, int]:
    try:
        width, height = map(operator.index, size)
    except (TypeError, ValueError):
        width = height = 0
    if not (1 <= width <= LONGEST_SIDE and 1 <= height <= LONGEST_SIDE):
        raise OptionError(f"size must be a width and a height from 1 to {LONGEST_SIDE}, like (800, 450), not {size!r}")
    return width, height


def _picture(result: "Result", step: int | None) -> "Picture":
    from game.puzzle.simulate.light import trace_light
    from game.render.picture import Picture

    level, last = result.light.level, len(result.run.steps) - 1
    if step is not None and step not in range(last + 1):
        steps = f"steps 0 to {last}" if last else "only step 0"
        raise OptionError(f"step {step!r} is not in the run, which has {steps}")
    run = result.run.until(last if step is None else int(step))
    light = result.light if step in (None, last) else trace_light(level, result.state, on=run.steps[-1])
    return Picture.after(level, result.state, light, run)


def _encoded(picture: "Picture", size: tuple[int, int], tilted: bool, file_format: str) -> bytes:
    if file_format == "svg":
        from game.files.svg import level_svg

        return level_svg(
            picture.level, picture.state, picture.light, size, on=picture.on, progress=(picture.fills, picture.met)
        ).encode()
    from game.render.gl.context import NoOpenGLError
    from game.render.offscreen import render_image

    try:
        pixels = render_image(picture, size, tilted=tilted)
    except NoOpenGLError as error:
        raise PictureError(str(error)) from error
    if file_format == "ppm":
        return b"P6\n%d %d\n255\n" % size + pixels.tobytes()
    import pygame

    encoded = io.BytesIO()
    pygame.image.save(pygame.image.frombytes(pixels.tobytes(), size, "RGB"), encoded, "png")
    return encoded.getvalue()
