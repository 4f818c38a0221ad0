"""A play, as a level file, a save or a script gives it."""

from pydantic import Field

from game.puzzle.fields import Number, Point, Table, Tables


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
