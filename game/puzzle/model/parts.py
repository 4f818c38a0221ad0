"""The things that stand on a level's field. The kinds of optic are in `kinds`."""

import math
from abc import abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar, cast

from pydantic import Field

from game.geometry.shapes.outline import Floats, Outline
from game.optics.color import COLORS, WHITE, band_of, band_wavelengths
from game.optics.surfaces import Makeup, Rank
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import (
    MAX_BINS,
    MAX_RAYS,
    WHOLE,
    Band,
    Color,
    Count,
    Flag,
    LaserColor,
    NonNegative,
    Number,
    Point,
    Polarization,
    Positive,
    Table,
    Turn,
    Wavelength,
)
from game.puzzle.model.shapes import Shaped


class ShapeRule(Enum):
    """The shapes that a kind of part can have."""

    POINT = auto()
    SEGMENT = auto()
    CHAIN = auto()
    CLOSED = auto()
    ANY = auto()


class Environment(NamedTuple):
    """What a part's faults can depend on, besides its own keys."""

    size: tuple[float, float]
    wavelengths: Floats
    """All that the lasers emit."""


class Part(Table):
    """One `[[table]]` of a level."""

    kind: ClassVar[str]
    """The name of its table."""
    purpose: ClassVar[str]
    """What the kind is for, in a few words for a designer."""
    shape_rule: ClassVar[ShapeRule]

    id: str = ""
    """A name for solutions and messages. One that is left out is generated."""

    @property
    def has_own_id(self) -> bool:
        return "id" in self.model_fields_set

    def with_generated_id(self, number: int, taken: Container[str]) -> Self:
        """A copy whose id is its kind and number, unless it has an id."""
        if self.id:
            return self
        name = f"{self.kind}{number}"
        while name in taken:
            name += "_"
        named = self.model_copy(update={"id": name})
        named.model_fields_set.discard("id")
        return named

    @abstractmethod
    def faults(self, environment: Environment) -> Iterable[Fault]:
        """Mistakes that are particular to its kind. `validation` finds those that any kind can have."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        """Refuses an incomplete kind as soon as it is defined."""
        if "kind" in vars(cls):
            unset = [name for name in cls.__class_vars__ if not hasattr(cls, name)]
            if missing := sorted([*cls.__abstractmethods__, *unset]):
                raise TypeError(f"the kind {cls.kind!r} must define {', '.join(missing)}")


_P = TypeVar("_P", bound=Part)


def of_kind(tables: Mapping[str, Sequence[Part]], kind: type[_P]) -> Sequence[_P]:
    return cast(Sequence[_P], tables[kind.kind])


class Laser(Part):
    """A source of light, which the player may aim."""

    kind = "laser"
    purpose = "Where the light starts"
    shape_rule = ShapeRule.POINT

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

    def faults(self, environment: Environment) -> Iterator[Fault]:
        (x, y), (width, height) = self.at, environment.size
        if not (0 <= x <= width and 0 <= y <= height):
            suggestion = f"the field runs from [0, 0] to [{width:g}, {height:g}]; `size` makes it larger"
            yield Fault(("at",), "the laser is outside the field", suggestion, ("size",))
        if self.aim == self.at:
            suggestion = "aim at another point, or give `angle`"
            yield Fault(("aim",), "the laser aims at its own position", suggestion, ("at",))


class Optic(Part):
    """Anything with surfaces that act on light. It can be scenery, a pivot or a piece."""

    rank: ClassVar[Rank]
    """Of surfaces that coincide, the highest acts. Within a rank, that is the later kind in `Level`."""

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
    def tint(self) -> tuple[float, ...]:
        """The wavelengths that show which light it picks out; none if it treats all alike."""
        return ()

    @abstractmethod
    def outline(self) -> Outline:
        """The shape about its own origin, before `at` and `angle`."""

    @abstractmethod
    def makeup(self) -> Makeup:
        """What its surface, and any medium inside it, do to light."""

    @property
    @abstractmethod
    def description(self) -> str:
        """What this one does to light, for a player: "splitter that reflects 30%"."""


class Reading(NamedTuple):
    """The power that a target or gem counts, and what reaches it in vain."""

    power: float
    wrong_color: float
    wrong_side: float
    wrong_bounces: float
    wrong_order: float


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


class Gem(Receiver):
    """An optional bonus. Light passes through it."""

    kind = "gem"
    purpose = "A bonus that light passes through"

    def faults(self, environment: Environment) -> Iterable[Fault]:
        return ()


class Detector(Part):
    """A line that lets light through and reports the power that crosses it, and where."""

    kind = "detector"
    purpose = "Measures the light that crosses it"
    shape_rule = ShapeRule.SEGMENT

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

    def faults(self, environment: Environment) -> Iterator[Fault]:
        if self.bin_size and not 0 < self.bin_span <= MAX_BINS:
            yield Fault(("bin_size",), f"`bin_size` must give from 1 to {MAX_BINS:,} bins", rests_on=("line",))


class Zone(Shaped, Part):
    """If a level has zones, a placed piece's `at` lies in one."""

    kind = "zone"
    purpose = "Where the player may put pieces"
    shape_rule = ShapeRule.CLOSED

    def faults(self, environment: Environment) -> Iterable[Fault]:
        return ()
