"""The model of a scene file, the base classes of its objects, and the transform to a level's coordinates."""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr
from pydantic.alias_generators import to_camel

from game.files.rayoptics.expressions.evaluation import MAX_EQUATION_STEPS, Evaluator
from game.files.rayoptics.expressions.functions import FUNCTIONS
from game.files.rayoptics.seeded_random import random_numbers
from game.geometry.shapes.outline import Point
from game.geometry.vectors import cross
from game.puzzle.model.fields import MAX_COORDINATE

PartData = tuple[str, dict[str, Any]]
"""The kind of a part, and its keys."""

# Unlike a level's numbers, these may be in quotes, as the simulator saves some of them.
Number = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Positive = Annotated[float, Field(gt=0, le=MAX_COORDINATE)]
NonNegative = Annotated[float, Field(ge=0, le=MAX_COORDINATE)]
Share = Annotated[float, Field(ge=0, le=1)]

_Density = Annotated[float, Field(ge=0.002, le=1e6)]

_MARGIN = 0.08

PLAIN_WAVELENGTH = 540.0
"""Of all light, in a scene that does not simulate colours."""


class NoEffect(ValueError):
    """An object does nothing in the simulator either, so nothing is lost without it."""


class JsonModel(BaseModel):
    """A JSON object of a scene file. Unknown keys are kept, so that a note can name them."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False, alias_generator=to_camel, defer_build=True)

    ignored_keys: ClassVar[set[str]] = set()
    """Keys that have no optical effect."""

    def unknown_keys(self) -> list[str]:
        return [key for key in self.model_extra or () if key not in self.ignored_keys]


class SceneFile(JsonModel):
    """A whole scene file: its settings, and its objects as raw JSON."""

    ignored_keys = {
        *("version", "width", "height", "origin", "scale", "observer", "importedFromBeta", "symbolicBodyMerging"),
        *("showGrid", "snapToGrid", "gridSize", "lockObjs", "showRayArrows", "theme", "backgroundImage"),
        *("redWavelength", "violetWavelength"),
    }

    objs: list[Any]
    modules: dict[str, Any] = {}
    name: str | None = None
    random_seed: str | int | None = None
    mode: Literal["rays", "extended", "images", "observer"] = "rays"
    ray_mode_density: _Density = 0.1
    image_mode_density: _Density = 1
    length_scale: Annotated[float, Field(ge=1e-6, le=1e6)] = 1
    simulate_colors: bool = False
    color_mode: str = "default"
    max_ray_depth: Annotated[int, Field(ge=0)] | None = None

    @property
    def density(self) -> float:
        return self.image_mode_density if self.mode in ("images", "observer") else self.ray_mode_density

    @functools.cached_property
    def random_numbers(self) -> Iterator[float]:
        """Modules draw from it first, and then the beams, each in the file's order."""
        return random_numbers(str(self.random_seed))

    @functools.cached_property
    def equations(self) -> Evaluator:
        """All its shapes share one budget."""
        return Evaluator(FUNCTIONS, MAX_EQUATION_STEPS)


class Spot(BaseModel):
    """A point of the scene, where y points down."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    x: Number
    y: Number
    arc: bool = False

    def __complex__(self) -> complex:
        return complex(self.x, self.y)


ORIGIN = Spot.model_construct(x=0.0, y=0.0)


@dataclass(frozen=True)
class SceneTransform:
    """Maps scene coordinates to a field of about the usual size, in decimals so that round numbers stay round."""

    left: Decimal
    bottom: Decimal
    scale: Decimal
    size: Point

    @classmethod
    def around(cls, points: Sequence[complex]) -> Self:
        xs, ys = [point.real for point in points] or [0], [point.imag for point in points] or [0]
        reach = max((max(xs) - min(xs)) / 16, (max(ys) - min(ys)) / 9, 1) * (1 + 2 * _MARGIN)
        power = math.floor(math.log10(reach))
        unit = min(
            (factor * Decimal(10) ** power for factor in (1, 2, 5, 10)), key=lambda u: abs(math.log(float(u) / reach))
        )
        width, height = (math.ceil(side * reach / float(unit)) + 1 for side in (16, 9))
        left = round((max(xs) + min(xs)) / 2 / float(unit) - width / 2)
        bottom = round((max(ys) + min(ys)) / 2 / float(unit) + height / 2)
        return cls(left * unit, bottom * unit, 1 / unit, (width, height))

    def point(self, spot: Spot | complex) -> Point:
        x, y = (Decimal(repr(value)) for value in (complex(spot).real, complex(spot).imag))
        return float((x - self.left) * self.scale), float((self.bottom - y) * self.scale)

    def length(self, length: float) -> float:
        return float(Decimal(repr(length)) * self.scale)

    def step(self, command: str, *spots: Spot | complex) -> str:
        """One command of a path."""
        return " ".join([command, *(f"{value!r}".removesuffix(".0") for spot in spots for value in self.point(spot))])

    def arc(self, start: Spot, through: Spot, end: Spot) -> str:
        """The path command that goes on from `start` through one point to another."""
        a, b, c = complex(start), complex(through), complex(end)
        circle = circle_through(a, b, c)
        if circle is None:
            return self.step("L", end)
        radius = self.length(circle[1])
        large, anticlockwise = ((a - b) * (c - b).conjugate()).real > 0, cross(b - a, c - b) < 0
        return self.step(f"A {radius!r} {radius!r} 0 {large:d} {anticlockwise:d}", end)


class SceneObject(JsonModel):
    """An item of a scene's `objs`. A subclass is named after its `type`, with `Object` added."""

    ignored_keys = {"type", "name", "locked", "irradMap"}

    _scene: SceneFile = PrivateAttr()

    def model_post_init(self, context: Any) -> None:
        """It is validated with its `SceneFile` as the context."""
        self._scene = context

    @property
    def length_scale(self) -> float:
        return self._scene.length_scale

    def extent(self) -> list[complex]:
        """Points that the field must hold."""
        return [complex(value) for value in vars(self).values() if isinstance(value, Spot)]

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        """The level parts that it becomes. Raises `ValueError` with the reason if it cannot be converted."""
        raise NotImplementedError

    def notes(self, scene: SceneFile) -> Iterator[str]:
        """How its parts differ from it, each as the rest of a note that starts with its name."""
        for key in self.unknown_keys():
            yield f"has `{key}`, which is left out"


class TwoPointObject(SceneObject):
    p1: Spot
    p2: Spot

    @property
    def span(self) -> complex:
        return complex(self.p2) - complex(self.p1)

    def line(self, frame: SceneTransform) -> dict[str, Any]:
        if not self.span:
            raise NoEffect("it has zero length")
        return {"line": [frame.point(self.p1), frame.point(self.p2)]}


class CircleObject(TwoPointObject):
    """A centre and a point on the rim."""

    def extent(self) -> list[complex]:
        return _circle_extremes(complex(self.p1), abs(self.span))

    def circle(self, frame: SceneTransform) -> dict[str, Any]:
        if not self.span:
            raise NoEffect("it has no radius")
        return {"circle": {"center": frame.point(self.p1), "radius": frame.length(abs(self.span))}}


class ColoredObject(SceneObject):
    wavelength: Positive = PLAIN_WAVELENGTH


def circle_through(a: complex, b: complex, c: complex) -> tuple[complex, float] | None:
    """The centre and radius, or None for points in line."""
    u, v = a - b, c - b
    if abs(cross(u, v)) <= 1e-9 * abs(u) * abs(v):
        return None
    offset = (abs(u) ** 2 * v - abs(v) ** 2 * u) / (2j * cross(u, v))
    return b + offset, abs(offset)


def arc_extent(start: Spot, through: Spot, end: Spot) -> list[complex]:
    a, b, c = complex(start), complex(through), complex(end)
    extremes = _circle_extremes(*circle) if (circle := circle_through(a, b, c)) else []
    return [a, b, c, *(point for point in extremes if cross(c - a, point - a) * cross(c - a, b - a) > 0)]


def _circle_extremes(center: complex, radius: float) -> list[complex]:
    return [center + radius * direction for direction in (1, 1j, -1, -1j)]
