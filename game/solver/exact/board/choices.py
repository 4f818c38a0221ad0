"""What a player can do on a board: the legal poses of each piece, pivot and laser, less those that repeat."""

from dataclasses import dataclass, replace

import numpy as np

from game.geometry.shapes.outline import Floats, Indices
from game.puzzle.model.components import Component, Laser
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.holes import board_angles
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
    twins: dict[float, float]
    """For each angle that the board allows, the angle in `poses` that is the same by symmetry."""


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
            found[number] = replace(found[number], copies=found[number].copies + choices.copies)
    return tuple(found)


def identity(level: Level, figure: int, place: complex) -> Identity:
    return figure, round(place.real / max(level.size), _PLACES), round(place.imag / max(level.size), _PLACES)


def _choices(level: Level, part: Component, figures: Figures, room: int) -> Choices:
    assert level.board
    angles = board_angles(level.board, part)
    shapes = dict(zip(angles, figures.identify(part, angles), strict=True))
    firsts: dict[Identity, float] = {}
    twins = {angle: firsts.setdefault(identity(level, *shape), angle) for angle, shape in shapes.items()}
    places = holes_for(level, part.id) if part.tray else np.array([part.at], dtype=float)
    if len(places) * len(firsts) > room:
        raise BoardTooLargeError(f"the board is past the limit of {MAX_POSES:,} poses")
    poses = np.column_stack([places.repeat(len(firsts), axis=0), np.tile(list(firsts.values()), len(places))])
    if len(poses) and (part.tray or not isinstance(part, Laser)):
        poses = poses[~overlaps_fixture(level, movable_solids(level)[part.id], poses)]
    identities = [identity(level, shapes[angle][0], shapes[angle][1] + complex(x, y)) for x, y, angle in poses.tolist()]
    return Choices(part, (part.id,) * min(part.tray, len(places)), poses, identities, twins)


def _is_same_piece(one: Choices, other: Choices) -> bool:
    """Whether either can stand in for the other in any play."""
    are_rooms = {getattr(each.part, "hollow", False) for each in (one, other)}
    return len(are_rooms) == 1 and one.identities == other.identities and np.array_equal(one.poses, other.poses)


def kind_of_each_pose(choices: tuple[Choices, ...]) -> Indices:
    """The poses are numbered through all the choices."""
    return np.repeat(np.arange(len(choices)), np.array([len(each.poses) for each in choices], dtype=np.intp))
