"""A scene's spherical lens, which is saved as an outline or as its thickness with its radii or focal distances."""

import math
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from game.files.rayoptics.glass import Glass, Refracting
from game.files.rayoptics.scene import Entry, Number, Pair, Scene

_DESIGN_MICRONS = 0.546
"""The wavelength at which focal distances hold."""

# JSON has no infinity, so the radius of a flat face is saved as null.
_Radius = Annotated[float, Field(allow_inf_nan=True), BeforeValidator(lambda r: math.inf if r is None else r)]


class _Radii(Entry):
    """A radius is positive if its centre lies behind its face."""

    d: Number
    r1: _Radius
    r2: _Radius

    def choices(self, index: float) -> list[tuple[float, float]]:
        return [(self.r1, self.r2)]


class _FocalDistances(Entry):
    d: Number
    ffd: Number
    bfd: Number

    def choices(self, index: float) -> list[tuple[float, float]]:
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


class _Unbuilt(Pair, Refracting):
    """`p1` and `p2` are level with its rim, and halfway between its vertices."""

    def_by: Literal["DR1R2", "DFfdBfd"] = "DR1R2"
    params: dict[str, Any]

    def path(self, scene: Scene) -> list[dict[str, Any]]:
        params = (_Radii if self.def_by == "DR1R2" else _FocalDistances).model_validate(self.params)
        index = self.ref_index + scene.simulate_colors * self.cauchy_b / _DESIGN_MICRONS**2
        half = abs(self.span) / 2
        possible = [pair for pair in params.choices(index or 1) if all(abs(radius) >= half > 0 for radius in pair)]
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


class SphericalLens(Glass):
    """It is validated with its `Scene` as the context."""

    harmless = Glass.harmless | {"defBy", "p1", "p2", "params"}

    @model_validator(mode="before")
    @classmethod
    def _with_path(cls, data: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        assert isinstance(info.context, Scene)
        return data if data.get("path") else data | {"path": _Unbuilt.model_validate(data).path(info.context)}
