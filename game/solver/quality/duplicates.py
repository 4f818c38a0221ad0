"""Detects duplicate levels: one that is another mirrored, rotated or slightly shifted."""

from collections import defaultdict
from itertools import chain

import numpy as np
import shapely
from numpy.typing import NDArray

from game.puzzle.model.bodies import bodies_of, components, posed_components, scenery
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import State

# As a share of the field's size. Levels are duplicates if each kind of part is within this Hausdorff distance.
_MOST_DISTANCE = 1 / 24

Points = NDArray[np.complex128]


def is_duplicate(level: Level, other: Level) -> bool:
    """Whether both have the same tray, wiring and kinds of part, and their points match once centred and aligned."""
    mine, theirs = _point_clouds(level), _point_clouds(other)
    if bool(level.board) != bool(other.board) or _wiring(level) != _wiring(other):
        return False
    if _tray(level) != _tray(other) or mine.keys() != theirs.keys() or not mine:
        return False
    for flip in (np.asarray, np.conj):
        flipped = {kind: flip(points) for kind, points in mine.items()}
        for rotation in _rotations(flipped, theirs):
            if all(_hausdorff_distance(rotation * flipped[kind], theirs[kind]) < _MOST_DISTANCE for kind in mine):
                return True
    return False


def _tray(level: Level) -> list[tuple[str, int]]:
    return sorted((piece.kind, piece.tray) for piece in level.pieces)


def _wiring(level: Level) -> list[tuple[str, tuple[str, ...], int]]:
    """What kinds of part the switches drive, in which way, and by how many switches."""
    parts = components(level).values()
    return sorted((part.kind, key, len(switches)) for part in parts for key, switches in part.wires.items())


@per_level
def _point_clouds(level: Level) -> dict[str, Points]:
    """Points along every part, by kind, in field sizes from the middle of the lasers and targets."""
    scale = max(level.size)
    points: dict[str, list[complex]] = defaultdict(list)
    for laser in level.mounted_lasers:
        points["laser"].append(complex(*laser.at))
    for target in level.target:
        points["sensor" if target.is_sensor else "target"].append(complex(*target.at))
    anchors = [point for kind in points.values() for point in kind]
    for switch in level.switch:
        points["latch" if switch.latch else "switch"].append(complex(*switch.at))
    mounted = (bodies_of(level, part, at, angle) for part, at, angle, *_ in posed_components(level, State()))
    for body in chain(scenery(level), *mounted):
        lines = shapely.MultiLineString(body.outline.polylines(scale * _MOST_DISTANCE / 8)).segmentize(
            scale * _MOST_DISTANCE / 2
        )
        points[body.optic.kind] += shapely.get_coordinates(lines).view(complex).ravel().tolist()
    middle = np.mean(anchors) if anchors else 0
    return {kind: _downsampled((np.array(found) - middle) / scale) for kind, found in points.items()}


def _downsampled(points: Points) -> Points:
    """One point for each small cell, which bounds the work however fine the level's detail."""
    return np.asarray(np.unique(np.round(points * 8 / _MOST_DISTANCE)) * _MOST_DISTANCE / 8)


def _rotations(mine: dict[str, Points], theirs: dict[str, Points]) -> list[complex]:
    """The quarter turns, and those that bring a laser of one level into line with one of the other."""
    pairs = [b * a.conjugate() for a in mine.get("laser", ())[:1] for b in theirs.get("laser", ())]
    return [1, 1j, -1, -1j, *(pair / abs(pair) for pair in pairs if pair)]


def _hausdorff_distance(a: Points, b: Points) -> float:
    apart = np.abs(a[:, None] - b)
    return float(max(apart.min(axis=0).max(), apart.min(axis=1).max()))
