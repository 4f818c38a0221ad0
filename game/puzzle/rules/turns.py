"""The angles to which the player may turn a laser, a pivot or a piece."""

from typing import Any, TypeVar

from game.geometry.shapes.outline import Floats
from game.puzzle.model.components import Component, Optic

Degrees = TypeVar("Degrees", float, Floats)

_ROUNDING = 1e-9
"""In degrees: the end of a range is inside it, however the sum that led there was rounded."""


def turn_range(part: Component) -> tuple[float, float]:
    """The first angle allowed, and how many degrees anticlockwise from it: 0 if it is fixed, 360 if it is free."""
    if isinstance(part.turn, tuple):
        start, stop = part.turn
        return start, 360.0 if abs(stop - start) >= 360 else (stop - start) % 360
    is_free = bool(part.tray) if part.turn is None and isinstance(part, Optic) else part.turn
    return part.opening_angle, 360.0 if is_free else 0.0


def may_turn_to(part: Component, degrees: Degrees) -> Any:
    """Whether the angle (or each of an array) is in the part's range, or is the one that the level gave it."""
    start, span = turn_range(part)
    in_range = (degrees - start + _ROUNDING) % 360 <= span + 2 * _ROUNDING
    return in_range | (abs(shortest_turn(part.opening_angle, degrees)) <= _ROUNDING)


def clamp_turn(part: Component, degrees: float) -> float:
    """The nearest angle that is allowed."""
    if may_turn_to(part, degrees):
        return degrees
    start, span = turn_range(part)
    ends = part.turn if isinstance(part.turn, tuple) else (start, start + span)
    return min(ends, key=lambda end: abs(shortest_turn(end, degrees)))


def shortest_turn(start: float, stop: Degrees) -> Degrees:
    """Degrees anticlockwise from one direction to another, from -180 up to 180."""
    return (stop - start + 180) % 360 - 180
