"""Light as SVG lines that add up where they cross."""

from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from game.compiled import Records
from game.files.svg.canvas import SvgCanvas, add, number
from game.geometry.shapes.outline import Flags, Floats, Indices
from game.optics.color import displayed, linear_color
from game.optics.ended import Ended
from game.puzzle.simulate.drawn import drawn_legs, ends_of
from game.styles.palette import hex_color

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

MOST_LINES = 20_000
"""More than a browser draws quickly. Denser light is drawn from a sample."""

_BRIGHT = 0.04
"""The share of a laser's power from which a leg is a beam of its own, with a hot core and a spark."""
_FADING, _FADING_STEPS = 0.7, 8
"""A leg that keeps less than this share of its power is drawn in steps, each fainter."""


class Lines(NamedTuple):
    """One row a line. Legs that coincide, as white light's do, are one line."""

    ends: Floats
    """In pixels."""
    hues: Floats
    spans: Floats
    """The least and the greatest wavelength."""
    launched: Floats
    """The power with which its rays left their laser."""
    share: Floats
    """Of that, what is left."""
    laser: Indices
    is_piece: Flags
    """Whether it is a piece of a curve or of a fading leg. Round ends would overlap as beads."""


def light_lines(canvas: SvgCanvas, light: "Light", most_rays: int | None = None) -> Lines:
    """Of a laser with more than `most_rays`, that many are drawn, evenly spaced."""
    legs = drawn_legs(light, canvas.unit)
    segments, powers, wavelengths = ends_of(legs), legs["power"], legs["wavelength"]
    rows, gain = np.arange(len(legs)), np.ones(len(legs))
    if most_rays:
        gain = np.maximum([laser.rays / most_rays for laser in light.level.laser], 1)[legs["laser"]]
        rows = np.flatnonzero(legs["ray"] // gain != (legs["ray"] - 1) // gain)
    some, boost = _sample(powers[rows], 24 * MOST_LINES)
    rows = rows[some]
    launched = powers[legs["first"][rows]]
    share, kept = powers[rows] / launched, legs["arriving"][rows] / np.maximum(powers[rows], 1e-300)
    launched = launched * gain[rows] * boost

    steps = np.where((kept < _FADING) & (len(rows) < MOST_LINES / 2), _FADING_STEPS, 1)
    leg = np.repeat(np.arange(len(rows)), steps)
    rows, steps, step = rows[leg], steps[leg], np.arange(len(leg)) - (np.cumsum(steps) - steps)[leg]
    start, way = segments[rows, :2], (segments[rows, 2:] - segments[rows, :2]) / steps[:, None]
    points = np.hstack([start + way * step[:, None], start + way * (step[:, None] + 1)])
    launched, power = launched[leg], (launched * share)[leg] * kept[leg] ** (step / steps)

    pixels = canvas.pixels(points.reshape(-1, 2)).reshape(-1, 4).round(2)
    ends, first, line = np.unique(pixels, axis=0, return_index=True, return_inverse=True)
    line, colors, spans = line.ravel(), np.zeros((len(ends), 3)), np.tile((np.inf, 0), (len(ends), 1))
    np.add.at(colors, line, linear_color(wavelengths[rows]) * power[:, None])
    np.minimum.at(spans[:, 0], line, wavelengths[rows])
    np.maximum.at(spans[:, 1], line, wavelengths[rows])
    # Light that retraces a line must not count its ray twice.
    _, once = np.unique(line * (len(legs) + 1) + legs["first"][rows], return_index=True)
    launched = np.bincount(line[once], launched[once], len(ends)).astype(float)
    power = np.bincount(line, power, len(ends)).astype(float)
    is_curved = legs["ended"] == Ended.CURVED
    is_piece = (is_curved[rows] | is_curved[legs["parent"][rows]] | (steps > 1))[first]
    some, boost = _sample(power, MOST_LINES)
    looks = displayed(colors[some]), spans[some], launched[some] * boost, (power / launched)[some]
    return Lines(ends[some], *looks, legs["laser"][rows[first[some]]].astype(np.intp), is_piece[some])


def draw_light(field: Element, canvas: SvgCanvas, light: "Light", unit_power: float) -> None:
    lines = light_lines(canvas, light)
    powers = lines.launched * lines.share / unit_power
    # Between perceptual and linear, so that one faint ray shows and a thousand do not saturate. The share comes
    # after the limit, so that a reflection is fainter than its beam however strong that is.
    opacities = np.minimum(2.2 * (lines.launched / unit_power) ** 0.6, 1.3) * lines.share**0.65
    caps = [{"stroke_linecap": "butt"} if is_piece else {} for is_piece in lines.is_piece.tolist()]
    group = add(field, "g", id="light", fill="none", stroke_linecap="round", style="mix-blend-mode:screen")
    rays = Element("g", id="rays")
    by_color = defaultdict(list)
    for row, color in enumerate((lines.hues * 15).round() / 15):
        by_color[hex_color(color)].append(row)
    for stroke, rows in by_color.items():
        same = add(rays, "g", stroke=stroke, style="mix-blend-mode:screen")
        for row in rows:
            add(same, "path", d=line_path(lines.ends[row]), stroke_opacity=f"{min(opacities[row], 1):.3g}", **caps[row])
    add(group, "defs").append(rays)
    add(group, "use", href="#rays", stroke_width=6, filter="url(#halo)", opacity=0.8)
    add(group, "use", href="#rays", stroke_width=2)
    cores = add(group, "g", stroke="#fff", stroke_width=0.7)
    for row in np.flatnonzero((powers >= _BRIGHT) & (lines.share >= 2 * _BRIGHT)).tolist():
        add(cores, "path", d=line_path(lines.ends[row]), stroke_opacity=0.7 * min(powers[row], 1) ** 0.5, **caps[row])
    _draw_ends(group, canvas, drawn_legs(light, canvas.unit), unit_power)


def _sample(powers: Floats, most: int) -> tuple[Indices, Floats]:
    """Importance sampling: about `most` rows, and the factors on their powers that keep the total."""
    if len(powers) <= most:
        return np.arange(len(powers)), np.ones(len(powers))
    chance = np.minimum(np.sqrt(powers) * most / np.sqrt(powers).sum(), 1)
    rows = np.flatnonzero(np.random.default_rng(0).random(len(powers)) < chance)
    return rows, 1 / chance[rows]


def line_path(ends: Floats) -> str:
    x0, y0, x1, y1 = map(number, ends.tolist())
    return f"M{x0} {y0}L{x1} {y1}"


def _draw_ends(group: Element, canvas: SvgCanvas, legs: Records, unit_power: float) -> None:
    """A spark where a beam is absorbed or leaks, and a ring where a limit cut it."""
    lost = legs["lost"] / unit_power
    for row in np.flatnonzero((lost >= _BRIGHT / 2) & (legs["ended"] != Ended.ESCAPED))[:500]:
        x, y = canvas.pixels(ends_of(legs)[row, 2:])
        if legs["is_cut"][row]:
            ring = add(group, "circle", cx=x, cy=y, r=7, stroke="#dbebff", stroke_dasharray="3 2.5")
            add(ring, "title", "A limit cut the beam here")
        else:
            color = hex_color(displayed(linear_color(legs["wavelength"][row])))
            add(group, "circle", cx=x, cy=y, r=3 + 5 * min(lost[row], 1) ** 0.5, fill=color, filter="url(#halo)")
