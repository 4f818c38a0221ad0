"""Helpers that write SVG elements, and the transform from a level's coordinates to pixels."""

from dataclasses import dataclass
from typing import Self
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.shapes.outline import CONTROL, END, START, WEIGHT, Floats, Outline, Point
from game.styles.solid import bench_unit

MARGIN, HEADER = 32, 84
_FIELD = (1216, 860)
"""The most pixels that the field takes."""


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    """A child element. In an attribute's name an underscore stands for a hyphen."""
    values = {
        name.replace("_", "-"): number(value) if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    element = SubElement(parent, tag, values)
    element.text = text
    return element


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class SvgCanvas:
    scale: float
    width: float
    """Of the field, in pixels."""
    height: float
    unit: float
    """The length on the field of one bench unit."""
    corner: Point = (0, 0)
    """The point of the field at the picture's bottom left."""

    @classmethod
    def fitting(cls, size: Point, view: tuple[Point, Point] | None = None) -> Self:
        (left, bottom), (right, top) = np.sort(view or ((0, 0), size), axis=0).tolist()
        scale = min(_FIELD[0] / (right - left), _FIELD[1] / (top - bottom))
        return cls(scale, (right - left) * scale, (top - bottom) * scale, bench_unit(size), (left, bottom))

    def pixels(self, points: ArrayLike) -> Floats:
        """From the field's top left corner."""
        return np.asarray(np.subtract(points, self.corner, dtype=float) * (self.scale, -self.scale) + (0, self.height))

    def path(self, outline: Outline) -> str:
        """Curves stay curves. An arc becomes the cubic through its middle, within 0.03% of its radius."""
        commands = []
        for chain in outline.chains():
            start, end, control = (self.pixels(chain[:, columns]) for columns in (START, END, CONTROL))
            pull = (4 * chain[:, WEIGHT] / (3 + 3 * chain[:, WEIGHT]))[:, None]
            cubics = np.hstack([start + pull * (control - start), end + pull * (control - end), end])
            commands.append(f"M{_numbers(start[0])}")
            for weight, cubic in zip(chain[:, WEIGHT], cubics, strict=True):
                commands.append(f"C{_numbers(cubic)}" if weight else f"L{_numbers(cubic[4:])}")
            commands.append("Z" * outline.closed)
        return "".join(commands)


def _numbers(values: Floats) -> str:
    return " ".join(map(number, values.tolist()))
