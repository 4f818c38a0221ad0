"""The styles of polarisers, waveplates, gratings and diffusers."""

import math

from game.optics.color import beam_color
from game.puzzle.model.kinds.wave_optics import Diffuser, Grating, Polarizer, Waveplate
from game.styles.base import OpticStyle, SvgStyle, TrayMark, TrayStyle, svg_stroke
from game.styles.icons import Icon, arc
from game.styles.palette import CHALK, LILAC, PALE, ROSE, SLATE, STEEL, TEXT, mixed
from game.styles.solid import Material, SolidStyle, Stroke, one_sided, pane

_MOUNT = 0.14, 0.13, 0.24
_SPECTRUM = [mixed(beam_color(nm), PALE, 0.3) for nm in (450, 515, 578, 640)]


def _beside(aside: float) -> list[tuple[float, float]]:
    """A tray mark's points, all along the piece."""
    return [(step / 12, aside) for step in range(13)]


def _across(count: int, reach: float) -> list[list[tuple[float, float]]]:
    return [[((bar + 0.5) / count, side * reach) for side in (-1, 1)] for bar in range(count)]


_FRAME = [*_beside(5), *_beside(-5)[::-1], (0, 5)]


class PolarizerStyle(OpticStyle):
    """Dots for s and bars for p, as textbooks draw them. Between the two, the bars lean by the axis."""

    optic: Polarizer

    @staticmethod
    def icon() -> Icon:
        return [arc(0, 0, 8.5), [(0, -8), (0, 8)], [(-4, -7), (-4, 7)], [(4, -7), (4, 7)]]

    def solid(self) -> SolidStyle:
        mount = Stroke(0, 0.075, _MOUNT, 0.9), Stroke(0.066, 0.08, LILAC, 0.8)
        if self.optic.may_turn:  # its dial shows the axis
            return pane(LILAC, *mount, Stroke(0, 0.05, LILAC, 0.22), Stroke(0, 0.012, LILAC, dash=(0.06, 0.5, 0)))
        axis = math.radians(self.optic.own_axis)
        if abs(math.sin(axis)) < 0.1:
            return pane(LILAC, *mount, Stroke(0, 0.022, PALE, dash=(0.14, 0.3, 0)))
        period, slant = 0.09 / abs(math.sin(axis)) ** 0.75, round(1 / math.tan(axis), 3)
        return pane(LILAC, *mount, Stroke(0, 0.055, LILAC, dash=(period, 0.3, slant)))

    def svg(self) -> SvgStyle:
        length = 3 + round(6 * abs(math.sin(math.radians(self.optic.own_axis))))
        marks = svg_stroke(LILAC, 2 if self.optic.may_turn else length, stroke_dasharray="2 5", stroke_linecap="butt")
        return SvgStyle([svg_stroke("#24213d", 12), marks])

    def tray(self) -> TrayStyle:
        is_dotted = not self.optic.may_turn and self.optic.own_axis % 180 == 0
        bars = [TrayMark(bar, PALE if is_dotted else LILAC, 2) for bar in _across(7, 1 if is_dotted else 3)]
        return TrayStyle(LILAC, marks=[TrayMark(_FRAME, LILAC), *bars])


class WaveplateStyle(OpticStyle):
    """A clear crystal with a line along it for each quarter wave."""

    optic: Waveplate

    @staticmethod
    def icon() -> Icon:
        return [arc(0, 0, 8.5), [(x / 2, -3.5 * math.sin(math.pi * x / 11)) for x in range(-11, 12)]]

    @property
    def _is_half_wave(self) -> bool:
        return abs(self.optic.retardance % 1 - 0.5) < 0.125

    def solid(self) -> SolidStyle:
        body = Stroke(0, 0.075, mixed(_MOUNT, ROSE, 0.35), 0.6), Stroke(0.068, 0.08, ROSE, 0.85, shine=0.4)
        start, stop = (0.016, 0.032) if self._is_half_wave else (0, 0.009)
        return pane(ROSE, *body, Stroke(start, stop, mixed(ROSE, PALE, 0.6), 0.95))

    def svg(self) -> SvgStyle:
        body, line = mixed(_MOUNT, ROSE, 0.2), mixed(ROSE, PALE, 0.6)
        lines = [svg_stroke(line, 5), svg_stroke(body, 2.6)] if self._is_half_wave else [svg_stroke(line, 1.3)]
        return SvgStyle([self.inside(ROSE, 0.08) | svg_stroke(ROSE, 12, 0.85), svg_stroke(body, 10), *lines])

    def tray(self) -> TrayStyle:
        lines = [TrayMark(_beside(aside)[1:-1], PALE) for aside in ((-1.7, 1.7) if self._is_half_wave else (0,))]
        return TrayStyle(ROSE, marks=[TrayMark(_FRAME, ROSE), *lines])


class GratingStyle(OpticStyle):
    """Rulings in the colours of the spectrum, on a mirror if it reflects."""

    optic: Grating

    @staticmethod
    def icon() -> Icon:
        rulings = [[(-3, y), (-3, y + 2)] for y in (-9, -5, -1, 3, 7)]
        return [*rulings, [(-10, 0), (-6, 0)], *([(0, y / 4), (9, y)] for y in (-7, 0, 7))]

    def solid(self) -> SolidStyle:
        rulings = [
            one_sided(0.045 * band - 0.09, 0.045 * band - 0.045, color, 0.85, dash=(0.075, 0.55, 0), shine=0.2)
            for band, color in enumerate(_SPECTRUM)
        ]
        if not self.optic.reflects:
            return pane(PALE, *rulings)
        strokes = *rulings, Stroke(0, 0.034, SLATE), Stroke(0, 0.017, PALE, shine=0.25)
        return SolidStyle(Material(STEEL, gloss=1), strokes, Material((0.25, 0.3, 0.39), gloss=0.7), thickness=0.04)

    def svg(self) -> SvgStyle:
        rulings = [
            svg_stroke(color, 13, stroke_dasharray="3 19", stroke_dashoffset=f"{-5.5 * band:g}", stroke_linecap="butt")
            for band, color in enumerate(_SPECTRUM)
        ]
        if not self.optic.reflects:
            return SvgStyle(rulings)
        metal = self.inside("url(#metal)") | svg_stroke(SLATE, 13)
        return SvgStyle([metal, *rulings, svg_stroke(SLATE, 4.5), svg_stroke(PALE, 2)])

    def tray(self) -> TrayStyle:
        rulings = [TrayMark(bar, color, 2) for bar, color in zip(_across(8, 6), 2 * _SPECTRUM, strict=True)]
        return TrayStyle(TEXT, marks=rulings + [TrayMark(_beside(0), PALE, 3)] * self.optic.reflects)


class DiffuserStyle(OpticStyle):
    """Chalk with a grainy edge if it reflects, and the same grain in a haze if light passes."""

    optic: Diffuser

    @staticmethod
    def icon() -> Icon:
        fan = [[arc(0, 7, radius, angle, angle)[0] for radius in (4, 12)] for angle in (-140, -107, -73, -40)]
        return [[(-9, 7), (9, 7)], *fan]

    def solid(self) -> SolidStyle:
        chalk = mixed(SLATE, CHALK, 0.4 + 0.6 * self.optic.reflectance)
        # Rows of dots whose periods share no measure read as grain.
        rows = [(0.05, 0.083), (-0.05, 0.071), (0.078, 0.127), (-0.078, 0.149)]
        if not self.optic.reflects:
            rows.append((0, 0.059))
        grain = [one_sided(at - 0.011, at + 0.011, chalk, 0.8, dash=(period, 0.024 / period, 0)) for at, period in rows]
        haze = Stroke(0, 0.16, chalk, 0.3, fade=1)
        if not self.optic.reflects:
            return SolidStyle(Material(chalk, 0.45), (haze, *grain), Material(chalk, 0.2), shadow=0.25)
        cap = Material(mixed(SLATE, chalk, 0.12))
        return SolidStyle(Material(chalk), (haze, *grain, Stroke(0, 0.03, chalk)), cap, thickness=0.03)

    def svg(self) -> SvgStyle:
        haze = [self.inside(CHALK, 0.2) | svg_stroke(CHALK, 17, 0.07), svg_stroke(CHALK, 11, 0.12)]
        grain = svg_stroke(CHALK, 10, 0.6, stroke_dasharray="1 3 1 6 1 2 1 4", stroke_linecap="butt")
        return SvgStyle([*haze, grain, *[svg_stroke(CHALK, 4.5)] * self.optic.reflects])

    def tray(self) -> TrayStyle:
        specks = (((speck + 0.5) / 22, 6 * math.sin(2.4 * speck)) for speck in range(22))
        grain = [TrayMark([(along, aside - 0.8), (along, aside + 0.8)], CHALK, 1.6) for along, aside in specks]
        return TrayStyle(CHALK, marks=grain + [TrayMark(_beside(0), CHALK, 3)] * self.optic.reflects)
