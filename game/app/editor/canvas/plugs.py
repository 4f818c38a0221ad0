"""The gizmos for wiring: the plug of a selected switch, and a tag on each wire of the selected part."""

import math
from collections import Counter
from functools import partial

from game.app.editor.canvas.gizmos import DragFunction, Gizmo
from game.app.editor.canvas.snapping import Snapping
from game.app.editor.document.data import Ref
from game.app.editor.document.edits import links, members, wiring
from game.app.editor.document.items import Item, item_at
from game.app.editor.document.session import EditSession
from game.app.editor.document.transform import direction, plus, rotated
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.puzzle.model.components import Component
from game.puzzle.model.receivers import Switch

_PLUG_PIXELS, _TAG_PIXELS, _TAG_SPACING_PIXELS = 26, 52, 24
_MOST_TAGS = 40


def wire_gizmos(session: EditSession, pixel: float) -> list[Gizmo]:
    if len(session.selected) != 1:
        return []
    selected, data, items = session.selected[0], session.preview.data, session.preview.items
    own = members.lead_of(data, selected)
    found: list[Gizmo] = []
    if isinstance(selected.part, Switch):
        at = plus(selected.at, rotated((selected.part.radius + _PLUG_PIXELS * pixel, 0), 135))
        found.append(Gizmo("plug", at, _plug_drag(data, session.items, own), source=selected.at))
    tags_at: Counter[Ref] = Counter()
    for wire in [wire for wire in wiring.wires(data) if own in (wire.switch, wire.part)][:_MOST_TAGS]:
        part = items.get((*wire.part, "move"), items[wire.part]) if wire.link == links.MOVE else items[wire.part]
        start, end = items[wire.switch].at, part.center
        x, y = plus(end, rotated((min(_TAG_PIXELS * pixel, math.dist(start, end) / 2), 0), direction(end, start)))
        at = x, y + (1 + tags_at[part.ref]) * _TAG_SPACING_PIXELS * pixel
        tags_at[part.ref] += 1
        flip = None if wire.link == links.MOVE else partial(wiring.flipped, data, wire)
        drag = partial(_replugged, data, session.items, wire)
        found.append(Gizmo("wire", at, drag, partial(wiring.cut, data, wire), flip, str(wire.link[0]), start))
    return found


def socket_at(items: list[Item], point: Point, reach: float) -> Item | None:
    """The laser, optic or second pose that a plug would go into."""
    return item_at([item for item in items if isinstance(item.part, Component)], point, 2 * reach)


def _wire_to(data: Data, switch: Ref, socket: Item) -> wiring.Wire:
    part = members.lead_of(data, socket)
    return wiring.Wire(switch, part, links.MOVE if socket.is_second_pose else wiring.usual_link(part))


def _plug_drag(data: Data, items: list[Item], switch: Ref) -> DragFunction:
    def drag(point: Point, snapping: Snapping) -> Data:
        socket = socket_at(items, point, snapping.reach)
        return wiring.connected(data, _wire_to(data, switch, socket)) if socket else data

    return drag


def _replugged(data: Data, items: list[Item], wire: wiring.Wire, point: Point, snapping: Snapping) -> Data:
    """A wire that is dragged to another part goes there. Dropped anywhere else, it stays."""
    socket = socket_at(items, point, snapping.reach)
    if socket is None or (new := _wire_to(data, wire.switch, socket)).part == wire.part:
        return data
    return wiring.cut(wiring.connected(data, new), wire)
