"""A play, as the player's position and as a level's stored solution, and a setting of the switches."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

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
    axis: Number | None = None
    """Where its dial is turned to, in degrees from s. Left out, it keeps its own axis."""

    @model_serializer(mode="wrap")
    def _without_own_axis(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if value is not None}


class Solution(Table):
    """A play that wins."""

    aim: dict[str, Number] = Field(default_factory=dict)
    """Degrees for each laser or pivot, or the axis of scenery with a dial, by id."""
    place: Tables[Placement] = ()
    """The pieces that go on the field."""


@dataclass(frozen=True)
class State:
    """`State()` is a level's opening position."""

    aims: Mapping[str, float] = field(default_factory=dict)
    """Degrees for each laser, pivot or mounted dial that has been turned, by id."""
    placed: tuple[Placement, ...] = ()
    shots: int = 0
    """How often the player has fired, in a prediction level."""
