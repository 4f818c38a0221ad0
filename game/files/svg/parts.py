"""A level's parts as SVG. Each is a group whose title is its id."""

import math
from collections.abc import Iterable
from xml.etree.ElementTree import Element

import numpy as np

from game.files.problems import printable
from game.files.svg.canvas import SvgCanvas, add, number
from game.geometry.shapes.outline import Floats, Outline, Point
from game.optics.color import beam_color
from game.puzzle.model.bodies import Body
from game.puzzle.model.components import Laser
from game.puzzle.model.parts import Detector, Part, Zone
from game.puzzle.model.receivers import Gem, Receiver, Target
from game.styles import palette
from game.styles.base import Layer, svg_fill, svg_stroke
from game.styles.optics import GLASS_EDGE, style_of
from game.styles.palette import hex_color
from game.styles.shading import Shading, posed, shading_of

ACCENT, PALE, _STEEL = map(hex_color, (palette.ACCENT, palette.PALE, palette.STEEL))
DIM, _INK = "#8794ad", "#0b0e17"


def draw_body(field: Element, canvas: SvgCanvas, body: Body, *, is_movable: bool) -> None:
    optic, outline, group = body.optic, body.outline, part_group(field, body.optic)
    style = style_of(optic, closed=outline.closed).svg()
    if is_movable:
        _draw(group, canvas, outline, [svg_stroke(ACCENT, 13, 0.22)])
    if shading := shading_of(optic):
        _draw_shading(group, canvas, shading, body)
    _draw(group, canvas, outline, style.layers)
    if style.sides:
        _draw(group, canvas, _sides(outline), style.sides)
    if style.backing and not outline.closed:
        _draw_backing(group, canvas, outline, style.backing)
    if style.focal:
        _draw_arrowheads(group, canvas, outline, outward=style.focal > 0)
    if optic.is_pivot:
        x, y = canvas.pixels(body.at)
        add(group, "circle", cx=x, cy=y, r=3.5, fill=_INK, stroke=ACCENT, stroke_width=1.5)


def draw_zone(field: Element, canvas: SvgCanvas, zone: Zone) -> None:
    layer = svg_fill(ACCENT, 0.04) | svg_stroke(ACCENT, 1.2, 0.5) | {"stroke_dasharray": "8 6"}
    _draw(part_group(field, zone), canvas, zone.outline(), [layer])


def draw_detector(field: Element, canvas: SvgCanvas, detector: Detector) -> None:
    ticks = svg_stroke(palette.TEAL, 8, 0.6) | {"stroke_dasharray": "1 8", "stroke_linecap": "butt"}
    _draw(
        part_group(field, detector),
        canvas,
        Outline.through(detector.line, closed=False),
        [ticks, svg_stroke(palette.TEAL, 1.2)],
    )


def draw_laser(field: Element, canvas: SvgCanvas, laser: Laser, at: Point, degrees: float, size: float) -> None:
    """`size` is the share of its usual size that the housing has."""
    x, y = canvas.pixels(at)
    group = part_group(
        field, laser, transform=f"translate({number(x)} {number(y)}) rotate({number(-degrees)}) scale({number(size)})"
    )
    color = hex_color(beam_color(*laser.wavelengths))
    casing: Layer = {"fill": "#2b303e", "stroke": ACCENT if laser.turn or laser.tray else _STEEL, "stroke_width": 1.4}
    if laser.spread > 180:
        add(group, "circle", r=9, **casing)
        add(group, "circle", r=4.5, fill=color)
        return
    half = max(laser.width * canvas.scale / size / 2 + 4, 10.0)
    length = 34 if half == 10 else 16
    add(group, "rect", x=-length, y=-half, width=length, height=2 * half, rx=4, **casing)
    add(group, "path", d=f"M-5 {number(5 - half)}V{number(half - 5)}", **svg_stroke(color, 3))


def draw_receiver(field: Element, canvas: SvgCanvas, receiver: Receiver, fill: float) -> None:
    """`fill` is how much of what it needs has arrived, from 0 to 1."""
    x, y = canvas.pixels(receiver.at)
    group = part_group(field, receiver, transform=f"translate({number(x)} {number(y)})")
    radius, color = max(receiver.radius * canvas.scale, 3.0), _receiver_color(receiver)
    is_open = not isinstance(receiver, Target) or receiver.through
    if fill >= 1:
        add(group, "circle", r=radius * 1.2, fill=color, opacity=0.55, filter="url(#halo)")
    ring = svg_stroke(color, 2) | {"stroke_dasharray": "5 4" if is_open else "none"}
    add(group, "circle", r=radius, fill="none" if is_open else _INK, **ring)
    arm = number(radius * 0.45)
    if isinstance(receiver, Gem):
        add(group, "path", d=f"M0 -{arm}L{arm} 0L0 {arm}L-{arm} 0Z", **svg_fill(color, fill), **svg_stroke(color, 1.5))
    elif isinstance(receiver, Target) and receiver.is_sensor:
        add(group, "path", d=f"M-{arm} -{arm}L{arm} {arm}M{arm} -{arm}L-{arm} {arm}", **svg_stroke(color, 2))
    else:
        add(group, "circle", r=radius * (0.15 + 0.57 * math.sqrt(fill)), fill=color)


def _receiver_color(receiver: Receiver) -> str:
    if receiver.tint:
        return hex_color(beam_color(*receiver.tint))
    if isinstance(receiver, Target):
        return hex_color(palette.DANGER) if receiver.is_sensor else PALE
    return hex_color(palette.GEM)


def _sides(outline: Outline) -> Outline:
    """A tube's outline without its open ends."""
    return Outline(np.delete(outline.edges, outline.mouths, axis=0), closed=False, chain_starts=(0, outline.mouths[0]))


def _draw_shading(group: Element, canvas: SvgCanvas, shading: Shading, body: Body) -> None:
    def path(chains: Iterable[Floats]) -> str:
        pixels = (canvas.pixels(posed(chain, body.at, body.angle)).ravel().tolist() for chain in chains)
        return "".join("M" + " ".join(map(number, each)) for each in pixels)

    # With smooth edges, a seam would show between each two bands.
    bands = add(group, "g", None, shape_rendering="crispEdges", **{"class": "index"})
    for opacity, polygons in shading.bands:
        rings = (ring for polygon in polygons for ring in polygon)
        add(bands, "path", d=path(rings), fill=hex_color(shading.color), fill_opacity=f"{opacity:.3f}")
    if shading.contours:
        add(group, "path", d=path(shading.contours), **svg_stroke(shading.color, 0.8, 0.25))


def _draw_backing(group: Element, canvas: SvgCanvas, outline: Outline, layer: Layer) -> None:
    """A band along the right of a one-sided mirror."""
    for line in outline.polylines(0.2 / canvas.scale):
        along = np.gradient(line, axis=0)
        right = along[:, ::-1] * (1, -1) / np.hypot(*along.T).clip(1e-300)[:, None]
        band = Outline.through(line + right * 5.5 / canvas.scale, closed=False)
        _draw(group, canvas, band, [layer | {"stroke_linecap": "butt"}])


def _draw_arrowheads(group: Element, canvas: SvgCanvas, outline: Outline, outward: bool) -> None:
    """The textbook symbol of a thin lens: the arrowheads point outward if it converges."""
    first, last = (complex(*point) for point in outline.edges[0, :4].reshape(2, 2))
    for tip, other in ((first, last), (last, first)):
        back = (other - tip) / abs(other - tip) * (8 if outward else -8) / canvas.scale
        barbs = [(point.real, point.imag) for point in (tip + back * (1 + 0.8j), tip, tip + back * (1 - 0.8j))]
        _draw(group, canvas, Outline.through(barbs, closed=False), [svg_stroke(GLASS_EDGE, 1.5)])


def part_group(field: Element, part: Part, **attributes: str) -> Element:
    group = add(field, "g", None, **{"class": part.kind}, **attributes)
    add(group, "title", printable(part.id))
    return group


def _draw(group: Element, canvas: SvgCanvas, outline: Outline, layers: Iterable[Layer]) -> None:
    path = canvas.path(outline)
    for layer in layers:
        add(group, "path", d=path, **layer)
