"""Ids that repeat, and references to what is not there."""

import json
from collections.abc import Iterator, Mapping, Sequence

from game.puzzle.model.fault import Fault, KeyPath, suggest
from game.puzzle.model.parts import Laser, Optic, Part, Target, of_kind
from game.puzzle.model.state import Solution


def reference_faults(tables: Mapping[str, Sequence[Part]], solution: Solution | None) -> Iterator[Fault]:
    by_id: dict[str, Part] = {}
    for kind, parts in tables.items():
        for index, part in enumerate(parts):
            if part.id in by_id:
                cause = f"the id `{part.id}` is repeated: a [[{by_id[part.id].kind}]] already has it"
                yield Fault((kind, index, "id"), cause, "give each part an id of its own")
            by_id.setdefault(part.id, part)
    yield from _order_faults(of_kind(tables, Target))
    if solution:
        yield from _solution_faults(tables, solution, by_id)


def _order_faults(targets: Sequence[Target]) -> Iterator[Fault]:
    last = max((target.order for target in targets), default=0)
    passable = {target.order for target in targets if target.through}
    for index, target in enumerate(targets):
        if 0 < target.order < last and target.order not in passable:
            cause = f"light must pass this target on its way to order {last}, but it absorbs"
            yield Fault(("target", index, "order"), cause, "add `through = true`", ("through",))


def _solution_faults(
    tables: Mapping[str, Sequence[Part]], solution: Solution, by_id: dict[str, Part]
) -> Iterator[Fault]:
    identity = ("id", "tray", "turn", *tables)
    optics = [part for parts in tables.values() for part in parts if isinstance(part, Optic)]
    aimable = dict.fromkeys(
        part.id for part in (*of_kind(tables, Laser), *(optic for optic in optics if optic.is_pivot))
    )
    pieces = dict.fromkeys(optic.id for optic in optics if optic.tray)
    mentions: list[tuple[KeyPath, str, dict[str, None], str]] = [
        *((("aim", name), name, aimable, "laser or pivot") for name in solution.aim),
        *((("place", n, "piece"), placed.piece, pieces, "piece") for n, placed in enumerate(solution.place)),
    ]
    for path, name, known, what in mentions:
        id_line = f"`id = {json.dumps(name, ensure_ascii=False)}`"
        if name not in known:
            suggestion = suggest(name, known, "the level has") or f"the level has no {what}"
            if len(known) == 1 and name and name not in by_id and not (only := by_id[next(iter(known))]).has_own_id:
                suggestion = f"add {id_line} to the [[{only.kind}]]"
            yield Fault(("solution", *path), f"the solution names `{name}`, which is no {what}", suggestion, identity)
        elif not by_id[name].has_own_id:
            suggestion = f"add {id_line} to that [[{by_id[name].kind}]]"
            yield Fault(("solution", *path), f"`{name}` needs its own `id` to be named here", suggestion, identity)
