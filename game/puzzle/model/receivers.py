"""The discs that measure light: targets, gems and switches."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from pydantic import Field

from game.optics.color import COLORS, band_of, band_wavelengths
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import (
    Band,
    Color,
    Count,
    Flag,
    NonNegative,
    Number,
    Point,
    PolarizedComponent,
    Positive,
)
from game.puzzle.model.parts import Environment, Part, ShapeRule


class Reading(NamedTuple):
    """The power that a receiver counts, and what reaches it in vain."""

    power: float
    wrong_color: float
    wrong_side: float
    wrong_bounces: float
    wrong_order: float
    wrong_polarization: float = 0
    too_early: float = 0
    too_late: float = 0
    by_color: tuple[float, ...] = ()
    """If it wants several colours, the power of each. `power` is then the least of them."""

    @property
    def counted(self) -> float:
        return math.fsum(self.by_color) if self.by_color else self.power

    @property
    def refused(self) -> tuple[float, ...]:
        return self[1:-1]


class Receiver(Part):
    """A disc that measures the light that reaches it."""

    shape_rule = ShapeRule.POINT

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
    colors: Annotated[tuple[Color, ...], Field(min_length=2, max_length=len(COLORS))] | None = None
    """It wants all of these colours at once, and `needs` of each."""
    polarization: PolarizedComponent | None = None
    """Only this component of the light counts: s, p, left, right, or linear at so many degrees from s."""
    delay: tuple[NonNegative, NonNegative] | None = None
    """Only light that reaches its rim between these two times counts. In air, light takes 1 to cross 1 unit."""
    latch: Flag = False
    """Once lit, it stays lit for the rest of the run."""

    @property
    def least_power(self) -> float:
        return self.needs or 0.25

    @property
    def passband(self) -> Band:
        """The wavelengths that count, unless it has `colors`."""
        return band_of(self.color, self.band)

    @property
    def passbands(self) -> list[Band]:
        """The bands that must each bring `needs`."""
        return [COLORS[color].band for color in self.colors] if self.colors else [self.passband]

    @property
    def absorbs(self) -> bool:
        return False

    @property
    def tint(self) -> tuple[float, ...]:
        """The wavelengths that show which light counts; none if all does."""
        if colors := self.colors or (self.color and (self.color,)):
            return tuple(COLORS[color].wavelength for color in colors)
        return band_wavelengths(self.band) if self.band else ()


class Target(Receiver):
    """A disc that must be lit, or kept dark, to win."""

    kind = "target"
    purpose = "What the player must light, or keep dark"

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
    def absorbs(self) -> bool:
        return not self.through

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

    def faults(self, environment: Environment) -> Iterator[Fault]:
        if self.needs is not None and self.below is not None and self.needs >= self.below:
            yield Fault(("below",), "no power is both at least `needs` and under `below`", "raise `below`")
        if self.latch and self.is_sensor:
            yield Fault(("latch",), "a sensor must stay dark in every step, so it cannot latch", "remove `latch`")


class Gem(Receiver):
    """An optional bonus. Light passes through it."""

    kind = "gem"
    purpose = "A bonus that light passes through"

    def faults(self, environment: Environment) -> Iterable[Fault]:
        return ()


class Switch(Receiver):
    """A disc that is on while it is lit, and drives the parts that name it. It is no goal."""

    kind = "switch"
    purpose = "Light turns it on, to open doors, move mirrors or start lasers"

    through: Flag = False
    """Light passes through it. Each path counts once."""
    facing: Number | None = None
    """Only light that comes from within 90° of this direction counts."""

    @property
    def absorbs(self) -> bool:
        return not self.through

    def faults(self, environment: Environment) -> Iterable[Fault]:
        return ()
