"""The kinds of optic that reflect, stop or turn a ray: mirrors, walls, splitters, filters and ideal lenses."""

from collections.abc import Iterable, Iterator

from game.geometry.shapes.outline import Outline
from game.optics.color import band_of, band_wavelengths
from game.optics.surfaces import (
    CLEAR,
    OPAQUE,
    Branch,
    Law,
    Makeup,
    Rank,
    Response,
    Surface,
    reflected,
    transmitted,
)
from game.puzzle.model.components import Optic
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import (
    Back,
    Band,
    Color,
    Flag,
    Number,
    Reflected,
    Share,
    SplitterBack,
)
from game.puzzle.model.kinds.wave_optics import facing_outward
from game.puzzle.model.parts import Environment, ShapeRule
from game.puzzle.model.phrases import band_words, percent
from game.puzzle.model.shapes import Shaped


class Mirror(Shaped, Optic):
    """Reflects on both sides."""

    kind = "mirror"
    purpose = "Reflects light"
    shape_rule = ShapeRule.ANY
    rank = Rank.MIRROR

    reflectance: Share = 1
    """The rest is absorbed."""
    band: Band | None = None
    """Makes it dichroic: it reflects these wavelengths, and the others pass."""
    invert: Flag = False
    """Swaps what `band` reflects and passes."""
    back: Back = "mirror"
    """What light meets on the back: the right of a line walked from its first point, or the inside of a ring."""
    focal: Number | None = None
    """Makes a two-point line an ideal curved mirror of this focal length. Positive converges."""

    @property
    def tint(self) -> tuple[float, ...]:
        return band_wavelengths(self.band, self.invert) if self.band else ()

    def single_outline(self) -> Outline:
        """Its back is on the right of every edge."""
        outline = super().single_outline()
        return outline if self.back == "mirror" else facing_outward(outline)

    def makeup(self) -> Makeup:
        branch = reflected(self.reflectance, Law.FOCUS, self.focal) if self.focal else reflected(self.reflectance)
        back = {"mirror": None, "wall": OPAQUE, "clear": CLEAR}[self.back]
        return Makeup(Surface(Response(self.rank, (branch,)), back, self.band, self.invert))

    @property
    def description(self) -> str:
        if self.band:
            return f"mirror for {band_words(self.band, self.invert)}; the rest passes"
        return "mirror" if self.back == "mirror" else "one-sided mirror"

    def faults(self, environment: Environment) -> Iterator[Fault]:
        yield from _invert_faults(self)
        if self.focal is not None:
            yield from _focal_faults(self)


class Wall(Shaped, Optic):
    """Absorbs all light."""

    kind = "wall"
    purpose = "Stops light"
    shape_rule = ShapeRule.ANY
    rank = Rank.WALL

    def makeup(self) -> Makeup:
        return Makeup(Surface(OPAQUE))

    @property
    def description(self) -> str:
        return "blocker"

    def faults(self, environment: Environment) -> Iterable[Fault]:
        return ()


class Splitter(Shaped, Optic):
    """Reflects a share of the light and lets the rest through."""

    kind = "splitter"
    purpose = "Reflects part of the light and passes the rest"
    shape_rule = ShapeRule.ANY
    rank = Rank.SPLITTER

    reflectance: Share = 0.5
    """The rest goes straight on."""
    band: Band | None = None
    """It splits only these wavelengths, and the others pass."""
    invert: Flag = False
    """Swaps what `band` splits and passes."""
    reflects: Reflected | None = None
    """Makes it polarising, in place of `reflectance`: it reflects all of s or of p, and passes the other."""
    back: SplitterBack | None = None
    """Its reflectance from behind, if that differs, or what light meets there, as on a mirror."""

    def single_outline(self) -> Outline:
        outline = super().single_outline()
        return outline if self.back is None else facing_outward(outline)

    @property
    def tint(self) -> tuple[float, ...]:
        return band_wavelengths(self.band, self.invert) if self.band else ()

    def makeup(self) -> Makeup:
        s, p = {"s": (1.0, 0.0), "p": (0.0, 1.0), None: (self.reflectance, self.reflectance)}[self.reflects]
        front = self._response(s, p)
        if self.back is None or isinstance(self.back, str):
            back = {None: front, "mirror": Response(Rank.MIRROR, (reflected(1),)), "wall": OPAQUE, "clear": CLEAR}[
                self.back
            ]
        else:
            back = self._response(self.back, self.back)
        return Makeup(Surface(front, None if back == front else back, self.band, self.invert))

    def _response(self, s: float, p: float) -> Response:
        return Response(self.rank, (Branch(reflects=True, s=s, p=p), Branch(reflects=False, s=1 - s, p=1 - p)))

    @property
    def description(self) -> str:
        share = f"{self.reflects} light" if self.reflects else percent(self.reflectance)
        return f"splitter that reflects {share}" + " from the front" * (self.back is not None)

    def faults(self, environment: Environment) -> Iterator[Fault]:
        yield from _invert_faults(self)
        if self.reflects and "reflectance" in self.model_fields_set and self.reflectance != 0.5:
            yield Fault(("reflects",), "`reflectance` and `reflects` cannot both be given", "keep one of them")


class Filter(Shaped, Optic):
    """Lets some wavelengths through."""

    kind = "filter"
    purpose = "Passes one colour"
    shape_rule = ShapeRule.ANY
    rank = Rank.FILTER

    band: Band | None = None
    """The wavelengths that pass. The rest is absorbed."""
    color: Color | None = None
    """The colour that passes, in place of `band`."""
    invert: Flag = False
    """Swaps what passes and what is absorbed."""

    @property
    def passband(self) -> Band:
        """Before `invert`."""
        return band_of(self.color, self.band)

    @property
    def tint(self) -> tuple[float, ...]:
        return band_wavelengths(self.passband, self.invert)

    def makeup(self) -> Makeup:
        passes, blocks = (Response(self.rank, (transmitted(share),)) for share in (1, 0))
        return Makeup(Surface(passes, band=self.passband, invert=self.invert, out_of_band=blocks))

    @property
    def description(self) -> str:
        return f"filter that passes {band_words(self.passband, self.invert)}"

    def faults(self, environment: Environment) -> Iterator[Fault]:
        if self.band is None and self.color is None:
            suggestion = 'add `color = "green"`, say, or `band = [500, 570]`'
            yield Fault((), "a filter must say what passes", suggestion, ("band", "color"))


class Lens(Shaped, Optic):
    """An ideal thin lens on a two-point line."""

    kind = "lens"
    purpose = "An ideal thin lens. For a real one, draw glass in the lens shape"
    shape_rule = ShapeRule.SEGMENT
    rank = Rank.LENS

    focal: Number
    """Its focal length. Positive converges."""

    def makeup(self) -> Makeup:
        return Makeup(Surface(Response(self.rank, (transmitted(1, Law.FOCUS, self.focal),))))

    @property
    def description(self) -> str:
        return f"{'converging' if self.focal > 0 else 'diverging'} lens of focal length {abs(self.focal):g}"

    def faults(self, environment: Environment) -> Iterator[Fault]:
        return _focal_faults(self)


def _invert_faults(part: Mirror | Splitter) -> Iterator[Fault]:
    if part.invert and part.band is None:
        yield Fault(("invert",), "`invert` has no `band` to invert", "add one, such as `band = [500, 570]`", ("band",))


def _focal_faults(part: Lens | Mirror) -> Iterator[Fault]:
    if part.focal == 0:
        yield Fault(("focal",), "a focal length cannot be 0", "positive converges and negative diverges")
    if part.shape_keys and (len(part.line or ()) != 2 or part.copies):
        cause = f"an ideal {part.kind} must be one `line` of two points"
        yield Fault(("focal",), cause, "a real lens is a [[glass]] with a `lens` shape", ("line",))
