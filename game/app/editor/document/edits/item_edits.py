"""Edits to whole items: move, turn, delete, paste, set a key, change role or kind. Each returns new level data."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from game.app.editor.document import paths, transform
from game.app.editor.document.data import Ref, appended, get, pair, put
from game.app.editor.document.edits import links, members, solutions
from game.app.editor.document.items import Item, RailItem
from game.app.editor.document.preview import PLACED
from game.app.editor.document.schema import initial_values
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.puzzle.model.components import Component, Laser, Optic
from game.puzzle.model.shapes import Shaped, SphericalLens
from game.puzzle.model.validation.keys import RIVALS

Role = Literal["scenery", "pivot", "piece"]

_STRAIGHT_SHAPES = "line", "polygon", "rectangle", "regular"


def role_of(part: Component) -> Role:
    return "piece" if part.tray else "pivot" if isinstance(part, Optic) and part.turn else "scenery"


def center_of(items: Sequence[Item]) -> Point:
    return items[0].center if len(items) == 1 else transform.middle(np.vstack([item.points for item in items]))


def with_table(data: Data, item: Item, table: Data) -> Data:
    return put(data, item.ref, table["line"] if isinstance(item, RailItem) else table)


def moved(data: Data, items: Sequence[Item], shift: Point) -> Data:
    """Members and second poses follow their part. A rail takes along the solution's pieces that stand on it."""
    leading = _leading(items) if any(shift) else []
    for item in leading:
        if item.is_second_pose:
            data = _with_second_pose(data, item, transform.plus(item.center, shift), None)
        elif isinstance(item, RailItem) or (item.is_in_tray and "rail" in item.table):
            data = with_table(data, item, transform.moved(item.table, item.model, shift))
            for index, placed in solutions.placements(data):
                if placed.piece == item.part.id and all(other.ref != (*PLACED, index) for other in leading):
                    data = put(data, (*PLACED, index, "at"), pair(transform.plus(placed.at, shift)))
        elif item.is_part and _is_driven(item) and not transform.has_origin(item.table, item.part):
            parsed = members.parsed_at(data := members.with_origin(data, item.ref), item.ref)
            data = put(data, item.ref, transform.moved(parsed.table, parsed.part, shift))
        else:
            own_shift = transform.rotated(shift, -item.lead.angle) if item.lead else shift
            data = put(data, item.ref, transform.moved(item.table, item.model, own_shift))
    return data


def turned(data: Data, items: Sequence[Item], degrees: float, in_solution: bool = False) -> Data:
    """Turn about the common centre. With `in_solution`, a single laser or pivot changes only its solution aim."""
    about = center_of(items)
    lenses = [item for item in items if get(item.table, ("lens", "vertex"))]
    for item in _leading(items) if degrees % 360 else ():
        if in_solution and len(items) == 1 and is_aimable(item):
            data = solutions.with_aim(data, item.ref, item.angle + degrees)
        elif item.is_in_tray:
            data = put(data, item.ref, transform.with_angle(item.table, item.angle + degrees))
        elif item.is_second_pose:
            data = _with_second_pose(data, item, transform.rotated(item.center, degrees, about), item.angle + degrees)
        elif item.is_part:
            # Cemented lenses share one origin: with one each, rounding would open a gap between them.
            origin = lenses[0].center if item in lenses else item.center
            own_origin, own_about = (item.lead.to_local(each) if item.lead else each for each in (origin, about))
            data = members.with_origin(data, item.ref, own_origin, item.parsed)
            data = put(data, item.ref, transform.turned(get(data, item.ref), item.model, degrees, own_about))
        else:
            data = with_table(data, item, transform.turned(item.table, item.model, degrees, about))
    return data


def _leading(items: Sequence[Item]) -> list[Item]:
    """The items that can be moved, without those that follow another of them."""
    refs = {item.ref for item in items}
    return [
        item
        for item in items
        if item.parsed.is_movable
        and not (item.lead and item.lead.ref in refs)
        and (item.is_part or item.ref[:2] not in refs)
    ]


def _is_driven(item: Item) -> bool:
    """Whether it has a second pose or may have members, either of which is written about its origin."""
    return "move" in item.table or ("id" in item.table and isinstance(item.part, Optic) and item.part.is_driven)


def _with_second_pose(data: Data, item: Item, center: Point, angle: float | None) -> Data:
    data = members.with_origin(data, item.ref[:2])
    if center != item.center:
        data = put(data, (*item.ref, "at"), pair(center))
    return data if angle is None else put(data, (*item.ref, "angle"), transform.wrapped(angle))


def is_aimable(item: Item) -> bool:
    return isinstance(item.model, Laser | Optic) and bool(item.model.turn) and not item.is_in_tray


def deleted(data: Data, items: Sequence[Item]) -> Data:
    """A lead takes its members along, and whatever named a deleted part no longer does."""
    refs = members.with_members(data, items)
    names = [name for ref in refs if isinstance(name := get(data, (*ref, "id")), str)]
    # A part's index holds until those before it go, so its rail and its second pose go first.
    for ref in sorted([*refs, *(item.ref for item in items if not item.is_part)], reverse=True):
        data = put(data, ref, None)
    if any(item.is_placed for item in items):
        data = solutions.without_empty_solution(data)
    gone = [name for name in names if name not in solutions.own_ids(data)]
    return members.without_idle_leads(links.all_relinked(solutions.without_ids(data, gone), dict.fromkeys(gone)))


def tables_of(data: Data, items: Sequence[Item]) -> Data:
    """The parts among the items, with their members, as the data of a level."""
    tables: Data = {}
    for ref in members.with_members(data, items):
        tables.setdefault(str(ref[0]), []).append(get(data, ref))
    return tables


def pasted(data: Data, tables: Data, shift: Point) -> tuple[Data, list[Ref]]:
    """`data` with copies of the parts in `tables`, and the copies' refs.

    Copies that named each other name each other's copies. A name that is in neither place is dropped.
    """
    for ref, table in list(links.part_tables(tables)):
        if any(shift) and ("move" in table or ("id" in table and links.members_of(tables, table["id"]))):
            tables = members.with_origin(tables, ref)
    refs: list[Ref] = []
    new_ids: dict[str, str | None] = {}
    for ref, table in links.part_tables(tables):
        parsed = members.parsed_at(tables, ref)
        follows = "part_of" in table and links.ref_of(tables, table["part_of"])
        stays = follows or not any(shift) or not parsed.is_movable
        copy = dict(table if stays else transform.moved(table, parsed.part, shift))
        if copy.get("id") in solutions.own_ids(data):
            copy["id"] = new_ids[parsed.part.id] = solutions.free_id(data, parsed.part.id, solutions.own_ids(tables))
        data, place = appended(data, ref[:1], copy)
        refs.append(place)
    known = solutions.own_ids(data)
    for ref in refs:
        table = get(data, ref)
        unknown = [name for link in links.LINKS for name in links.names_in(table, link) if name not in known]
        data = put(data, ref, links.relinked(table, new_ids | dict.fromkeys(unknown)))
    for old, new in new_ids.items():
        data = _taken_like(data, old, new, refs)
    return members.without_idle_leads(data), refs


def _taken_like(data: Data, piece: str, copy: str | None, copies: list[Ref]) -> Data:
    """The zones that take a piece take its copy too, unless a zone was copied for it."""
    zones = {("zone", index): table for index, table in enumerate(data.get("zone", ()))}
    if copy and not any(copy in links.names_in(table, links.TAKES) for table in zones.values()):
        for ref, table in zones.items():
            if ref not in copies and piece in (names := links.names_in(table, links.TAKES)):
                data = put(data, ref, links.with_names(table, links.TAKES, [*names, copy]))
    return data


def repeats_a_part(data: Data, ref: Ref) -> bool:
    """Whether a part lies exactly on another of its kind."""
    nameless = [table | {"id": ""} for table in data[str(ref[0])]]
    return "tray" not in get(data, ref) and nameless.count(get(data, ref) | {"id": ""}) > 1


def duplicated(data: Data, items: Sequence[Item], shift: Point) -> tuple[Data, list[Ref]]:
    data, refs = pasted(data, tables_of(data, items), shift)
    for item in items:
        if item.is_placed:
            data, ref = appended(data, PLACED, transform.moved(item.table, item.model, shift))
            refs.append(ref)
    return data, refs


def with_value(data: Data, owner: Ref, keys: Ref, value: Any) -> Data:
    """Set one key of a part or of the level, or remove it for None. Keys that conflict with it are removed."""
    if len(owner) == 2 and len(keys) == 1 and value is not None:
        for rival in (a if b == keys[0] else b for a, b in RIVALS if keys[0] in (a, b)):
            data = put(data, (*owner, rival), None)
    if len(owner) == 2 and (keys[0] in ("at", "angle") or keys == ("lens", "vertex")):
        parsed = members.parsed_at(data, owner)
        if keys[0] != "lens":
            data = members.with_origin(data, owner)
        elif parsed.is_movable and isinstance(lens := transform.shape_of(parsed.part)[1], SphericalLens):
            data = put(data, owner, transform.with_lens_placed(parsed.table, lens, by_vertex=value is not None))
    if keys == ("board", "step") and value is not None:
        data = put(data, ("board", "holes"), None)
    if keys == ("board", "holes"):
        data = put(data, ("board", "step"), 1 if value is None else None)
    if keys == ("id",):
        return _with_id(data, owner, value)
    return put(data, (*owner, *keys), value)


def _with_id(data: Data, ref: Ref, name: Any) -> Data:
    """Whatever names the part follows. A part that others name keeps an id."""
    old = get(data, (*ref, "id"))
    if name is None and links.is_named(data, old):
        return data
    if name is None:
        data = solutions.without_ids(data, [old])
    elif name not in solutions.own_ids(data) and solutions.own_ids(data).count(old) == 1:
        data = solutions.renamed(data, old, name)
        data = links.all_relinked(data, {old: name}) if isinstance(old, str) and isinstance(name, str) else data
    return put(data, (*ref, "id"), name)


def with_role(data: Data, item: Item, role: Role, field_center: Point) -> Data:
    """A part moved to the tray gets a solution placement at its old position, and returns there when moved out."""
    part = item.model
    assert isinstance(part, Component)
    if role == role_of(part) or not item.parsed.is_movable:
        return data
    data = members.with_origin(members.separated(data, item.ref), item.ref)
    dropped = "tray", "rail", "move", *(["turn"] if isinstance(part, Optic) else [])
    table = {key: value for key, value in get(data, item.ref).items() if key not in dropped}
    if isinstance(part, Laser):
        table = transform.with_angle(table, part.opening_angle)
    if part.tray:
        place: Data = next((get(data, (*PLACED, i)) for i in solutions.placements_of(data, [part.id])), {})
        table |= {"at": pair(field_center)} | {key: place[key] for key in ("at", "angle") if key in place}
        data = links.all_relinked(data, {part.id: None}, [links.TAKES])
    elif not part.turn and not links.members_of(data, table.get("id")):
        table = transform.aligned_to_x(table)
    data = solutions.without_ids(data, [part.id])
    if role == "piece":
        x, y = table.pop("at", transform.ORIGIN)
        # A laser that cannot turn is placed at its own angle, so it keeps it.
        opening = table["angle"] if isinstance(part, Laser) else table.pop("angle", 0)
        angle = item.angle if part.turn else opening
        return solutions.with_placement(put(data, item.ref, table | {"tray": 1}), item.ref, (x, y), angle)[0]
    data = put(data, item.ref, table | ({"turn": True} if role == "pivot" else {}))
    return solutions.with_own_id(data, item.ref)[0] if role == "pivot" else members.without_idle_leads(data)


def can_join(items: Sequence[Item]) -> bool:
    """Whether they are valid optics of at least two different pieces or parts."""
    are_optics = all(isinstance(item.part, Optic) and item.parsed.is_movable for item in items)
    return are_optics and len({(item.lead or item).part.id for item in items}) > 1


def joined(data: Data, items: Sequence[Item], parts: Sequence[Item]) -> tuple[Data, Ref]:
    """Join optics to the first that can lead. If none can, the first becomes a piece. Also returns the lead."""
    refs = list(dict.fromkeys(members.lead_of(data, item) for item in items))
    able = [ref for ref in refs if members.can_lead(members.parsed_at(data, ref).part)]
    lead = (able or refs)[0]
    for ref in refs:
        data = members.joined(data, ref, lead)
    if not able:
        data = with_role(data, next(part for part in parts if part.ref == lead), "piece", solutions.field_center(data))
    return data, lead


def as_kind(data: Data, item: Item, kind: str) -> tuple[Data, Ref]:
    """The same shape as another kind of optic."""
    shared = Shaped.model_fields.keys() | Optic.model_fields.keys()
    table = {key: value for key, value in item.table.items() if key in shared} | initial_values(kind)
    return appended(put(data, item.ref, None), (kind,), table)


def can_curve(item: Item) -> bool:
    part = item.model
    is_straight = isinstance(part, Shaped) and any(key in _STRAIGHT_SHAPES for key in part.shape_keys[:1])
    return is_straight and item.parsed.is_movable and not item.parsed.faults and "focal" not in item.table


def as_path(data: Data, item: Item) -> Data:
    """The same straight edges as a path, in which each can be bent into an arc."""
    assert isinstance(item.model, Shaped)
    outline = item.model.single_outline()
    first, *others = (tuple(point) for point in outline.polylines(1)[0].tolist())
    steps = [paths.PathStep("M", (first,)), *(paths.PathStep("L", (point,)) for point in others)]
    text = paths.path_text([*steps[:-1], paths.PathStep("Z")] if outline.closed else steps)
    return put(put(data, (*item.ref, item.model.shape_keys[0]), None), (*item.ref, "path"), text)
