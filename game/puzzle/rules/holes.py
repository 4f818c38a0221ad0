"""The holes of a board, and the angles that it allows."""

import numpy as np

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.puzzle.model.board import Board
from game.puzzle.model.components import Component
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.turns import may_turn_to, shortest_turn

_ROUNDING = 1e-9
"""In degrees, and as a share of the field's size: a pose this near to a hole or a step is on it."""


@per_level
def board_holes(level: Level) -> Floats:
    """(n, 2): all the holes, whether or not a piece may stand there. `legality.holes_for` has those."""
    return np.array(level.board.points(level.size) if level.board else [], dtype=float).reshape(-1, 2)


def hole_at(level: Level, points: Floats) -> Indices:
    """For rows of x and y, the row of `board_holes` that each is in, or −1."""
    holes, found = board_holes(level).view(complex).ravel(), np.full(len(points), -1)
    places, inverse = np.unique(points[:, 0] + 1j * points[:, 1], return_inverse=True)
    if len(holes):
        nearest = np.array([np.argmin(abs(holes - place)) for place in places], dtype=np.intp)
        found = np.where(abs(holes[nearest] - places) <= _ROUNDING * max(level.size), nearest, -1)[inverse]
    return found


def board_angles(board: Board, part: Component) -> list[float]:
    """Every angle that a part may have, anticlockwise from its own."""
    angles = (_stepped(board, part, count) for count in range(board.turns))
    return [angle for angle in angles if may_turn_to(part, angle)]


def nearest_step(board: Board, part: Component, degrees: float) -> float:
    """The nearest whole number of steps from the part's own angle, whatever its range."""
    return _stepped(board, part, round((degrees - part.opening_angle) / board.turn) % board.turns)


def is_on_step(board: Board, part: Component, degrees: Floats | float) -> Flags:
    off = shortest_turn(part.opening_angle, np.asarray(degrees)) / board.turn
    return np.asarray(abs(off - np.round(off)) * board.turn <= _ROUNDING)


def _stepped(board: Board, part: Component, count: int) -> float:
    return (part.opening_angle + count * 360 / board.turns) % 360 if count else part.opening_angle
