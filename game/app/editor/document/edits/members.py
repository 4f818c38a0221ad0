"""Pieces of several optics: joins optics to a lead and separates them, leaving each where it is on the field."""

from collections.abc import Sequence

from game.app.editor.document import transform
from game.app.editor.document.data import Ref, get, pair, put
from game.app.editor.document.edits import links, solutions
from game.app.editor.document.items import Item, ParsedPart
from game.app.editor.document.preview import PLACED
from game.app.editor.document.transform import ORIGIN, minus, plus, rotated
from game.files.level.toml_patch import Data
from game.geometry.shapes.outline import Point
from game.puzzle.model.components import Component, Optic
from game.puzzle.model.kinds.dials import has_dial
from game.puzzle.model.level import PART_TYPES
from game.puzzle.model.parts import Part

Pose = tuple[Point, float]

_LEAD_KEYS = "tray", "turn", "rail", "when", "unless", "move"
"""Keys that a member leaves to its lead."""


def parsed_at(data: Data, ref: Ref) -> ParsedPart:
    return ParsedPart.of(PART_TYPES[str(ref[0])], get(data, ref[:2]))


def can_lead(part: Part) -> bool:
    if isinstance(part, Optic):
        return bool(part.tray or part.turn or part.is_driven or has_dial(part)) and part.part_of is None
    return isinstance(part, Component) and bool(part.tray)


def with_members(data: Data, items: Sequence[Item]) -> list[Ref]:
    """The refs of the parts among the items, and of their members."""
    parts = [item for item in items if item.is_part]
    names = {item.part.id for item in parts if item.part.has_own_id}
    found = [ref for ref, table in links.part_tables(data) if names.intersection(links.names_in(table, links.PART_OF))]
    return sorted({*(item.ref for item in parts), *found})


def with_origin(data: Data, ref: Ref, center: Point | None = None, parsed: ParsedPart | None = None) -> Data:
    """Give an optic with no origin one, at its middle unless told. Its members stay where they are."""
    parsed = parsed or parsed_at(data, ref)
    if transform.has_origin(parsed.table, parsed.part) or not (isinstance(parsed.part, Optic) and parsed.is_movable):
        return data
    table = transform.with_origin(parsed.table, parsed.part, center or parsed.middle)
    for member in links.members_of(data, table["id"]) if "id" in table else ():
        if member != ref and (each := parsed_at(data, member)).is_movable:
            data = put(data, member, transform.moved(each.table, each.part, minus(ORIGIN, table["at"])))
    return put(data, ref, table)


def field_pose(data: Data, ref: Ref) -> Pose | None:
    """Where a component stands as the level opens, or a piece in the solution. None if the piece is not placed."""
    part = parsed_at(data, ref).part
    if not isinstance(part, Component):
        return None
    if not part.tray:
        return part.at, part.opening_angle
    return next(
        ((placed.at, placed.angle) for _, placed in solutions.placements(data) if placed.piece == part.id), None
    )


def joined(data: Data, ref: Ref, lead: Ref) -> Data:
    """Make an optic, and any members of its own, part of `lead`. If either is not on the field, it goes above it."""
    if ref == lead or not parsed_at(data, ref).is_movable:
        return data
    data, name = solutions.with_own_id(with_origin(data, lead), lead)
    own_id = get(data, (*ref, "id"))
    others = [other for other in links.members_of(data, own_id) if other not in (ref, lead)]
    for each in (*others, ref):
        data = separated(data, each)
    for each in (*others, ref):
        data = with_origin(data, each)
        pose, frame = field_pose(data, each), field_pose(data, lead)
        at = rotated(minus(pose[0], frame[0]), -frame[1]) if pose and frame else (0, 1)
        angle = (pose[1] if pose else 0) - (frame[1] if frame else 0)
        table = {key: value for key, value in get(data, each).items() if key not in _LEAD_KEYS}
        data = put(data, each, _posed(table, at, angle) | {"part_of": name})
    if not isinstance(own_id, str):
        return data
    return solutions.without_ids(links.all_relinked(data, {own_id: None}, [links.TAKES]), [own_id])


def separated(data: Data, ref: Ref) -> Data:
    """A member as scenery, where it stood on the field. That of a piece which is not placed goes to the centre."""
    if (name := get(data, (*ref, "part_of"))) is None:
        return data
    lead, data = links.ref_of(data, name), put(with_origin(data, ref), (*ref, "part_of"), None)
    parsed = parsed_at(data, ref)
    if lead is None or not parsed.is_movable or not isinstance(part := parsed.part, Optic):
        return data
    at, angle = field_pose(data, lead) or (solutions.field_center(data), 0)
    return put(data, ref, _posed(parsed.table, plus(at, rotated(part.at, angle)), angle + part.angle))


def without_idle_leads(data: Data) -> Data:
    """Separate the members of each optic that is no longer a piece, a pivot or driven."""
    for ref, table in list(links.part_tables(data)):
        if "part_of" in table and (lead := links.ref_of(data, table["part_of"])):
            parsed = parsed_at(data, lead)
            if parsed.fits and not can_lead(parsed.part):
                data = separated(data, ref)
    return data


def lead_of(data: Data, item: Item) -> Ref:
    """The part that an item stands for: a placement's piece, or a member's lead."""
    name = get(data, (*item.ref, "piece")) if item.ref[:2] == PLACED else get(data, (*item.ref[:2], "part_of"))
    return (links.ref_of(data, name) if name else None) or item.ref[:2]


def _posed(table: Data, at: Point, angle: float) -> Data:
    return put(table | {"at": pair(at)}, ("angle",), transform.wrapped(angle) or None)
