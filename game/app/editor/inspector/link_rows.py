"""Rows for the keys that name other parts. Each offers the parts that exist, so no id is typed."""

from imgui_bundle import imgui

from game.app.editor.document.data import Ref, get, put
from game.app.editor.document.edits import links, members, solutions, wiring
from game.app.editor.document.items import Item
from game.app.editor.document.session import EditSession
from game.app.editor.widgets import fields, form, glyphs
from game.app.ui import theme
from game.app.ui.painter import Painter
from game.files.level.toml_patch import Data

_EFFECTS: dict[Ref, str] = {links.WHEN: "turns it on", links.UNLESS: "takes it away", links.MOVE: "moves it"}
_CUT = "cut the wire"


def part_name(item: Item) -> str:
    part, kind = item.part, glyphs.kind_name(item.part.kind)
    if not part.has_own_id:
        return f"{kind} {int(item.ref[1]) + 1}"
    return kind if part.id == part.kind else part.id


def draw_link(paint: Painter, session: EditSession, owner: Ref, link: Ref) -> None:
    """A menu in which each part that the key may name is ticked or not."""
    data = session.preview.data
    named = links.names_in(get(data, owner), link)
    offered: dict[str, Ref | None] = dict.fromkeys(named)
    for item in session.items:
        if item.is_part and item.ref != owner and _may_name(link, item):
            offered[item.part.id if item.part.has_own_id else part_name(item)] = item.ref
    shown = ", ".join(named) or ("any piece" if link == links.TAKES else fields.UNSET)
    if picked := fields.menu(paint, shown, list(offered), imgui.get_content_region_avail().x, ticked=named):
        other = None if picked in named else offered[picked]
        session.commit(_linked(data, owner, link, other) if other else _unlinked(data, owner, link, picked))


def draw_wires(paint: Painter, session: EditSession, switch: Ref) -> None:
    """What a switch does to each part that it drives."""
    data = session.preview.data
    wires = [wire for wire in wiring.wires(data) if wire.switch == switch]
    form.heading(paint, "It drives")
    for wire in wires:
        item = session.preview.items[wire.part]
        effects = _EFFECTS | ({links.UNLESS: "opens it"} if wire.part[0] == "wall" else {})
        options = {text: link for link, text in effects.items() if link != links.MOVE or wiring.can_move(item.part)}
        with form.id_scope(wire):
            form.label(paint, part_name(item))
            picked = fields.menu(paint, effects[wire.link], [*options, _CUT], imgui.get_content_region_avail().x)
        if picked:
            session.commit(wiring.cut(data, wire) if picked == _CUT else wiring.rewired(data, wire, options[picked]))
            return
    if not wires:
        form.paragraph("Nothing yet. Drag its plug onto a wall, an optic or a laser.", theme.MUTED)


def _may_name(link: Ref, item: Item) -> bool:
    if link == links.PART_OF:
        return members.can_lead(item.part)
    return item.is_in_tray if link == links.TAKES else item.part.kind == "switch"


def _linked(data: Data, owner: Ref, link: Ref, other: Ref) -> Data:
    if link == links.PART_OF:
        return members.joined(data, owner, other)
    if link in links.WIRES:
        return wiring.connected(data, wiring.Wire(other, owner, link))
    data, name = solutions.with_own_id(data, other)
    table = get(data, owner)
    return put(data, owner, links.with_names(table, link, [*links.names_in(table, link), name]))


def _unlinked(data: Data, owner: Ref, link: Ref, name: str) -> Data:
    if link == links.PART_OF:
        return members.separated(data, owner)
    return members.without_idle_leads(put(data, owner, links.relinked(get(data, owner), {name: None}, [link])))
