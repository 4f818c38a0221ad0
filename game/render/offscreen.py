"""Pictures with no display."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from game.render.camera.camera import Camera
from game.render.camera.framing import framed
from game.render.gl.context import NoOpenGLError, hidden_context
from game.render.picture import Picture

if TYPE_CHECKING:
    from game.render.renderer import Renderer

_MARGIN = 0.025


@contextmanager
def hidden_renderer() -> Iterator["Renderer"]:
    """For many pictures in a row: see `Renderer.image`. Not while the game's window is open."""
    with hidden_context():
        try:
            from game.render.renderer import Renderer
        except ImportError as error:
            raise NoOpenGLError(error) from error
        yield Renderer()


def framing(picture: Picture, size: tuple[int, int], *, tilted: bool = False, cropped: bool = False) -> Camera:
    """A camera that shows the level's opening view. If `cropped`, exactly that, however close it is."""
    margin = 0 if cropped else _MARGIN * min(size)
    camera = Camera(picture.level.size, size, (margin, margin, margin, margin), tilt=float(tilted))
    return framed(camera, picture.level.view, any_zoom=cropped)


def render_image(
    picture: Picture, size: tuple[int, int] = (1280, 720), *, tilted: bool = False, cropped: bool = False
) -> NDArray[np.uint8]:
    """(height, width, 3) pixels, top row first. Raises `NoOpenGLError`, which says what to install."""
    with hidden_renderer() as renderer:
        return renderer.image(picture, framing(picture, size, tilted=tilted, cropped=cropped))
