"""Light as SVG lines that add up where they cross."""

from collections import defaultdict
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

import numpy as np

from game.files.svg.canvas import SvgCanvas, add, number
from game.geometry.shapes.outline import Floats
from game.optics.color import displayed, linear_color
from game.optics.ended import Ended
from game.puzzle.simulate.drawn import drawn_light
from game.styles.palette import hex_color

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

MOST_LINES = 20_000
"""More than a browser draws quickly. Denser light is drawn from a sample."""

_BRIGHT = 0.04
"""The share of a laser's power from which a leg is a beam of its own, with a hot core and a spark."""


def draw_light(field: Element, canvas: SvgCanvas, light: "Light", unit_power: float) -> None:
    light = drawn_light(light, canvas.unit)
    lines, colors, powers = _merged(canvas, light, unit_power)
    # A leg of a curve has square ends, since round ones would overlap as beads.
    curves = _keys(canvas, light.segments[(light.ended == Ended.CURVED) | (light.ended[light.parent] == Ended.CURVED)])
    caps = [{"stroke_linecap": "butt"} if tuple(line) in curves else {} for line in lines.tolist()]
    group = add(field, "g", id="light", fill="none", stroke_linecap="round", style="mix-blend-mode:screen")
    rays = Element("g", id="rays")
    by_color = defaultdict(list)
    for row, color in enumerate((displayed(colors) * 15).round() / 15):
        by_color[hex_color(color)].append(row)
    for stroke, rows in by_color.items():
        same = add(rays, "g", stroke=stroke, style="mix-blend-mode:screen")
        for row in rows:
            add(same, "path", d=_line(lines[row]), stroke_opacity=f"{_opacity(powers[row]):.3g}", **caps[row])
    add(group, "defs").append(rays)
    add(group, "use", href="#rays", stroke_width=6, filter="url(#halo)", opacity=0.8)
    add(group, "use", href="#rays", stroke_width=2)
    cores = add(group, "g", stroke="#fff", stroke_width=0.7)
    for row in np.flatnonzero(powers >= _BRIGHT).tolist():
        add(cores, "path", d=_line(lines[row]), stroke_opacity=0.7 * min(powers[row], 1) ** 0.5, **caps[row])
    _draw_ends(group, canvas, light, unit_power)


def _keys(canvas: SvgCanvas, segments: Floats) -> set[tuple[float, ...]]:
    return set(map(tuple, _in_pixels(canvas, segments).tolist()))


def _in_pixels(canvas: SvgCanvas, segments: Floats) -> Floats:
    return canvas.pixels(segments.reshape(-1, 2)).reshape(-1, 4).round(2)


def _merged(canvas: SvgCanvas, light: "Light", unit_power: float) -> tuple[Floats, Floats, Floats]:
    """Each line with its linear colour and its power. Legs that coincide, as white light's do, become one."""
    rows, weights = _sample(light.power / unit_power, 24 * MOST_LINES)
    lines, line_of = np.unique(_in_pixels(canvas, light.segments[rows]), axis=0, return_inverse=True)
    colors = np.zeros((len(lines), 3))
    np.add.at(colors, line_of.ravel(), linear_color(light.wavelength[rows]) * weights[:, None])
    kept, powers = _sample(np.bincount(line_of.ravel(), weights, len(lines)).astype(float), MOST_LINES)
    return lines[kept], colors[kept], powers


def _sample(powers: Floats, most: int) -> tuple[np.ndarray, Floats]:
    """Importance sampling: about `most` rows, and their powers scaled up to keep the total."""
    if len(powers) <= most:
        return np.arange(len(powers)), powers
    chance = np.minimum(np.sqrt(powers) * most / np.sqrt(powers).sum(), 1)
    rows = np.flatnonzero(np.random.default_rng(0).random(len(powers)) < chance)
    return rows, powers[rows] / chance[rows]


def _opacity(power: float) -> float:
    """Between perceptual and linear, so that one faint ray shows and a thousand do not saturate."""
    return float(min(2.2 * power**0.6, 1))


def _line(ends: Floats) -> str:
    x0, y0, x1, y1 = map(number, ends.tolist())
    return f"M{x0} {y0}L{x1} {y1}"


def _draw_ends(group: Element, canvas: SvgCanvas, light: "Light", unit_power: float) -> None:
    """A spark where a beam is absorbed or leaks, and a ring where a limit cut it."""
    lost = light.lost / unit_power
    for row in np.flatnonzero((lost >= _BRIGHT / 2) & (light.ended != Ended.ESCAPED))[:500]:
        x, y = canvas.pixels(light.segments[row, 2:])
        if light.is_cut[row]:
            ring = add(group, "circle", cx=x, cy=y, r=7, stroke="#dbebff", stroke_dasharray="3 2.5")
            add(ring, "title", "A limit cut the beam here")
        else:
            color = hex_color(displayed(linear_color(light.wavelength[row])))
            add(group, "circle", cx=x, cy=y, r=3 + 5 * min(lost[row], 1) ** 0.5, fill=color, filter="url(#halo)")
