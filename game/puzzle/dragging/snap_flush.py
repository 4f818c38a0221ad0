"""Snaps a straight face of a piece onto a face of something else, so that light meets no air between them."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.geometry.collision.convex import Points
from game.geometry.shapes.outline import Floats, Point
from game.geometry.vectors import cross, dot
from game.puzzle.dragging.collision import Surroundings
from game.puzzle.model.components import Component, Optic
from game.puzzle.rules.solids import Solid
from game.puzzle.rules.turns import may_turn_to

Face = tuple[complex, complex]

_PARALLEL = 1e-13
"""In degrees: two ulps of an angle near 360."""
MOST_TRIES = 4


@dataclass(frozen=True)
class Flush:
    solid: Solid
    seam: tuple[Point, ...]
    """The stretch that the two faces share."""


@dataclass(frozen=True)
class _Match:
    own: int
    """A row of the piece's `faces`."""
    face: Face
    clearances: tuple[float, ...]
    """Distances to the left of `face` at which to try the piece's face."""


def lay_flush(around: Surroundings, piece: Solid, reach: float, slant: float) -> Flush | None:
    """The nearest legal pose with a face on another that is within `reach` and `slant` degrees, if there is one."""
    for match in islice(_matches(around, piece, reach, slant), MOST_TRIES):
        if not (turned := _aligned(piece, around.at_origin.faces[match.own].tolist(), match.face)):
            continue
        for clearance in match.clearances:
            laid = _shifted_onto(turned, match, clearance, _left_of(match.face))
            if not around.objection(laid):
                laid = _end_to_end(around, laid, match, reach) or _into_corner(around, laid, match.face, reach)
                start, end = _shared(laid.faces[match.own].tolist(), match.face)
                return Flush(laid, ((start.real, start.imag), (end.real, end.imag)))
    return None


def _matches(around: Surroundings, piece: Solid, reach: float, slant: float) -> Iterator[_Match]:
    """Pairs of faces that are nearly parallel, side by side and within reach, the nearest first."""
    circle, at = (piece.at, piece.footprint.reach + reach), complex(*piece.at)
    nearby = around.near(*circle), around.coarse_circle(*circle)
    pairs = around.remembered(_parallel_faces, around.at_origin, piece.angle, slant, *nearby)
    if not len(pairs.rows):
        return
    # Few pairs are parallel, and fewer still are near enough to each other's lines to be worth measuring.
    middles = pairs.middles + at * pairs.into_face
    found = []
    for index in (abs(middles.imag) <= pairs.rises + reach).nonzero()[0].tolist():
        own, owner, face, way = pairs.rows[index]
        start, length = complex(middles[index]) - way / 2, abs(face[1] - face[0])
        shared = [min(max(end.real, 0), length) for end in (start, start + way)]
        first, last = (start.imag + (each - start.real) * way.imag / way.real for each in shared)
        if abs(shared[1] - shared[0]) > 4 * around.skin and min(abs(first), abs(last)) <= reach:
            found.append((first + last, own, owner, face))
    for height, own, owner, face in sorted(found, key=lambda each: abs(each[0])):
        side = math.copysign(around.skin, height)
        yield _Match(own, face, (side, -side) if hides(owner, piece) else (0.0,))


class _ParallelFaces(NamedTuple):
    """Pairs of a face of the piece and another's. In the other's frame, that runs along the real axis from 0."""

    rows: list[tuple[int, Solid, Face, complex]]
    """The piece's face, the other solid, its face, and the way from end to end of the piece's face in that frame."""
    into_face: Points
    """The turn into that frame."""
    middles: Points
    """Of the piece's face in that frame, with the piece at the origin."""
    rises: Floats
    """How much nearer than its middle an end of it is."""


def _parallel_faces(
    at_origin: Solid, angle: float, slant: float, others: tuple[Solid, ...], circle: tuple[Point, float]
) -> _ParallelFaces:
    """Of those faces that reach into the circle. It holds for as long as the piece only slides."""
    own = at_origin.posed((0, 0), angle).faces
    faces = np.concatenate([own[:0], *(other.faces for other in others)])
    near = np.flatnonzero(
        abs(faces.mean(axis=1) - complex(*circle[0])) <= abs(faces[:, 1] - faces[:, 0]) / 2 + circle[1]
    )
    faces = faces[near]
    into_face = abs(faces[:, 1] - faces[:, 0]) / (faces[:, 1] - faces[:, 0])
    ways = (own[:, 1] - own[:, 0])[:, None] * into_face
    rows, columns = np.nonzero(abs(ways.imag) <= math.sin(math.radians(slant)) * abs(ways))
    owners = np.cumsum([len(other.faces) for other in others]).searchsorted(near[columns], "right").tolist()
    ways, pairs = ways[rows, columns], zip(rows.tolist(), owners, faces[columns].tolist(), strict=True)
    return _ParallelFaces(
        [(row, others[owner], tuple(face), way) for (row, owner, face), way in zip(pairs, ways.tolist(), strict=True)],
        into_face[columns],
        (own[rows].mean(axis=1) - faces[columns, 0]) * into_face[columns],
        abs(ways.imag) / 2,
    )


def hides(other: Solid, piece: Solid) -> bool:
    """Whether a thin piece could stop working on the other's face, as a mirror on a wall does. It then stands off."""
    if not (isinstance(other.part, Optic) and isinstance(piece.part, Optic)):
        return False
    return not piece.outline.closed and other.part.makeup().surface.front.rank >= piece.part.rank


def _aligned(piece: Solid, own: Face, face: Face) -> Solid | None:
    """Turned the short way until its face, `own` about its origin, is parallel to `face`, if it may be."""
    start, end = own
    angle = math.degrees(cmath.phase((face[1] - face[0]) / (end - start)))
    if abs(math.remainder(angle - piece.angle, 360)) > 90:
        angle -= math.copysign(180, angle)
    # The number that a person would type, if it is as good. Any other stays within ±180°, where ulps are smallest.
    typed = round(angle, 6)
    angle = typed % 360 if abs(angle - typed) <= _PARALLEL else angle
    assert isinstance(piece.part, Component)
    return piece.posed(piece.at, angle) if may_turn_to(piece.part, angle) else None


def _shifted_onto(piece: Solid, match: _Match, clearance: float, direction: complex) -> Solid:
    """Moved along `direction` until its face lies on the other, measured where they meet so that errors are least."""
    own = piece.faces[match.own].tolist()
    start, end = match.face
    middle = sum(_shared(match.face, own)) / 2
    along = (end - start) / abs(end - start)
    return moved_by(piece, direction * (clearance - cross(along, middle - start)) / cross(along, direction))


def moved_by(piece: Solid, way: complex) -> Solid:
    at = complex(*piece.at) + complex(way)
    return piece.posed((at.real, at.imag), piece.angle)


def _end_to_end(around: Surroundings, piece: Solid, match: _Match, reach: float) -> Solid | None:
    """Slid along a face as long as its own until their ends meet, so that two fibres make one."""
    (start, end), (own_start, own_end) = match.face, piece.faces[match.own].tolist()
    along = (end - start) / abs(end - start)
    offset = dot(along, (start + end - own_start - own_end) / 2)
    if abs(offset) > reach or not math.isclose(abs(end - start), abs(own_end - own_start), rel_tol=0.01):
        return None
    laid = moved_by(piece, along * offset)
    return None if around.objection(laid) else laid


def _into_corner(around: Surroundings, piece: Solid, face: Face, reach: float) -> Solid:
    """Slid along the face that it lies on, if that lays a second face flush too."""
    along = (face[1] - face[0]) / abs(face[1] - face[0])
    for match in _matches(around, piece, reach, slant=1e-9):
        if abs(cross(along, 1j * _left_of(match.face))) > 0.2:
            laid = _shifted_onto(piece, match, match.clearances[0], along)
            return piece if around.objection(laid) else laid
    return piece


def _shared(face: Face, onto: Face) -> Face:
    """The part of `onto` that lies beside `face`."""
    start, end = onto
    first, last = (min(1.0, max(0.0, ((point - start) / (end - start)).real)) for point in face)
    return start + (end - start) * first, start + (end - start) * last


def _left_of(face: Face) -> complex:
    return 1j * (face[1] - face[0]) / abs(face[1] - face[0])
