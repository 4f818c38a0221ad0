"""A level's annotations as SVG, with their text as text."""

import cmath
import math
from itertools import groupby
from xml.etree.ElementTree import Element

from game.files.svg.canvas import SvgCanvas, add, number
from game.files.svg.parts import part_group
from game.optics.color import Color
from game.puzzle.model.level import Level
from game.styles import palette
from game.styles.annotations import Bar, Head, Line, Mark, Text, annotation_color, annotation_marks
from game.styles.palette import hex_color

_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
_HALO = 0.22
"""The width of the dark rim that keeps text readable over light, in text sizes."""


def draw_annotations(field: Element, canvas: SvgCanvas, level: Level) -> None:
    for annotation in level.annotations:
        color = hex_color(annotation_color(annotation))
        _draw_marks(part_group(field, annotation, fill=color), canvas, annotation_marks(annotation, canvas.unit), color)


def draw_light_marks(field: Element, canvas: SvgCanvas, marks: list[tuple[Mark, Color]]) -> None:
    for color, inked in groupby(marks, key=lambda each: hex_color(each[1])):
        _draw_marks(add(field, "g", fill=color), canvas, [mark for mark, _ in inked], color)


def _draw_marks(group: Element, canvas: SvgCanvas, marks: list[Mark], color: str) -> None:
    lines = [mark for mark in marks if isinstance(mark, Line)]
    for width in sorted({line.width for line in lines}):
        path = "".join(_path(canvas, line.points) for line in lines if line.width == width)
        add(group, "path", d=path, fill="none", stroke=color, stroke_width=width * canvas.scale)
    for mark in marks:
        if isinstance(mark, Head | Bar):
            base, tip = mark.base, mark.tip
            across = 0.5j * mark.width * (tip - base) / abs(tip - base)
            top = [tip + across, tip - across] if isinstance(mark, Bar) else [tip]
            element = add(group, "path", d=_path(canvas, [base + across, *top, base - across]) + "Z")
            if isinstance(mark, Bar):
                element.set("fill-opacity", number(mark.opacity))
        elif isinstance(mark, Text):
            _draw_text(group, canvas, mark)


def _draw_text(group: Element, canvas: SvgCanvas, text: Text) -> None:
    x, y = canvas.pixels((text.at.real, text.at.imag)).tolist()
    size = text.size * canvas.scale
    element = add(group, "text", text.text, x=x, y=y, font_size=size, text_anchor=_ANCHORS[text.align])
    element.attrib |= {"stroke": hex_color(palette.ROOM), "stroke-width": number(_HALO * size), "stroke-opacity": "0.7"}
    element.attrib |= {"paint-order": "stroke", "xml:space": "preserve"} | ({"font-weight": "600"} if text.bold else {})
    if text.direction != 1:
        element.set(
            "transform", f"rotate({number(-math.degrees(cmath.phase(text.direction)))} {number(x)} {number(y)})"
        )


def _path(canvas: SvgCanvas, points: list[complex]) -> str:
    pixels = canvas.pixels([(point.real, point.imag) for point in points])
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in pixels.tolist())
