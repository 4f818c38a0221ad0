"""Edits a board's holes, and keeps the stored solution on the holes, steps and rails."""

import math

import numpy as np

from game.app.editor.document.data import get, pair, put, tidy
from game.app.editor.document.edits import solutions
from game.app.editor.document.preview import PLACED
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Floats, Point
from game.puzzle.model.bodies import components
from game.puzzle.model.components import Component
from game.puzzle.model.kinds.dials import has_dial
from game.puzzle.model.level import Level
from game.puzzle.rules.dials import may_dial_to, nearest_stop
from game.puzzle.rules.holes import board_angles, board_holes, hole_at, is_on_step
from game.puzzle.rules.legality import holes_for, nearest_allowed
from game.puzzle.rules.turns import shortest_turn

_ROUNDING = 1e-12


def editable_holes(level: Level) -> Floats:
    """The board's list of holes. For a `step`, those of its holes in which a piece may stand."""
    return holes_for(level) if level.board and level.board.step else board_holes(level)


def listed_holes(data: Data, level: Level) -> list[list[float]]:
    """`editable_holes` as the value of `holes`. A list that the file has is kept, faulty or not."""
    holes = get(data, ("board", "holes"))
    return holes if isinstance(holes, list) else [pair(hole) for hole in editable_holes(level).tolist()]


def with_hole_toggled(data: Data, level: Level, point: Point) -> Data:
    """Fill the hole at `point`, or make one there if it is in the field. A `step` becomes a list."""
    holes, board = listed_holes(data, level), data.get("board")
    if (rest := [hole for hole in holes if hole != pair(point)]) == holes:
        if not all(0 <= value <= side for value, side in zip(point, level.size, strict=True)):
            return data
        rest = [*holes, pair(point)]
    return data | {"board": put(board if isinstance(board, dict) else {}, ("step",), None) | {"holes": rest}}


def next_hole(level: Level, piece: str, at: Point, way: Point) -> Point:
    """The nearest hole within 45° of a direction, or `at` if there is none."""
    holes = holes_for(level, piece)
    along, gaps = (holes - at) @ way, np.hypot(*(holes - at).T)
    ahead = np.flatnonzero((gaps > 0) & (along >= gaps * math.hypot(*way) * 0.707))
    x, y = holes[ahead[gaps[ahead].argmin()]].tolist() if len(ahead) else at
    return x, y


def seated(data: Data, level: Level, before: Data) -> Data:
    """Move what the solution has off a hole, a step or its rail to the nearest. `level` is `data` previewed.

    A piece that stood in its hole `before` the edit stays, and the others take the free holes that are allowed.
    """
    known, aims = components(level), get(data, ("solution", "aim"))
    for name, degrees in aims.items() if isinstance(aims, dict) else ():
        is_valid = (
            name in known
            and isinstance(degrees, int | float)
            and not isinstance(degrees, bool)
            and math.isfinite(degrees)
        )
        if is_valid and (angle := _aim_on_step(level, known[name], degrees)) != degrees:
            data = put(data, ("solution", "aim", name), angle)
    placed = [(i, each) for i, each in solutions.placements(data) if each.piece in known and known[each.piece].tray]
    holes = hole_at(level, np.array([each.at for _, each in placed], dtype=float).reshape(-1, 2))
    old = dict(solutions.placements(before))
    unmoved = [(i, each) for (i, each), hole in zip(placed, holes, strict=True) if hole >= 0 and each in old.values()]
    # Of two that are alike, the one that kept its index stays.
    staying = {each.at: i for i, each in sorted(unmoved, key=lambda row: old.get(row[0]) == row[1])}
    taken = set(staying)
    for index, each in placed:
        part, at = known[each.piece], each.at
        if level.board and staying.get(at) != index:
            free = [(x, y) for x, y in holes_for(level, part.id).tolist() if (x, y) not in taken]
            taken.add(at := min(free, key=lambda point: math.dist(point, each.at), default=at))
        elif part.rail:
            at = nearest_allowed(level, part.id, at)
        if math.dist(at, each.at) > _ROUNDING:
            data = put(data, (*PLACED, index, "at"), pair(at))
        if (angle := _on_step(level, part, each.angle)) != each.angle:
            data = put(data, (*PLACED, index, "angle"), angle)
        if each.axis is not None and has_dial(part) and not may_dial_to(level, part, each.axis):
            data = put(data, (*PLACED, index, "axis"), nearest_stop(level, part, each.axis))
    return data


def _aim_on_step(level: Level, part: Component, degrees: float) -> float:
    if not has_dial(part):
        return _on_step(level, part, degrees)
    return degrees if may_dial_to(level, part, degrees) else nearest_stop(level, part, degrees)


def _on_step(level: Level, part: Component, degrees: float) -> float:
    if not level.board or is_on_step(level.board, part, degrees):
        return degrees
    angles = board_angles(level.board, part)
    return tidy(min(angles, key=lambda angle: abs(shortest_turn(degrees, angle)), default=degrees))
