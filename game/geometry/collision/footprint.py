"""The area that a shape covers, and the difference between touching and overlapping."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry as Geometry

from game.geometry.shapes.outline import WEIGHT, Flags, Floats, Outline, Point
from game.geometry.vectors import unit_vector

Geometries = NDArray[Any]

ROUNDING = 2.0**-36
"""How deep straight edges may sink into each other and still touch, as a share of the field's size.

Far above the rounding of typed decimals and of turning them (about 2^-50), which must not make a touch an overlap.
"""
FLATTENING = 2.0**-18
"""How far the chords that stand for a curve may stray from it, as a share of the field's size."""


def flattened(outline: Outline, tolerance: float, *, filled: bool) -> Geometry:
    """The outline as lines, or the area inside it by the even-odd rule."""
    chains = outline.polylines(tolerance)
    if not filled:
        return shapely.LineString(chains[0]) if len(chains) == 1 else shapely.MultiLineString(chains)
    rings = [shapely.Polygon(chain) for chain in chains]
    return shapely.make_valid(rings[0] if len(rings) == 1 else shapely.MultiPolygon(rings))


@dataclass(frozen=True, eq=False)
class Footprint:
    """An area or some lines, about the shape's own origin."""

    shape: Geometry
    allowance: float
    """How deep something else may reach into it and still only touch."""

    @classmethod
    def of(cls, outline: Outline, *, filled: bool, scale: float) -> Self:
        """`scale` is the field's size."""
        # Two curves that touch on paper may each stray towards the other.
        share = ROUNDING + (2 * FLATTENING if outline.edges[:, WEIGHT].any() else 0)
        return cls(flattened(outline, FLATTENING * scale, filled=filled), share * scale)

    @classmethod
    def union(cls, footprints: Sequence["Footprint"]) -> Self:
        """Beside an area, a line becomes a strip that is just wide enough to have a core."""
        allowance = max(each.allowance for each in footprints)
        if not any(each.is_filled for each in footprints):
            return cls(shapely.MultiLineString([*shapely.get_parts([each.shape for each in footprints])]), allowance)
        widths = [0 if each.is_filled else 1.5 * allowance for each in footprints]
        return cls(
            shapely.union_all(shapely.buffer([each.shape for each in footprints], widths, cap_style="flat")), allowance
        )

    @property
    def is_filled(self) -> bool:
        return bool(shapely.get_dimensions(self.shape) == 2)

    @cached_property
    def probes(self) -> Geometries:
        """What anything that overlaps it must meet: an area's core, or a line's parallels on both sides."""
        if not self.is_filled:
            chains = [_complex_points(chain) for chain in shapely.get_parts(self.shape)]
            offsets = self.allowance, -self.allowance
            return np.array([shapely.MultiLineString([_parallel(c, offset) for c in chains]) for offset in offsets])
        core = shapely.buffer(self.shape, -self.allowance, join_style="mitre")
        return np.full(2, self.shape if core.is_empty else core)

    @cached_property
    def reach(self) -> float:
        """The distance from its origin to its farthest point."""
        return float(np.hypot(*shapely.get_coordinates(self.shape).T).max())


def overlap(shapes: Geometries, probes: Geometries, other_shapes: Geometries, other_probes: Geometries) -> Flags:
    """Row by row, whether each of two footprints meets both probes of the other.

    So lines overlap when they cross, also at a joint, and not when one ends on the other or lies along it.
    """
    crossed = shapely.intersects(shapes[:, None], other_probes) & shapely.intersects(probes, other_shapes[:, None])
    return np.asarray(crossed.all(axis=1))


def lie_along(lines: Geometries, other_lines: Geometries, allowance: float) -> Flags:
    """Row by row, whether two lines share more than a tenth of the shorter one."""
    found = np.asarray(shapely.dwithin(lines, other_lines, allowance))
    lines, other_lines = lines[found], other_lines[found]
    shared = shapely.length(shapely.intersection(shapely.buffer(lines, allowance, quad_segs=1), other_lines))
    found[found.copy()] = shared > np.minimum(shapely.length(lines), shapely.length(other_lines)) / 10
    return found


def moved(shapes: Any, at: Point, angle: float) -> Any:
    """A geometry, or an array of them, turned about the origin and then shifted."""
    if angle == 0 and at == (0, 0):
        return shapes
    cos, sin = unit_vector(angle)
    return shapely.transform(shapes, lambda points: points @ ((cos, sin), (-sin, cos)) + at)


def copies(shapes: Any, poses: Floats) -> Geometries:
    """What `moved` gives for each row of x, y and degrees."""
    turns, shifts = np.exp(1j * np.radians(poses[:, 2:])), poses[:, :1] + 1j * poses[:, 1:2]
    points = _complex_points(shapes) * turns + shifts
    originals = np.repeat(np.asarray(shapes)[None], len(poses), axis=0)
    return np.asarray(shapely.set_coordinates(originals, points.reshape(-1, 1).view(float)))


def _complex_points(shapes: Any) -> NDArray[np.complex128]:
    return shapely.get_coordinates(shapes).view(complex).ravel()


def _parallel(chain: NDArray[np.complex128], offset: float) -> Floats:
    """A chain moved to its left, with mitred joints. Shapely's `offset_curve` leaves out parts of rings."""
    chain = chain[np.r_[True, np.diff(chain) != 0]]
    along = np.diff(chain) / abs(np.diff(chain))
    is_ring = chain[0] == chain[-1]
    before, after = np.r_[along[-1 if is_ring else 0], along], np.r_[along, along[0 if is_ring else -1]]
    # The floor keeps the mitre at a cusp to 45 offsets.
    mitres = 1j * (before + after) / np.maximum(1 + (before * after.conj()).real, 1e-3)
    parallel = chain + offset * mitres
    if not is_ring:
        # Cut short, so that an end which rests on another line does not reach it.
        parallel[[0, -1]] += 2 * abs(offset) * along[[0, -1]] * (1, -1)
    return np.asarray(parallel).reshape(-1, 1).view(float)
