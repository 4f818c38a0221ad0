"""The kinds of optic that act on light as a wave: polarisers, waveplates, gratings and diffusers."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from game.geometry.shapes.outline import Outline
from game.optics.polarization import stokes_of
from game.optics.surfaces import DEPOLARIZER, Branch, Law, Makeup, Plate, Rank, Response, Surface, transmitted
from game.puzzle.model.components import Optic
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import MAX_BRANCHES, WHOLE, Axis, Flag, Number, Positive, Share
from game.puzzle.model.kinds.dials import HALF_TURN, Polarizing
from game.puzzle.model.parts import Environment, ShapeRule
from game.puzzle.model.phrases import percent, polarization_words
from game.puzzle.model.shapes import Shaped

NM_A_MM = 1e6
_PLATE_NAMES = {0.25: "quarter-wave plate", 0.5: "half-wave plate"}
_Order = Annotated[int, Field(strict=True, ge=-100_000, le=100_000), WHOLE]


def facing_outward(outline: Outline) -> Outline:
    """With its back on the right of every edge, which for a ring is inside."""
    if not outline.closed:
        return outline
    from game.geometry.shapes.winding import with_inside_on_the_right

    return with_inside_on_the_right(outline)


class Polarizer(Shaped, Polarizing):
    """Lets one polarisation through."""

    kind = "polarizer"
    purpose = "Passes one polarisation"
    shape_rule = ShapeRule.ANY
    rank = Rank.POLARIZER
    axis_key = "passes"

    passes: Axis = "s"
    """The polarisation that passes: s, p, or degrees from s as seen from the front. The rest is absorbed."""

    @property
    def may_turn(self) -> bool:
        """Whether its axis can change during play, by its own dial or by that of the part that it moves with."""
        return bool(self.has_dial or self.part_of or (self.move and self.move.axis is not None))

    def single_outline(self) -> Outline:
        outline = super().single_outline()
        return facing_outward(outline) if self.makeup().surface.front.plate else outline

    def makeup(self) -> Makeup:
        if isinstance(self.passes, str) and not self.may_turn:
            s = stokes_of(self.passes).s_share
            return Makeup(Surface(Response(self.rank, (Branch(reflects=False, s=s, p=1 - s),))))
        return Makeup(Surface(Response(self.rank, (transmitted(1),), Plate(self.own_axis, across=0))))

    @property
    def description(self) -> str:
        return "polariser" if isinstance(self.passes, str) else f"polariser at {polarization_words(self.passes)}"

    def faults(self, environment: Environment) -> Iterable[Fault]:
        return ()


class Waveplate(Shaped, Polarizing):
    """Holds one polarisation back against the other, and absorbs nothing."""

    kind = "waveplate"
    purpose = "Turns polarisation, or makes it circular"
    shape_rule = ShapeRule.ANY
    rank = Rank.WAVEPLATE
    axis_key = "axis"

    axis: Number = 45
    """Its fast axis, in degrees from s as seen from the front."""
    retardance: Number = 0.25
    """In waves, at every wavelength: 0.25 makes linear light circular, and 0.5 mirrors it in the axis."""

    @property
    def axis_period(self) -> float:
        return HALF_TURN / 2 if self.retardance % 1 == 0.5 else HALF_TURN

    def single_outline(self) -> Outline:
        return facing_outward(super().single_outline())

    def makeup(self) -> Makeup:
        return Makeup(Surface(Response(self.rank, (transmitted(1),), Plate(self.axis, retardance=self.retardance))))

    @property
    def description(self) -> str:
        return _PLATE_NAMES.get(self.retardance, f"plate of {self.retardance:g} waves")

    def faults(self, environment: Environment) -> Iterator[Fault]:
        if self.retardance in (45, 90, 180, 270):
            suggestion = f"for {self.retardance:g}° write `retardance = {self.retardance / 360:g}`"
            yield Fault(("retardance",), "`retardance` is in waves, and whole waves do nothing", suggestion)


class Grating(Shaped, Optic):
    """Fans light out into orders, each at an angle that grows with the wavelength."""

    kind = "grating"
    purpose = "Spreads light into orders, and each order into its colours"
    shape_rule = ShapeRule.ANY
    rank = Rank.GRATING

    lines: Positive = 600
    """Lines a mm. The more, the wider the orders lie apart."""
    orders: Annotated[tuple[_Order, ...], Field(min_length=1, max_length=MAX_BRANCHES, fail_fast=True)] = (-1, 0, 1)
    """The orders that leave. Positive ones bend the way that the shape is drawn."""
    shares: Annotated[tuple[Share, ...], Field(min_length=1, max_length=MAX_BRANCHES, fail_fast=True)] | None = None
    """Each order's share of the power; equal unless given. The rest is absorbed."""
    reflects: Flag = False
    """The orders leave on the side that the light came from."""

    def makeup(self) -> Makeup:
        shares = self.shares or (1 / len(self.orders),) * len(self.orders)
        branches = tuple(
            Branch(self.reflects, share, share, Law.GRATING if order else Law.SPECULAR, order * self.lines / NM_A_MM)
            for order, share in sorted(zip(self.orders, shares, strict=False))
            if share
        )
        return Makeup(Surface(Response(Rank.MIRROR if self.reflects else self.rank, branches)))

    @property
    def description(self) -> str:
        return f"{'reflecting ' * self.reflects}grating of {self.lines:g} lines a mm"

    def faults(self, environment: Environment) -> Iterator[Fault]:
        if len(set(self.orders)) < len(self.orders):
            yield Fault(("orders",), "an order is repeated", "name each once")
        if self.shares and len(self.shares) != len(self.orders):
            cause = f"`shares` has {len(self.shares)} values and `orders` has {len(self.orders)}"
            yield Fault(("shares",), cause, "give one share for each order", ("orders",))
        elif self.shares and (total := math.fsum(self.shares)) > 1 + 1e-14:
            cause = f"`shares` add up to {total:.15g}, which is more light than arrives"
            yield Fault(("shares",), cause, "lower them to a sum of at most 1")


class Diffuser(Shaped, Optic):
    """A matte surface. It scatters light by Lambert's law, as a fixed fan of unpolarised rays."""

    kind = "diffuser"
    purpose = "Scatters light in all directions"
    shape_rule = ShapeRule.ANY
    rank = Rank.DIFFUSER

    rays: Annotated[int, Field(strict=True, ge=1, le=MAX_BRANCHES), WHOLE] = 16
    """How many rays each beam becomes."""
    reflectance: Share = 1
    """The share that it scatters. The rest is absorbed."""
    reflects: Flag = True
    """The fan leaves on the side that the light came from, as from paper. With false it passes, as frosted glass."""

    def makeup(self) -> Makeup:
        share, sines = self.reflectance / self.rays, ((2 * ray + 1) / self.rays - 1 for ray in range(self.rays))
        branches = tuple(Branch(self.reflects, share, share, Law.FAN, sine) for sine in sines)
        return Makeup(Surface(Response(Rank.MIRROR if self.reflects else self.rank, branches, DEPOLARIZER)))

    @property
    def description(self) -> str:
        return f"{'matte screen' if self.reflects else 'frosted pane'} that scatters {percent(self.reflectance)}"

    def faults(self, environment: Environment) -> Iterable[Fault]:
        return ()
