"""Lasers and optics. The kinds of optic are in `kinds`."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Set
from typing import Annotated, Any, ClassVar

from pydantic import Field, model_validator

from game.geometry.shapes.outline import Outline
from game.optics.color import COLORS, WHITE
from game.optics.surfaces import Makeup, Rank
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import (
    MAX_BRANCHES,
    MAX_RAYS,
    WHOLE,
    Count,
    Flag,
    Ids,
    LaserColor,
    NonNegative,
    Number,
    Point,
    Points,
    Polarization,
    Positive,
    Table,
    Turn,
    Wavelength,
    id_list,
)
from game.puzzle.model.parts import Environment, Part, ShapeRule

_Wavelengths = Annotated[tuple[Wavelength, ...], Field(min_length=1, max_length=MAX_BRANCHES, fail_fast=True)]


class SecondPose(Table):
    """Where a part stands while switches are on."""

    when: Ids
    """The switch, or all the switches, that must be on."""
    at: Point | None = None
    """Left out, it stays in its place."""
    angle: Number | None = None
    """Left out, it keeps its angle."""
    axis: Number | None = None
    """Of a polariser or a waveplate, in degrees from s. Left out, it keeps its axis."""


class ComponentKeys(Part):
    """What lasers and optics have in common: the player or a switch can move them."""

    at: Point
    tray: Count = 0
    """Makes it a piece, of which the player has this many."""
    rail: Points | None = None
    """A chain of points. The piece stands only on it, in place of the zones."""
    when: Ids | None = None
    """It is there only while this switch, or all of these, are on."""
    unless: Ids | None = None
    """It is there only while this switch, or all of these, are off."""
    move: SecondPose | None = None
    """Its second pose, which switches make it take."""

    @property
    @abstractmethod
    def opening_angle(self) -> float:
        """In degrees, before the player touches it."""

    @property
    @abstractmethod
    def description(self) -> str:
        """What this one does, for a player: "splitter that reflects 30%"."""

    @property
    def is_driven(self) -> bool:
        return bool(self.when or self.unless or self.move)

    @property
    def wires(self) -> dict[tuple[str, ...], tuple[str, ...]]:
        """The switches that it listens to, by the path of the key that names them."""
        named = {("when",): self.when, ("unless",): self.unless, ("move", "when"): self.move and self.move.when}
        return {path: id_list(ids) for path, ids in named.items() if ids}

    def is_present(self, on: Set[str]) -> bool:
        """Whether it is there while these switches are on."""
        return on >= set(id_list(self.when)) and on.isdisjoint(id_list(self.unless))

    def is_moved(self, on: Set[str]) -> bool:
        return self.move is not None and on >= set(id_list(self.move.when))

    def second_pose(self, angle: float) -> tuple[tuple[float, float], float]:
        """Its place and angle when it is moved, given its angle when it is not."""
        move = self.move or SecondPose(when=())
        return move.at or self.at, angle if move.angle is None else move.angle


class Laser(ComponentKeys):
    """A source of light, which the player may aim."""

    kind = "laser"
    purpose = "Where the light starts"
    shape_rule = ShapeRule.POINT

    at: Point
    """Where its light starts. A laser in the tray needs none."""
    angle: Number | None = None
    """Its direction, in degrees anticlockwise from +x."""
    aim: Point | None = None
    """A point to aim at, in place of `angle`."""
    power: Positive = 1
    """Shared equally among its rays and wavelengths."""
    wavelength: Wavelength | _Wavelengths | None = None
    """In nm, or a list for a mixture; 650 unless `color` is given."""
    color: LaserColor | None = None
    """A named colour, in place of `wavelength`. White is 24 wavelengths from 400 to 700 nm."""
    polarization: Polarization = "none"
    """Across the plane of the field (s), in it (p), so many degrees from s, circular, or none."""
    turn: Turn = True
    """How the player may aim it: freely, not at all, or from one angle anticlockwise to another."""
    rays: Annotated[int, Field(strict=True, ge=1, le=MAX_RAYS), WHOLE] = 1
    """How many rays it sends, across `width` and `spread`."""
    width: NonNegative = 0
    """The rays leave side by side across this width."""
    spread: float = Field(0, strict=True, ge=0, le=360)
    """The rays fan out across this angle."""

    @model_validator(mode="before")
    @classmethod
    def _held_at_its_origin(cls, table: Any) -> Any:
        return {"at": (0, 0)} | table if isinstance(table, dict) and table.get("tray") else table

    @property
    def description(self) -> str:
        if self.wavelength is None:
            return f"{self.color or 'red'} laser"
        *shorter, longest = self.wavelengths
        if len(shorter) > 2:
            return f"laser of {len(shorter) + 1} wavelengths, {shorter[0]:g}–{longest:g} nm"
        return f"laser of {', '.join(f'{each:g}' for each in self.wavelengths)} nm"

    @property
    def opening_angle(self) -> float:
        if self.aim is None:
            return self.angle or 0.0
        return math.degrees(math.atan2(self.aim[1] - self.at[1], self.aim[0] - self.at[0]))

    @property
    def wavelengths(self) -> tuple[float, ...]:
        if self.color == "white":
            return WHITE
        if isinstance(self.wavelength, tuple):
            return tuple(sorted(self.wavelength))
        return (self.wavelength or COLORS[self.color or "red"].wavelength,)

    def faults(self, environment: Environment) -> Iterator[Fault]:
        width, height = environment.size
        for path, (x, y) in {("move", "at"): self.second_pose(0)[0], ("at",): self.at}.items():
            if not (0 <= x <= width and 0 <= y <= height) and (path == ("at",) or (x, y) != self.at):
                suggestion = f"the field runs from [0, 0] to [{width:g}, {height:g}]; `size` makes it larger"
                yield Fault(path, "the laser is outside the field", suggestion, ("size",))
        if isinstance(self.wavelength, tuple) and len(set(self.wavelength)) < len(self.wavelength):
            yield Fault(("wavelength",), "a wavelength is repeated", "name each once")
        if isinstance(self.wavelength, tuple) and self.rays * len(self.wavelength) > MAX_RAYS:
            cause = f"the laser is past the limit of {MAX_RAYS:,} rays, over all its wavelengths"
            yield Fault(("rays",), cause, "lower `rays`", ("wavelength",))
        if self.aim == self.at:
            suggestion = "aim at another point, or give `angle`"
            yield Fault(("aim",), "the laser aims at its own position", suggestion, ("at",))


class Optic(ComponentKeys):
    """Anything with surfaces that act on light. It can be scenery, a pivot or a piece."""

    rank: ClassVar[Rank]
    """Of surfaces that coincide, the highest acts. Within a rank, that is the later kind in `Level`."""

    at: Point = (0, 0)
    """Where the shape's origin goes."""
    angle: Number = 0
    """Degrees by which the shape is turned about its own origin."""
    turn: Turn | None = None
    """Whether, or between which angles, the player may turn it. Pieces turn and scenery does not, unless told."""
    hollow: Flag = False
    """A room: pieces may go inside it."""
    part_of: str | None = None
    """The id of a piece, pivot or driven optic that it moves with. It is then drawn about that one's origin."""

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


Component = Laser | Optic
