"""What a player can do on a board: the legal poses of each piece, pivot and laser, less those that repeat."""

from dataclasses import dataclass, replace

import numpy as np

from game.geometry.shapes.outline import Floats, Indices, Point
from game.puzzle.model.bodies import components
from game.puzzle.model.components import Component, Laser
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.holes import board_angles, nearest_step
from game.puzzle.rules.legality import holes_for, overlaps_fixture
from game.puzzle.rules.moves import aimables
from game.puzzle.rules.solids import movable_solids
from game.puzzle.rules.symmetry import Figures

MAX_POSES = 200_000
_PLACES = 8
"""Decimals, of a share of the field's size, to which two places must agree to be one."""

Identity = tuple[int, float, float]
"""A figure and its place. Poses with the same identity do the same to light."""


class BoardTooLargeError(Exception):
    """The message says which limit the board is past."""


@dataclass(frozen=True, eq=False)
class Choices:
    """The poses of one kind of piece, or of one laser or pivot."""

    part: Component
    copies: tuple[str, ...]
    """The id of each copy in the tray, up to one for each hole. Tray entries that are the same piece share a kind."""
    poses: Floats
    """Rows of x, y and degrees. Each is clear of the fixtures, but two may be in each other's way."""
    identities: list[Identity]
    twins: dict[tuple[str, float], float]
    """For an id and an angle that the board allows it, the angle in `poses` that is the same by symmetry."""


@per_level
def board_choices(level: Level) -> tuple[Choices, ...]:
    """For the mounted lasers, the pivots, and then the kinds of piece. Raises `BoardTooLargeError`."""
    figures, found = Figures(level), list[Choices]()
    for part in (*aimables(level).values(), *level.pieces):
        choices = _choices(level, part, figures, MAX_POSES - sum(len(each.poses) for each in found))
        alike = (number for number, other in enumerate(found) if part.tray and _is_same_piece(other, choices))
        if (number := next(alike, None)) is None:
            found.append(choices)
        else:
            first = found[number]
            found[number] = replace(first, copies=first.copies + choices.copies, twins=first.twins | choices.twins)
    return tuple(found)


def pose_identity(level: Level, name: str, at: Point, angle: float) -> Identity:
    """For a legal pose of a piece, a pivot or a laser."""
    assert level.board
    key = name, nearest_step(level.board, components(level)[name], angle)
    choices = next(each for each in board_choices(level) if key in each.twins)
    return choices.identities[int(abs(choices.poses - (*at, choices.twins[key])).sum(axis=1).argmin())]


def _identity(level: Level, figure: int, place: complex) -> Identity:
    return figure, round(place.real / max(level.size), _PLACES), round(place.imag / max(level.size), _PLACES)


def _choices(level: Level, part: Component, figures: Figures, room: int) -> Choices:
    assert level.board
    angles = board_angles(level.board, part)
    shapes = dict(zip(angles, figures.identify(part, angles), strict=True))
    firsts: dict[Identity, float] = {}
    twins = {(part.id, angle): firsts.setdefault(_identity(level, *shape), angle) for angle, shape in shapes.items()}
    places = holes_for(level, part.id) if part.tray else np.array([part.at], dtype=float)
    if len(places) * len(firsts) > room:
        raise BoardTooLargeError(f"the board is past the limit of {MAX_POSES:,} poses")
    poses = np.column_stack([places.repeat(len(firsts), axis=0), np.tile(list(firsts.values()), len(places))])
    if len(poses) and (part.tray or not isinstance(part, Laser)):
        poses = poses[~overlaps_fixture(level, movable_solids(level)[part.id], poses)]
    identities = [
        _identity(level, shapes[angle][0], shapes[angle][1] + complex(x, y)) for x, y, angle in poses.tolist()
    ]
    return Choices(part, (part.id,) * min(part.tray, len(places)), poses, identities, twins)


def _is_same_piece(one: Choices, other: Choices) -> bool:
    """Whether either can stand in for the other in any play."""
    are_rooms = {getattr(each.part, "hollow", False) for each in (one, other)}
    return len(are_rooms) == 1 and one.identities == other.identities and np.array_equal(one.poses, other.poses)


def kind_of_each_pose(choices: tuple[Choices, ...]) -> Indices:
    """The poses are numbered through all the choices."""
    return np.repeat(np.arange(len(choices)), np.array([len(each.poses) for each in choices], dtype=np.intp))
