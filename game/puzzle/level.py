"""A level: everything that its file says, frozen."""

from typing import Any

from pydantic import Field

from game.puzzle.fields import MAX_BOUNCES, Count, Number, Point, Positive, Share, Table
from game.puzzle.parts import (
    Detector,
    Fiber,
    Filter,
    Gem,
    Glass,
    Laser,
    Lens,
    Mirror,
    Optic,
    Polarizer,
    Splitter,
    Target,
    Wall,
    Zone,
)

FORMAT = 1


class Placement(Table):
    """One piece from the tray, on the field."""

    piece: str
    at: Point
    angle: Number = 0


class Solution(Table):
    aim: dict[str, Number] = Field(default_factory=dict)
    """Degrees for each laser or pivot, by id."""
    place: tuple[Placement, ...] = ()


class Prediction(Table):
    """Hides the beam until the player fires, and counts the shots."""

    guide: Count = 1
    """How many legs of the beam show before firing."""


class Level(Table):
    format: Count = FORMAT
    name: str = ""
    brief: str = ""
    """One line that is shown during play."""
    hint: str = ""
    """The idea, in a sentence."""
    lesson: str = ""
    """A sentence on the optics, shown after the win."""
    par: Count | None = None
    """The pieces, or in a prediction level the shots, that earn the second star."""
    size: tuple[Positive, Positive] = (16, 9)
    max_bounces: int = Field(1000, strict=True, ge=0, le=MAX_BOUNCES)
    """Surfaces that one path may reflect from or pass."""
    min_power: Share = 1e-4
    """A branch with no more than this share of its ray's starting power is cut."""
    fresnel: bool = True
    """With false, glass transmits everything that it does not reflect totally."""
    prediction: Prediction | None = None

    laser: tuple[Laser, ...] = ()
    mirror: tuple[Mirror, ...] = ()
    wall: tuple[Wall, ...] = ()
    splitter: tuple[Splitter, ...] = ()
    filter: tuple[Filter, ...] = ()
    polarizer: tuple[Polarizer, ...] = ()
    lens: tuple[Lens, ...] = ()
    glass: tuple[Glass, ...] = ()
    fiber: tuple[Fiber, ...] = ()
    target: tuple[Target, ...] = ()
    gem: tuple[Gem, ...] = ()
    detector: tuple[Detector, ...] = ()
    zone: tuple[Zone, ...] = ()

    solution: Solution | None = None
    meta: dict[str, Any] = Field(default_factory=dict)
    """Anything at all: the game does not read it."""

    @property
    def optics(self) -> tuple[Optic, ...]:
        """Scenery, pivots and the tray's pieces, kind by kind and in file order."""
        kinds = self.glass, self.fiber, self.lens, self.splitter, self.polarizer, self.filter, self.mirror, self.wall
        return tuple(optic for kind in kinds for optic in kind)

    @property
    def pieces(self) -> tuple[Optic, ...]:
        """What the tray holds."""
        return tuple(optic for optic in self.optics if optic.tray)

    @property
    def pivots(self) -> tuple[Optic, ...]:
        """The optics that stay in place and turn."""
        return tuple(optic for optic in self.optics if optic.turn and not optic.tray)
