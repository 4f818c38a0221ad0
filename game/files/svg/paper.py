"""Turns a finished SVG picture into one for paper, and draws light for it as ink."""

import functools
import math
import re
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

import numpy as np

from game.files.svg.beams import Lines, light_lines, line_path
from game.files.svg.canvas import SvgCanvas, add, number
from game.geometry.shapes.outline import Flags, Floats
from game.optics.color import beam_color
from game.puzzle.model.components import Laser
from game.puzzle.model.level import Level
from game.styles.palette import Glyph, glyph_of, hex_color
from game.styles.paper import on_paper, ray_ink

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

# In pixels.
_WIDTH, _SHORTEST_ARROWED, _FAN_RADIUS, _NARROWEST_BEAM = 2.2, 70, 300, 60
_DENSE_RAYS, _MOST_RAYS, _MOST_ARROWS = 12, 600, 150
_DENSE_COVER = 0.3
"""The opacity of a wide beam where it leaves its laser. It leaves room for foci, which are darker."""
_LEAST_COVER = 0.06
"""Of one ray, so that a narrow beam still shows where it has spread out."""
_FEW_COLORS = 3
_FAINTEST = 0.012
"""Less is lost in a picture of 8 bits."""
_ARROW = "M7 0L-5 4.5L-2.5 0L-5 -4.5Z"
_GLYPHS = {
    Glyph.TRIANGLE: "M0 -6.5L6.5 5H-6.5Z",
    Glyph.DIAMOND: "M0 -7L7 0L0 7L-7 0Z",
    Glyph.SQUARE: "M-5 -5H5V5H-5Z",
    Glyph.DISC: "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0 -11 0Z",
    Glyph.STAR: "M0 -8L2.3 -2.3L8 0L2.3 2.3L0 8L-2.3 2.3L-8 0L-2.3 -2.3Z",
}


def recolor(element: Element) -> None:
    """Nothing glows on paper."""
    element[:] = [child for child in element if "filter" not in child.attrib]
    for name in ("fill", "stroke", "stop-color"):
        if re.fullmatch("#[0-9a-f]{6}", color := element.get(name, "")):
            element.set(name, _on_paper(color))
    for child in element:
        recolor(child)


@functools.lru_cache(1024)
def _on_paper(color: str) -> str:
    return hex_color(on_paper(np.array(list(bytes.fromhex(color[1:]))) / 255))


def draw_rays(group: Element, canvas: SvgCanvas, light: "Light") -> None:
    """Those that can be counted show their direction."""
    lasers, lines = light.level.laser, light_lines(canvas, light, _MOST_RAYS)
    is_countable = np.array([laser.rays < _DENSE_RAYS for laser in lasers])[lines.laser]
    whole = np.array([laser.power / min(laser.rays, _MOST_RAYS) for laser in lasers])[lines.laser]
    part = np.minimum(lines.launched / whole, 1)
    opacities = _opacities(light.level, canvas, lines, is_countable, part)
    widths, inks = _WIDTH * (0.55 + 0.45 * np.minimum(lines.share, 1) ** 0.5), ray_ink(lines.hues)
    # Inks multiply, so that colours on each other darken towards white light's ink, whichever is drawn last.
    hues, hue_of = np.unique((lines.hues * 5).round(), axis=0, return_inverse=True)
    layers = [add(group, "g", style="mix-blend-mode:multiply") if len(hues) > 1 else group for _ in hues]
    for row in np.flatnonzero(opacities >= _FAINTEST).tolist():
        stroke = {
            "stroke": hex_color(inks[row]),
            "stroke_width": widths[row],
            "stroke_opacity": f"{opacities[row]:.3g}",
        }
        add(layers[hue_of.flat[row]], "path", d=line_path(lines.ends[row]), stroke_linecap="butt", **stroke)
    _draw_arrows(group, canvas, light.level, lines, is_countable & (part > 0.3))


def _opacities(level: Level, canvas: SvgCanvas, lines: Lines, is_countable: Flags, part: Floats) -> Floats:
    """`part` is the share of a ray's colours that each line holds: less than 1 once white light is dispersed."""
    powers = np.array([laser.power for laser in level.laser])
    # Wide beams of many single colours mostly lie on each other, as a spectrum.
    spectra = {laser.wavelengths for laser in level.laser if laser.rays >= _DENSE_RAYS}
    dense = np.array([_cover(laser, canvas) for laser in level.laser]) * min(_FEW_COLORS / max(len(spectra), 1), 1)
    cover = np.where(is_countable, part**0.2, np.maximum(dense[lines.laser] * part**0.5, _LEAST_COVER))
    # Faint light is a stray reflection, unless it may be a fan or a rainbow. Faint rays that overlap add up.
    is_colorful = len(set(level.wavelengths)) > _FEW_COLORS
    gamma = 0.3 if level.grating or level.diffuser else np.where(is_countable | is_colorful, 0.42, 0.65)
    return np.asarray(cover * (powers / powers.max())[lines.laser] ** 0.25 * np.minimum(lines.share, 1) ** gamma)


def _cover(laser: Laser, canvas: SvgCanvas) -> float:
    """The opacity of each of its rays that gives the beam `_DENSE_COVER`."""
    across = max(laser.width * canvas.scale + math.radians(laser.spread) * _FAN_RADIUS, _NARROWEST_BEAM)
    return min(_DENSE_COVER * across / (min(laser.rays, _MOST_RAYS) * _WIDTH), 1)


def _draw_arrows(group: Element, canvas: SvgCanvas, level: Level, lines: Lines, is_countable: Flags) -> None:
    starts, stops = lines.ends.reshape(-1, 2, 2).transpose(1, 0, 2) @ (1, 1j)
    rows = np.flatnonzero(is_countable & (lines.share > 0.2) & (abs(stops - starts) > _SHORTEST_ARROWED))
    if len(rows) > _MOST_ARROWS:
        return
    has_glyphs = any(disc.tint for disc in level.discs) or any(optic.tint for optic in level.optics)
    for row, ink in zip(rows.tolist(), map(hex_color, ray_ink(lines.hues[rows])), strict=True):
        way = stops[row] - starts[row]
        reach = min(0.42 * abs(way), 0.14 * canvas.width)
        at, degrees = starts[row] + way / abs(way) * reach, np.degrees(np.angle(way))
        add(group, "path", d=_ARROW, fill=ink, transform=f"{_moved_to(at)} rotate({number(degrees)})")
        if has_glyphs:
            _draw_glyph(group, at + way / abs(way) * 24, glyph_of(*lines.spans[row].tolist()), ink)


def draw_wanted_colors(group: Element, canvas: SvgCanvas, level: Level) -> None:
    """Beside each target or gem that wants one colour, its glyph, which is all that tells colours apart in grey."""
    for disc in level.receivers:
        if disc.tint and not disc.colors:
            at = complex(*canvas.pixels(disc.at)) + (0.71 * disc.radius * canvas.scale + 7) * (1 - 1j)
            _draw_glyph(group, at, glyph_of(*disc.tint), hex_color(ray_ink(np.array([beam_color(*disc.tint)]))[0]))


def _draw_glyph(group: Element, at: complex, glyph: Glyph, ink: str) -> None:
    add(group, "path", d=_GLYPHS[glyph], fill=ink, stroke="#fff", stroke_width=1, transform=_moved_to(at))


def _moved_to(at: complex) -> str:
    return f"translate({number(at.real)} {number(at.imag)})"
