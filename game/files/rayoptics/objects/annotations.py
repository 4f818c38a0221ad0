"""A scene's text, arrows, drawings, rulers and protractors."""

import cmath
import math
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import Field

from game.files.disk import encodable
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
    TwoPointObject,
)
from game.styles.annotations import CAP_HEIGHT, LEADING, rough_text_size, text_lines

_LINE_SIZE = 18
"""The `size` at which lines and heads are about as large as the simulator's."""
_WIDER = 1.17
"""The game's letters are wider than the simulator's by about this factor, so text is set smaller to keep its room."""
_DESCENT = 0.22


class _Stroke(JsonModel):
    dash: tuple[Number, ...] = ()


class AnnotationObject(SceneObject):
    ignored_keys = SceneObject.ignored_keys | {"font", "smallCaps", "fillStyle", "isDrawing", "scaleInterval"}

    line_style: _Stroke | None = None

    def style(self, frame: SceneTransform) -> dict[str, Any]:
        dashed = {"dashed": True} if self.line_style and any(self.line_style.dash) else {}
        return {"size": _rounded(frame.length(_LINE_SIZE * self.length_scale))} | dashed


class TextLabelObject(AnnotationObject):
    """Its place is at the bottom of its first line."""

    x: Number
    y: Number
    text: Annotated[str, Field(coerce_numbers_to_str=True)] = ""
    font_size: Positive = 24
    font_style: str = "Normal"
    alignment: Literal["left", "center", "right"] = "left"
    angle: Number = 0

    @property
    def size(self) -> float:
        return self.font_size / _WIDER

    @property
    def direction(self) -> complex:
        return cmath.rect(1, -math.radians(self.angle))

    @property
    def anchor(self) -> complex:
        """Halfway up all its lines."""
        drop = (len(text_lines(self.text)) - 1) * LEADING / 2 - CAP_HEIGHT / 2 - _DESCENT * _WIDER
        return complex(self.x, self.y) + 1j * self.direction * drop * self.size

    def extent(self) -> list[complex]:
        if not self.text.strip():
            raise NoEffect("it has no text")
        if re.fullmatch(r"\{\{\w+\}\}", self.text):
            raise NoEffect("its text is only a key into the gallery's translations")
        box, before = rough_text_size(self.text, self.size), ("left", "center", "right").index(self.alignment) / 2
        corners = (complex((side - before) * box.real, up * box.imag) for side in (0, 1) for up in (-0.5, 0.5))
        return [self.anchor + self.direction * corner for corner in corners]

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        at = [round(value, 4) for value in frame.point(self.anchor)]
        keys = {"text": encodable(self.text), "at": at, "size": _rounded(frame.length(self.size))}
        given = {"angle": self.angle, "align": self.alignment, "bold": "bold" in self.font_style.lower()}
        yield "label", keys | {key: value for key, value in given.items() if value and value != "center"}


class LineArrowObject(TwoPointObject, AnnotationObject):
    arrow: bool = False
    back_arrow: bool = False

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        heads = (("none", "start"), ("end", "both"))[self.arrow][self.back_arrow]
        yield "arrow", self.line(frame) | {"heads": heads} | self.style(frame)


class DrawingObject(AnnotationObject):
    strokes: tuple[tuple[Number, ...], ...] = ()
    """Each is x, y, x, y and so on."""

    def chains(self) -> list[list[complex]]:
        chains = (map(complex, stroke[::2], stroke[1::2]) for stroke in self.strokes)
        return [[point for point, _ in groupby(chain)] for chain in chains]

    def extent(self) -> list[complex]:
        return [point for chain in self.chains() for point in chain]

    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        for chain in self.chains():
            if len(chain) > 1:
                yield "arrow", {"line": list(map(frame.point, chain)), "heads": "none"} | self.style(frame)


class RulerObject(TwoPointObject, AnnotationObject):
    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        yield "ruler", self.line(frame) | {"scale": float(1 / frame.scale), "faint": True} | self.style(frame)


class ProtractorObject(CircleObject, AnnotationObject):
    def parts(self, scene: SceneFile, frame: SceneTransform) -> Iterator[PartData]:
        yield "protractor", self.line(frame) | {"faint": True} | self.style(frame)


def _rounded(size: float) -> float:
    return float(f"{size:.3g}")
