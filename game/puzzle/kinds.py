"""The kinds of optic: one class for each `[[table]]` whose surfaces act on light."""

from typing import Annotated

from pydantic import Field

from game.geometry.outline import Outline
from game.geometry.tube import tube_outline
from game.optics import materials
from game.optics.color import band_wavelengths
from game.optics.spectrum import band_of
from game.puzzle.fields import (
    MAX_EDGES,
    Axis,
    Back,
    Band,
    Cladding,
    Color,
    Flag,
    Index,
    Material,
    NonNegative,
    Number,
    Points,
    Positive,
    Share,
)
from game.puzzle.parts import Optic
from game.puzzle.shapes import Shaped

RANKING = ("glass", "fiber", "lens", "splitter", "polarizer", "filter", "mirror", "wall")
"""Every kind of optic. Where surfaces coincide, the latest of these acts."""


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

    def outline(self) -> Outline:
        return tube_outline(self.line, self.widths, self.bend)


def rank(optic: Optic) -> int:
    """Of surfaces that coincide, the one with the highest acts. A fibre's sides rank as mirror, or bare as glass."""
    if isinstance(optic, Fiber):
        return RANKING.index("mirror" if optic.cladding else "glass")
    return RANKING.index(optic.kind)
