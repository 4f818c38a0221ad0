"""Writes a picture to a file, in the format that the file's name asks for."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.common import CommandError, opengl_errors

if TYPE_CHECKING:
    from game.render.picture import Picture

_FORMATS = ".png", ".ppm", ".svg"


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise CommandError(f"the name of the picture must end in {', '.join(_FORMATS)}, unlike {path.name!r}")
    return path.suffix.lower().removeprefix(".")


def write_picture(path: Path, picture: "Picture", size: tuple[int, int], *, tilted: bool = False) -> None:
    from game.files.atomic import write_atomically

    write_atomically(path, _encoded(picture, size, tilted, picture_format(path)))


def _encoded(picture: "Picture", size: tuple[int, int], tilted: bool, file_format: str) -> bytes:
    if file_format == "svg":
        from game.files.svg import level_svg

        return level_svg(picture.level, picture.state, picture.light, size).encode()
    from game.render.offscreen import render_image

    with opengl_errors():
        pixels = render_image(picture, size, tilted=tilted)
    if file_format == "ppm":
        return b"P6\n%d %d\n255\n" % size + pixels.tobytes()
    import pygame

    encoded = io.BytesIO()
    pygame.image.save(pygame.image.frombytes(pixels.tobytes(), size, "RGB"), encoded, "png")
    return encoded.getvalue()
