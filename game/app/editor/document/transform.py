"""Moves and turns a part's table, changing as few of its numbers as possible."""

import math
from collections.abc import Callable

import numpy as np

from game.app.editor.document import paths
from game.app.editor.document.data import Ref, get, pair, put, tidy
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Floats, Point
from game.geometry.vectors import unit_vector
from game.puzzle.model.components import Laser, Optic
from game.puzzle.model.fields import Table
from game.puzzle.model.kinds.media import Glass
from game.puzzle.model.receivers import Target
from game.puzzle.model.shapes import SHAPE_KEYS, Curve, Figure, Gasket, SphericalLens

ORIGIN = (0.0, 0.0)


def plus(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1]


def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1]


def rotated(point: Point, degrees: float, about: Point = ORIGIN) -> Point:
    (cos, sin), (x, y) = unit_vector(degrees), minus(point, about)
    return about[0] + cos * x - sin * y, about[1] + sin * x + cos * y


def direction(start: Point, end: Point) -> float:
    return float(np.degrees(np.arctan2(end[1] - start[1], end[0] - start[0])))


def wrapped(degrees: float) -> float:
    return tidy(tidy(degrees % 360) % 360)


def shape_of(part: Table) -> tuple[str, object]:
    """A part's shape key and its value, or an empty key."""
    return next(((key, value) for key in SHAPE_KEYS if (value := getattr(part, key, None))), ("", None))


def figure_center(part: Table) -> Point | None:
    """The point that places a figure, and about which its own `angle` turns it."""
    figure = shape_of(part)[1]
    if isinstance(figure, SphericalLens) and figure.vertex:
        return figure.vertex
    return getattr(figure, "center", None) if isinstance(figure, Figure) else None


def middle(points: Floats) -> Point:
    x, y = pair((points.min(axis=0) + points.max(axis=0)) / 2)
    return x, y


def has_origin(table: Data, part: Table) -> bool:
    """Whether the shape is relative to the part's `at`, and not given in field coordinates."""
    is_posed = "at" in table or any(getattr(part, key, None) for key in ("angle", "tray", "turn"))
    is_graded = isinstance(part, Glass) and bool(part.grade)  # its formula must move with its shape
    return is_posed or is_graded or (isinstance(part, Optic) and bool(get(table, ("copies", "angle"))))


def moved(table: Data, part: Table, shift: Point) -> Data:
    """Its second pose and its rail go with it. A piece in the tray has no place, so only its rail moves."""
    if rail := getattr(part, "rail", None):
        table = table | {"rail": [pair(plus(point, shift)) for point in rail]}
    if getattr(part, "tray", 0):
        return table
    if (move := getattr(part, "move", None)) and move.at:
        table = put(table, ("move", "at"), pair(plus(move.at, shift)))
    if has_origin(table, part) or move:
        return table | {"at": pair(plus(getattr(part, "at", ORIGIN), shift))}
    return _with_shape_mapped(table, part, lambda point: plus(point, shift))


def with_origin(table: Data, part: Table, center: Point) -> Data:
    """Give an optic with no origin one at `center`, so that turning changes only its `angle` and loses no digit."""
    if has_origin(table, part) or not isinstance(part, Optic):
        return table
    if part.move:
        at, angle = part.second_pose(0)
        table = put(table, ("move", "at"), pair(plus(at, rotated(center, angle))))
    return _with_shape_mapped(table, part, lambda point: minus(point, center)) | {"at": pair(center)}


def with_lens_placed(table: Data, lens: SphericalLens, by_vertex: bool) -> Data:
    """The same lens in the same place, given by its `vertex` or by its `center`."""
    place = {"vertex": pair(lens.vertices[0])} if by_vertex else {"center": pair(lens.rim_center)}
    rest = {key: value for key, value in table["lens"].items() if key not in ("center", "vertex")}
    return table | {"lens": place | rest}


def aligned_to_x(table: Data) -> Data:
    """Put a straight optic on its local x axis, so that its knobs are at its ends and `angle` is its direction."""
    line = table.get("line", ())
    if len(line) != 2 or "copies" in table or pair(plus(*line)) != [0, 0] or line[0][1] == 0:
        return table
    half = tidy(math.hypot(*line[0]))
    return with_angle(table | {"line": [[-half, 0], [half, 0]]}, table.get("angle", 0) + direction(*line))


def turned(table: Data, part: Table, degrees: float, about: Point) -> Data:
    if "at" not in type(part).model_fields:
        return _with_shape_mapped(table, part, lambda point: rotated(point, degrees, about), degrees)
    at = tuple(table.get("at", ORIGIN))
    if (place := get(table, ("move", "at"))) and at != about:
        table = put(table, ("move", "at"), pair(rotated(place, degrees, about)))
    if (angle := get(table, ("move", "angle"))) is not None and at != about:
        table = put(table, ("move", "angle"), wrapped(angle + degrees))
    if at != about:
        table = table | {"at": pair(rotated(at, degrees, about))}
    if isinstance(part, Laser):
        return with_angle(table, part.opening_angle + degrees)
    if isinstance(part, Target) and part.facing is not None:
        return table | {"facing": wrapped(part.facing + degrees)}
    return with_angle(table, table.get("angle", 0) + degrees) if "angle" in type(part).model_fields else table


def with_angle(table: Data, degrees: float) -> Data:
    return {key: value for key, value in table.items() if key != "aim"} | {"angle": wrapped(degrees)}


def _with_shape_mapped(table: Data, part: Table, move: Callable[[Point], Point], degrees: float = 0) -> Data:
    """Apply a rigid motion, which turns by `degrees`, to the shape's coordinates."""
    key, shape = shape_of(part)
    changes: dict[Ref, object] = {}
    if isinstance(shape, str):
        changes[key,] = paths.path_text(paths.mapped(paths.parse_steps(shape), move, degrees))
    elif isinstance(shape, Gasket):
        changes[key, "triangle"] = [pair(move(point)) for point in shape.triangle]
    elif isinstance(shape, Curve):
        place = pair(move(shape.origin))
        changes[key, "origin"] = place if any(place) else None
        if degrees:
            changes[key, "angle"] = wrapped(shape.angle + degrees)
    elif origin := figure_center(part):
        place = pair(move(origin))
        if isinstance(shape, SphericalLens) and shape.vertex:
            changes[key, "vertex"] = place
        else:
            changes[key, "center"] = place if any(place) else None
        if degrees and hasattr(shape, "angle"):
            changes[key, "angle"] = wrapped(shape.angle + degrees)
    elif key == "rectangle" and degrees:
        first, last = np.array(shape)
        center, size = pair(move(tuple((first + last) / 2))), pair(abs(last - first))
        changes[key,] = {"center": center, "size": size, "angle": wrapped(degrees)}
    elif key:
        changes[key,] = [pair(move(point)) for point in table[key]]
    if degrees and (step := get(table, ("copies", "step"))):
        changes["copies", "step"] = pair(rotated(step, degrees))
    for ref, value in changes.items():
        table = put(table, ref, value)
    return table
