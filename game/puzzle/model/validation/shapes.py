"""Shapes that are missing, have no length or area, or cross themselves."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from game.geometry.shapes.outline import END, START, WEIGHT, Outline, Point
from game.geometry.shapes.pen import ShapeError
from game.geometry.vectors import cross
from game.puzzle.model.annotations import LineAnnotation
from game.puzzle.model.components import Component
from game.puzzle.model.fault import Fault, listed
from game.puzzle.model.fields import MAX_COORDINATE
from game.puzzle.model.kinds.media import Fiber
from game.puzzle.model.parts import Detector, Part, ShapeRule
from game.puzzle.model.shapes import SHAPE_KEYS, Shaped

# Curves are tested for crossings as chords that stray by this share of the shape's size, or more if very many.
_FLATNESS = 1e-5
_MOST_CHORDS = 2_000_000
_HOW_TO_CLOSE = {
    "path": "end each part of the path with Z",
    "curve": 'let its ends meet exactly, as with `t = [0, "2 * pi"]`, or join them with `closed = true`',
}


def shape_faults(part: Part) -> Iterator[Fault]:
    if isinstance(part, Component) and part.rail is not None:
        yield from _chain_faults("rail", part.rail)
    if isinstance(part, Detector | LineAnnotation):
        yield from _chain_faults("line", part.line)
    elif isinstance(part, Fiber):
        yield from _fiber_faults(part)
    elif isinstance(part, Shaped):
        keys = part.shape_keys
        if not keys:
            yield Fault((), f"this [[{part.kind}]] has no shape", f"add {listed(SHAPE_KEYS, 'or')}", SHAPE_KEYS)
        elif len(keys) > 1:
            suggestion = f"give each its own [[{part.kind}]]"
            yield Fault((keys[-1],), f"a part has one shape, and this has {listed(keys, 'and')}", suggestion)
        else:
            yield from list(_degenerate(part)) or _outline_faults(part, keys[0], part.shape_rule is ShapeRule.CLOSED)


def _degenerate(part: Shaped) -> Iterator[Fault]:
    if part.line is not None:
        yield from _chain_faults("line", part.line)
    elif part.polygon is not None:
        yield from _chain_faults("polygon", part.polygon)
    elif isinstance(corners := part.rectangle, tuple):
        if corners[0][0] == corners[1][0] or corners[0][1] == corners[1][1]:
            yield Fault(("rectangle",), "the rectangle has no area", "give two opposite corners")
    elif part.gasket:
        p, q, r = (complex(*corner) for corner in part.gasket.triangle)
        if cross(q - p, r - p) == 0:
            yield Fault(("gasket", "triangle"), "the triangle has no area", "its corners must not be in line")
    if (copies := part.copies) and copies.count > 1:
        if copies.step == (0, 0) and copies.angle % 360 == 0:
            yield Fault(("copies",), "the copies lie on top of each other", "give it `step = [1, 0]`, say, or `angle`")
        if (copies.count - 1) * max(map(abs, copies.step)) > MAX_COORDINATE:
            yield Fault(("copies",), f"the copies reach past the limit of {MAX_COORDINATE:g} on coordinates")


def _chain_faults(key: str, points: Sequence[Point]) -> Iterator[Fault]:
    fewest = 3 if key == "polygon" else 2
    if len(points) < fewest:
        example = [[1, 1], [4, 1], [1, 3]][:fewest]
        yield Fault((key,), f"a {key} needs at least {fewest} points", f"for example `{key} = {example}`")
        return
    for index in range(0 if key == "polygon" else 1, len(points)):
        if points[index] == points[index - 1]:
            x, y = points[index]
            yield Fault((key, index), f"an edge has zero length: [{x:g}, {y:g}] is repeated", "remove one of the two")
            return


def _outline_faults(part: Shaped, key: str, needs_inside: bool) -> Iterator[Fault]:
    if not needs_inside and key not in ("path", "lens", "curve"):
        return
    if part.polygon and not part.copies and _is_small_and_convex(part.polygon):
        return
    try:
        outline = part.single_outline()
    except ShapeError as error:
        yield Fault((key,), str(error), error.suggestion)
        return
    if needs_inside and not outline.closed:
        suggestion = _HOW_TO_CLOSE.get(key, "use `polygon` in place of `line`")
        yield Fault((key,), "this shape must be closed, to have an inside", suggestion)
    elif needs_inside and key in ("polygon", "path", "curve") and (crossing := _crossing(outline, key == "curve")):
        suggestion = "let `t` go around it just once" if key == "curve" else "list its points in order around it"
        yield Fault((key,), f"the outline crosses itself at {crossing}", suggestion)
    elif needs_inside and _copies_overlap(part):
        yield Fault(("copies",), "the copies overlap", "lengthen `step`, or give each its own table")


def _is_small_and_convex(polygon: Sequence[Point]) -> bool:
    """Most polygons pass here, ten times faster than `_crossing`. It takes five corners to wind around twice."""
    if len(polygon) > 4:
        return False
    corners = [complex(*point) for point in polygon]
    turns = [cross(corners[k - 1] - corners[k - 2], corners[k] - corners[k - 1]) for k in range(len(corners))]
    return min(turns) > 0 or max(turns) < 0


def _fiber_faults(fiber: Fiber) -> Iterator[Fault]:
    key = "path" if fiber.line is None else "line"
    if fiber.line is None and fiber.path is None:
        yield Fault((), "this [[fiber]] has no centre line", "add `line` or `path`", ("line", "path"))
    elif fiber.line is not None and fiber.path is not None:
        yield Fault(("path",), "`line` and `path` cannot both be given", "keep one of them")
    elif fiber.line is None and isinstance(fiber.width, tuple):
        yield Fault(("width",), "a fibre along a `path` has one width", "to taper it, give it a `line`", ("path",))
    elif fiber.line is not None and (line_faults := list(_chain_faults("line", fiber.line))):
        yield from line_faults
    elif fiber.line is not None and len(fiber.widths) != len(fiber.line):
        cause = f"there are {len(fiber.widths)} widths for {len(fiber.line)} points"
        yield Fault(("width",), cause, "give one width, or one for each point", ("line",))
    else:
        try:
            if crossing := _crossing(fiber.outline()):
                yield Fault((key,), f"the fibre crosses itself at {crossing}", "lead it around", ("width", "bend"))
        except ShapeError as error:
            yield Fault((error.key or key,), str(error), error.suggestion, (key, "width", "bend"))


def _crossing(outline: Outline, is_fitted: bool = False) -> str | None:
    """A point where a ring crosses or runs along itself. To touch itself at a corner is allowed."""
    import shapely

    size, curves = outline.extent, np.count_nonzero(outline.edges[:, WEIGHT])
    flatness = max(_FLATNESS, (curves / _MOST_CHORDS) ** 2)
    for chain, ring in zip(outline.chains(), outline.polylines(size * flatness), strict=True):
        if len(ring) < 4:
            return f"[{ring[0, 0]:g}, {ring[0, 1]:g}]"
        if found := re.match(r"Self-intersection\[(\S+) (\S+)\]", shapely.is_valid_reason(shapely.Polygon(ring))):
            x, y = map(float, found.groups())
            # Where two curves meet in a cusp, their chords may cross though they do not.
            is_joint = (chain[:, WEIGHT] > 0) | np.roll(chain[:, WEIGHT] > 0, 1)
            if is_fitted:  # It has smooth joints all along it, and only those that turn back are cusps.
                chords = chain[:, END] - chain[:, START]
                is_joint &= (chords * np.roll(chords, 1, axis=0)).sum(axis=1) < 0
            joints = chain[is_joint, START]
            if not (np.hypot(*(joints - (x, y)).T) < size * 2 * flatness**0.5).any():
                return f"[{x:g}, {y:g}]"
    return None


def _copies_overlap(part: Shaped) -> bool:
    """Each copy stands to the next as the first does to the second, so only the first is tested."""
    if part.copies is None or part.copies.count == 1 or part.gasket:
        return False
    import shapely

    tolerance = part.single_outline().extent * 100 * _FLATNESS
    rings = part.outline().polylines(tolerance)
    first, *others = (shapely.Polygon(ring) for ring in rings[:: len(rings) // part.copies.count] if len(ring) > 3)
    core = shapely.buffer(first, -2 * tolerance)
    shapely.prepare(core)
    return bool(shapely.intersects(core, others).any())
