"""The things that stand on a level's field: one class for each `[[table]]`."""

import math
from typing import Annotated, ClassVar

from pydantic import Field

from game.geometry.outline import Outline
from game.geometry.tube import tube_outline
from game.optics import materials
from game.optics.color import band_wavelengths
from game.optics.spectrum import COLORS, WHITE, band_of
from game.puzzle.fields import (
    MAX_BINS,
    MAX_EDGES,
    MAX_RAYS,
    WHOLE,
    Axis,
    Back,
    Band,
    Cladding,
    Color,
    Count,
    Flag,
    Index,
    LaserColor,
    Material,
    NonNegative,
    Number,
    Point,
    Points,
    Polarization,
    Positive,
    Share,
    Table,
    Turn,
    Wavelength,
)
from game.puzzle.shapes import Shaped

RANKING = ("glass", "fiber", "lens", "splitter", "polarizer", "filter", "mirror", "wall")
"""Every kind of optic. Where surfaces coincide, the latest of these acts."""


class Part(Table):
    kind: ClassVar[str]
    """The name of the part's table."""

    id: str = ""
    """A name for solutions and messages. One that is left out is generated."""

    @property
    def has_own_id(self) -> bool:
        return "id" in self.model_fields_set


class Laser(Part):
    """A source of light, which the player may aim."""

    kind = "laser"

    at: Point
    """Where its light starts."""
    angle: Number | None = None
    """Its direction, in degrees anticlockwise from +x."""
    aim: Point | None = None
    """A point to aim at, in place of `angle`."""
    power: Positive = 1
    """Shared equally among its rays and wavelengths."""
    wavelength: Wavelength | None = None
    """In nm; 650 unless `color` is given."""
    color: LaserColor | None = None
    """A named colour, in place of `wavelength`. White is 24 wavelengths from 400 to 700 nm."""
    polarization: Polarization = "none"
    """Across the plane of the field (s), in it (p), or half of each."""
    turn: Turn = True
    """How the player may aim it: freely, not at all, or from one angle anticlockwise to another."""
    rays: Annotated[int, Field(strict=True, ge=1, le=MAX_RAYS), WHOLE] = 1
    """How many rays it sends, across `width` and `spread`."""
    width: NonNegative = 0
    """The rays leave side by side across this width."""
    spread: float = Field(0, strict=True, ge=0, le=360)
    """The rays fan out across this angle."""

    @property
    def opening_angle(self) -> float:
        """Its direction in degrees before the player touches it."""
        if self.aim is None:
            return self.angle or 0.0
        return math.degrees(math.atan2(self.aim[1] - self.at[1], self.aim[0] - self.at[0]))

    @property
    def wavelengths(self) -> tuple[float, ...]:
        if self.color == "white":
            return WHITE
        return (self.wavelength or COLORS[self.color or "red"].wavelength,)


class Optic(Part):
    """Anything with surfaces that act on light. It can be scenery, a pivot or a piece."""

    at: Point = (0, 0)
    """Where the shape's origin goes."""
    angle: Number = 0
    """Degrees by which the shape is turned about its own origin."""
    tray: Count = 0
    """Makes it a piece, of which the player has this many."""
    turn: Turn | None = None
    """Whether, or between which angles, the player may turn it. Pieces turn and scenery does not, unless told."""
    hollow: Flag = False
    """A room: pieces may go inside it."""

    @property
    def opening_angle(self) -> float:
        return self.angle

    @property
    def is_pivot(self) -> bool:
        return bool(self.turn) and not self.tray

    @property
    def rank(self) -> int:
        """Of surfaces that coincide, the one with the highest acts."""
        return RANKING.index(self.kind)

    @property
    def tint(self) -> tuple[float, ...]:
        """The wavelengths that show which light it picks out; none if it treats all alike."""
        return ()

    def outline(self) -> Outline:
        """The shape about its own origin, before `at` and `angle`."""
        raise NotImplementedError


class Mirror(Shaped, Optic):
    """Reflects on both sides."""

    kind = "mirror"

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
        if self.back == "mirror" or not outline.closed:
            return outline
        from game.geometry.rings import with_inside_on_the_right

        return with_inside_on_the_right(outline)


class Wall(Shaped, Optic):
    """Absorbs all light."""

    kind = "wall"


class Splitter(Shaped, Optic):
    """Reflects a share of the light and lets the rest through."""

    kind = "splitter"

    reflectance: Share = 0.5
    """The rest goes straight on."""
    band: Band | None = None
    """It splits only these wavelengths, and the others pass."""
    invert: Flag = False
    """Swaps what `band` splits and passes."""

    @property
    def tint(self) -> tuple[float, ...]:
        return band_wavelengths(self.band, self.invert) if self.band else ()


class Filter(Shaped, Optic):
    """Lets some wavelengths through."""

    kind = "filter"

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


class Polarizer(Shaped, Optic):
    """Lets one polarisation through."""

    kind = "polarizer"

    passes: Axis = "s"
    """The polarisation that passes. The other is absorbed."""


class Lens(Shaped, Optic):
    """An ideal thin lens on a two-point line."""

    kind = "lens"

    focal: Number
    """Its focal length. Positive converges."""


class Glass(Shaped, Optic):
    """A closed shape that refracts."""

    kind = "glass"

    index: Index | None = None
    """The refractive index at 587.56 nm; 1.5 unless `material` or `cauchy` is given."""
    abbe: Positive | None = None
    """Gives `index` dispersion. The lower, the wider the spectrum."""
    material: Material | None = None
    """A real glass or liquid with its measured dispersion, in place of `index`."""
    cauchy: Annotated[tuple[Number, ...], Field(min_length=1, max_length=8, fail_fast=True)] | None = None
    """The terms A, B, C… of n = A + B/λ² + C/λ⁴…, with λ in µm."""
    absorption: NonNegative = 0
    """Power falls by the factor exp(−absorption × distance)."""

    @property
    def medium(self) -> materials.Material:
        if self.material:
            return materials.MATERIALS[self.material]
        index = self.index or 1.5
        return materials.Cauchy.from_abbe(index, self.abbe) if self.abbe else materials.Cauchy(self.cauchy or (index,))


class Fiber(Optic):
    """A light guide with flat, open ends."""

    kind = "fiber"

    line: Points
    """Its centre line."""
    width: Positive | Annotated[tuple[Positive, ...], Field(fail_fast=True, max_length=MAX_EDGES)]
    """One width, or one for each point."""
    bend: NonNegative = 0
    """The radius at the line's corners."""
    core: Index | None = None
    """The index of the core: 1.5, or 1 in a light pipe."""
    cladding: Cladding | None = None
    """The index around the core, or "mirror" for a light pipe. Left out, the fibre is bare glass."""
    absorption: NonNegative = 0
    """Power falls by the factor exp(−absorption × distance)."""

    @property
    def widths(self) -> tuple[float, ...]:
        """The width at each point."""
        return self.width if isinstance(self.width, tuple) else (self.width,) * len(self.line)

    @property
    def core_index(self) -> float:
        return self.core or (1.0 if self.cladding == "mirror" else 1.5)

    @property
    def medium(self) -> materials.Material:
        return materials.Cauchy((self.core_index,))

    @property
    def rank(self) -> int:
        return RANKING.index("mirror" if self.cladding else "glass")

    def outline(self) -> Outline:
        return tube_outline(self.line, self.widths, self.bend)


class Receiver(Part):
    """A disc that measures the light that reaches it."""

    at: Point
    """The centre of its disc."""
    radius: Positive = 0.25
    """The radius of its disc."""
    needs: Positive | None = None
    """The power that lights it: 0.25, except in a sensor."""
    color: Color | None = None
    """Only light of this colour counts."""
    band: Band | None = None
    """Only light of these wavelengths counts."""

    @property
    def least_power(self) -> float:
        return self.needs or 0.25

    @property
    def passband(self) -> Band:
        """The wavelengths that count."""
        return band_of(self.color, self.band)

    @property
    def tint(self) -> tuple[float, ...]:
        """The wavelengths that show which light counts; none if all does."""
        if self.color:
            return (COLORS[self.color].wavelength,)
        return band_wavelengths(self.band) if self.band else ()


class Target(Receiver):
    """A disc that must be lit, or kept dark, to win."""

    kind = "target"

    below: Positive | None = None
    """It must get less than this. Alone it makes a sensor; with `needs`, a power range."""
    through: Flag = False
    """Light passes through it. Each path counts once."""
    facing: Number | None = None
    """Only light that comes from within 90° of this direction counts."""
    order: Count = 0
    """From 1 up: only light that has already passed a target of each lower order counts."""
    bounces: tuple[Count, Count] | Count | None = None
    """Only light that has been reflected at most this often, or between two counts, counts."""

    @property
    def is_sensor(self) -> bool:
        return self.needs is None and self.below is not None

    @property
    def least_power(self) -> float:
        return 0.0 if self.is_sensor else super().least_power

    @property
    def bounce_range(self) -> tuple[float, float]:
        """The fewest and the most reflections of light that counts."""
        return (0, self.bounces) if isinstance(self.bounces, int) else self.bounces or (0, math.inf)


class Gem(Receiver):
    """An optional bonus. Light passes through it."""

    kind = "gem"


class Detector(Part):
    """A line that lets light through and reports the power that crosses it, and where."""

    kind = "detector"

    line: tuple[Point, Point]
    """Its two ends. The profile runs from the first to the second."""
    bins: Annotated[int, Field(strict=True, ge=1, le=MAX_BINS), WHOLE] = 32
    """The number of equal parts in its profile."""
    bin_size: Positive | None = None
    """The length of each part, in place of `bins`. The last one may be shorter."""
    signed: Flag = False
    """Light that crosses from the line's left to its right counts as negative."""

    @property
    def bin_span(self) -> float:
        """How many bins fit along the line. A fraction is a last, shorter one."""
        return round(math.dist(*self.line) / self.bin_size, 9) if self.bin_size else self.bins


class Zone(Shaped, Part):
    """If a level has zones, a placed piece's `at` lies in one."""

    kind = "zone"
