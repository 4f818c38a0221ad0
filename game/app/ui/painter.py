"""Draws 2D text and shapes on imgui's draw lists. Text is never parsed as a format string or an imgui label."""

import functools
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from imgui_bundle import imgui

from game.app.ui import theme
from game.app.ui.box import Box
from game.app.ui.imgui_backend import Fonts
from game.app.ui.theme import Color, TextStyle
from game.files.disk import encodable
from game.geometry.shapes.outline import Point
from game.styles.icons import Icon, arc, frame
from game.styles.palette import Glyph

LEFT, CENTER, RIGHT, TOP_LEFT, TOP = (0.0, 0.5), (0.5, 0.5), (1.0, 0.5), (0.0, 0.0), (0.5, 0.0)
"""Anchors: the point of a text's box that is placed at the given position."""

Stroke = tuple[list[Any], int]
"""A polyline as imgui takes it: its points and flags."""

_MAX_TEXT_LENGTH = 1000
_NO_PIXEL_SNAP, _CLOSED = imgui.ImDrawFlags_.text_no_pixel_snap.value, imgui.ImDrawFlags_.closed.value
_STAR = [(math.sin(i * math.pi / 5), -math.cos(i * math.pi / 5), 0.47 if i % 2 else 1.0) for i in range(10)]
_GLYPHS: dict[Glyph, Sequence[Point]] = {
    Glyph.TRIANGLE: [(0, -1.1), (1, 0.7), (-1, 0.7)],
    Glyph.DIAMOND: [(0, -1.1), (0.75, 0), (0, 1.1), (-0.75, 0)],
    Glyph.SQUARE: frame(-0.72, -0.72, 0.72, 0.72)[:-1],
    Glyph.DISC: arc(0, 0, 0.82)[:-1],
    Glyph.STAR: [(x * reach, y * reach) for x, y, reach in _STAR],
}


class Painter:
    """Draws beneath imgui's own windows, or inside `on_top()` above them."""

    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self._opacity = 1.0
        self._on_top = False
        self._io = imgui.get_io()
        self._measured = functools.lru_cache(2048)(self._measure)
        self._placed = functools.lru_cache(512)(self._place)

    @property
    def canvas(self) -> imgui.ImDrawList:
        return imgui.get_foreground_draw_list() if self._on_top else imgui.get_background_draw_list()

    def packed(self, color: Color) -> int:
        return _packed(color, self._opacity)

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        before = self._opacity
        self._opacity *= opacity
        yield
        self._opacity = before

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self.canvas.push_clip_rect(*box.corners)
        yield
        self.canvas.pop_clip_rect()

    @contextmanager
    def on_top(self) -> Iterator[None]:
        before, self._on_top = self._on_top, True
        yield
        self._on_top = before

    def measure(self, text: str, style: TextStyle = theme.BODY, wrap: float = 0) -> Point:
        return self._measured(text[:_MAX_TEXT_LENGTH], style, wrap, self._io.display_framebuffer_scale.y)

    def _measure(self, text: str, style: TextStyle, wrap: float, _density: float) -> Point:
        """`_density` is only a cache key: letter widths differ between densities."""
        imgui.push_font(self.fonts[style.font], style.size)
        size = imgui.calc_text_size(_drawable(text), wrap_width=wrap or -1)
        imgui.pop_font()
        return size.x, size.y

    def shortened(self, text: str, style: TextStyle, width: float) -> str:
        """The text on one line, cut with an ellipsis if it is wider than `width`."""
        text = " ".join(_drawable(text).split())
        while len(text) > 1 and (full := self.measure(text, style)[0]) > width:
            text = text[: max(0, min(len(text) - 2, int(len(text) * width / full)))].rstrip() + "…"
        return text

    def lines(self, text: str, style: TextStyle, width: float) -> list[str]:
        """The text broken between words into lines of at most `width`."""
        if self.measure(text, style)[0] <= width:
            return text.splitlines()
        lines: list[str] = []
        for paragraph in _drawable(text).splitlines():
            lines.append("")
            for word in paragraph.split():
                longer = f"{lines[-1]} {word}".lstrip()
                if lines[-1] and self.measure(longer, style)[0] > width:
                    lines.append(word)
                else:
                    lines[-1] = longer
        return lines

    def text(
        self,
        at: Point,
        text: str,
        style: TextStyle = theme.BODY,
        color: Color = theme.TEXT,
        anchor: Point = TOP_LEFT,
        wrap: float = 0,
    ) -> Box:
        """Returns the box that the text covers."""
        box, corner, drawable = self._placed(
            at[0], at[1], text[:_MAX_TEXT_LENGTH], style, anchor, wrap, self._io.display_framebuffer_scale.y
        )
        if drawable:
            canvas = self.canvas
            canvas.push_draw_flag(_NO_PIXEL_SNAP, True)
            canvas.add_text(self.fonts[style.font], style.size, corner, self.packed(color), drawable, wrap)
            canvas.pop_draw_flag()
        return box

    def _place(
        self, x: float, y: float, text: str, style: TextStyle, anchor: Point, wrap: float, density: float
    ) -> tuple[Box, imgui.ImVec2, str]:
        width, height = self.measure(text, style, wrap)
        box = Box(x - anchor[0] * width, y - anchor[1] * height, width, height)
        # imgui would snap it to a whole point. It is sharp when its baseline lies on a whole device pixel.
        ascent = round(self.fonts[style.font].get_font_baked(style.size).ascent)
        corner = round(box.left * density) / density, round((box.top + ascent) * density) / density - ascent
        return box, imgui.ImVec2(*corner), _drawable(text)

    def centered(
        self, top: Point, lines: Iterable[str], style: TextStyle = theme.BODY, color: Color = theme.TEXT
    ) -> float:
        """Lines one below another, each centred. Returns the y below the last."""
        x, y = top
        for line in lines:
            self.text((x, y), line, style, color, TOP)
            y += style.size * theme.LEADING
        return y

    def fill(self, box: Box, color: Color, rounding: float = theme.ROUNDING) -> None:
        self.canvas.add_rect_filled(*box.corners, self.packed(color), rounding)

    def frame(self, box: Box, color: Color, rounding: float = theme.ROUNDING, thickness: float = 1) -> None:
        self.canvas.add_rect(*box.corners, self.packed(color), rounding=rounding, thickness=thickness)

    def panel(self, box: Box, rounding: float = 16) -> None:
        self.fill(box, theme.PANEL, rounding)
        self.frame(box, theme.LINE, rounding)

    def gradient(self, box: Box, top: Color, bottom: Color) -> None:
        first, last = self.packed(top), self.packed(bottom)
        self.canvas.add_rect_filled_multi_color(*box.corners, first, first, last, last)

    def line(self, points: Iterable[Point], color: Color, thickness: float = 1.5) -> None:
        path, flags = _polyline(list(points))
        self.canvas.add_polyline(path, self.packed(color), thickness=thickness, flags=flags)

    def strokes(self, strokes: Iterable[Stroke], color: Color, thickness: float = 1.5) -> None:
        """Many lines that `stroke` has prepared, for a drawing that is kept between frames."""
        add_polyline, packed = self.canvas.add_polyline, self.packed(color)
        for path, flags in strokes:
            add_polyline(path, packed, thickness, flags)

    def segment(self, start: Point, end: Point, color: Color, thickness: float = 1) -> None:
        self.canvas.add_line(start, end, self.packed(color), thickness)

    def polygon(self, points: Iterable[Point], color: Color) -> None:
        """The points go clockwise on screen."""
        self.canvas.add_concave_poly_filled(list(points), self.packed(color))

    def shaded(self, corners: Sequence[tuple[Point, Color]]) -> None:
        """A fan of triangles from the first corner, with the colours blended between corners."""
        canvas, blank = self.canvas, imgui.get_font_tex_uv_white_pixel()
        first, *others = ((point, blank, self.packed(color)) for point, color in corners)
        canvas.prim_reserve(3 * (len(others) - 1), 3 * (len(others) - 1))
        for pair in pairwise(others):
            for vertex in (first, *pair):
                canvas.prim_vtx(*vertex)

    def glow(self, center: Point, radius: float, color: Color) -> None:
        self.shaded([(center, color), *((point, color.faded(0)) for point in arc(*center, radius))])

    def disc(self, center: Point, radius: float, color: Color) -> None:
        self.canvas.add_circle_filled(center, radius, self.packed(color))

    def ring(self, center: Point, radius: float, color: Color, thickness: float = 1.5) -> None:
        self.canvas.add_circle(center, radius, self.packed(color), thickness=thickness)

    def icon(self, icon: Icon, center: Point, size: float = 20, color: Color = theme.TEXT) -> None:
        self.strokes([_icon_stroke(tuple(line), center, size) for line in icon], color, 1.6)

    def star(self, center: Point, radius: float, earned: bool) -> None:
        points = [(center[0] + x * reach * radius, center[1] + y * reach * radius) for x, y, reach in _STAR]
        if earned:
            self.polygon(points, theme.GOLD)
        else:
            self.line([*points, points[0]], theme.FAINT, max(1, radius / 14))

    def glyph(self, glyph: Glyph, center: Point, radius: float, color: Color) -> None:
        """The shape that stands for a colour of light on the bench."""
        self.polygon([(center[0] + x * radius, center[1] + y * radius) for x, y in _GLYPHS[glyph]], color)

    def image(self, texture: int, box: Box, rounding: float = theme.ROUNDING) -> None:
        """An OpenGL texture, top row first."""
        self.canvas.add_image_rounded(
            imgui.ImTextureRef(texture), *box.corners, (0, 0), (1, 1), self.packed(theme.WHITE), rounding
        )


@functools.lru_cache(1024)
def _packed(color: Color, opacity: float) -> int:
    alpha = round(255 * min(max(color.alpha * opacity, 0), 1))
    return color.red | color.green << 8 | color.blue << 16 | alpha << 24


def _polyline(points: list[Any]) -> Stroke:
    """One that ends where it starts is closed."""
    closed = len(points) > 2 and math.dist(points[0], points[-1]) < 1e-6
    return (points[:-1], _CLOSED) if closed else (points, 0)


def stroke(points: Iterable[Point]) -> Stroke:
    path, flags = _polyline(list(points))
    return [imgui.ImVec2(*point) for point in path], flags


@functools.lru_cache(512)
def _icon_stroke(line: tuple[Point, ...], center: Point, size: float) -> Stroke:
    return stroke((center[0] + x * size / 20, center[1] + y * size / 20) for x, y in line)


def _drawable(text: str) -> str:
    """Truncated and made valid UTF-8, since it may come from a path or a user's level."""
    return encodable(text[:_MAX_TEXT_LENGTH])
