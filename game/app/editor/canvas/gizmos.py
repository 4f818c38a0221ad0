"""Gizmos (reshaping handles and the rotation knob), and the drags that move or place a whole item."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from game.app.editor.canvas.handles import Handle, handles
from game.app.editor.canvas.snapping import Snapping
from game.app.editor.document.edits import item_edits, links, solutions
from game.app.editor.document.formulas import has_formula
from game.app.editor.document.items import Item, RailItem
from game.app.editor.document.session import EditSession
from game.app.editor.document.transform import direction, minus, plus, rotated
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.puzzle.model.components import Laser
from game.puzzle.model.kinds.media import varies_around_origin
from game.puzzle.model.receivers import Receiver

DragFunction = Callable[[Point, Snapping], Data]
"""Gives the level's data for a position of the pointer."""

_KNOB_PIXELS = 30
_LASER_KNOB_PIXELS = 56
_MIDPOINT_CLEARANCE_PIXELS = 18
"""An edge's midpoint handle is hidden when it is nearer than this to a vertex."""


@dataclass(frozen=True)
class Gizmo:
    role: str
    """A handle's role, "turn", "plug" or "wire"."""
    at: Point
    drag: DragFunction
    remove: Callable[[], Data] | None = None
    click: Callable[[], Data] | None = None
    label: str = ""
    source: Point | None = None
    """Where its wire starts."""


def gizmos_of(session: EditSession, near: Point, pixel: float) -> list[Gizmo]:
    items = [item for item in session.selected if item.parsed.is_movable]
    if not items:
        return []
    data, item = session.preview.data, items[0]
    if len(items) > 1:
        return [_rotation_gizmo(data, items, pixel, session.shows_solution)]
    rails = [each for each in session.items if isinstance(each, RailItem) and each.parsed is item.parsed]
    found = [gizmo for each in dict.fromkeys([item, *rails]) for gizmo in _shape_gizmos(data, each, near, pixel)]
    if item.is_placed:  # The rail's handle for a new point could lie on the piece, and take its drags.
        found = [gizmo for gizmo in found if gizmo.role != "add"]
    if isinstance(item, RailItem) or _is_round(data, item):
        return found
    return [*found, _rotation_gizmo(data, items, pixel, session.shows_solution)]


def _shape_gizmos(data: Data, item: Item, near: Point, pixel: float) -> list[Gizmo]:
    own = handles(item.table, item.model, item.to_local(near))
    corners = np.array([handle.at for handle in own if handle.role == "vertex"]).reshape(-1, 2)
    room = _MIDPOINT_CLEARANCE_PIXELS * pixel
    return [
        _handle_gizmo(data, item, handle)
        for handle in own
        if handle.role not in ("add", "bend") or (np.hypot(*(corners - handle.at).T) > room).all()
    ]


def move_drag(data: Data, items: Sequence[Item], start: Point) -> DragFunction:
    """The vertex nearest the pointer snaps to other vertices. Failing that, the origin snaps to a hole or the grid."""
    anchors = np.vstack([item.anchors for item in items])
    x, y = anchors[np.hypot(*(anchors - start).T).argmin()].tolist()
    lead = items[0]
    origin = lead.origin or (x, y)
    is_pulled = isinstance(lead.part, Laser | Receiver) or item_edits.is_aimable(lead)
    has_formulas = any(has_formula(item.table) for item in items)

    def drag(point: Point, snapping: Snapping) -> Data:
        shift = minus(point, start)
        if vertex := snapping.vertex_near(plus((x, y), shift)):
            return item_edits.moved(data, items, minus(vertex, (x, y)))
        if hole := snapping.hole_near(plus(origin, shift), is_pulled):
            return item_edits.moved(data, items, minus(hole, origin))
        snapped = snapping.shift(origin, shift)
        return item_edits.moved(data, items, _along_axis(snapped, shift, snapping) if has_formulas else snapped)

    return drag


def _along_axis(snapped: Point, shift: Point, snapping: Snapping) -> Point:
    """No shift in x or y while the pointer stays near that axis, or the grid would overwrite a formula there."""
    x, y = (0.0 if abs(asked) <= snapping.reach else given for given, asked in zip(snapped, shift, strict=True))
    return x, y


def place_drag(data: Data, piece: Item, start: Point) -> DragFunction:
    """Dragging a piece from the tray onto the field adds a placement to the solution."""

    def drag(point: Point, snapping: Snapping) -> Data:
        at = snapping.point(plus(piece.at, minus(point, start)))
        return solutions.with_placement(data, piece.ref, at, piece.angle)[0] if at[1] > 0 else data

    return drag


def _is_round(data: Data, item: Item) -> bool:
    """Whether turning it would change nothing."""
    if circle := getattr(item.part, "circle", None):
        is_single = "copies" not in item.parsed.table and not item.members and not links.members_of(data, item.part.id)
        return item.to_field(circle.center) == item.center and is_single and not varies_around_origin(item.part)
    return isinstance(item.model, Receiver) and "facing" not in item.table


def _handle_gizmo(data: Data, item: Item, handle: Handle) -> Gizmo:
    def drag(point: Point, snapping: Snapping) -> Data:
        # A target's radius is about one grid step, so it needs a finer grid.
        snapped = snapping.finer().point(point) if isinstance(item.model, Receiver) else snapping.point(point)
        if has_formula(item.table) and not snapping.vertex_near(point):
            start = item.to_field(handle.at)
            snapped = plus(start, _along_axis(minus(snapped, start), minus(point, start), snapping))
        return item_edits.with_table(data, item, handle.drag(item.to_local(snapped)))

    remove = handle.remove
    return Gizmo(
        handle.role, item.to_field(handle.at), drag, remove and (lambda: item_edits.with_table(data, item, remove()))
    )


def _rotation_gizmo(data: Data, items: Sequence[Item], pixel: float, in_solution: bool) -> Gizmo:
    center = item_edits.center_of(items)
    angle = (getattr(items[0].model, "facing", None) or items[0].angle) if len(items) == 1 else 0
    is_directional = len(items) == 1 and isinstance(items[0].part, Laser | Receiver)
    offset = 0 if is_directional else 90
    extent = max(float(((item.points - center) @ unit_vector(angle + offset)).max()) for item in items)
    length = max(extent, 0) + pixel * (_KNOB_PIXELS if items[0].outline else _LASER_KNOB_PIXELS)

    def drag(point: Point, snapping: Snapping) -> Data:
        vertex = snapping.vertex_near(point) if is_directional else None
        if vertex and math.dist(vertex, center) > snapping.reach:
            wanted = round(direction(center, vertex), 12)
        else:
            wanted = snapping.angle(direction(center, point) - offset)
        return item_edits.turned(data, items, wanted - angle, in_solution)

    return Gizmo("turn", plus(center, rotated((length, 0), angle + offset)), drag)
