"""Seats a curved face of a piece on a face of the same radius, so that light meets no air between them."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.circles import SAME_LENGTH, CircularArcs
from game.geometry.shapes.outline import WEIGHT, Flags, points_on
from game.geometry.vectors import dot, unit_vector
from game.puzzle.dragging.collision import Surroundings
from game.puzzle.dragging.snap_flush import MOST_TRIES, Flush, hides, moved_by
from game.puzzle.rules.solids import Solid

_SAMPLES = 24
"""The points of each edge that are tried for the seam."""
_MOST_PAIRS = 1_000_000


def seat_curves(around: Surroundings, piece: Solid, reach: float) -> Flush | None:
    """The piece, shifted until two faces within `reach` have one centre, if that is legal. It keeps its angle.

    It may shift twice as far along the face, since that centre seldom lies on the grid.
    """
    if not len(around.at_origin.arcs.radii):
        return None
    for other in around.near(piece.at, piece.footprint.reach + 2 * reach):
        if (is_alike := around.remembered(_alike_radii, around.at_origin, other)) is None:
            continue
        theirs, turn = other.arcs, complex(*unit_vector(piece.angle))
        shifts = theirs.centers - (around.at_origin.arcs.centers[:, None] * turn + complex(*piece.at))
        rows, columns = np.nonzero(is_alike & (abs(shifts) <= 2 * reach))
        if not len(rows):
            continue
        # The edges of one face all give the same shift.
        firsts = np.unique((shifts[rows, columns] / around.skin).round(), return_index=True)[1]
        for row, column in islice(zip(rows[firsts], columns[firsts], strict=True), MOST_TRIES):
            flush = _seated(moved_by(piece, shifts[row, column]), theirs, column, shifts[row, column], reach)
            if flush and not around.objection(flush.solid):
                return flush
    return None


def _alike_radii(piece: Solid, other: Solid) -> Flags | None:
    """For each arc of the piece and each of the other's, whether one could sit on the other. None if none can."""
    own, theirs = piece.arcs.radii, other.arcs.radii
    if hides(other, piece) or len(own) * len(theirs) > _MOST_PAIRS:
        return None
    is_alike: Flags = abs(theirs - own[:, None]) <= SAME_LENGTH * theirs
    return is_alike if is_alike.any() else None


def _seated(piece: Solid, theirs: CircularArcs, column: int, shift: complex, reach: float) -> Flush | None:
    """For a piece that `shift` has made concentric with one of the arcs. None if they then share nothing."""
    center, radius = complex(theirs.centers[column]), float(theirs.radii[column])
    edges = piece.arcs.edges[_on_circle(piece.arcs, center, radius)]
    fractions = np.tile(np.linspace(0, 1, _SAMPLES), len(edges))
    points = points_on(np.repeat(edges, _SAMPLES, axis=0), fractions) @ (1, 1j)
    starts, ends, _ = np.ascontiguousarray(theirs.edges[_on_circle(theirs, center, radius), :WEIGHT]).view(complex).T
    seam = points[_is_beside(points - center, starts - center, ends - center)]
    if len(seam) < 3:
        return None
    seam = seam[np.argsort(np.angle((seam - center) * np.conj(seam.mean() - center)))]
    middle = complex(seam[len(seam) // 2])
    normal = (middle - center) / radius
    if abs(dot(normal, shift)) > reach:
        return None
    # The centre of a shallow arc is far less exact than its points, so the last of the gap is measured between points.
    start = complex(starts[abs(starts - middle).argmin()])
    gap = dot(middle - start, middle + start - 2 * center) / (2 * radius)
    return Flush(moved_by(piece, -gap * normal), tuple((point.real, point.imag) for point in seam.tolist()))


def _on_circle(arcs: CircularArcs, center: complex, radius: float) -> Flags:
    return np.asarray(abs(arcs.centers - center) + abs(arcs.radii - radius) <= 4 * SAME_LENGTH * radius)


def _is_beside(points: NDArray[np.complex128], starts: NDArray[np.complex128], ends: NDArray[np.complex128]) -> Flags:
    """Whether each point lies within the sweep of some arc. All are given from their centre."""
    shares = np.angle(points[:, None] / starts) / np.angle(ends / starts)
    return np.asarray((abs(shares - 0.5) <= 0.5 + SAME_LENGTH).any(axis=1))
