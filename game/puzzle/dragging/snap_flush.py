"""Snaps a straight face of a piece onto a face of something else, so that light meets no air between them."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from game.geometry.shapes.outline import Point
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
        if not (turned := _aligned(piece, match.own, match.face)):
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
    others = list(around.near(piece.at, piece.footprint.reach + reach))
    if not (others and len(piece.faces)):
        return
    faces = np.concatenate([other.faces for other in others])
    owners = np.repeat(np.arange(len(others)), [len(other.faces) for other in others])
    lengths = abs(faces[:, 1] - faces[:, 0])
    near = np.flatnonzero(abs(faces.mean(axis=1) - complex(*piece.at)) <= lengths / 2 + piece.footprint.reach + reach)
    # The ends of the piece's faces in the frame of each near face, which there runs along the real axis from 0.
    starts, ends = (piece.faces.T[:, :, None] - faces[near, 0]) * lengths[near] / (faces[near, 1] - faces[near, 0])
    own, columns = np.nonzero(abs((ends - starts).imag) <= math.sin(math.radians(slant)) * abs(ends - starts))
    starts, ends, rows = starts[own, columns], ends[own, columns], near[columns]
    shared = np.clip([starts.real, ends.real], 0, lengths[rows])
    heights = starts.imag + (shared - starts.real) * (ends - starts).imag / (ends - starts).real
    fits = np.flatnonzero((abs(shared[1] - shared[0]) > 4 * around.skin) & (abs(heights).min(axis=0) <= reach))
    for index in sorted(fits, key=lambda index: abs(heights[:, index].sum())):
        side = math.copysign(around.skin, heights[:, index].sum())
        clearances = (side, -side) if hides(others[owners[rows[index]]], piece) else (0.0,)
        yield _Match(own[index], tuple(faces[rows[index]].tolist()), clearances)


def hides(other: Solid, piece: Solid) -> bool:
    """Whether a thin piece could stop working on the other's face, as a mirror on a wall does. It then stands off."""
    if not (isinstance(other.part, Optic) and isinstance(piece.part, Optic)):
        return False
    return not piece.outline.closed and other.part.makeup().surface.front.rank >= piece.part.rank


def _aligned(piece: Solid, own: int, face: Face) -> Solid | None:
    """Turned the short way until its face is parallel to `face`, if it may be."""
    start, end = piece.posed((0, 0), 0).faces[own].tolist()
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
