"""What a kind of optic must say about its appearance, for each view."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from game.optics.color import Color, beam_color
from game.puzzle.model.components import Optic
from game.styles.icons import Icon
from game.styles.palette import hex_color
from game.styles.solid import SolidStyle

Layer = dict[str, Any]
"""The attributes of one SVG path along an outline. Lengths are pixels."""


class SvgStyle(NamedTuple):
    layers: list[Layer]
    """Along the whole outline, the lowest first."""
    sides: tuple[Layer, ...] = ()
    """Along a tube's two sides, without its open ends."""
    backing: Layer | None = None
    """Beside an open line, on its right."""
    focal: float = 0
    """Adds arrowheads at the ends, which point outward if it is positive."""


class TrayMark(NamedTuple):
    points: Sequence[tuple[float, float]]
    """Each a share of the way along the piece's line, and pixels to its side."""
    color: Color
    width: float = 1.4


class TrayStyle(NamedTuple):
    color: Color
    fill: float = 0.2
    """The opacity inside a closed shape."""
    dashes: float | None = None
    """Makes a line dashed, with this share of it drawn."""
    focal: float = 0
    """Draws a line as a lens, convex if it is positive."""
    marks: Sequence[TrayMark] = ()
    """Drawn in place of a line."""


class OpticStyle(ABC):
    """The appearance of one optic. Each kind has a subclass in `game.styles.optics`."""

    has_lens_body: ClassVar[bool] = False
    """In OpenGL, a line with a `focal` length gets the profile of a real lens."""
    circle_is_sphere: ClassVar[bool] = False

    def __init__(self, optic: Optic, closed: bool) -> None:
        self.optic, self.closed = optic, closed

    @staticmethod
    @abstractmethod
    def icon() -> Icon:
        """For the editor's tools and lists."""

    @abstractmethod
    def solid(self) -> SolidStyle:
        """For OpenGL, flat and tilted."""

    @abstractmethod
    def svg(self) -> SvgStyle: ...

    @abstractmethod
    def tray(self) -> TrayStyle: ...

    @property
    def filled(self) -> bool:
        """Whether it is drawn as an area, and not as a line."""
        return self.closed and not self.optic.hollow

    @property
    def focal(self) -> float | None:
        """In OpenGL, a line with a focal length gets arrowheads."""
        return None

    def tint(self, default: Color) -> Color:
        """The colour of the light that it picks out, or `default` if it treats all alike."""
        return beam_color(*self.optic.tint) if self.optic.tint else default

    def inside(self, color: Color | str, opacity: float = 1) -> Layer:
        return svg_fill(color, opacity) if self.filled else {}


def svg_stroke(color: Color | str, width: float, opacity: float = 1, **attributes: str) -> Layer:
    layer = {"stroke": _paint(color), "stroke_width": width}
    return layer | ({"stroke_opacity": opacity} if opacity < 1 else {}) | attributes


def svg_fill(color: Color | str, opacity: float) -> Layer:
    return {"fill": _paint(color)} | ({"fill_opacity": opacity} if opacity < 1 else {})


def _paint(color: Color | str) -> str:
    return color if isinstance(color, str) else hex_color(color)
