"""Where pieces may stand and pivots may point. The mouse, the solver and files all use these checks."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.collision.footprint import FLATTENING, Footprint, copies, lie_along, overlap
from game.geometry.shapes.outline import Flags, Floats, Point
from game.geometry.shapes.primitives import box
from game.puzzle.model.bodies import movable_optics
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.parts import Laser, Optic
from game.puzzle.rules.solids import Solid, fixtures, mounts, movable_solids
from game.puzzle.rules.turns import may_turn_to

_MANY_PLAYS = 50
"""From this many in a batch, it pays to settle most of them by the piece's origin alone."""


@per_level
def allowed_area(level: Level) -> BaseGeometry:
    """Where a placed piece's `at` may lie: in the field, and in a zone if there are any. Borders belong to it."""
    area = _area(level, margin=1)
    shapely.prepare(area)
    return area


def nearest_allowed(level: Level, at: Point) -> Point:
    """The nearest place for a piece's `at`, whatever stands there."""
    if shapely.intersects_xy(allowed_area(level), *at) or _typed_area(level).is_empty:
        return at
    x, y = shapely.shortest_line(_typed_area(level), shapely.Point(at)).coords[0]
    return x, y


def objection(level: Level, solid: Solid, others: Iterable[Solid], *, with_id: bool = False) -> str | None:
    """Why a pivot or a piece may not stand as it does, among the fixtures and `others`; None if it may.

    A player is told "overlaps the wall", and a designer `with_id` which one.
    """
    is_piece = solid.part.id not in mounts(level)
    if is_piece and not shapely.intersects_xy(allowed_area(level), *solid.at):
        on_field = all(0 <= value <= side for value, side in zip(solid.at, level.size, strict=True))
        return "is outside every zone" if on_field else "is outside the field"
    for other in (*fixtures(level).near(solid.shape), *others):
        if blocks(level, other, solid) and solid.overlaps(other):
            return f"overlaps {other.part.kind} {other.part.id!r}" if with_id else f"overlaps the {other.part.kind}"
    return None


def blocks(level: Level, obstacle: Solid, mover: Solid) -> bool:
    return obstacle.part.id not in mounts(level).get(mover.part.id, ())


def legal(level: Level, pieces: Sequence[str], poses: Floats, aims: Floats | None = None) -> Flags:
    """Which of many plays the level allows.

    `poses` is (n, len(pieces), 3): x, y and degrees, with NaN for a piece left in the tray. `aims` is
    (n, lasers + pivots) degrees; without it they all point as the level opens.
    """
    known, count = movable_solids(level), len(poses)
    movers = [known[name] for name in (*mounts(level), *pieces)]
    pivot_poses = np.tile(np.array([(*o.at, o.angle) for o in level.pivots]).reshape(-1, 3), (count, 1, 1))
    if aims is not None:
        pivot_poses[:, :, 2] = aims[:, len(level.laser) :]
    all_poses = np.concatenate([pivot_poses, poses], axis=1)
    present = ~np.isnan(all_poses).any(axis=2)

    allowed = _within_limits(level, pieces, poses, aims)
    for column, mover in enumerate(movers):
        rows = np.flatnonzero(allowed & present[:, column])
        if len(rows) >= _MANY_PLAYS and column >= len(mounts(level)) and _has_few_fixtures(level):
            near, deep = (
                shapely.intersects_xy(area, all_poses[rows, column, :2]) for area in _origin_bounds(level, mover)
            )
            allowed[rows[deep]], rows = False, rows[near & ~deep]
        allowed[rows] = ~_overlaps_fixture(level, mover, all_poses[rows, column])
    for (first, one), (second, other) in combinations(enumerate(movers), 2):
        if blocks(level, other, one):
            rows = np.flatnonzero(allowed & present[:, first] & present[:, second])
            allowed[rows] = ~_overlap(one, all_poses[rows, first], other, all_poses[rows, second])
    return allowed


@per_level
def _typed_area(level: Level) -> BaseGeometry:
    return _area(level, margin=0)


def _area(level: Level, margin: float) -> BaseGeometry:
    """The zones within the field, each widened by `margin` times what rounding and chords may have taken from it."""
    outlines = [box((0, 0), level.size), *(zone.outline() for zone in level.zone)]
    footprints = [Footprint.of(outline, filled=True, scale=max(level.size)) for outline in outlines]
    field, *zones = [shapely.buffer(each.shape, margin * each.allowance, join_style="mitre") for each in footprints]
    return shapely.intersection(field, shapely.union_all(zones)) if zones else field


def _within_limits(level: Level, pieces: Sequence[str], poses: Floats, aims: Floats | None) -> Flags:
    """Turn ranges, zones and the tray's counts."""
    allowed = np.ones(len(poses), dtype=bool)
    if aims is not None:
        turnable: list[Laser | Optic] = [*level.laser, *level.pivots]
        for part, degrees in zip(turnable, aims.T, strict=True):
            allowed &= may_turn_to(part, degrees)
    in_tray = np.asarray(np.isnan(poses).any(axis=2))
    for column, name in enumerate(pieces):
        optic, (x, y, degrees) = movable_optics(level)[name][0], poses[:, column].T
        allowed &= in_tray[:, column] | (may_turn_to(optic, degrees) & shapely.intersects_xy(allowed_area(level), x, y))
        allowed &= (~in_tray[:, [other == name for other in pieces]]).sum(axis=1) <= optic.tray
    return allowed


@per_level
def _has_few_fixtures(level: Level) -> bool:
    """Whether `_origin_bounds` takes milliseconds to find. Those of a deep gasket take many seconds."""
    shapes = fixtures(level).tree.geometries
    return bool(shapely.get_num_geometries(shapes).sum() <= 100 and shapely.get_num_coordinates(shapes).sum() <= 10_000)


@per_level
def _origin_bounds_cache(level: Level) -> dict[str, tuple[BaseGeometry, BaseGeometry]]:
    return {}


def _origin_bounds(level: Level, piece: Solid) -> tuple[BaseGeometry, BaseGeometry]:
    """Where a piece's origin is near enough to a fixture for some angle to overlap it, and where every angle does."""
    known, footprint = _origin_bounds_cache(level), piece.footprint
    if piece.part.id not in known:
        shapes, origin = fixtures(level).tree.geometries, shapely.Point(0, 0)
        # A buffer's chords and its simplified input stray by 3% of its distance together.
        near = shapely.union_all(shapely.buffer(shapes, 1.05 * footprint.reach, quad_segs=4))
        deep: BaseGeometry = shapely.Polygon()
        if footprint.shape.intersects(origin):
            inside = footprint.shape.boundary.distance(origin) if isinstance(footprint.shape, shapely.Polygon) else 0
            deep = shapely.union_all(shapely.buffer(shapes, 0.97 * inside - 8 * FLATTENING * max(level.size)))
        shapely.prepare([near, deep])
        known[piece.part.id] = near, deep
    return known[piece.part.id]


def _overlaps_fixture(level: Level, mover: Solid, poses: Floats) -> Flags:
    fixed = fixtures(level)
    shapes = copies(mover.footprint.shape, poses)
    rows, indices = fixed.tree.query(shapes)
    meet = np.flatnonzero(shapely.intersects(fixed.tree.geometries[indices], shapes[rows]))
    rows, indices = rows[meet], indices[meet]
    found = np.zeros(len(poses), dtype=bool)
    for index in np.unique(indices):
        if blocks(level, obstacle := fixed.solids[index], mover):
            at_it = rows[(indices == index) & ~found[rows]]
            probes = copies(mover.footprint.probes, poses[at_it])
            found[at_it] = overlap(fixed.tree.geometries[[index]], obstacle.probes, shapes[at_it], probes)
    return found


def _overlap(one: Solid, poses: Floats, other: Solid, other_poses: Floats) -> Flags:
    """`Solid.overlaps` for each pair of poses."""
    found = np.zeros(len(poses), dtype=bool)
    rows = np.flatnonzero(np.hypot(*(poses - other_poses)[:, :2].T) <= one.footprint.reach + other.footprint.reach)
    if not len(rows):
        return found
    shapes, other_shapes = copies(one.footprint.shape, poses[rows]), copies(other.footprint.shape, other_poses[rows])
    meet = np.flatnonzero(shapely.intersects(shapes, other_shapes))
    probes = copies(one.footprint.probes, poses[rows[meet]])
    other_probes = copies(other.footprint.probes, other_poses[rows[meet]])
    found[rows[meet]] = overlap(shapes[meet], probes, other_shapes[meet], other_probes)
    if one.could_stack_on(other):
        apart = ~found[rows]
        found[rows[apart]] = lie_along(shapes[apart], other_shapes[apart], one.footprint.allowance)
    return found
