"""Edits the stored solution, and keeps it consistent with the ids of the parts."""

from collections.abc import Collection
from itertools import count

from game.app.editor.document.data import Ref, appended, get, pair, put, tidy
from game.app.editor.document.formulas import shown_formula
from game.app.editor.document.items import parse_leniently
from game.app.editor.document.preview import PLACED
from game.app.editor.document.transform import wrapped
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.puzzle.model.level import PART_TYPES, Level
from game.puzzle.model.state import Placement, State


def own_ids(data: Data) -> list[object]:
    return [table["id"] for kind in PART_TYPES for table in data.get(kind, ()) if "id" in table]


def free_id(data: Data, like: str, reserved: Collection[object] = ()) -> str:
    stem, taken = like.rstrip("0123456789"), [*own_ids(data), *reserved]
    return next(name for number in count(1) if (name := stem + str(number) * (number > 1)) not in taken)


def with_own_id(data: Data, ref: Ref) -> tuple[Data, str]:
    """Give a part an explicit id if it has none, since nothing can name a generated one."""
    name = get(data, (*ref, "id"))
    if name and isinstance(name, str):
        return data, name
    name = free_id(data, str(ref[0]))
    return put(data, (*ref, "id"), name), name


def with_aim(data: Data, ref: Ref, degrees: float) -> Data:
    data, name = with_own_id(data, ref)
    return put(data, ("solution", "aim", name), degrees if shown_formula(degrees) else wrapped(degrees))


def with_placement(data: Data, piece: Ref, at: Point, angle: float) -> tuple[Data, Ref]:
    data, name = with_own_id(data, piece)
    return appended(data, PLACED, {"piece": name, "at": pair(at), "angle": wrapped(angle)})


def with_solution(data: Data, level: Level, state: State) -> Data:
    """Store `state` as the solution. `level` is `data` parsed. No number is rounded, so it still wins."""
    refs = {part.id: (kind, i) for kind in PART_TYPES for i, part in enumerate(getattr(level, kind))}
    aims = {}
    for name, degrees in state.aims.items():
        data, own = with_own_id(data, refs[name])
        aims[own] = tidy(degrees)
    placed = [{"piece": p.piece, "at": pair(p.at), "angle": tidy(p.angle)} for p in state.placed]
    for table, each in zip(placed, state.placed, strict=True):
        if each.axis is not None:
            table["axis"] = tidy(each.axis)
    return data | {"solution": {key: value for key, value in (("aim", aims), ("place", placed)) if value}}


def renamed(data: Data, old: object, new: str) -> Data:
    aims = get(data, ("solution", "aim"))
    if isinstance(aims, dict) and isinstance(old, str) and old in aims:
        data = put(data, ("solution", "aim"), {new if name == old else name: aim for name, aim in aims.items()})
    for index in placements_of(data, [old]):
        data = put(data, (*PLACED, index, "piece"), new)
    return data


def field_center(data: Data) -> Point:
    width, height = parse_leniently(Level, {key: data[key] for key in data.keys() & {"size"}})[0].size
    return width / 2, height / 2


def placements(data: Data) -> list[tuple[int, Placement]]:
    """The valid ones, each with its index."""
    tables = placed if isinstance(placed := get(data, PLACED), list) else []
    parsed = ((i, *parse_leniently(Placement, table)) for i, table in enumerate(tables) if isinstance(table, dict))
    return [(index, placement) for index, placement, fits in parsed if fits]


def placements_of(data: Data, names: Collection[object]) -> list[int]:
    placed = get(data, PLACED)
    return [i for i in range(len(placed)) if get(placed, (i, "piece")) in names] if isinstance(placed, list) else []


def without_ids(data: Data, names: Collection[object]) -> Data:
    """Remove these ids from the solution, and the solution too if that empties it."""
    before = data
    for index in reversed(placements_of(data, names)):
        data = put(data, (*PLACED, index), None)
    for name in names:
        if isinstance(name, str) and get(data, ("solution", "aim", name)) is not None:
            data = put(data, ("solution", "aim", name), None)
    return data if data is before else without_empty_solution(data)


def without_empty_solution(data: Data) -> Data:
    for ref in (("solution", "aim"), ("solution",)):
        if get(data, ref) == {}:
            data = put(data, ref, None)
    return data
