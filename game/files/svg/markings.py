"""The flat markings of `game.styles.markings` as SVG."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from game.files.svg.canvas import SvgCanvas, add, number
from game.geometry.shapes.outline import Floats
from game.styles.base import svg_fill, svg_stroke
from game.styles.markings.ink import Marking, by_ink


def draw_markings(parent: Element, canvas: SvgCanvas, markings: Iterable[Marking]) -> None:
    pixels = canvas.scale * canvas.unit
    for ink, polygons, lines in by_ink(markings):
        areas = "".join(f"{_path(canvas, ring[:-1])}Z" for rings in polygons for ring in rings)
        line = svg_stroke(ink.color, ink.width * pixels, ink.opacity) if ink.width else {}
        period, share = ink.dash
        if share < 1:
            dashes = f"{number(period * share * pixels)} {number(period * (1 - share) * pixels)}"
            line |= {"stroke_dasharray": dashes, "stroke_linecap": "butt"}
        if areas and ink.glow:
            add(parent, "path", d=areas, filter="url(#halo)", **svg_stroke(ink.color, 8, ink.glow))
        if areas:
            # Overlapping areas of one ink must not cancel.
            fill = svg_fill(ink.fill, ink.fill_opacity) | {"fill_rule": "nonzero"} if ink.fill else {}
            add(parent, "path", d=areas, **line, **fill)
        if lines:
            add(parent, "path", d="".join(_path(canvas, chain) for chain in lines), **line)


def _path(canvas: SvgCanvas, chain: Floats) -> str:
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in canvas.pixels(chain * canvas.unit).tolist())
