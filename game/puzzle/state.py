"""What the player has changed in a level."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.puzzle.solution import Placement


@dataclass(frozen=True)
class State:
    """`State()` is a level's opening position."""

    aims: Mapping[str, float] = field(default_factory=dict)
    """Degrees for each laser or pivot that has been turned, by id."""
    placed: tuple[Placement, ...] = ()
    shots: int = 0
    """How often the player has fired, in a prediction level."""
