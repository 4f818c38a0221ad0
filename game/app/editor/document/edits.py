"""Edits to whole items: move, turn, delete, paste, set a key, change role or kind. Each returns new level data."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from game.app.editor.document import paths, solutions, transform
from game.app.editor.document.data import Ref, appended, get, pair, put
from game.app.editor.document.items import Item, ParsedPart
from game.app.editor.document.preview import PLACED
from game.app.editor.document.schema import initial_values
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.puzzle.model.components import Laser, Optic
from game.puzzle.model.level import PART_TYPES
from game.puzzle.model.shapes import Shaped, SphericalLens
from game.puzzle.model.validation.keys import RIVALS

Role = Literal["scenery", "pivot", "piece"]

_STRAIGHT_SHAPES = "line", "polygon", "rectangle", "regular"


def role_of(optic: Optic) -> Role:
    return "piece" if optic.tray else "pivot" if optic.turn else "scenery"


def center_of(items: Sequence[Item]) -> Point:
    return items[0].center if len(items) == 1 else transform.middle(np.vstack([item.points for item in items]))


def moved(data: Data, items: Sequence[Item], shift: Point) -> Data:
    for item in items:
        if any(shift) and not item.is_in_tray and item.parsed.is_movable:
            data = put(data, item.ref, transform.moved(item.table, item.model, shift))
    return data


def turned(data: Data, items: Sequence[Item], degrees: float, in_solution: bool = False) -> Data:
    """Turn about the common centre. With `in_solution`, a single laser or pivot changes only its solution aim."""
    about = center_of(items)
    lenses = [item for item in items if get(item.table, ("lens", "vertex"))]
    for item in items if degrees % 360 else ():
        if in_solution and len(items) == 1 and is_aimable(item):
            data = solutions.with_aim(data, item.ref, item.angle + degrees)
        elif item.is_in_tray:
            data = put(data, item.ref, transform.with_angle(item.table, item.angle + degrees))
        elif item.parsed.is_movable:
            # Cemented lenses share one origin: with one each, rounding would open a gap between them.
            origin = lenses[0].center if item in lenses else item.center
            table = transform.with_origin(item.table, item.model, origin)
            data = put(data, item.ref, transform.turned(table, item.model, degrees, about))
    return data


def is_aimable(item: Item) -> bool:
    return isinstance(item.model, Laser | Optic) and bool(item.model.turn) and not item.is_in_tray


def deleted(data: Data, items: Sequence[Item]) -> Data:
    for item in sorted(items, key=lambda item: item.ref[-1], reverse=True):
        data = put(data, item.ref, None)
    if any(item.is_placed for item in items):
        data = solutions.without_empty_solution(data)
    names = [item.table["id"] for item in items if "id" in item.table]
    return solutions.without_ids(data, [name for name in names if name not in solutions.own_ids(data)])


def tables_of(items: Sequence[Item]) -> Data:
    """The parts among the items, as the data of a level."""
    tables: Data = {}
    for item in sorted((item for item in items if not item.is_placed), key=lambda item: item.ref):
        tables.setdefault(item.part.kind, []).append(item.table)
    return tables


def pasted(data: Data, tables: Data, shift: Point) -> tuple[Data, list[Ref]]:
    """`data` with copies of the parts in `tables`, and the copies' refs."""
    refs = []
    for kind, model in PART_TYPES.items():
        for table in tables.get(kind, ()):
            parsed = ParsedPart.of(model, table)
            part, stays = parsed.part, table.get("tray") or not any(shift) or not parsed.is_movable
            copy = dict(table) if stays else transform.moved(table, part, shift)
            if copy.get("id") in solutions.own_ids(data):
                copy["id"] = solutions.free_id(data, part.id)
            data, ref = appended(data, (kind,), copy)
            refs.append(ref)
    return data, refs


def repeats_a_part(data: Data, ref: Ref) -> bool:
    """Whether a part lies exactly on another of its kind."""
    nameless = [table | {"id": ""} for table in data[str(ref[0])]]
    return "tray" not in get(data, ref) and nameless.count(get(data, ref) | {"id": ""}) > 1


def duplicated(data: Data, items: Sequence[Item], shift: Point) -> tuple[Data, list[Ref]]:
    data, refs = pasted(data, tables_of(items), shift)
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
        parsed = ParsedPart.of(PART_TYPES[str(owner[0])], get(data, owner))
        if parsed.is_movable and keys[0] != "lens":
            data = put(data, owner, transform.with_origin(parsed.table, parsed.part, parsed.middle))
        elif parsed.is_movable and isinstance(lens := transform.shape_of(parsed.part)[1], SphericalLens):
            data = put(data, owner, transform.with_lens_placed(parsed.table, lens, by_vertex=value is not None))
    if keys == ("id",):
        old = get(data, (*owner, "id"))
        if value is None:
            data = solutions.without_ids(data, [old])
        elif value not in solutions.own_ids(data):
            data = solutions.renamed(data, old, value)
    return put(data, (*owner, *keys), value)


def with_role(data: Data, item: Item, role: Role, field_center: Point) -> Data:
    """A part moved to the tray gets a solution placement at its old position, and returns there when moved out."""
    optic = item.model
    assert isinstance(optic, Optic)
    if role == role_of(optic) or not item.parsed.is_movable:
        return data
    table = transform.with_origin(item.table, optic, item.center)
    table = {key: value for key, value in table.items() if key not in ("tray", "turn")}
    if optic.tray:
        place: Data = next((get(data, (*PLACED, i)) for i in solutions.placements_of(data, [optic.id])), {})
        table |= {"at": pair(field_center)} | {key: place[key] for key in ("at", "angle") if key in place}
    elif not optic.turn:
        table = transform.aligned_to_x(table)
    data = solutions.without_ids(data, [optic.id])
    if role == "piece":
        x, y = table.pop("at", transform.ORIGIN)
        opening = table.pop("angle", 0)
        angle = item.angle if optic.turn else opening
        return solutions.with_placement(put(data, item.ref, table | {"tray": 1}), item.ref, (x, y), angle)[0]
    data = put(data, item.ref, table | ({"turn": True} if role == "pivot" else {}))
    return solutions.with_own_id(data, item.ref)[0] if role == "pivot" else data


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
