"""`game.draw`: a picture of a play, in the format that its file name gives."""

import io
import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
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
_LEAST_CROP, _MOST_CROP = 1e-3, 10
"""In lengths of the field's longer side."""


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
    theme: Literal["dark", "paper"] = "dark",
    crop: tuple[tuple[float, float], tuple[float, float]] | None = None,
    virtual_rays: bool = False,
) -> None:
    """Write what `beamwright render` writes: a PNG, a PPM or, with no need for OpenGL, an SVG.

    The play is as for `trace`. `step` is a step of a machine's run, from 0; left out, it is the last. `crop` is two
    opposite corners on the field: the picture then has their shape, and fits in `size`.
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
    if theme not in ("dark", "paper"):
        raise OptionError(f"theme must be 'dark' or 'paper', not {theme!r}")
    if theme == "paper" and view == "3d":
        raise PictureError("the paper theme is always flat: draw the 3D view in the dark theme")
    pixels, shown = _checked_size(size), level
    if crop is not None:
        shown, pixels = _cropped(level, crop, pixels)
    picture = _picture(trace(level, aim=aim, place=place, solution=solution), step)
    picture = replace(picture, level=shown, virtual_rays=bool(virtual_rays))
    write_picture(Path(path), picture, pixels, tilted=view == "3d", paper=theme == "paper", cropped=crop is not None)


def notebook_svg(shown: "Level | Result") -> str:
    """A result, or a level as it opens."""
    from game.puzzle.simulate.result import Result, trace

    result = shown if isinstance(shown, Result) else trace(shown)
    return _svg(_picture(result, None), _NOTEBOOK_SIZE)


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise PictureError(f"the name of the picture must end in {', '.join(_FORMATS)}, unlike {path.name!r}")
    return path.suffix.lower().removeprefix(".")


def write_picture(
    path: Path,
    picture: "Picture",
    size: tuple[int, int],
    *,
    tilted: bool = False,
    paper: bool = False,
    cropped: bool = False,
) -> None:
    file_format = picture_format(path)
    if file_format == "svg":
        data = _svg(picture, size, paper, cropped).encode()
    elif paper:
        from game.files.svg.raster import svg_png

        data = svg_png(_svg(picture, size, paper, cropped))
        data = data if file_format == "png" else _encoded(_decoded(data), size, file_format)
    else:
        data = _encoded(_rendered(picture, size, tilted, cropped), size, file_format)
    write_atomically(path, data)


def _cropped(level: "Level", crop: Any, size: tuple[int, int]) -> tuple["Level", tuple[int, int]]:
    """The level with the crop as its view, and the largest size of that shape."""
    try:
        (x0, y0), (x1, y1) = ((float(x), float(y)) for x, y in crop)
    except (TypeError, ValueError, OverflowError):
        raise OptionError(f"crop must be two opposite corners, like ((2, 1), (10, 5.5)), not {crop!r:.80}") from None
    width, height = abs(x1 - x0), abs(y1 - y0)
    least, most = _LEAST_CROP * max(level.size), _MOST_CROP * max(level.size)
    if not (least <= width <= most and least <= height <= most):
        raise OptionError(
            f"crop must be from {least:g} to {most:g} each way in this field, not {width:g} by {height:g}"
        )
    shown = level.model_copy(update={"view": ((x0, y0), (x1, y1))})
    for fault in shown.view_faults():
        raise OptionError(f"crop lies outside the field: {fault.suggestion}")
    scale = min(size[0] / width, size[1] / height)
    return shown, (max(round(scale * width), 1), max(round(scale * height), 1))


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


def _svg(picture: "Picture", size: tuple[int, int], paper: bool = False, cropped: bool = False) -> str:
    from game.files.svg import level_svg

    options = {"paper": paper, "cropped": cropped, "virtual_rays": picture.virtual_rays}
    progress = picture.fills, picture.met
    return level_svg(picture.level, picture.state, picture.light, size, on=picture.on, progress=progress, **options)


def _rendered(picture: "Picture", size: tuple[int, int], tilted: bool, cropped: bool) -> bytes:
    from game.render.gl.context import NoOpenGLError
    from game.render.offscreen import render_image

    try:
        return render_image(picture, size, tilted=tilted, cropped=cropped).tobytes()
    except NoOpenGLError as error:
        raise PictureError(str(error)) from error


def _decoded(png: bytes) -> bytes:
    import pygame

    return pygame.image.tobytes(pygame.image.load(io.BytesIO(png)), "RGB")


def _encoded(rgb: bytes, size: tuple[int, int], file_format: str) -> bytes:
    if file_format == "ppm":
        return b"P6\n%d %d\n255\n" % size + rgb
    import pygame

    encoded = io.BytesIO()
    pygame.image.save(pygame.image.frombytes(rgb, size, "RGB"), encoded, "png")
    return encoded.getvalue()
