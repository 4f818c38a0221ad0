"""Builds the search's tables from a level's choices."""

import math
from itertools import combinations_with_replacement

import numpy as np
import shapely

from game.compiled import Records
from game.geometry.rays.edges import EDGE
from game.geometry.shapes.outline import WEIGHT, Floats, Indices
from game.optics.kernel.tables import SOURCE
from game.puzzle.model.bodies import components, dial_turn, local_shapes
from game.puzzle.model.components import Component
from game.puzzle.model.kinds.dials import has_dial
from game.puzzle.model.level import Level
from game.puzzle.model.receivers import Switch
from game.puzzle.rules.legality import blocks, overlap_in_poses
from game.puzzle.rules.solids import movable_solids
from game.puzzle.rules.verdict import power_limits
from game.puzzle.simulate.tables import level_tables
from game.solver.exact.board.choices import Choices, kind_of_each_pose
from game.solver.exact.board.kernel.rows import DISC, MOVE, PART, POSE, SITE, UNLESS, WHEN, BoardTables

_MARGIN = 1e-6
"""Around a shape's box, as a share of the field's size. It is far more than any tolerance of the tracer."""
# Past these, overlaps are not worked out beforehand. They only shorten the search, as every win is checked.
_MOST_POSES_PAIRED, _MOST_OVERLAP_TESTS = 2_000, 5_000


def board_tables(level: Level, choices: tuple[Choices, ...]) -> tuple[BoardTables, Indices]:
    """The tables, and for each of their poses its number among the choices' poses, or −1 for driven scenery."""
    chosen = {each.part.id for each in choices}
    scenery = [part for part in components(level).values() if not part.tray and part.id not in chosen]
    parts = [*(each.part for each in choices), *scenery]
    places = [*(each.poses for each in choices), *(np.array([(*part.at, part.opening_angle)]) for part in scenery)]
    poses = np.concatenate([np.zeros(0, POSE), *map(_pose_rows, [level] * len(parts), parts, places)], dtype=POSE)
    kinds = kind_of_each_pose(choices)
    poses["part"] = np.r_[kinds, len(choices) + np.arange(len(scenery))]
    for kind, each in enumerate(choices):
        if has_dial(each.part):
            poses["dial"][poses["part"] == kind] = each.axes - each.part.own_axis

    part_rows, edges, sources = _part_rows(level, parts)
    is_piece = part_rows["is_piece"][poses["part"]]
    is_choice = is_piece | (np.bincount(poses["part"])[poses["part"]] > 1)
    site_keys = np.where(is_piece, poses["x"] + 1j * poses["y"], -1 - poses["part"])
    poses["site"] = len(poses)
    poses["site"][is_choice] = np.unique(site_keys[is_choice], return_inverse=True)[1]
    order = np.argsort(poses["site"], kind="stable")
    poses = poses[order]

    first, second = np.argsort(order)[_conflicts(level, choices)]
    discs, receivers = _disc_rows(level), level_tables(level).receivers
    tables = BoardTables(
        part_rows,
        poses,
        _second_poses(level, scenery),
        _site_rows(poses[: is_choice.sum()], part_rows),
        edges,
        sources,
        _wires(level, parts).astype(np.uint8),
        np.searchsorted(np.sort(first), np.arange(len(poses) + 1)),
        second[np.argsort(first)],
        discs[: len(level.target)],
        discs[len(level.receivers) :],
        receivers[np.argsort(receivers["slot"])],
        int((~is_choice).sum()),
    )
    return tables, np.where(order < len(kinds), order, -1)


def _part_rows(level: Level, parts: list[Component]) -> tuple[Records, Records, Records]:
    """The parts, and the edges and the sources that they point into."""
    shared, rows = level_tables(level), np.zeros(len(parts), PART)
    joined = []
    for name, known, dtype in (("edge", shared.movable_edges, EDGE), ("source", shared.sources, SOURCE)):
        tables = [known.get(part.id, np.zeros(0, dtype)) for part in parts]
        bounds = np.cumsum([0, *map(len, tables)])
        rows[f"first_{name}"], rows[f"stop_{name}"] = bounds[:-1], bounds[1:]
        joined.append(np.concatenate([np.zeros(0, dtype), *tables], dtype=dtype))
    for row, part in zip(rows, parts, strict=True):
        row["is_piece"], row["is_driven"], row["moves"] = bool(part.tray), part.is_driven, bool(part.move)
        (row["second_x"], row["second_y"]), row["second_degrees"] = part.second_pose(math.nan)
        row["second_dial"] = dial_turn(part, part.move.axis if part.move else None)
    return rows, joined[0], joined[1]


def _pose_rows(level: Level, part: Component, poses: Floats) -> Records:
    rows = np.zeros(len(poses), POSE)
    rows["x"], rows["y"], rows["degrees"] = poses.T
    center, direction, halves = _box(level, part)
    turns = np.exp(1j * np.radians(poses[:, 2]))
    centers, directions = center * turns + poses[:, 0] + 1j * poses[:, 1], direction * turns
    rows["box_x"], rows["box_y"] = centers.real, centers.imag
    rows["box_cos"], rows["box_sin"] = directions.real, directions.imag
    rows["half_length"], rows["half_width"] = halves.real, halves.imag
    return rows


def _second_poses(level: Level, scenery: list[Component]) -> Records:
    moved = ((part, *part.second_pose(part.opening_angle)) for part in scenery if part.move)
    rows = [_pose_rows(level, part, np.array([(*at, angle)])) for part, at, angle in moved]
    return np.concatenate([np.zeros(0, POSE), *rows], dtype=POSE)


def _box(level: Level, part: Component) -> tuple[complex, complex, complex]:
    """The centre, direction and half sides of a box around a part's shapes. An arc lies within its control points."""
    shapes, scale = local_shapes(level)[part.id], max(level.size)
    if not shapes:
        return 0j, 1 + 0j, -2 * scale * (1 + 1j)
    corners = np.concatenate([outline.edges[:, :WEIGHT].reshape(-1, 2) for _, outline in shapes])
    envelope = shapely.get_coordinates(shapely.oriented_envelope(shapely.multipoints(corners))).view(complex).ravel()
    direction = np.exp(1j * np.angle(envelope[-1] - envelope[int(len(envelope) > 2)]))
    points = (corners[:, 0] + 1j * corners[:, 1]) / direction
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    return (low + high) / 2 * direction, direction, (high - low) / 2 + _MARGIN * scale * (1 + 1j)


def _site_rows(poses: Records, parts: Records) -> Records:
    firsts = np.unique(poses["site"], return_index=True)[1]
    rows, own = np.zeros(len(firsts), SITE), parts[poses["part"]]
    off_center = np.hypot(poses["box_x"] - poses["x"], poses["box_y"] - poses["y"])
    reach = np.where(poses["half_length"] < 0, -1, off_center + np.hypot(poses["half_length"], poses["half_width"]))
    rows["x"], rows["y"], rows["radius"] = poses["x"][firsts], poses["y"][firsts], np.maximum.reduceat(reach, firsts)
    rows["first_pose"], rows["stop_pose"] = firsts, np.searchsorted(poses["site"], np.arange(len(firsts)), "right")
    rows["is_aim"] = ~own["is_piece"][firsts]
    rows["emits"] = np.logical_or.reduceat(own["stop_source"] > own["first_source"], firsts)
    return rows


def _wires(level: Level, parts: list[Component]) -> Indices:
    columns = {switch.id: column for column, switch in enumerate(level.switch)}
    wires, bits = np.zeros((len(parts), len(columns)), np.intp), {"when": WHEN, "unless": UNLESS, "move": MOVE}
    for row, part in enumerate(parts):
        for (key, *_), ids in part.wires.items():
            wires[row, [columns[name] for name in ids]] |= bits[key]
    return wires


def _disc_rows(level: Level) -> Records:
    """A switch has one limit, which is both its `least` and its `most`."""
    rows = []
    for disc, first in zip(level.discs, level_tables(level).first_rows.tolist(), strict=True):
        least, most = power_limits(disc)
        rows.append(
            (first, first + len(disc.passbands), least, least if isinstance(disc, Switch) else most, disc.latch)
        )
    return np.array(rows, DISC)


def _conflicts(level: Level, choices: tuple[Choices, ...]) -> Indices:
    """(2, n): poses that overlap, each pair in both orders."""
    solids, starts = movable_solids(level), np.cumsum([0, *(len(each.poses) for each in choices)])
    kinds = [kind for kind, each in enumerate(choices) if each.part.id in solids]
    pairs, tests_left = [np.zeros((2, 0), np.intp)], _MOST_OVERLAP_TESTS
    if sum(len(choices[kind].poses) for kind in kinds) > _MOST_POSES_PAIRED:
        kinds = []
    for first, second in combinations_with_replacement(kinds, 2):
        (one, poses), (other, other_poses) = ((solids[choices[k].part.id], choices[k].poses) for k in (first, second))
        apart = np.hypot(*(poses[:, None, :2] - other_poses[:, :2]).transpose(2, 0, 1))
        rows, columns = np.nonzero((apart > 0) & (apart < one.footprint.reach + other.footprint.reach))
        if not len(rows) or not blocks(level, other, one):
            continue
        # On a grid, most pairs repeat another's offset and angles.
        relative = np.column_stack(
            [other_poses[columns, :2] - poses[rows, :2], poses[rows, 2], other_poses[columns, 2]]
        )
        _, samples, inverse = np.unique(relative, axis=0, return_index=True, return_inverse=True)
        if len(samples) <= tests_left:
            tests_left -= len(samples)
            overlaps = overlap_in_poses(one, poses[rows[samples]], other, other_poses[columns[samples]])[inverse]
            pairs.append(np.array([starts[first] + rows[overlaps], starts[second] + columns[overlaps]]))
    found = np.concatenate(pairs, axis=1)
    return np.concatenate([found, found[::-1]], axis=1)
