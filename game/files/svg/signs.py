"""The signs of `game.styles.signs` as SVG."""

from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from game.files.svg.canvas import SvgCanvas, add, number
from game.puzzle.measuring.polarization import depends_on_polarization
from game.puzzle.measuring.timing import timings
from game.puzzle.model.level import Level
from game.puzzle.model.state import Setting, State
from game.styles.base import svg_stroke
from game.styles.palette import hex_color
from game.styles.scale import view_unit
from game.styles.signs.polarization import polarization_signs
from game.styles.signs.sign import moved
from game.styles.signs.timing import WORDS_GAP, caption_color, caption_place, gauge

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light


def draw_signs(
    parent: Element, canvas: SvgCanvas, level: Level, state: State, on: Setting, light: "Light | None"
) -> None:
    pixels, timed = canvas.scale * view_unit(level), timings(level, light)
    signs = polarization_signs(level, state, on, light) if depends_on_polarization(level) else []
    for at, drawing, heading in (*signs, *(gauge(level, timing) for timing in timed)):
        x, y = canvas.pixels(at).tolist()
        group = add(parent, "g", transform=f"translate({number(x)} {number(y)})")
        for points, width, color in moved(drawing, times=pixels * (heading or 1)):
            if len(points) == 1:
                add(group, "circle", cx=points[0].real, cy=-points[0].imag, r=width / 2, fill=hex_color(color))
            else:
                path = "L".join(f"{number(point.real)} {number(-point.imag)}" for point in points)
                add(group, "path", d=f"M{path}", **svg_stroke(color, width))
    for timing in timed:
        at, side = caption_place(level, timing.disc)
        (x, y), fill = canvas.pixels(at).tolist(), hex_color(caption_color(timing))
        y += 4 - side * WORDS_GAP * pixels
        add(parent, "text", timing.caption, x=x, y=y, font_size=13, text_anchor="middle", fill=fill)
