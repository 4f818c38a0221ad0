"""Gizmos (reshaping handles and the rotation knob), and the drags that move or place a whole item."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from game.app.editor.canvas.handles import Handle, handles
from game.app.editor.canvas.snapping import Snapping
from game.app.editor.document import edits, solutions
from game.app.editor.document.data import put
from game.app.editor.document.items import Item
from game.app.editor.document.session import EditSession
from game.app.editor.document.transform import direction, figure_center, minus, plus, rotated
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.geometry.vectors import unit_vector
from game.puzzle.model.components import Laser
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
    """A handle's role, or "turn"."""
    at: Point
    drag: DragFunction
    remove: Callable[[], Data] | None = None


def gizmos_of(session: EditSession, near: Point, pixel: float) -> list[Gizmo]:
    items = [item for item in session.selected if item.parsed.is_movable]
    if not items:
        return []
    data, item = session.preview.data, items[0]
    own = handles(item.table, item.model, item.to_local(near)) if len(items) == 1 else []
    corners = np.array([handle.at for handle in own if handle.role == "vertex"]).reshape(-1, 2)
    room = _MIDPOINT_CLEARANCE_PIXELS * pixel
    found = [
        _handle_gizmo(data, item, handle)
        for handle in own
        if handle.role not in ("add", "bend") or (np.hypot(*(corners - handle.at).T) > room).all()
    ]
    if len(items) == 1 and _is_round(item):
        return found
    return [*found, _rotation_gizmo(data, items, pixel, session.shows_solution)]


def move_drag(data: Data, items: Sequence[Item], start: Point) -> DragFunction:
    """The vertex nearest the pointer snaps to other vertices. Failing that, the origin snaps to the grid."""
    anchors = np.vstack([item.anchors for item in items])
    x, y = anchors[np.hypot(*(anchors - start).T).argmin()].tolist()
    lead = items[0]
    origin = lead.at if "at" in lead.table else figure_center(lead.model) or (x, y)

    def drag(point: Point, snapping: Snapping) -> Data:
        shift = minus(point, start)
        if vertex := snapping.vertex_near(plus((x, y), shift)):
            return edits.moved(data, items, minus(vertex, (x, y)))
        return edits.moved(data, items, snapping.shift(origin, shift))

    return drag


def place_drag(data: Data, piece: Item, start: Point) -> DragFunction:
    """Dragging a piece from the tray onto the field adds a placement to the solution."""

    def drag(point: Point, snapping: Snapping) -> Data:
        at = snapping.point(plus(piece.at, minus(point, start)))
        return solutions.with_placement(data, piece.ref, at, piece.angle)[0] if at[1] > 0 else data

    return drag


def _is_round(item: Item) -> bool:
    """Whether turning it would change nothing."""
    if circle := getattr(item.part, "circle", None):
        return item.to_field(circle.center) == item.center and "copies" not in item.parsed.table
    return isinstance(item.model, Receiver) and "facing" not in item.table


def _handle_gizmo(data: Data, item: Item, handle: Handle) -> Gizmo:
    def drag(point: Point, snapping: Snapping) -> Data:
        # A target's radius is about one grid step, so it needs a finer grid.
        snapped = snapping.finer().point(point) if isinstance(item.model, Receiver) else snapping.point(point)
        return put(data, item.ref, handle.drag(item.to_local(snapped)))

    remove = handle.remove
    return Gizmo(handle.role, item.to_field(handle.at), drag, remove and (lambda: put(data, item.ref, remove())))


def _rotation_gizmo(data: Data, items: Sequence[Item], pixel: float, in_solution: bool) -> Gizmo:
    center = edits.center_of(items)
    angle = (getattr(items[0].model, "facing", None) or items[0].angle) if len(items) == 1 else 0
    is_directional = len(items) == 1 and isinstance(items[0].model, Laser | Receiver)
    offset = 0 if is_directional else 90
    extent = max(float(((item.points - center) @ unit_vector(angle + offset)).max()) for item in items)
    length = max(extent, 0) + pixel * (_KNOB_PIXELS if items[0].outline else _LASER_KNOB_PIXELS)

    def drag(point: Point, snapping: Snapping) -> Data:
        vertex = snapping.vertex_near(point) if is_directional else None
        if vertex and math.dist(vertex, center) > snapping.reach:
            wanted = round(direction(center, vertex), 12)
        else:
            wanted = snapping.angle(direction(center, point) - offset)
        return edits.turned(data, items, wanted - angle, in_solution)

    return Gizmo("turn", plus(center, rotated((length, 0), angle + offset)), drag)
