"""Refuses a level that is too large, before anything large is built from it."""

from collections.abc import Mapping, Sequence

from game.geometry.shapes.outline import Point
from game.geometry.shapes.pen import ShapeError
from game.puzzle.model.annotations import Annotation
from game.puzzle.model.components import Laser
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import MAX_BINS, MAX_EDGES, MAX_RAYS, MAX_SWITCHES, MIN_SIZE
from game.puzzle.model.formulas.curves import MAX_CURVE_WORK, MAX_CURVES, TOO_MUCH_WORK
from game.puzzle.model.kinds.media import Fiber
from game.puzzle.model.parts import Detector, Part, of_kind
from game.puzzle.model.shapes import Shaped

_TOO_MANY_EDGES = f"the level is past the limit of {MAX_EDGES:,} edges, once its shapes are expanded"
_TOO_MANY_RAYS = f"the level is past the limit of {MAX_RAYS:,} rays, over all its lasers"


def limit_fault(size: Point, tables: Mapping[str, Sequence[Part]]) -> Fault | None:
    """Points at the part that passes a limit."""
    if min(size) < MIN_SIZE:
        return Fault(("size",), f"a side of the field is past the lower limit of {MIN_SIZE:g}", "scale the level up")
    rays = edges = work = 0
    for index, laser in enumerate(of_kind(tables, Laser)):
        rays += laser.rays * (laser.tray or 1)
        if rays > MAX_RAYS:
            return Fault(("laser", index, "rays"), _TOO_MANY_RAYS, "lower `rays`")
    if len(tables["switch"]) > MAX_SWITCHES:
        return Fault(("switch", MAX_SWITCHES), f"the level is past the limit of {MAX_SWITCHES:,} switches", "use fewer")
    if sum(min(detector.bin_span, MAX_BINS) for detector in of_kind(tables, Detector)) > 100 * MAX_BINS:
        return Fault(("detector",), f"the level is past the limit of {100 * MAX_BINS:,} bins", "lower `bins`")
    curves = [
        (kind, i)
        for kind, parts in tables.items()
        for i, part in enumerate(parts)
        if isinstance(part, Shaped) and part.curve
    ]
    if len(curves) > MAX_CURVES:
        return Fault(curves[MAX_CURVES], f"the level is past the limit of {MAX_CURVES:,} curves", "use `copies`")
    for kind, parts in tables.items():
        for index, part in enumerate(parts):
            work += part.curve.fitted.work if isinstance(part, Shaped) and part.curve else 0
            if work > MAX_CURVE_WORK:
                return Fault((kind, index, "curve"), TOO_MUCH_WORK, "raise `tolerance`, or shorten the formulas")
            edges += _edge_count(part)
            if edges > MAX_EDGES:
                return Fault((kind, index), _TOO_MANY_EDGES, "use fewer points or copies, or a lower `depth`")
    return None


def _edge_count(part: Part) -> int:
    try:
        match part:
            case Shaped() | Fiber():
                return part.edge_count
            case Laser():
                return 0
            case Annotation():
                return part.edge_count
            case Detector():
                return 1
    except ShapeError as error:  # It is reported with the part's other faults.
        return error.edges
    return 4
