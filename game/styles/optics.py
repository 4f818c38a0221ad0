"""The style of each kind of optic: its icon, and how OpenGL, SVG and the tray draw it."""

from game.optics.color import Color, band_wavelengths, beam_color
from game.puzzle.model.components import Optic
from game.puzzle.model.kinds.media import Fiber, Glass
from game.puzzle.model.kinds.ray_optics import Filter, Lens, Mirror, Splitter, Wall
from game.puzzle.model.kinds.wave_optics import Diffuser, Grating, Polarizer, Waveplate
from game.styles.base import OpticStyle, SvgStyle, TrayStyle, svg_fill, svg_stroke
from game.styles.icons import Icon, arc, frame
from game.styles.palette import ICE, LILAC, MUTED, PALE, SLATE, STEEL, TEAL, TEXT, mixed
from game.styles.solid import FILLED_WALL, Material, SolidStyle, Stroke, glass, one_sided, pane
from game.styles.wave_optics import DiffuserStyle, GratingStyle, PolarizerStyle, WaveplateStyle

GLASS_EDGE = "#b4d9ff"
_METAL_BODY, _METAL_FACE, _WALL_EDGE = "#66738a", "#f2faff", "#4f586b"
_TRAY_GLASS = 150 / 255, 200 / 255, 1.0


class MirrorStyle(OpticStyle):
    optic: Mirror
    circle_is_sphere = True

    @staticmethod
    def icon() -> Icon:
        return [[(-9, 7), (9, 7)], [(-7, -7), (0, 4), (7, -7)]]

    @property
    def focal(self) -> float | None:
        return self.optic.focal

    def solid(self) -> SolidStyle:
        mirror = self.optic
        if mirror.band:
            reflected, passed = self.tint(PALE), beam_color(*band_wavelengths(mirror.band, not mirror.invert))
            sheen = Stroke(0, 0.1, passed, 0.3, fade=1), Stroke(0, 0.036, reflected, 0.95, shine=0.3)
            return pane(reflected, *sheen, Stroke(0, 0.01, PALE))
        metal = Material(mixed(SLATE, STEEL, 0.4 + 0.6 * mirror.reflectance), gloss=1)
        face = Stroke(0, 0.013, mixed(SLATE, (0.95, 0.98, 1.0), 0.35 + 0.65 * mirror.reflectance), shine=0.25)
        if self.filled:
            bevel = one_sided(0, 0.07, STEEL, 0.9, fade=0.7, shine=0.6)
            return SolidStyle(metal, (bevel, face), Material((0.25, 0.3, 0.39), gloss=0.7))
        if mirror.back == "mirror":
            return SolidStyle(metal, (Stroke(0, 0.034, mixed(SLATE, STEEL, 0.6), shine=0.4), face), thickness=0.03)
        hatch = one_sided(0, -0.11, STEEL, 0.75, fade=0.3, dash=(0.11, 0.26, 1))
        if mirror.back == "wall":
            strokes = one_sided(0, -0.11, SLATE), hatch, face._replace(stop=0.018)
            return SolidStyle(metal, strokes, back=Material(SLATE))
        clear = one_sided(0, -0.13, ICE, 0.45, fade=1)
        return SolidStyle(metal._replace(opacity=0.7), (clear, hatch, face), back=Material(ICE, 0.2, 1))

    def svg(self) -> SvgStyle:
        if self.optic.band:
            layers = [self.inside(ICE, 0.08) | svg_stroke(self.tint(PALE), 6, 0.8), svg_stroke(PALE, 1.3)]
        else:
            face = svg_stroke(_METAL_FACE, 1.6, 0.35 + 0.65 * self.optic.reflectance)
            layers = [self.inside("url(#metal)") or svg_stroke(_METAL_BODY, 5), face]
        backings = {"mirror": None, "wall": svg_stroke(SLATE, 6), "clear": svg_stroke(ICE, 6, 0.3)}
        return SvgStyle(layers, backing=backings[self.optic.back])

    def tray(self) -> TrayStyle:
        return TrayStyle(self.tint(TEXT))


class WallStyle(OpticStyle):
    @staticmethod
    def icon() -> Icon:
        return [frame(-9, -7, 9, 7), [(-9, 0), (9, 0)], [(-3, -7), (-3, 0)], [(3, 0), (3, 7)]]

    def solid(self) -> SolidStyle:
        strokes = Stroke(0, 0.055, (0.31, 0.345, 0.42), shine=0.3), Stroke(0, 0.038, SLATE)
        return FILLED_WALL if self.filled else SolidStyle(Material(SLATE), strokes, top=0.24, thickness=0.05)

    def svg(self) -> SvgStyle:
        if self.filled:
            return SvgStyle([self.inside("#2a2f3c") | svg_stroke(_WALL_EDGE, 1.5)])
        return SvgStyle([svg_stroke(_WALL_EDGE, 8), svg_stroke(SLATE, 5.5)])

    def tray(self) -> TrayStyle:
        return TrayStyle(MUTED, fill=0.5)


class SplitterStyle(OpticStyle):
    optic: Splitter

    @staticmethod
    def icon() -> Icon:
        return [[(-6, 8), (6, -4)], [(-10, 2), (10, 2)], [(0, 2), (0, -9)]]

    def solid(self) -> SolidStyle:
        tint, silvering = self._color, Stroke(0, 0.022, PALE, dash=(0.17, 0.25 + 0.6 * self.optic.reflectance, 0))
        strokes = [Stroke(0, 0.04, tint, 0.36), silvering]
        if self.optic.reflects:  # on the silver, the polariser's mark for what it reflects
            dots, bars = Stroke(0, 0.034, PALE, dash=(0.2, 0.32, 0)), Stroke(0, 0.075, PALE, dash=(0.2, 0.15, 0))
            strokes = [
                Stroke(0, 0.05, tint, 0.42),
                Stroke(0, 0.009, PALE),
                dots if self.optic.reflects == "s" else bars,
            ]
        if self.optic.back is not None:
            strokes.insert(0, one_sided(0, -0.12, STEEL, 0.75, fade=0.3, dash=(0.11, 0.26, 1)))
        return pane(mixed(tint, PALE, 0.4), *strokes)

    def svg(self) -> SvgStyle:
        tint, silvering = self._color, [svg_stroke(PALE, 2.5, stroke_dasharray="5 8")]
        if self.optic.reflects:
            dots, bars = {"stroke_dasharray": "0.1 13"}, {"stroke_dasharray": "2 11", "stroke_linecap": "butt"}
            marks = svg_stroke(PALE, 5, 1, **dots) if self.optic.reflects == "s" else svg_stroke(PALE, 11, 1, **bars)
            silvering = [svg_stroke(PALE, 1.2), marks]
        backing = None if self.optic.back is None else svg_stroke(STEEL, 6, 0.3)
        return SvgStyle([self.inside(tint, 0.08) | svg_stroke(tint, 6, 0.35), *silvering], backing=backing)

    def tray(self) -> TrayStyle:
        return TrayStyle(self.tint(LILAC if self.optic.reflects else TEXT), dashes=self.optic.reflectance)

    @property
    def _color(self) -> Color:
        return self.tint(LILAC if self.optic.reflects else ICE)


class FilterStyle(OpticStyle):
    @staticmethod
    def icon() -> Icon:
        return [[(-8, -7), (8, -7), (2, 1), (2, 8), (-2, 6), (-2, 1), (-8, -7)]]

    def solid(self) -> SolidStyle:
        tint = self.tint(STEEL)
        return pane(tint, Stroke(0, 0.06, tint, 0.4), Stroke(0.047, 0.063, mixed(tint, PALE, 0.2), 0.95, shine=0.25))

    def svg(self) -> SvgStyle:
        tint = self.tint(STEEL)
        return SvgStyle([self.inside(tint, 0.15) | svg_stroke(tint, 9, 0.4), svg_stroke(tint, 1.5)])

    def tray(self) -> TrayStyle:
        return TrayStyle(self.tint(TEXT))


class LensStyle(OpticStyle):
    optic: Lens
    has_lens_body = True

    @staticmethod
    def icon() -> Icon:
        return [[(0, -9), (0, 9)], [(-4, -5), (0, -9), (4, -5)], [(-4, 5), (0, 9), (4, 5)]]

    @property
    def focal(self) -> float:
        return self.optic.focal

    def solid(self) -> SolidStyle:
        return pane(ICE, Stroke(0, 0.012, mixed(ICE, PALE, 0.6)))

    def svg(self) -> SvgStyle:
        return SvgStyle([svg_stroke(ICE, 7, 0.2), svg_stroke(GLASS_EDGE, 1.5)], focal=self.focal)

    def tray(self) -> TrayStyle:
        return TrayStyle(_TRAY_GLASS, focal=self.focal)


class GlassStyle(OpticStyle):
    optic: Glass
    circle_is_sphere = True

    @staticmethod
    def icon() -> Icon:
        return [[(0, -8), (9, 7), (-9, 7), (0, -8)]]

    @property
    def filled(self) -> bool:
        """Even when `hollow`, which only lets pieces inside."""
        return self.closed

    def solid(self) -> SolidStyle:
        """Denser glass is more opaque, so that a lens under water stays visible."""
        material, index = self.optic.material, self.optic.index
        density = (
            0.3
            if material == "water"
            else 0.7
            if material
            else index - 1
            if isinstance(index, float)
            else 0
            if index
            else 0.5
        )
        return glass(0.04 + 0.13 * min(max(round(density, 1), 0), 1))

    def svg(self) -> SvgStyle:
        return SvgStyle([svg_stroke(ICE, 6, 0.1), svg_fill(ICE, 0.11) | svg_stroke(GLASS_EDGE, 1.3, 0.85)])

    def tray(self) -> TrayStyle:
        return TrayStyle(_TRAY_GLASS)


class FiberStyle(OpticStyle):
    optic: Fiber

    @staticmethod
    def icon() -> Icon:
        return [[(-9, 6 + n), *arc(-2, -1, 7 + n, 90, 0), (5 + n, -8)] for n in (-2.5, 2.5)]

    def solid(self) -> SolidStyle:
        """The material is the core's, and the strokes run along the two sides."""
        if self.optic.cladding is None:
            return SolidStyle(Material(ICE, 0.17, 1), glass(0).strokes, top=0, shadow=0.2)
        if self.optic.cladding == "mirror":
            pipe = one_sided(0, -0.055, mixed(SLATE, STEEL, 0.6), shine=0.4), Stroke(0, 0.012, PALE)
            return SolidStyle(Material(STEEL, 0.16, 1), pipe, top=0, shadow=0.3, clearance=0.12)
        jacket = one_sided(0, -0.07, (0.1, 0.34, 0.37), 0.92), one_sided(-0.06, -0.074, TEAL, 0.55)
        strokes = one_sided(0, 0.1, TEAL, 0.2, fade=1), *jacket, Stroke(0, 0.008, TEAL, 0.9)
        return SolidStyle(Material(TEAL, 0.15, 1), strokes, top=0, shadow=0.3, clearance=0.12)

    def svg(self) -> SvgStyle:
        cladding = self.optic.cladding
        core = [svg_fill(ICE if cladding is None else TEAL, 0.1) | svg_stroke(PALE, 1, 0.5)]
        if cladding is None:
            return SvgStyle(core, (svg_stroke(GLASS_EDGE, 1.3, 0.85),))
        if cladding == "mirror":
            return SvgStyle(core, (svg_stroke(_METAL_BODY, 5), svg_stroke(_METAL_FACE, 1.4)))
        return SvgStyle(core, (svg_stroke("#1a575e", 6), svg_stroke(TEAL, 1.2)))

    def tray(self) -> TrayStyle:
        cladding = self.optic.cladding
        return TrayStyle(_TRAY_GLASS if cladding is None else TEXT if cladding == "mirror" else TEAL)


STYLES: dict[str, type[OpticStyle]] = {
    Mirror.kind: MirrorStyle,
    Wall.kind: WallStyle,
    Splitter.kind: SplitterStyle,
    Filter.kind: FilterStyle,
    Polarizer.kind: PolarizerStyle,
    Waveplate.kind: WaveplateStyle,
    Grating.kind: GratingStyle,
    Diffuser.kind: DiffuserStyle,
    Lens.kind: LensStyle,
    Glass.kind: GlassStyle,
    Fiber.kind: FiberStyle,
}


def kind_style(kind: str) -> type[OpticStyle]:
    if kind not in STYLES:
        raise LookupError(f"the optic {kind!r} has no style: add one to STYLES in game/styles/optics.py")
    return STYLES[kind]


def style_of(optic: Optic, *, closed: bool) -> OpticStyle:
    """`closed` says whether its outline is. Callers have the outline, which is slow to make again."""
    return kind_style(optic.kind)(optic, closed)
