"""A level's parts as SVG. Each is a group whose title is its id."""

import math
from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from game.files.problems import printable
from game.files.svg.canvas import SvgCanvas, add, hex_color, number
from game.geometry.shapes.outline import Outline
from game.optics.color import beam_color
from game.puzzle.model.bodies import Body
from game.puzzle.model.kinds import Fiber, Glass, Lens, Mirror, Polarizer, Splitter, Wall
from game.puzzle.model.parts import Detector, Gem, Laser, Optic, Part, Receiver, Target, Zone

ACCENT, PALE, DIM = "#ffb847", "#dbebff", "#8794ad"
_STEEL, _SLATE, _ICE, _TEAL, _LILAC = "#8fa1bd", "#333949", "#73bfff", "#59e6d9", "#bdadff"
_DANGER, _GEM, _INK = "#ff5461", "#e099ff", "#0b0e17"

Layer = dict[str, Any]
"""The attributes of one drawing of an outline."""


def draw_body(field: Element, canvas: SvgCanvas, body: Body) -> None:
    optic, group = body.optic, _group(field, body.optic)
    filled = body.outline.closed and not optic.hollow
    if optic.tray or optic.turn:
        _draw(group, canvas, body.outline, [_stroke(ACCENT, 13, 0.22)])
    if isinstance(optic, Fiber):
        _draw(
            group, canvas, body.outline, [_fill(_ICE if optic.cladding is None else _TEAL, 0.1) | _stroke(PALE, 1, 0.5)]
        )
        _draw(group, canvas, _sides(body.outline), _fiber_layers(optic))
    else:
        _draw(group, canvas, body.outline, _layers(optic, filled))
    if isinstance(optic, Mirror) and optic.back != "mirror" and not body.outline.closed:
        _draw_backing(group, canvas, body.outline, _SLATE if optic.back == "wall" else _ICE)
    if isinstance(optic, Lens):
        _draw_arrowheads(group, canvas, body.outline, outward=optic.focal > 0)
    if optic.is_pivot:
        x, y = canvas.pixels(body.at)
        add(group, "circle", cx=x, cy=y, r=3.5, fill=_INK, stroke=ACCENT, stroke_width=1.5)


def draw_zone(field: Element, canvas: SvgCanvas, zone: Zone) -> None:
    layer = _fill(ACCENT, 0.04) | _stroke(ACCENT, 1.2, 0.5) | {"stroke_dasharray": "8 6"}
    _draw(_group(field, zone), canvas, zone.outline(), [layer])


def draw_detector(field: Element, canvas: SvgCanvas, detector: Detector) -> None:
    ticks = _stroke(_TEAL, 8, 0.6) | {"stroke_dasharray": "1 8", "stroke_linecap": "butt"}
    _draw(_group(field, detector), canvas, Outline.through(detector.line, closed=False), [ticks, _stroke(_TEAL, 1.2)])


def draw_laser(field: Element, canvas: SvgCanvas, laser: Laser, degrees: float) -> None:
    x, y = canvas.pixels(laser.at)
    group = _group(field, laser, transform=f"translate({number(x)} {number(y)}) rotate({number(-degrees)})")
    color = hex_color(beam_color(*laser.wavelengths))
    casing: Layer = {"fill": "#2b303e", "stroke": ACCENT if laser.turn else _STEEL, "stroke_width": 1.4}
    if laser.spread > 180:
        add(group, "circle", r=9, **casing)
        add(group, "circle", r=4.5, fill=color)
        return
    half = max(laser.width * canvas.scale / 2 + 4, 10.0)
    length = 34 if half == 10 else 16
    add(group, "rect", x=-length, y=-half, width=length, height=2 * half, rx=4, **casing)
    add(group, "path", d=f"M-5 {number(5 - half)}V{number(half - 5)}", **_stroke(color, 3))


def draw_receiver(field: Element, canvas: SvgCanvas, receiver: Receiver, fill: float) -> None:
    """`fill` is how much of what it needs has arrived, from 0 to 1."""
    x, y = canvas.pixels(receiver.at)
    group = _group(field, receiver, transform=f"translate({number(x)} {number(y)})")
    radius, color = max(receiver.radius * canvas.scale, 3.0), _receiver_color(receiver)
    is_open = not isinstance(receiver, Target) or receiver.through
    if fill >= 1:
        add(group, "circle", r=radius * 1.2, fill=color, opacity=0.55, filter="url(#halo)")
    ring = _stroke(color, 2) | {"stroke_dasharray": "5 4" if is_open else "none"}
    add(group, "circle", r=radius, fill="none" if is_open else _INK, **ring)
    arm = number(radius * 0.45)
    if isinstance(receiver, Gem):
        add(group, "path", d=f"M0 -{arm}L{arm} 0L0 {arm}L-{arm} 0Z", **_fill(color, fill), **_stroke(color, 1.5))
    elif isinstance(receiver, Target) and receiver.is_sensor:
        add(group, "path", d=f"M-{arm} -{arm}L{arm} {arm}M{arm} -{arm}L-{arm} {arm}", **_stroke(color, 2))
    else:
        add(group, "circle", r=radius * (0.15 + 0.57 * math.sqrt(fill)), fill=color)


def _receiver_color(receiver: Receiver) -> str:
    if receiver.tint:
        return _tint(receiver)
    if isinstance(receiver, Target):
        return _DANGER if receiver.is_sensor else PALE
    return _GEM


def _layers(optic: Optic, filled: bool) -> list[Layer]:
    """A filter is a tinted pane, and so is any kind with no look of its own."""

    def inside(color: str, opacity: float = 1) -> Layer:
        return _fill(color, opacity) if filled else {}

    match optic:
        case Glass():
            return [_stroke(_ICE, 6, 0.1), _fill(_ICE, 0.11) | _stroke("#b4d9ff", 1.3, 0.85)]
        case Mirror() if optic.band:
            return [inside(_ICE, 0.08) | _stroke(_tint(optic), 6, 0.8), _stroke(PALE, 1.3)]
        case Mirror():
            body = inside("url(#metal)") or _stroke("#66738a", 5)
            return [body, _stroke("#f2faff", 1.6, 0.35 + 0.65 * optic.reflectance)]
        case Splitter():
            tint = _tint(optic) if optic.band else _ICE
            return [inside(tint, 0.08) | _stroke(tint, 6, 0.35), _stroke(PALE, 2.5) | {"stroke_dasharray": "5 8"}]
        case Polarizer():
            marks = {"stroke_dasharray": "2 5", "stroke_linecap": "butt"}
            return [_stroke("#24213d", 12), _stroke(_LILAC, 9 if optic.passes == "p" else 3) | marks]
        case Lens():
            return [_stroke(_ICE, 7, 0.2), _stroke("#b4d9ff", 1.5)]
        case Wall() if filled:
            return [inside("#2a2f3c") | _stroke("#4f586b", 1.5)]
        case Wall():
            return [_stroke("#4f586b", 8), _stroke(_SLATE, 5.5)]
    tint = _tint(optic) if optic.tint else _STEEL
    return [inside(tint, 0.15) | _stroke(tint, 9, 0.4), _stroke(tint, 1.5)]


def _fiber_layers(fiber: Fiber) -> list[Layer]:
    if fiber.cladding == "mirror":
        return [_stroke("#66738a", 5), _stroke("#f2faff", 1.4)]
    if fiber.cladding is None:
        return [_stroke("#b4d9ff", 1.3, 0.85)]
    return [_stroke("#1a575e", 6), _stroke(_TEAL, 1.2)]


def _sides(outline: Outline) -> Outline:
    """A fibre without its mouths."""
    return Outline(np.delete(outline.edges, outline.mouths, axis=0), closed=False, chain_starts=(0, outline.mouths[0]))


def _draw_backing(group: Element, canvas: SvgCanvas, outline: Outline, color: str) -> None:
    """A band along the right of a one-sided mirror."""
    for line in outline.polylines(0.2 / canvas.scale):
        along = np.gradient(line, axis=0)
        right = along[:, ::-1] * (1, -1) / np.hypot(*along.T).clip(1e-300)[:, None]
        band = Outline.through(line + right * 5.5 / canvas.scale, closed=False)
        _draw(group, canvas, band, [_stroke(color, 6, 1 if color == _SLATE else 0.3) | {"stroke_linecap": "butt"}])


def _draw_arrowheads(group: Element, canvas: SvgCanvas, outline: Outline, outward: bool) -> None:
    """The textbook sign of a thin lens: they point outward if it converges."""
    first, last = (complex(*point) for point in outline.edges[0, :4].reshape(2, 2))
    for tip, other in ((first, last), (last, first)):
        back = (other - tip) / abs(other - tip) * (8 if outward else -8) / canvas.scale
        barbs = [(point.real, point.imag) for point in (tip + back * (1 + 0.8j), tip, tip + back * (1 - 0.8j))]
        _draw(group, canvas, Outline.through(barbs, closed=False), [_stroke("#b4d9ff", 1.5)])


def _group(field: Element, part: Part, **attributes: str) -> Element:
    group = add(field, "g", None, **{"class": part.kind}, **attributes)
    add(group, "title", printable(part.id))
    return group


def _draw(group: Element, canvas: SvgCanvas, outline: Outline, layers: Iterable[Layer]) -> None:
    path = canvas.path(outline)
    for layer in layers:
        add(group, "path", d=path, **layer)


def _stroke(color: str, width: float, opacity: float = 1) -> Layer:
    return {"stroke": color, "stroke_width": width} | ({"stroke_opacity": opacity} if opacity < 1 else {})


def _fill(color: str, opacity: float) -> Layer:
    return {"fill": color} | ({"fill_opacity": opacity} if opacity < 1 else {})


def _tint(part: Optic | Receiver) -> str:
    return hex_color(beam_color(*part.tint))
