"""Where pieces may stand and pivots may point. The mouse, the solver and files all use these checks."""

import functools
from collections.abc import Callable, Collection, Sequence
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.collision.footprint import FLATTENING, Footprint, copies, lie_along, overlap
from game.geometry.shapes.outline import Flags, Floats, Outline, Point
from game.geometry.shapes.primitives import box
from game.puzzle.model.bodies import components
from game.puzzle.model.components import Component
from game.puzzle.model.fields import id_list
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.phrases import british
from game.puzzle.model.state import State
from game.puzzle.rules.holes import board_angles, board_holes, hole_at, is_on_step
from game.puzzle.rules.solids import Solid, fixtures, mounts, movable_solids, posed_pieces, posed_pivots
from game.puzzle.rules.turns import may_turn_to

_MANY_PLAYS = 50
"""From this many in a batch, it pays to settle most of them by the piece's origin alone."""


def allowed_area(level: Level, piece: str | None = None) -> BaseGeometry:
    """Where a piece's `at` may lie, borders included: on its rail, or else in the field and a zone that takes it.

    With no piece, it is where any may.
    """
    return _areas(level)(piece, 1)


def nearest_allowed(level: Level, piece: str, at: Point) -> Point:
    """The nearest place for a piece's `at`, whatever stands there. On a board it is a hole."""
    if level.board:
        holes = holes_for(level, piece)
        x, y = holes[np.argmin(np.hypot(*(holes - at).T))].tolist() if len(holes) else at
        return x, y
    if shapely.intersects_xy(allowed_area(level, piece), *at) or (typed := _areas(level)(piece, 0)).is_empty:
        return at
    x, y = shapely.shortest_line(typed, shapely.Point(at)).coords[0]
    return x, y


def holes_for(level: Level, piece: str | None = None) -> Floats:
    """The board's holes in `allowed_area`. Something solid may still cover one."""
    holes = board_holes(level)
    return np.asarray(holes[shapely.intersects_xy(allowed_area(level, piece), holes)])


@per_level
def open_holes(level: Level) -> Floats:
    """The holes in which some piece fits at some angle, on an otherwise empty board."""
    holes = holes_for(level)
    if not level.board or not level.pieces:
        return holes
    is_open, axles = np.zeros(len(holes), dtype=bool), [complex(*pivot.at) for pivot in level.pivots]
    for piece in level.pieces:
        is_allowed = shapely.intersects_xy(allowed_area(level, piece.id), holes) & ~np.isin(holes @ (1, 1j), axles)
        for angle in board_angles(level.board, piece):
            rows = np.flatnonzero(is_allowed & ~is_open)
            poses = np.column_stack([holes[rows], np.full(len(rows), angle)])
            is_open[rows] = ~overlaps_fixture(level, movable_solids(level)[piece.id], poses)
    return np.asarray(holes[is_open])


def first_objection(level: Level, state: State, turned: Collection[str], placed: Collection[int]) -> str | None:
    """Why one of the named pivots or numbered pieces has no room, in words for a designer; None if all have."""
    pivots, pieces = posed_pivots(level, state), posed_pieces(level, state)
    for solid in [pieces[index] for index in placed] + [pivot for pivot in pivots if pivot.part.id in turned]:
        if cause := objection(level, solid, [other for other in pivots + pieces if other is not solid], with_id=True):
            x, y = solid.at
            return f"{solid.part.id!r} at [{x:.12g}, {y:.12g}], turned to {solid.angle:.12g}°, {cause}"
    return None


def objection(level: Level, solid: Solid, others: Sequence[Solid], *, with_id: bool = False) -> str | None:
    """Why a pivot or a piece may not stand as it does, among the fixtures and `others`; None if it may.

    A player is told "overlaps the wall", and a designer `with_id` which one.
    """
    is_piece = solid.part.id not in mounts(level)
    if is_piece and not shapely.intersects_xy(allowed_area(level, solid.part.id), *solid.at):
        if components(level)[solid.part.id].rail:
            return "is off its rail"
        if not all(0 <= value <= side for value, side in zip(solid.at, level.size, strict=True)):
            return "is outside the field"
        return "is outside every zone" + " that takes it" * any(zone.takes is not None for zone in level.zone)
    for other in (*fixtures(level).near(solid.shape), *others):
        if blocks(level, other, solid) and solid.overlaps(other):
            kind = british(other.part.kind)
            return f"overlaps {kind} {other.part.id!r}" if with_id else f"overlaps the {kind}"
    if (
        is_piece
        and level.board
        and any(other.at == solid.at and other.part.id not in mounts(level) for other in others)
    ):
        return "is in a hole that is taken"
    return None


def blocks(level: Level, obstacle: Solid, mover: Solid) -> bool:
    return obstacle.part.id not in mounts(level).get(mover.part.id, ())


def legal(level: Level, pieces: Sequence[str], poses: Floats, aims: Floats | None = None) -> Flags:
    """Which of many plays the level allows.

    `poses` is (n, len(pieces), 3): x, y and degrees, with NaN for a piece left in the tray. `aims` is
    (n, `aimables`) degrees; without it they all point as the level opens. Axes are not checked.
    """
    poses, aims = poses[..., :3], None if aims is None else aims[:, : len(level.mounted_lasers) + len(level.pivots)]
    known, count = movable_solids(level), len(poses)
    movers = [known[name] for name in (*mounts(level), *pieces)]
    pivot_poses = np.tile(np.array([(*o.at, o.angle) for o in level.pivots]).reshape(-1, 3), (count, 1, 1))
    if aims is not None:
        pivot_poses[:, :, 2] = aims[:, len(level.mounted_lasers) :]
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
        allowed[rows] = ~overlaps_fixture(level, mover, all_poses[rows, column])
    for (first, one), (second, other) in combinations(enumerate(movers), 2):
        if blocks(level, other, one):
            rows = np.flatnonzero(allowed & present[:, first] & present[:, second])
            allowed[rows] = ~overlap_in_poses(one, all_poses[rows, first], other, all_poses[rows, second])
    return allowed


@per_level
def _areas(level: Level) -> Callable[[str | None, float], BaseGeometry]:
    """Gives `allowed_area`, widened by a multiple of what rounding and chords may have taken from it."""
    scale, pieces = max(level.size), {piece.id: piece for piece in level.pieces}
    field = Footprint.of(box((0, 0), level.size), filled=True, scale=scale)
    zones = [(zone.takes, Footprint.of(zone.outline(), filled=True, scale=scale)) for zone in level.zone]
    rails = {
        name: Footprint.of(Outline.through(piece.rail, closed=False), filled=False, scale=scale)
        for name, piece in pieces.items()
        if piece.rail
    }

    @functools.cache
    def area(piece: str | None, margin: float) -> BaseGeometry:
        def widened(each: Footprint) -> BaseGeometry:
            is_bare_line = not (margin or each.is_filled)
            return (
                each.shape if is_bare_line else shapely.buffer(each.shape, margin * each.allowance, join_style="mitre")
            )

        parts = [each for takes, each in zones if piece is None or takes is None or piece in id_list(takes)]
        if piece in rails:
            parts = [rails[piece]]
        elif piece is None:
            parts += rails.values()
        found = widened(field)
        if piece in rails or zones or (rails and len(rails) == len(pieces)):
            found = shapely.intersection(found, shapely.union_all([widened(each) for each in parts]))
        shapely.prepare(found)
        return found

    return area


def _within_limits(level: Level, pieces: Sequence[str], poses: Floats, aims: Floats | None) -> Flags:
    """Turn ranges, zones, the tray's counts, and a board's holes and steps."""
    allowed, in_tray = np.ones(len(poses), dtype=bool), np.asarray(np.isnan(poses).any(axis=2))
    if aims is not None:
        turnable: list[Component] = [*level.mounted_lasers, *level.pivots]
        for part, degrees in zip(turnable, aims.T, strict=True):
            allowed &= _may_point(level, part, degrees)
    for column, name in enumerate(pieces):
        part, (x, y, degrees) = components(level)[name], poses[:, column].T
        in_area = shapely.intersects_xy(allowed_area(level, name), x, y)
        allowed &= in_tray[:, column] | (_may_point(level, part, degrees) & in_area)
        allowed &= (~in_tray[:, [other == name for other in pieces]]).sum(axis=1) <= part.tray
    if level.board:
        holes = np.tile(-2 - np.arange(len(pieces)), (len(poses), 1))
        holes[~in_tray] = hole_at(level, poses[~in_tray])
        allowed &= (holes != -1).all(axis=1) & np.diff(np.sort(holes)).all(axis=1)
    return allowed


def _may_point(level: Level, part: Component, degrees: Floats) -> Flags:
    return np.asarray(may_turn_to(part, degrees) & (is_on_step(level.board, part, degrees) if level.board else True))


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


def overlaps_fixture(level: Level, mover: Solid, poses: Floats) -> Flags:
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
    for door in filter(mover.could_stack_on, fixed.solids if level.switch else ()):
        found |= lie_along(shapes, np.full(len(shapes), door.shape), mover.footprint.allowance)
    return found


def overlap_in_poses(one: Solid, poses: Floats, other: Solid, other_poses: Floats) -> Flags:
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
