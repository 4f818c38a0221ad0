"""A scene's diffraction gratings. `grating_light` fits them to the light that reaches them."""

import math
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import Field

from game.files.rayoptics.objects.surfaces import ArcObject
from game.files.rayoptics.scene import NonNegative, PartData, Positive, SceneFile, SceneTransform, Share, TwoPointObject

_HIGHEST_ORDER = 499
_FAINTEST = 1e-6


class DiffractionGratingObject(TwoPointObject):
    """Its `orders` are those for light from the right of its line, and its `shares` may add up to over 1."""

    handedness: ClassVar[int] = 1

    line_density: Positive = 1000
    custom_brightness: bool = False
    brightnesses: Annotated[tuple[NonNegative | None, ...], Field(max_length=2 * _HIGHEST_ORDER + 1)] = (1, 0.5, 0.5)
    """Of the orders 0, 1, −1, 2, −2 and so on."""
    slit_ratio: Share = 0.5
    mirrored: bool = False

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        shares = {self.handedness * order: share for order, share in self._shares() if share >= _FAINTEST}
        keys = {"lines": self.line_density, "orders": list(shares), "shares": list(shares.values())}
        yield "grating", self.shape(frame) | keys | ({"reflects": True} if self.mirrored else {})

    def shape(self, frame: SceneTransform) -> dict[str, Any]:
        return self.line(frame)

    def _shares(self) -> Iterator[tuple[int, float]]:
        if self.custom_brightness:
            for place, share in enumerate(self.brightnesses):
                yield math.ceil(place / 2) * (1 if place % 2 else -1), share or 0
        else:  # A screen with slits: each order has the single slit's diffraction pattern in its direction.
            for order in range(-_HIGHEST_ORDER, _HIGHEST_ORDER + 1):
                yield order, float(f"{(self.slit_ratio * np.sinc(self.slit_ratio * order)) ** 2:.6g}")


class ConcaveDiffractionGratingObject(ArcObject, DiffractionGratingObject):
    handedness = -1

    mirrored: bool = True
