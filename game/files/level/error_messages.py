"""Rewrites pydantic's validation errors as messages for a level designer, with a suggested fix."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.puzzle.model.fault import Fault, KeyPath, closest, listed
from game.puzzle.model.fields import (
    BRITISH,
    MAX_BOUNCES,
    MAX_BRANCHES,
    MAX_COORDINATE,
    MAX_EDGES,
    MAX_RAYS,
    Table,
    canonical,
)
from game.puzzle.model.level import PART_TYPES, Level
from game.puzzle.model.parts import Part

_EXPECTED_TYPES = {
    "float_type": "a number",
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list in [brackets]",
    "dict_type": "a table in {braces}",
    "model_type": "a table in {braces}",
    "is_instance_of": "a formula in quotes",
}
_BOUNDS = {"gt": "more than", "ge": "at least", "le": "at most"}
_LIMITS = {MAX_COORDINATE, MAX_RAYS, MAX_BOUNCES, MAX_BRANCHES, MAX_EDGES}
_EXAMPLES = {
    "at": "[2, 4.5]",
    "aim": "[8, 4.5]",
    "center": "[2, 4.5]",
    "vertex": "[2, 4.5]",
    "step": "[1, 0]",
    "size": "[16, 9]",
    "line": "[[4, 8], [12, 8]]",
    "polygon": "[[1, 1], [4, 1], [1, 3]]",
    "triangle": "[[1, 1], [4, 1], [1, 3]]",
    "rectangle": "[[1, 1], [4, 2]]",
    "regular": "{ center = [8, 4], sides = 6, radius = 1 }",
    "circle": "{ center = [8, 4], radius = 1 }",
    "ellipse": "{ center = [8, 4], radii = [2, 1] }",
    "lens": "{ center = [8, 4], diameter = 2, radius = 3 }",
    "curve": '{ x = "t", y = "4 + sin(t)", t = [0, 16] }',
    "t": '[0, "2 * pi"]',
    "gasket": "{ triangle = [[1, 1], [4, 1], [1, 3]], depth = 3 }",
    "copies": "{ count = 5, step = [1, 0] }",
    "radii": "[2, 1]",
    "band": "[500, 570]",
    "delay": "[12, 14]",
    "orders": "[-1, 0, 1]",
    "shares": "[0.25, 0.5, 0.25]",
    "lines": "600",
    "retardance": "0.5",
    "axis": "45",
    "turn": "[0, 90]",
    "bounces": "[2, 4]",
    "width": "0.3",
    "focal": "3",
    "tray": "2",
    "prediction": "{ guide = 1 }",
    "wavelength": "650",
    "angle": "45",
    "reflectance": "0.9",
    "place": '[{ piece = "mirror", at = [8, 4], angle = 45 }]',
}
_SINGLE_TABLES = ("let", "prediction", "solution", "meta")
_NUMERIC_ALTERNATIVES = {"aim": "angle", "color": "wavelength"}
# Other programs' names for our keys.
_SYNONYMS = {
    "pos": "at",
    "position": "at",
    "x": "at",
    "y": "at",
    "center": "at",
    "at": "center",
    "name": "id",
    "title": "name",
    "direction": "angle",
    "rotation": "angle",
    "points": "polygon",
    "vertices": "polygon",
    "rect": "rectangle",
    "box": "rectangle",
    "r": "radius",
    "n": "index",
    "ior": "index",
    "refractive_index": "index",
    "reflectivity": "reflectance",
    "intensity": "power",
    "brightness": "power",
    "variables": "let",
    "vars": "let",
    "parameters": "let",
    "params": "let",
    "constants": "let",
    "wavelengths": "wavelength",
    "retarder": "waveplate",
    "source": "laser",
    "goal": "target",
    "prism": "glass",
    "blocker": "wall",
    "obstacle": "wall",
}


def error_location(error: ErrorDetails, data: dict[str, Any]) -> tuple[KeyPath, object]:
    """The path of the invalid value, and that value. Pydantic's own path also names the branches of unions."""
    path: KeyPath = ()
    value: Any = data
    for position, step in enumerate(error["loc"], 1):
        is_last = position == len(error["loc"])
        if isinstance(value, list | tuple) and isinstance(step, int) and step < len(value):
            path, value = (*path, step), value[step]
        elif isinstance(value, dict) and isinstance(step, str):
            typed = step if step in value else BRITISH.get(step, step)
            if typed in value or (is_last and error["type"] == "missing"):
                path, value = (*path, step), value.get(typed)
    return path, value


def intended_key(path: KeyPath) -> str | None:
    """The known key that an unknown one is likely meant to be."""
    key, known = str(path[-1]), _table_at(path[:-1]).model_fields
    synonym = _SYNONYMS.get(canonical(key.lower()))
    return synonym if synonym in known else closest(canonical(key.lower()), known)


def explain(path: KeyPath, value: object, errors: Sequence[ErrorDetails]) -> Fault:
    """One fault for all the errors about a value. Pydantic gives an error for each branch of a union."""
    key = next((step for step in reversed(path) if isinstance(step, str)), "level")
    error = next((error for error in errors if error["type"] not in _EXPECTED_TYPES), errors[0])
    example = f"for example `{key} = {_EXAMPLES[key]}`" if key in _EXAMPLES else ""
    if path == ("solution", "aim"):
        example = "for example `aim = { laser = 45 }`"
    if path[0] == "laser" and key in _NUMERIC_ALTERNATIVES and type(value) in (int, float) and path[-1] == key:
        other = _NUMERIC_ALTERNATIVES[key]
        line = f"write `{other} = {_value_words(value)}`" if _accepts((*path[:-1], other), value) else ""
        return Fault(path, f"`{key}` cannot be a number", line or f"for example `{other} = {_EXAMPLES[other]}`")
    subject = f"`{key}`" if path[-1] == key else f"each item of `{key}`"
    match error["type"]:
        case "extra_forbidden":
            return _unknown_table(path) if len(path) == 1 and _is_table(value) else _unknown_key(path)
        case "missing" if value is None:
            return Fault(path, f"{_table_name(path[:-1])} needs `{key}`", example, (key,))
        case "missing" | "too_long" | "too_short":
            return _wrong_length(path, subject, value, error, example)
        case "string_too_long":
            return Fault(
                path, f"{subject} is past the limit of {error['ctx']['max_length']:,} characters", "shorten it"
            )
        case "finite_number":
            return Fault(
                path, f"{subject} must be a finite number, not {_value_words(value)}", "type the number itself"
            )
        case "greater_than" | "greater_than_equal" | "less_than_equal":
            return _out_of_range(path, subject, value, error, example)
        case "literal_error":
            words = re.findall(r"'([^']+)'", error["ctx"]["expected"])
            either = "a number or " if len(errors) > 1 else ""
            cause = f"{subject} cannot be {_value_words(value)}"
            choices = f"the choices are {either}{listed(words, 'and')}"
            return Fault(path, cause, _with_guess(closest(str(value), words), choices))
    if len(path) == 1 and key in PART_TYPES:
        return Fault(path, f"`{key}` is a table that can repeat", f"write its header as [[{key}]]")
    if len(path) == 1 and key in _SINGLE_TABLES and isinstance(value, list):
        return Fault(path, f"`{key}` is a table that cannot repeat", f"write its header as [{key}]")
    wanted = " or ".join(dict.fromkeys(_EXPECTED_TYPES.get(error["type"], "of another kind") for error in errors))
    return Fault(
        path, f"{subject} must be {wanted}, not {_value_words(value)}", _quoting_suggestion(path, value) or example
    )


def _with_guess(guess: str | None, choices: str) -> str:
    return f"did you mean `{guess}`? Otherwise {choices}" if guess else choices


def _is_table(value: object) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


def _unknown_table(path: KeyPath) -> Fault:
    name = str(path[0])
    if canonical(name) in Level.model_fields:
        return _unknown_key(path)
    tables = {kind: f"[[{kind}]]" for kind in PART_TYPES} | {table: f"[{table}]" for table in _SINGLE_TABLES}
    guess = intended_key(path)
    choices = f"the tables are {', '.join(tables.values())}"
    return Fault(path, f"unknown table `{name}`", _with_guess(guess if guess in tables else None, choices))


def _unknown_key(path: KeyPath) -> Fault:
    key, table = str(path[-1]), _table_at(path[:-1])
    if canonical(key) in table.model_fields:
        return Fault(path, f"`{key}` and `{canonical(key)}` are both used", "keep to one spelling")
    owners = [f"[[{kind}]]" for kind, part_type in PART_TYPES.items() if canonical(key) in part_type.model_fields]
    if key in Level.model_fields and key not in (*PART_TYPES, "name"):
        suggestion = "it is a key of the whole level: move it above the first [[table]]"
    elif intended := intended_key(path):
        suggestion = f"did you mean `{intended}`?"
    elif owners and (table is Level or issubclass(table, Part)):
        suggestion = f"it belongs under {', '.join(owners)}"
    elif table is Level:
        suggestion = "keys of your own go under [meta]"
    else:
        suggestion = f"its keys are {listed(table.model_fields, 'and')}"
    return Fault(path, f"unknown key `{key}` in {_table_name(path[:-1])}", suggestion)


def _wrong_length(path: KeyPath, subject: str, value: Any, error: ErrorDetails, example: str) -> Fault:
    most = error.get("ctx", {}).get("max_length", 0)
    if most >= MAX_EDGES:
        return Fault(path, f"{subject} is past the limit of {MAX_EDGES:,} edges", "use fewer points")
    if most == MAX_BRANCHES:
        return Fault(path, f"{subject} is past the limit of {most:,} values", "use fewer")
    if not most:
        return Fault(path, f"{subject} has too few values: {_value_words(value)}", example)
    cause = f"{subject} takes at most {most} values, not {len(value)}"
    if (
        path[-1] not in ("rectangle", "triangle")
        and len(value) <= 2 * most
        and all(isinstance(item, int) for item in value)
    ):
        return Fault(path, cause, "a decimal comma splits a number in two: write 2.5, not 2,5")
    return Fault(path, cause, example)


def _out_of_range(path: KeyPath, subject: str, value: object, error: ErrorDetails, example: str) -> Fault:
    ((relation, bound),) = error["ctx"].items()
    if abs(bound) in _LIMITS:
        return Fault(path, f"{subject} is past the limit of {abs(bound):{'g' if abs(bound) > 1e9 else ',.0f'}}")
    if path[-1] == "depth":
        example = f"a deeper gasket is past the limit of {MAX_EDGES:,} edges"
    elif path[-1] == "wavelength":
        example = "wavelengths are in nm: red is 650"
    return Fault(path, f"{subject} must be {_BOUNDS[relation]} {bound:g}, not {_value_words(value)}", example)


def _quoting_suggestion(path: KeyPath, value: object) -> str:
    """A suggestion for a value that would be valid with quotes added or removed."""
    key, how = path[-1], "without quotes"
    meant: object = None
    if isinstance(value, str):
        meant = {"true": True, "false": False}.get(value.strip().lower())
    elif isinstance(value, int | float):
        meant, how = _value_words(value), "in quotes"
    if meant is None or isinstance(key, int) or path[:2] == ("solution", "aim"):  # Lists and aims hold only numbers.
        return ""
    return f"write `{key} = {_value_words(meant)}`, {how}" if _accepts(path, meant) else ""


def _accepts(path: KeyPath, value: object) -> bool:
    """Whether the key at `path` accepts a value, ignoring errors about other keys."""
    try:
        _table_at(path[:-1]).unchecked({str(path[-1]): value})
    except ValidationError as invalid:
        return all(error["loc"][0] != path[-1] for error in invalid.errors())
    return True


def _value_words(value: object) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list) and (len(value) > 6 or any(isinstance(item, list | dict) for item in value)):
        return "this list"
    if isinstance(value, int) and abs(value) > 1e30:
        return "so long a number"
    return str(value) if isinstance(value, float) else json.dumps(value, default=str, ensure_ascii=False)[:60]


def _table_name(path: KeyPath) -> str:
    keys = [step for step in path if isinstance(step, str)]
    if len(keys) == 1:
        return f"[[{keys[0]}]]" if keys[0] in PART_TYPES else f"[{keys[0]}]"
    return f"`{keys[-1]}`" if keys else "the level"


def _table_at(path: KeyPath) -> type[Table]:
    table: type[Table] = Level
    for step in path:
        if isinstance(step, str):
            table = next(_tables_in(table.model_fields[step].annotation))
    return table


def _tables_in(annotation: Any) -> Iterator[type[Table]]:
    if isinstance(annotation, type) and issubclass(annotation, Table):
        yield annotation
    for argument in get_args(annotation):
        yield from _tables_in(argument)
