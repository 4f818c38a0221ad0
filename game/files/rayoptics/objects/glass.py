"""A scene's glass and spherical lenses. Each becomes a glass part with Cauchy terms."""

import math
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from game.files.rayoptics.scene import (
    CircleObject,
    JsonModel,
    NoEffect,
    Number,
    PartData,
    Positive,
    SceneFile,
    SceneObject,
    SceneTransform,
    Spot,
    TwoPointObject,
    arc_extent,
)

_DESIGN_MICRONS = 0.546
"""The wavelength at which focal distances hold."""

# JSON has no infinity, so the radius of a flat face is saved as null.
_Radius = Annotated[float, Field(allow_inf_nan=True), BeforeValidator(lambda r: math.inf if r is None else r)]


class RefractingObject(SceneObject):
    ref_index: Positive = 1.5
    cauchy_b: Number = 0.004
    partial_reflect: bool = True

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        yield "glass", self.shape(frame) | self.medium(scene, frame)

    def medium(self, scene: SceneFile, frame: SceneTransform) -> dict[str, Any]:
        return {"cauchy": [self.ref_index, self.cauchy_b] if scene.simulate_colors else [self.ref_index]}

    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        raise NotImplementedError


class GlassObject(RefractingObject):
    path: Annotated[list[Spot], Field(min_length=3, fail_fast=True)]
    not_done: bool = False

    def extent(self) -> list[complex]:
        return [point for a, b, c in self.edges() for point in (arc_extent(a, b, c) if b else [complex(c)])]

    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        if self.not_done:
            raise NoEffect("it is still being drawn")
        edges = [step for step in self.edges() if complex(step[0]) != complex(step[2])]
        if len(edges) + sum(through is not None for _, through, _ in edges) < 3:
            raise NoEffect("it has no area")
        if not any(through for _, through, _ in edges):
            return {"polygon": [frame.point(start) for start, _, _ in edges]}
        commands = (frame.arc(a, b, c) if b else frame.step("L", c) for a, b, c in edges)
        return {"path": " ".join([frame.step("M", edges[0][0]), *commands, "Z"])}

    def edges(self) -> Iterator[tuple[Spot, Spot | None, Spot]]:
        """Each edge's start, the point that makes it an arc, and its end."""
        count = len(self.path)
        for index, start in enumerate(self.path):
            following = self.path[(index + 1) % count]
            if not start.arc:
                yield (start, following, self.path[(index + 2) % count]) if following.arc else (start, None, following)


class CircleGlassObject(CircleObject, RefractingObject):
    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        return self.circle(frame)


class PlaneGlassObject(TwoPointObject, RefractingObject):
    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        """A box that reaches past the field on three sides."""
        if not self.span:
            raise NoEffect("its two points are the same")
        along = self.span * (sum(frame.size) / frame.length(abs(self.span)) // 1 + 1)
        first, last = complex(self.p1) - along, complex(self.p1) + along
        return {"polygon": [frame.point(corner) for corner in (first, last, last + 1j * along, first + 1j * along)]}


class _Radii(JsonModel):
    """A radius is positive if its centre lies behind its face."""

    d: Number
    r1: _Radius
    r2: _Radius

    def radius_pairs(self, index: float) -> list[tuple[float, float]]:
        return [(self.r1, self.r2)]


class _FocalDistances(JsonModel):
    d: Number
    ffd: Number
    bfd: Number

    def radius_pairs(self, index: float) -> list[tuple[float, float]]:
        """The pairs of radii that give them, the more curved first.

        With t = d / n, each distance is f (1 − t P) for the far face's power P, and so f² − t f = ffd × bfd.
        """
        t = self.d / index
        square = t**2 + 4 * self.ffd * self.bfd
        if square < 0:
            return []

        def radius(f: float, distance: float) -> float:
            return (index - 1) * t * f / (f - distance) if f != distance else math.inf

        lengths = ((t + sign * math.sqrt(square)) / 2 for sign in (1, -1))
        pairs = [(radius(f, self.bfd), -radius(f, self.ffd)) for f in lengths]
        return sorted(pairs, key=lambda pair: abs(pair[0]) + abs(pair[1]))


class _ParametricLens(TwoPointObject, RefractingObject):
    """A lens saved as parameters. `p1` and `p2` are level with its rim, and halfway between its vertices."""

    def_by: Literal["DR1R2", "DFfdBfd"] = "DR1R2"
    params: dict[str, Any]

    def path(self, scene: SceneFile) -> list[dict[str, Any]]:
        params = (_Radii if self.def_by == "DR1R2" else _FocalDistances).model_validate(self.params)
        index = self.ref_index + scene.simulate_colors * self.cauchy_b / _DESIGN_MICRONS**2
        half = abs(self.span) / 2
        possible = [pair for pair in params.radius_pairs(index or 1) if all(abs(radius) >= half > 0 for radius in pair)]
        if not possible:
            raise ValueError("no lens of its diameter has these `params`, there or here")
        first, last, ahead = complex(self.p1), complex(self.p2), -1j * self.span / abs(self.span)
        front, back = -params.d / 2, params.d / 2
        sags = [half * math.tan(math.asin(half / radius) / 2) for radius in possible[0]]
        front_rim, back_rim, middle = front + sags[0], back + sags[1], (first + last) / 2
        outline = (
            *((first, front_rim, False), (first, back_rim, False), (middle, back, True)),
            *((last, back_rim, False), (last, front_rim, False), (middle, front, True)),
        )
        spots = ((point + depth * ahead, arc) for point, depth, arc in outline)
        return [{"x": spot.real, "y": spot.imag, "arc": arc} for spot, arc in spots]


class SphericalLensObject(GlassObject):
    """Saved as an outline or as parameters."""

    ignored_keys = GlassObject.ignored_keys | {"defBy", "p1", "p2", "params"}

    @model_validator(mode="before")
    @classmethod
    def _with_path(cls, data: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        assert isinstance(info.context, SceneFile)
        return data if data.get("path") else data | {"path": _ParametricLens.model_validate(data).path(info.context)}
