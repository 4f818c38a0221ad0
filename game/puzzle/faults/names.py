"""Ids that repeat, and references to what is not there."""

import json
from collections.abc import Iterator

from game.puzzle.faults.fault import Fault, KeyPath, suggest
from game.puzzle.level import PART_TYPES, Level, Solution
from game.puzzle.parts import Part

_IDENTITY = ("id", "tray", "turn", *PART_TYPES)


def name_faults(level: Level) -> Iterator[Fault]:
    by_id: dict[str, Part] = {}
    for kind in PART_TYPES:
        for index, part in enumerate(getattr(level, kind)):
            if part.id in by_id:
                cause = f"the id `{part.id}` is repeated: a [[{by_id[part.id].kind}]] already has it"
                yield Fault((kind, index, "id"), cause, "give each part an id of its own")
            by_id.setdefault(part.id, part)
    yield from _order_faults(level)
    if level.solution:
        yield from _solution_faults(level, level.solution, by_id)


def _order_faults(level: Level) -> Iterator[Fault]:
    last = max((target.order for target in level.target), default=0)
    passable = {target.order for target in level.target if target.through}
    for index, target in enumerate(level.target):
        if 0 < target.order < last and target.order not in passable:
            cause = f"light must pass this target on its way to order {last}, but it absorbs"
            yield Fault(("target", index, "order"), cause, "add `through = true`", ("through",))


def _solution_faults(level: Level, solution: Solution, by_id: dict[str, Part]) -> Iterator[Fault]:
    aimable = dict.fromkeys(part.id for part in (*level.laser, *level.pivots))
    pieces = dict.fromkeys(piece.id for piece in level.pieces)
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
            yield Fault(("solution", *path), f"the solution names `{name}`, which is no {what}", suggestion, _IDENTITY)
        elif not by_id[name].has_own_id:
            suggestion = f"add {id_line} to that [[{by_id[name].kind}]]"
            yield Fault(("solution", *path), f"`{name}` needs its own `id` to be named here", suggestion, _IDENTITY)
