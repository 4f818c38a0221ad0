"""The handles that reshape each type of shape, in the shape's local coordinates."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from game.app.editor.document import paths
from game.app.editor.document.data import Ref, pair, put, tidy
from game.app.editor.document.items import Rail
from game.app.editor.document.transform import ORIGIN, minus, plus, rotated, shape_of
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.geometry.shapes.pen import ShapeError
from game.geometry.vectors import unit_vector
from game.puzzle.model.annotations import AngleMark
from game.puzzle.model.fields import Table
from game.puzzle.model.kinds.media import Fiber
from game.puzzle.model.receivers import Receiver
from game.puzzle.model.shapes import Circle, Ellipse, Gasket, Rectangle, Regular, SphericalLens

_MOST_VERTICES = 150
_SIGNIFICANT_DIGITS = 6


@dataclass(frozen=True)
class Handle:
    role: Literal["vertex", "size", "control", "add", "bend"]
    at: Point
    drag: Callable[[Point], Data]
    """The part's table with the handle at a new point."""
    remove: Callable[[], Data] | None = None


def handles(table: Data, part: Table, near: Point = ORIGIN) -> list[Handle]:
    """A very long polyline has handles only on the points around `near`."""
    if isinstance(part, Receiver):
        return [_length(table, ("radius",), ORIGIN, part.radius, 0)]
    key, shape = shape_of(part)
    match shape:
        case str():
            return list(_path(table, paths.parse_steps(shape)))
        case Circle():
            return [_length(table, (key, "radius"), shape.center, shape.radius, 0)]
        case Ellipse():
            return [
                _length(table, (key, "radii", i), shape.center, shape.radii[i], shape.angle + 90 * i) for i in (0, 1)
            ]
        case Regular():
            return [_length(table, (key, "radius"), shape.center, shape.radius, shape.angle + 180 / shape.sides - 90)]
        case Gasket():
            return [_vertex(table, (key, "triangle", i), point) for i, point in enumerate(shape.triangle)]
        case SphericalLens():
            return list(_lens(table, shape))
        case Rectangle():
            return [_rectangle_corner(table, shape, (x, y)) for x in (-1, 1) for y in (-1, 1)]
        case tuple() if key == "rectangle":
            return [_box_corner(table, shape, i, j) for i in (0, 1) for j in (0, 1)]
        case tuple():
            # A plain line has no midpoint handle, because users grab it there to move it.
            is_fixed = len(shape) == 2 and not isinstance(part, Fiber | Rail)
            if isinstance(part, AngleMark):
                return [_vertex(table, (key, i), point) for i, point in enumerate(shape)]
            return list(_chain(table, key, shape, near, is_fixed))
    return []


def rounded_length(length: float) -> float:
    return tidy(float(f"{length:.{_SIGNIFICANT_DIGITS}g}"))


def _vertex(table: Data, ref: Ref, at: Point, remove: Callable[[], Data] | None = None) -> Handle:
    return Handle("vertex", at, lambda point: put(table, ref, pair(point)), remove)


def _length(table: Data, ref: Ref, center: Point, length: float, degrees: float) -> Handle:
    def drag(point: Point) -> Data:
        return put(table, ref, rounded_length(math.dist(point, center))) if point != center else table

    return Handle("size", plus(center, rotated((length, 0), degrees)), drag)


def _chain(table: Data, key: str, points: tuple[Point, ...], near: Point, is_fixed: bool) -> Iterator[Handle]:
    # A repeated closing point is dropped, or it would stay behind when the first one moves.
    table = table | {key: table[key][: len(points)]}
    closed = key == "polygon"
    has_widths = isinstance(table.get("width"), list) and len(table["width"]) == len(points)

    def without(index: int) -> Data:
        fewer = put(table, (key, index), None)
        return put(fewer, ("width", index), None) if has_widths else fewer

    def inserted(index: int, point: Point) -> Data:
        more = table | {key: [*table[key][:index], pair(point), *table[key][index:]]}
        if has_widths:
            widths = table["width"]
            more["width"] = [*widths[:index], tidy((widths[index - 1] + widths[index]) / 2), *widths[index:]]
        return more

    chosen: list[int] = list(range(len(points)))
    if len(points) > _MOST_VERTICES:
        chosen = np.hypot(*(np.array(points) - near).T).argpartition(_MOST_VERTICES)[:_MOST_VERTICES].tolist()
    for i in chosen:
        yield _vertex(table, (key, i), points[i], partial(without, i) if len(points) > 2 + closed else None)
        if not is_fixed and (closed or i + 1 < len(points)):
            x, y = plus(points[i], points[(i + 1) % len(points)])
            yield Handle("add", (x / 2, y / 2), partial(inserted, i + 1))


def _box_corner(table: Data, corners: tuple[Point, ...], x_from: int, y_from: int) -> Handle:
    def drag(point: Point) -> Data:
        wider = put(table, ("rectangle", x_from, 0), tidy(point[0]))
        return put(wider, ("rectangle", y_from, 1), tidy(point[1]))

    return Handle("vertex", (corners[x_from][0], corners[y_from][1]), drag)


def _rectangle_corner(table: Data, shape: Rectangle, side: Point) -> Handle:
    reach = rotated((side[0] * shape.size[0] / 2, side[1] * shape.size[1] / 2), shape.angle)
    opposite = minus(shape.center, reach)

    def drag(point: Point) -> Data:
        size = pair(map(abs, rotated(minus(point, opposite), -shape.angle)))
        center = pair(value / 2 for value in plus(point, opposite))
        return table | {"rectangle": table["rectangle"] | {"center": center, "size": size}} if all(size) else table

    return Handle("vertex", plus(shape.center, reach), drag)


def _lens(table: Data, lens: SphericalLens) -> Iterator[Handle]:
    half, anchor = lens.diameter / 2, lens.vertex or lens.center
    try:
        tip = plus(lens.rim_center, rotated((0, half), lens.angle))
    except ShapeError:
        return

    def scaled(point: Point) -> Data:
        factor = math.dist(point, anchor) / math.dist(tip, anchor) or 1
        sizes = {key: table["lens"][key] for key in ("diameter", "radius", "thickness") if key in table["lens"]}
        grown = {key: np.vectorize(rounded_length, [object])(np.multiply(sizes[key], factor)).tolist() for key in sizes}
        return table | {"lens": table["lens"] | grown}

    def bulged(point: Point) -> Data:
        depth = abs(float(np.dot(minus(point, anchor), unit_vector(lens.angle))))
        rise = min(depth / 2 if lens.vertex else depth, half)
        return put(table, ("lens", "radius"), rounded_length((half**2 + rise**2) / (2 * rise))) if rise else table

    yield Handle("size", tip, scaled)
    if lens.thickness is None and not isinstance(lens.radius, tuple) and lens.radius >= half:
        yield Handle("bend", lens.vertices[1], bulged)


def _path(table: Data, steps: list[paths.PathStep]) -> Iterator[Handle]:
    def with_steps(changed: list[paths.PathStep]) -> Data:
        return table | {"path": paths.path_text(changed)}

    def dragged(old: Point, new: Point) -> Data:
        return with_steps(paths.with_point_moved(steps, old, new))

    def bent(index: int, start: Point, end: Point, toward: Point) -> Data:
        rest = steps[index:] if steps[index].command == "Z" else steps[index + 1 :]
        return with_steps([*steps[:index], paths.arc_through(start, end, toward), *rest])

    for index, step in enumerate(steps[:_MOST_VERTICES]):
        for count, point in enumerate(step.points, 1):
            yield Handle("vertex" if count == len(step.points) else "control", point, partial(dragged, point))
        if step.command in "LZ" or (step.arc and math.isclose(*step.arc[:2])):
            start = paths.start_of(steps, index)
            end = step.points[-1] if step.points else paths.subpath_start(steps, index)
            if start != end:
                yield Handle("bend", paths.middle_of(start, end, step), partial(bent, index, start, end))
