"""Whether one level is another mirrored, turned or slightly shifted."""

from collections import defaultdict

import numpy as np
import shapely
from numpy.typing import NDArray

from game.puzzle.model.bodies import movables, scenery
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.state import State

# Of the field's size: a level is a repeat if nothing in it is further than this from its like in the other.
_SLIGHT = 1 / 24

Points = NDArray[np.complex128]


def is_duplicate(level: Level, other: Level) -> bool:
    """Both must have the same tray and kinds of part. Then one is laid on the other, middle on middle."""
    mine, theirs = _layout(level), _layout(other)
    if _tray(level) != _tray(other) or mine.keys() != theirs.keys() or not mine:
        return False
    for flip in (np.asarray, np.conj):
        flipped = {kind: flip(points) for kind, points in mine.items()}
        for turn in _turns(flipped, theirs):
            if all(_distance(turn * flipped[kind], theirs[kind]) < _SLIGHT for kind in mine):
                return True
    return False


def _tray(level: Level) -> list[tuple[str, int]]:
    return sorted((piece.kind, piece.tray) for piece in level.pieces)


@per_level
def _layout(level: Level) -> dict[str, Points]:
    """Points along every part, by kind, in field sizes from the middle of the lasers and targets."""
    scale = max(level.size)
    points: dict[str, list[complex]] = defaultdict(list)
    for laser in level.laser:
        points["laser"].append(complex(*laser.at))
    for target in level.target:
        points["sensor" if target.is_sensor else "target"].append(complex(*target.at))
    anchors = [point for kind in points.values() for point in kind]
    for body in (*scenery(level), *movables(level, State())):
        lines = shapely.MultiLineString(body.outline.polylines(scale * _SLIGHT / 8)).segmentize(scale * _SLIGHT / 2)
        points[body.optic.kind] += shapely.get_coordinates(lines).view(complex).ravel().tolist()
    middle = np.mean(anchors) if anchors else 0
    return {kind: _thinned((np.array(found) - middle) / scale) for kind, found in points.items()}


def _thinned(points: Points) -> Points:
    """One point for each small cell, which bounds the work however fine the level's detail."""
    return np.asarray(np.unique(np.round(points * 8 / _SLIGHT)) * _SLIGHT / 8)


def _turns(mine: dict[str, Points], theirs: dict[str, Points]) -> list[complex]:
    """The quarter turns, and those that bring a laser of one level into line with one of the other."""
    pairs = [b * a.conjugate() for a in mine.get("laser", ())[:1] for b in theirs.get("laser", ())]
    return [1, 1j, -1, -1j, *(pair / abs(pair) for pair in pairs if pair)]


def _distance(a: Points, b: Points) -> float:
    apart = np.abs(a[:, None] - b)
    return float(max(apart.min(axis=0).max(), apart.min(axis=1).max()))
