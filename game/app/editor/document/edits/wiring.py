"""Wires from switches to parts, and second poses."""

from typing import NamedTuple

from game.app.editor.document.data import Ref, get, pair, put
from game.app.editor.document.edits import links, members, solutions
from game.app.editor.document.transform import plus
from game.files.level.toml_patch import Data
from game.puzzle.model.components import Component, Optic
from game.puzzle.model.parts import Part


class Wire(NamedTuple):
    switch: Ref
    part: Ref
    link: Ref
    """One of `links.WIRES`."""


def wires(data: Data) -> list[Wire]:
    switches = {
        table["id"]: ("switch", i) for i, table in enumerate(data.get("switch", ())) if isinstance(table.get("id"), str)
    }
    return [
        Wire(switches[name], ref, link)
        for ref, table in (links.part_tables(data) if switches else ())
        for link in links.WIRES
        for name in links.names_in(table, link)
        if name in switches
    ]


def can_move(part: Part) -> bool:
    """Whether it may have a second pose, which nothing that the player moves may."""
    if isinstance(part, Optic) and (part.is_pivot or part.part_of is not None):
        return False
    return isinstance(part, Component) and not part.tray


def usual_link(part: Ref) -> Ref:
    """A wall becomes a door that the switch opens. Anything else comes on."""
    return links.UNLESS if part[0] == "wall" else links.WHEN


def connected(data: Data, wire: Wire) -> Data:
    """Add a wire. It replaces the opposite one from the same switch, and makes a second pose if it needs one."""
    data, name = solutions.with_own_id(data, wire.switch)
    if wire.link == links.MOVE and not isinstance(get(data, (*wire.part, "move")), dict):
        data = members.with_origin(data, wire.part)
        (x, y), center = getattr(members.parsed_at(data, wire.part).part, "at", (0, 0)), solutions.field_center(data)
        shift = max(1, round(center[1] / 3)) * (1 if y <= center[1] else -1)
        return put(data, (*wire.part, "move"), {"when": name, "at": pair(plus((x, y), (0, shift)))})
    table = get(data, wire.part)
    if wire.link != links.MOVE:
        table = links.relinked(table, {name: None}, {links.WHEN, links.UNLESS} - {wire.link})
    names = dict.fromkeys([*links.names_in(table, wire.link), name])
    return put(data, wire.part, links.with_names(table, wire.link, list(names)))


def cut(data: Data, wire: Wire) -> Data:
    table = links.relinked(get(data, wire.part), {get(data, (*wire.switch, "id")): None}, [wire.link])
    return members.without_idle_leads(put(data, wire.part, table))


def rewired(data: Data, wire: Wire, link: Ref) -> Data:
    """The same switch and part, joined by another key."""
    return data if link == wire.link else cut(connected(data, wire._replace(link=link)), wire)


def flipped(data: Data, wire: Wire) -> Data:
    return rewired(data, wire, links.WHEN if wire.link == links.UNLESS else links.UNLESS)
