"""Validates the rest of a level that has invalid values, so that one pass reports all its faults."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.files.level.error_messages import error_location, explain, intended_key
from game.files.level.toml_syntax import UNREADABLE
from game.puzzle.model.fault import Fault, KeyPath
from game.puzzle.model.fields import ENOUGH_ERRORS, canonical
from game.puzzle.model.level import PART_TYPES, Level

_PLACEHOLDERS = {"at": [0, 0], "line": [[0, 0], [1, 0]], "width": 1e-3}
"""Values that replace an invalid required key. Any other required key gets 1."""


def all_faults(data: dict[str, Any], invalid: ValidationError) -> Iterator[Fault]:
    """The faults of the invalid values, then those of the level that remains when they are removed."""
    bad_values = _invalid_values(data, invalid)
    meant = {path: intended_key(path) for path, (_, errors) in bad_values.items() if _is_unknown(errors)}
    mistyped = {(*path[:-1], key) for path, key in meant.items() if key}
    for path, (value, errors) in bad_values.items():
        if value != UNREADABLE and not (value is None and path in mistyped):
            yield explain(path, value, errors)
    removed = {_owning_key(path) for path in (*bad_values, *mistyped)}
    try:
        rest = Level.unchecked(_without(data, {_owning_key(path) for path in bad_values}))
    except ValidationError:
        return
    yield from (fault for fault in rest.faults() if not _is_knock_on(fault, removed))


def _invalid_values(data: dict[str, Any], invalid: ValidationError) -> dict[KeyPath, tuple[object, list[ErrorDetails]]]:
    values: dict[KeyPath, object] = {}
    errors = defaultdict(list)
    for error in islice(invalid.errors(include_url=False, include_input=False), ENOUGH_ERRORS):
        path, value = error_location(error, data)
        values[path] = value
        errors[path].append(error)
    # Of a union's branches, keep the one whose error lies deepest: that is the form that was meant.
    outer = {path[:length] for path in errors for length in range(len(path))}
    return {path: (values[path], each) for path, each in errors.items() if path not in outer}


def _is_unknown(errors: list[ErrorDetails]) -> bool:
    return errors[0]["type"] == "extra_forbidden"


def _owning_key(path: KeyPath) -> KeyPath:
    """The key of a part, or else of the level, that holds a path."""
    return path[:3] if path[0] in PART_TYPES and len(path) > 2 else path[:1]


def _without(data: dict[str, Any], paths: set[KeyPath]) -> dict[str, Any]:
    """A copy of the data that lacks these keys, or has placeholders for those that are required."""
    rest = {
        canonical(key): value for key, value in data.items() if (canonical(key),) not in paths and (key,) not in paths
    }
    rest |= {name: list(rest[name]) for name in rest.keys() & PART_TYPES}
    for kind, index, key in (path for path in paths if len(path) == 3 and path[0] in rest):
        parts = rest[str(kind)]
        parts[index] = {typed: value for typed, value in parts[index].items() if key not in (typed, canonical(typed))}
        field = PART_TYPES[str(kind)].model_fields.get(str(key))
        if field and field.is_required():
            parts[index][key] = _PLACEHOLDERS.get(str(key), 1)
    return rest


def _is_knock_on(fault: Fault, removed: set[KeyPath]) -> bool:
    """Whether a fault may be only a consequence of removing an invalid value."""
    if fault.path[0] == "solution":
        return any(path[-1] in fault.rests_on for path in removed)
    causes = [fault.path[:3], *((*where, key) for key in fault.rests_on for where in ((), fault.path[:2]))]
    return any(cause in removed for cause in causes)
