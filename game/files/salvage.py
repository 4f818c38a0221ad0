"""Finds all the faults of level data that does not fit the model, not only the first kind."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.files.explain import explain, intended_key, place_of
from game.files.problems import MOST_PROBLEMS
from game.files.syntax import UNREADABLE
from game.puzzle.faults import faults
from game.puzzle.faults.fault import Fault, KeyPath
from game.puzzle.fields import BRITISH, canonical
from game.puzzle.level import PART_TYPES, Level

_STAND_INS = {"at": [0, 0], "line": [[0, 0], [1, 0]], "width": 1e-3, "focal": 1}


def all_faults(data: dict[str, Any], invalid: ValidationError) -> Iterator[Fault]:
    """The values that do not fit, then the faults of the level that is left without them. Changes `data`."""
    misfits = _misfits(data, invalid)
    meant = {path: intended_key(path) for path, (_, errors) in misfits.items() if _is_unknown(errors)}
    mistyped = {(*path[:-1], key) for path, key in meant.items() if key}
    for path, (value, errors) in misfits.items():
        if value != UNREADABLE and not (value is None and path in mistyped):
            yield explain(path, value, errors)
    doubtful = {_whole_key(path) for path in (*misfits, *mistyped)}
    for path in {_whole_key(path) for path in misfits}:
        _remove(data, path)
    try:
        rest = Level.model_validate(data)
    except ValidationError:
        return
    yield from (fault for fault in faults(rest) if not _is_echo(fault, doubtful))


def _misfits(data: dict[str, Any], invalid: ValidationError) -> dict[KeyPath, tuple[object, list[ErrorDetails]]]:
    values: dict[KeyPath, object] = {}
    errors = defaultdict(list)
    for error in islice(invalid.errors(include_url=False, include_input=False), 10 * MOST_PROBLEMS):
        path, values_at = place_of(error, data)
        values[path] = values_at
        errors[path].append(error)
    # Of the forms that a key may take, the one that was meant is the one that got furthest.
    outer = {path[:length] for path in errors for length in range(len(path))}
    return {path: (values[path], each) for path, each in errors.items() if path not in outer}


def _is_unknown(errors: list[ErrorDetails]) -> bool:
    return errors[0]["type"] == "extra_forbidden"


def _whole_key(path: KeyPath) -> KeyPath:
    """The key of a part, or else of the level, that holds a path."""
    return path[:3] if path[0] in PART_TYPES and len(path) > 2 else path[:1]


def _remove(data: dict[str, Any], path: KeyPath) -> None:
    *outer, key = map(str, path[::2])
    table = data
    if outer:
        parts = data.get(outer[0]) or data.get(BRITISH.get(outer[0], ""))
        if not parts:
            return
        table = parts[path[1]]
    table.pop(key if key in table else BRITISH.get(key, key), None)
    field = PART_TYPES[outer[0]].model_fields.get(key) if outer else None
    if field and field.is_required():
        table[key] = _STAND_INS[key]


def _is_echo(fault: Fault, doubtful: set[KeyPath]) -> bool:
    """Whether a fault may come only of a value that was taken out."""
    if fault.path[0] == "solution":
        return any(canonical(str(path[-1])) in fault.rests_on for path in doubtful)
    causes = [fault.path[:3], *((*where, key) for key in fault.rests_on for where in ((), fault.path[:2]))]
    return any(cause in doubtful for cause in causes)
