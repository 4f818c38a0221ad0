"""What a player can do on a board: the legal poses of each piece, pivot and laser, less those that repeat."""

from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from game.geometry.shapes.outline import Floats, Indices, Point
from game.puzzle.model.bodies import components
from game.puzzle.model.components import Component
from game.puzzle.model.kinds.dials import has_dial, has_mounted_dial
from game.puzzle.model.level import Level, per_level
from game.puzzle.rules.dials import dial_stops, nearest_stop
from game.puzzle.rules.holes import board_angles, nearest_step
from game.puzzle.rules.legality import holes_for, overlaps_fixture
from game.puzzle.rules.moves import aimables
from game.puzzle.rules.solids import movable_solids
from game.puzzle.rules.symmetry import Figures

MAX_POSES = 200_000
_MOST_TURNINGS = 2_000
_PLACES = 8
"""Decimals, of a share of the field's size, to which two places must agree to be one."""

Identity = tuple[int, float, float]
"""A figure and its place. Poses with the same identity do the same to light."""
Turning = tuple[float, float | None]
"""An angle, and the axis if there is a dial."""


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
    axes: Floats
    """For each pose, where the dial is turned to, or NaN if there is none."""
    identities: list[Identity]
    twins: dict[tuple[str, Turning], Turning]
    """For an id and a turning that the board allows it, the one among the poses that is the same by symmetry."""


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


def pose_identity(level: Level, name: str, at: Point, angle: float, axis: float | None = None) -> Identity:
    """For a legal pose of a piece, a pivot or a laser. The `angle` of a mounted dial is its aim, which is its axis."""
    assert level.board
    part = components(level)[name]
    if has_mounted_dial(part):
        angle, axis = part.angle, angle
    axis = nearest_stop(level, part, part.own_axis if axis is None else axis) if has_dial(part) else None
    key = name, (nearest_step(level.board, part, angle), axis)
    choices = next(each for each in board_choices(level) if key in each.twins)
    angle, axis = choices.twins[key]
    distances = abs(choices.poses - (*at, angle)).sum(axis=1) + np.nan_to_num(abs(choices.axes - (axis or 0)))
    return choices.identities[int(distances.argmin())]


def _identity(level: Level, figure: int, place: complex) -> Identity:
    return figure, round(place.real / max(level.size), _PLACES), round(place.imag / max(level.size), _PLACES)


def _choices(level: Level, part: Component, figures: Figures, room: int) -> Choices:
    assert level.board
    angles = board_angles(level.board, part)
    stops: list[float | None] = [*dial_stops(level, part)] if has_dial(part) else [None]
    if len(angles) * len(stops) > _MOST_TURNINGS:
        raise BoardTooLargeError(f"a piece is past the limit of {_MOST_TURNINGS:,} angles times axes")
    by_axis = {axis: figures.identify(part, angles, axis) for axis in stops}
    shapes = {(angle, axis): by_axis[axis][number] for number, angle in enumerate(angles) for axis in stops}
    firsts: dict[Identity, Turning] = {}
    twins = {(part.id, each): firsts.setdefault(_identity(level, *shape), each) for each, shape in shapes.items()}
    places = holes_for(level, part.id) if part.tray else np.array([part.at], dtype=float)
    if len(places) * len(firsts) > room:
        raise BoardTooLargeError(f"the board is past the limit of {MAX_POSES:,} poses")
    turnings = list(firsts.values()) * len(places)
    poses = np.column_stack([places.repeat(len(firsts), axis=0), [angle for angle, _ in turnings]])
    if len(poses) and part.id in movable_solids(level):
        is_clear = ~overlaps_fixture(level, movable_solids(level)[part.id], poses)
        poses, turnings = poses[is_clear], list(compress(turnings, is_clear))
    identities = [
        _identity(level, shapes[each][0], shapes[each][1] + complex(x, y))
        for (x, y, _), each in zip(poses.tolist(), turnings, strict=True)
    ]
    axes = np.array([axis for _, axis in turnings], dtype=float)
    return Choices(part, (part.id,) * min(part.tray, len(places)), poses, axes, identities, twins)


def _is_same_piece(one: Choices, other: Choices) -> bool:
    """Whether either can stand in for the other in any play."""
    are_rooms = {getattr(each.part, "hollow", False) for each in (one, other)}
    are_alike = np.array_equal(one.poses, other.poses) and np.array_equal(one.axes, other.axes, equal_nan=True)
    return len(are_rooms) == 1 and one.identities == other.identities and are_alike


def kind_of_each_pose(choices: tuple[Choices, ...]) -> Indices:
    """The poses are numbered through all the choices."""
    return np.repeat(np.arange(len(choices)), np.array([len(each.poses) for each in choices], dtype=np.intp))
