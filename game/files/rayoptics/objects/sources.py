"""A scene's light sources. Each becomes lasers that emit exactly the same rays."""

import bisect
import cmath
import functools
import math
from collections.abc import Callable, Iterator
from itertools import accumulate, repeat, takewhile
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from game.files.rayoptics.scene import (
    ColoredObject,
    NonNegative,
    Number,
    PartData,
    SceneFile,
    SceneTransform,
    TwoPointObject,
)
from game.geometry.shapes.outline import Floats
from game.puzzle.model.fields import MAX_RAYS

# Without colours, the simulator draws all light in yellow.
_PLAIN_COLOR = {"color": "yellow"}
# It stops a fan this many degrees short of its far edge.
_FAN_SHORTFALL = math.degrees(1e-5)
# For an observer it starts a fan two rays early, less this many degrees.
_EARLY_RAYS, _EARLY_SHORTFALL = 2, math.degrees(1e-6)
_RAYS_PER_DENSITY = 500
_MOST_FAN_LASERS = 2000
_MOST_RANDOM_RAYS = 5000

_Opening = Annotated[float, Field(ge=0, le=360)]


class SourceObject(ColoredObject):
    brightness: NonNegative = 0.5

    def laser(self, scene: SceneFile, rays: int, each: float, **keys: Any) -> PartData:
        """`each` is the power of a ray."""
        if rays < 1 or each == 0:
            raise ValueError("it sends no light")
        color = {"wavelength": self.wavelength} if scene.simulate_colors else _PLAIN_COLOR
        count = {"rays": rays} if rays > 1 else {}
        return "laser", keys | count | {"power": float(f"{rays * each:.12g}")} | color

    def fan(self, scene: SceneFile) -> tuple[int, float, float]:
        """For a point source: the rays per turn, the power of each, and the degrees by which the first is early."""
        density, each = _sampling(scene, lambda density: self.brightness / density)
        rays = _rays_per_turn(density)
        return rays, each, _EARLY_RAYS * 360 / rays - _EARLY_SHORTFALL if scene.mode == "observer" else 0


class SingleRayObject(TwoPointObject, SourceObject):
    brightness: NonNegative = 1

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        yield self.laser(scene, 1, self.brightness, at=frame.point(self.p1), aim=frame.point(self.p2))


class BeamObject(TwoPointObject, SourceObject):
    """Evenly spaced points of a line, each of which sends the same fan of rays."""

    emis_angle: _Opening = 0
    lambert: bool = False
    random: bool = False

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        density, each = self._sampling(scene)
        if count := self._random_rays(scene, density):
            for _ in range(count):
                place, turn = next(scene.random_numbers), (2 * next(scene.random_numbers) - 1) * self._half_angle
                at, angle = frame.point(complex(self.p1) + place * self.span), _degrees(self.span) + 90
                power = each * math.cos(turn) if self.lambert else each
                if power > 0:
                    yield self.laser(scene, 1, power, at=at, angle=angle + math.degrees(turn))
            return
        points, step = self._points(scene, density)
        turns, ahead = self._turns(density), _degrees(self.span) + 90
        if not points:
            raise ValueError("it sends no light")
        if len(turns) > 1 and self._has_few_fans(scene, density):
            for point in range(points):
                at = frame.point(complex(self.p1) + (point + 0.5) * step)
                for rays, spread, share in self._fans(turns):
                    yield self.laser(scene, rays, each * share, at=at, angle=ahead, spread=spread)
            return
        at, width = frame.point(complex(self.p1) + step * points / 2), frame.length(abs(step) * points)
        for turn in [*(-turn for turn in turns[:0:-1]), *turns]:
            # A laser's rays leave across its direction, so a slanted one is narrower.
            slant = math.cos(math.radians(turn))
            power = each * slant if self.lambert else each
            yield self.laser(scene, points, power, at=at, angle=ahead + turn, width=width * abs(slant))

    def notes(self, scene: SceneFile) -> Iterator[str]:
        yield from super().notes(scene)
        density = self._sampling(scene)[0]
        if self._random_rays(scene, density):
            return
        if self.random:
            yield "has `random` rays, which become evenly spaced"
        if len(self._turns(density)) > 1 and not self._has_few_fans(scene, density):
            yield "has so many rays that the slanted ones start a little before or behind its line"

    def _sampling(self, scene: SceneFile) -> tuple[float, float]:
        def each(density: float) -> float:
            return self.brightness * scene.length_scale / density / self._directions(density)

        return _sampling(scene, each)

    def _directions(self, density: float) -> int:
        return 2 * math.floor(self._half_angle / (math.tau / _rays_per_turn(density))) + 1

    def _random_rays(self, scene: SceneFile, density: float) -> int:
        """How many rays are drawn from the scene's seed, each as a laser. With no seed, or too many, none are."""
        count = math.ceil(abs(self.span) * density / scene.length_scale * self._directions(density))
        return count if self.random and scene.random_seed is not None and count <= _MOST_RANDOM_RAYS else 0

    @property
    def _half_angle(self) -> float:
        return self.emis_angle / 180 * math.pi / 2

    def _points(self, scene: SceneFile, density: float) -> tuple[int, complex]:
        """The number of emitting points, and the step from one to the next."""
        fitting = abs(self.span) * density / scene.length_scale
        return math.floor(fitting + 0.5), self.span / (fitting or 1)

    def _turns(self, density: float) -> list[float]:
        """The fan's angles on one side, in degrees. Steps are summed in radians, to round as in the simulator."""
        rays = _rays_per_turn(density)
        if self.emis_angle / 360 * rays > _MOST_FAN_LASERS:
            raise ValueError(f"its fan has more than {_MOST_FAN_LASERS:,} directions")
        aside = list(takewhile(lambda angle: angle < self._half_angle, accumulate(repeat(math.tau / rays))))
        turns = [count * 360 / rays for count in range(len(aside) + 1)]
        return [turn for turn in turns if turn < 90] if self.lambert else turns

    def _fans(self, turns: list[float]) -> list[tuple[int, float, float]]:
        """The rays, spread and share of brightness of each laser at one point. A laser's rays are equally bright."""
        if self.lambert:
            return [(2 if turn else 1, 4 * turn, math.cos(math.radians(turn))) for turn in turns]
        rays = 2 * len(turns) - 1
        return [(rays, min(rays * turns[1], 360), 1)]

    def _has_few_fans(self, scene: SceneFile, density: float) -> bool:
        return self._points(scene, density)[0] * len(self._fans(self._turns(density))) <= _MOST_FAN_LASERS


class PointSourceObject(SourceObject):
    x: Number
    y: Number

    def extent(self) -> list[complex]:
        return [complex(self.x, self.y)]

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        (rays, each, early), at = self.fan(scene), frame.point(*self.extent())
        step = 360 / rays
        yield self.laser(scene, rays, each, at=at, angle=90 - step / 2 - early, spread=360)
        if early:  # It still ends at the same angle, so the early rays are sent twice.
            middle = (_EARLY_RAYS - 1) * step / 2 - early
            yield self.laser(scene, _EARLY_RAYS, each, at=at, angle=270 + middle, spread=min(_EARLY_RAYS * step, 360))


class AngleSourceObject(TwoPointObject, SourceObject):
    emis_angle: _Opening = 36.001
    symmetric: bool = True

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        rays_per_turn, each, early = self.fan(scene)
        step = 360 / rays_per_turn
        rays = math.ceil((self.emis_angle - _FAN_SHORTFALL) / step)
        middle = (rays - 1) * step / 2 - (self.emis_angle / 2 if self.symmetric else 0) - early
        keys = {"at": frame.point(self.p1), "angle": _degrees(self.span) - middle, "spread": min(rays * step, 360)}
        yield self.laser(scene, rays, each, **keys)


def _sampling(scene: SceneFile, power_at: Callable[[float], float]) -> tuple[float, float]:
    """A source's ray density, and the power of a ray, which the simulator holds to at most 1.

    In its default colour mode it dims a brighter ray. In the others it raises the density until none is brighter.
    """
    density = scene.density
    if scene.color_mode != "default" and power_at(density) > 1:
        densities = _densities_from(density)
        if power_at(densities[-1]) > 1:
            raise ValueError(f"its brightness would take more than {MAX_RAYS:,} rays in a turn")
        density = float(densities[bisect.bisect(densities, False, key=lambda each: power_at(each) <= 1)])
    return density, min(power_at(density), 1)


@functools.lru_cache(maxsize=1)
def _densities_from(first: float) -> Floats:
    """Densities in steps of one ray per turn. They are summed one by one, to round as in the simulator."""
    return np.cumsum(np.append(first, np.full(MAX_RAYS, 1 / _RAYS_PER_DENSITY)))


def _rays_per_turn(density: float) -> int:
    return int(_RAYS_PER_DENSITY * density)


def _degrees(direction: complex) -> float:
    """A direction of the scene as an angle of the level."""
    return 0 - math.degrees(cmath.phase(direction))
