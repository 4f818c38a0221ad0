"""Ids that repeat, and references to what is not there."""

import json
from collections.abc import Iterator, Mapping, Sequence

from game.puzzle.model.components import Component, Optic
from game.puzzle.model.fault import Fault, KeyPath, suggest
from game.puzzle.model.fields import id_list
from game.puzzle.model.kinds.dials import has_mounted_dial
from game.puzzle.model.parts import Part, Zone, of_kind
from game.puzzle.model.receivers import Target
from game.puzzle.model.state import Solution

_LINK_KEYS = frozenset(("when", "unless", "move", "part_of", "takes"))


def reference_faults(tables: Mapping[str, Sequence[Part]], solution: Solution | None) -> Iterator[Fault]:
    by_id: dict[str, Part] = {}
    for kind, parts in tables.items():
        for index, part in enumerate(parts):
            if part.id in by_id:
                cause = f"the id `{part.id}` is repeated: a [[{by_id[part.id].kind}]] already has it"
                yield Fault((kind, index, "id"), cause, "give each part an id of its own")
            by_id.setdefault(part.id, part)
    yield from _order_faults(of_kind(tables, Target))
    yield from _link_faults(tables)
    if solution:
        yield from _solution_faults(tables, solution)


def _link_faults(tables: Mapping[str, Sequence[Part]]) -> Iterator[Fault]:
    """Keys of one part that name another: wires, `takes` and `part_of`."""
    if all(_LINK_KEYS.isdisjoint(part.model_fields_set) for parts in tables.values() for part in parts):
        return
    components = [part for parts in tables.values() for part in parts if isinstance(part, Component)]
    switches = {switch.id: switch for switch in tables["switch"]}
    pieces: dict[str, Part] = {part.id: part for part in components if part.tray}
    leads = pieces | {part.id: part for part in components if isinstance(part, Optic) and (part.turn or part.is_driven)}
    leads |= {part.id: part for part in components if has_mounted_dial(part)}
    for kind, parts in tables.items():
        for index, part in enumerate(parts):
            links: list[tuple[KeyPath, tuple[str, ...], Mapping[str, Part], str]] = []
            if isinstance(part, Component) and part.is_driven:
                links += [(path, ids, switches, "switch") for path, ids in part.wires.items()]
            if isinstance(part, Optic) and part.part_of is not None:
                links.append((("part_of",), (part.part_of,), leads, "piece, pivot or driven optic"))
            if isinstance(part, Zone):
                links.append((("takes",), id_list(part.takes), pieces, "piece"))
            for path, ids, known, what in links:
                for name in ids:
                    yield from _name_faults((kind, index, *path), f"`{path[-1]}`", name, known, what, tables)


def _name_faults(
    path: KeyPath, subject: str, name: str, known: Mapping[str, Part], what: str, tables: Mapping[str, Sequence[Part]]
) -> Iterator[Fault]:
    """`subject` must name one of `known`, by an id that the file gives it."""
    if name in known and known[name].has_own_id:
        return
    id_line, rests_on = f"`id = {json.dumps(name, ensure_ascii=False)}`", ("id", "tray", "turn", *tables)
    if name in known:
        suggestion = f"add {id_line} to that [[{known[name].kind}]]"
        yield Fault(path, f"`{name}` needs its own `id` to be named here", suggestion, rests_on)
        return
    suggestion = suggest(name, known, "the level has") or f"the level has no {what}"
    if len(known) == 1 and name and not (only := next(iter(known.values()))).has_own_id:
        is_free = all(part.id != name for parts in tables.values() for part in parts)
        suggestion = f"add {id_line} to the [[{only.kind}]]" if is_free else suggestion
    yield Fault(path, f"{subject} names `{name}`, which is no {what}", suggestion, rests_on)


def _order_faults(targets: Sequence[Target]) -> Iterator[Fault]:
    last = max((target.order for target in targets), default=0)
    passable = {target.order for target in targets if target.through}
    for index, target in enumerate(targets):
        if 0 < target.order < last and target.order not in passable:
            cause = f"light must pass this target on its way to order {last}, but it absorbs"
            yield Fault(("target", index, "order"), cause, "add `through = true`", ("through",))


def _solution_faults(tables: Mapping[str, Sequence[Part]], solution: Solution) -> Iterator[Fault]:
    components = [part for parts in tables.values() for part in parts if isinstance(part, Component)]
    aimable = {part.id: part for part in components if (part.is_pivot if isinstance(part, Optic) else not part.tray)}
    aimable |= {part.id: part for part in components if has_mounted_dial(part)}
    pieces = {part.id: part for part in components if part.tray}
    for name in solution.aim:
        yield from _name_faults(("solution", "aim", name), "the solution", name, aimable, "laser or pivot", tables)
    for index, placed in enumerate(solution.place):
        path = ("solution", "place", index, "piece")
        yield from _name_faults(path, "the solution", placed.piece, pieces, "piece", tables)
