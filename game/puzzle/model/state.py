"""A play, as the player's position and as a level's stored solution, and a setting of the switches."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import Field

from game.puzzle.model.fields import Number, Point, Table, Tables

Setting = frozenset[str]
"""The ids of the switches that are on. It follows from the light, and is no part of a position."""
AT_REST: Setting = frozenset()


class Placement(Table):
    """One piece from the tray, on the field."""

    piece: str
    """The id of a piece in the tray."""
    at: Point
    """Where the piece's origin goes."""
    angle: Number = 0
    """Degrees anticlockwise."""


class Solution(Table):
    """A play that wins."""

    aim: dict[str, Number] = Field(default_factory=dict)
    """Degrees for each laser or pivot, by id."""
    place: Tables[Placement] = ()
    """The pieces that go on the field."""


@dataclass(frozen=True)
class State:
    """`State()` is a level's opening position."""

    aims: Mapping[str, float] = field(default_factory=dict)
    """Degrees for each laser or pivot that has been turned, by id."""
    placed: tuple[Placement, ...] = ()
    shots: int = 0
    """How often the player has fired, in a prediction level."""
