"""A scene's sources as lasers that send the very same rays."""

import cmath
import math
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from game.files.rayoptics.scene import Colored, Frame, NonNegative, Number, Pair, PartData, Scene

# Without colours, that program draws all light in yellow.
_PLAIN_COLOR = {"color": "yellow"}
# It stops a fan this many degrees short of its far edge.
_FAN_SHORTFALL = math.degrees(1e-5)
_MOST_FAN_LASERS = 2000

_Opening = Annotated[float, Field(ge=0, le=360)]


class Source(Colored):
    brightness: NonNegative = 0.5

    def laser(self, scene: Scene, rays: int, each: float, **keys: Any) -> PartData:
        """`each` is the power of a ray, which that program holds to at most 1."""
        if rays < 1 or each == 0:
            raise ValueError("it sends no light")
        color = {"wavelength": self.wavelength} if scene.simulate_colors else _PLAIN_COLOR
        count = {"rays": rays} if rays > 1 else {}
        return "laser", keys | count | {"power": float(f"{rays * min(each, 1):.12g}")} | color


class SingleRay(Pair, Source):
    brightness: NonNegative = 1

    def parts(self, scene: Scene, frame: Frame) -> Iterator[PartData]:
        yield self.laser(scene, 1, self.brightness, at=frame.point(self.p1), aim=frame.point(self.p2))


class Beam(Pair, Source):
    emis_angle: _Opening = 0

    def parts(self, scene: Scene, frame: Frame) -> Iterator[PartData]:
        fitting = abs(self.span) * scene.ray_mode_density / scene.length_scale
        rays, step = math.floor(fitting + 0.5), 360 / scene.rays_per_turn
        share = rays / fitting if rays else 0
        aside = math.floor(self.emis_angle / 2 / step)
        if aside > _MOST_FAN_LASERS / 2:
            raise ValueError(f"its fan would take more than {_MOST_FAN_LASERS:,} lasers")
        each = self.brightness * scene.length_scale / scene.ray_mode_density / (2 * aside + 1)
        at, width = frame.point(complex(self.p1) + self.span * share / 2), frame.length(abs(self.span) * share)
        for turn in range(-aside, aside + 1):
            # A laser's rays leave across its direction, so a slanted one is narrower.
            narrowed = width * abs(math.cos(math.radians(turn * step)))
            yield self.laser(scene, rays, each, at=at, angle=_degrees(self.span) + 90 + turn * step, width=narrowed)


class PointSource(Source):
    x: Number
    y: Number

    def extent(self) -> list[complex]:
        return [complex(self.x, self.y)]

    def parts(self, scene: Scene, frame: Frame) -> Iterator[PartData]:
        rays, at = scene.rays_per_turn, frame.point(*self.extent())
        yield self.laser(
            scene, rays, self.brightness / scene.ray_mode_density, at=at, angle=90 - 180 / rays, spread=360
        )


class AngleSource(Pair, Source):
    emis_angle: _Opening = 36.001
    symmetric: bool = True

    def parts(self, scene: Scene, frame: Frame) -> Iterator[PartData]:
        step = 360 / scene.rays_per_turn
        rays = math.ceil((self.emis_angle - _FAN_SHORTFALL) / step)
        middle = (rays - 1) * step / 2 - (self.emis_angle / 2 if self.symmetric else 0)
        keys = {"at": frame.point(self.p1), "angle": _degrees(self.span) - middle, "spread": min(rays * step, 360)}
        yield self.laser(scene, rays, self.brightness / scene.ray_mode_density, **keys)


def _degrees(direction: complex) -> float:
    """A direction of the scene as an angle of the level."""
    return 0 - math.degrees(cmath.phase(direction))
