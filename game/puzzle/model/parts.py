"""What every part of a level has, and the two kinds that do not touch the light: detectors and zones."""

import math
from abc import abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar, cast

from pydantic import Field

from game.geometry.shapes.outline import Floats
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import (
    MAX_BINS,
    WHOLE,
    Flag,
    Ids,
    Point,
    Positive,
    Table,
)
from game.puzzle.model.shapes import Shaped


class ShapeRule(Enum):
    """The shapes that a kind of part can have."""

    POINT = auto()
    SEGMENT = auto()
    CORNER = auto()
    CHAIN = auto()
    CENTER_LINE = auto()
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
    one_sided: Flag = False
    """Light that crosses from the line's left to its right does not count."""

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

    takes: Ids | None = None
    """The id of the only piece that may stand in it, or a list. Left out, it takes any."""

    def faults(self, environment: Environment) -> Iterable[Fault]:
        return ()
