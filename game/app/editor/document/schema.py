"""The type, limits, default and help of each key, read from the models' JSON schema."""

import functools
import math
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from game.files.level.toml_patch import Data
from game.puzzle.dragging.snap_grid import ANGLE_STEP, GRID_STEP
from game.puzzle.model.fields import MAX_COORDINATE
from game.puzzle.model.level import PART_TYPES

PLACEHOLDER = "Text"
"""What a new label says."""

# A key's value when it is first set, where one derived from its limits would be useless.
_INITIAL_VALUES: dict[str, list[Any]] = {
    "abbe": [20],
    "back": [0.2],
    "band": [[495, 565]],
    "below": [0.05],
    "board": [{"step": 1}],
    "bounces": [3, [1, 3]],
    "cauchy": [[1.5, 0.01]],
    "cladding": [1.2],
    "copies": [{"count": 3, "step": [1, 0]}],
    "core": [1.5],
    "delay": [[10, 20]],
    "focal": [3],
    "index": [1.5],
    "needs": [0.25],
    "passes": [45],
    "polarization": [45],
    "text": [PLACEHOLDER],
    "turn": [[0, 90]],
    "view": [[[0, 0], [8, 4.5]]],
    "wavelength": [650, [460, 530, 650]],
    "width": [0.4],
}
_INITIAL_KEYS: dict[str, Data] = {"filter": {"color": "red"}, "fiber": {"bend": 0.5}}
"""Optional keys that a new part of these kinds starts with."""
_SPIN_STEPS = {
    **dict.fromkeys(("angle", "axis", "facing", "passes", "polarization", "spread", "turn"), ANGLE_STEP),
    **dict.fromkeys(("band", "wavelength"), 10),
    **dict.fromkeys(("absorption", "below", "cladding", "core", "index", "needs", "radius", "width"), 0.05),
    "abbe": 1,
    "cauchy": 0.005,
    "lines": 50,
    "retardance": 0.125,
}


@dataclass(frozen=True)
class ValueType:
    """One type that a key's value can have."""

    type: Literal["flag", "choice", "number", "text", "tuple", "list", "table"]
    choices: tuple[str, ...] = ()
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    items: tuple["ValueType", ...] = ()
    """The type of each item of a tuple, or the one type of a list's items."""
    keys: tuple["KeySchema", ...] = ()

    def fits(self, value: Any) -> bool:
        """Whether the value has this type, within its limits or not."""
        match self.type:
            case "flag":
                return isinstance(value, bool)
            case "number":
                return isinstance(value, int | float | str) and not isinstance(value, bool)  # text is a formula
            case "table":
                return isinstance(value, dict)
            case "text" | "choice":
                return type(value) is str
        if not isinstance(value, list | tuple):
            return False
        if self.type == "list":
            return all(map(self.items[0].fits, value))
        return len(value) == len(self.items) and all(map(ValueType.fits, self.items, value))

    def initial_value(self, name: str = "") -> Any:
        for value in filter(self.fits, _INITIAL_VALUES.get(name, ())):
            return value
        match self.type:
            case "flag":
                return True
            case "choice":
                return self.choices[0]
            case "number":
                return 1 if self.low >= 0 and self.low <= 1 <= self.high else min(max(0, self.low), self.high)
            case "tuple" | "list":
                return [item.initial_value() for item in self.items]
            case "table":
                return required_values(self.keys)
        return ""


@dataclass(frozen=True)
class KeySchema:
    name: str
    help: str
    types: tuple[ValueType, ...]
    required: bool
    default: Any

    def type_of(self, value: Any) -> ValueType | None:
        fitting = [value_type for value_type in self.types if value_type.fits(value)]
        # Plain text is a word if it can be one, and otherwise a faulty formula.
        words = [each for each in fitting if each.type != "number" and type(value) is str]
        return next(iter(words or fitting), None)


@functools.cache
def keys_of(model: type[BaseModel]) -> tuple[KeySchema, ...]:
    schema = model.model_json_schema(by_alias=False)
    return _keys(schema, schema.get("$defs", {}))


def spin_step(name: str, value_type: ValueType, value: float) -> float:
    """By how much a click on a spinner changes a number."""
    step = 1 if value_type.whole else _SPIN_STEPS.get(name, 0.05 if value_type.high <= 1 else GRID_STEP)
    return value / 2 if value_type.low >= 0 and 0 < value < step / 10 else step


def required_values(keys: tuple[KeySchema, ...]) -> Data:
    return {key.name: key.types[0].initial_value(key.name) for key in keys if key.required}


def initial_values(kind: str) -> Data:
    """The keys of a new part, other than its shape."""
    values = required_values(keys_of(PART_TYPES[kind])) | _INITIAL_KEYS.get(kind, {})
    return {key: value for key, value in values.items() if key not in ("at", "line")}


def _keys(schema: Data, definitions: Data) -> tuple[KeySchema, ...]:
    return tuple(
        KeySchema(
            name,
            described.get("description", "").replace("`", ""),
            _types(described, definitions),
            name in schema.get("required", ()),
            described.get("default"),
        )
        for name, described in schema.get("properties", {}).items()
    )


def _types(schema: Data, definitions: Data) -> tuple[ValueType, ...]:
    def first(inner: Data) -> ValueType:
        return (*_types(inner, definitions), ValueType("text"))[0]

    if "$ref" in schema:
        return _types(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        options = [option for option in schema["anyOf"] if option.get("format") != "formula"]  # a number's box takes it
        return tuple(value_type for option in options for value_type in _types(option, definitions))
    if "enum" in schema or "const" in schema:
        return (ValueType("choice", choices=tuple(schema.get("enum") or [schema["const"]])),)
    match schema.get("type"):
        case "boolean":
            return (ValueType("flag"),)
        case "number" | "integer":
            # An exclusive bound becomes the next float above it.
            low = schema.get("minimum", math.nextafter(schema.get("exclusiveMinimum", -MAX_COORDINATE), math.inf))
            return (
                ValueType("number", low=low, high=schema.get("maximum", math.inf), whole=schema["type"] == "integer"),
            )
        case "string":
            return (ValueType("number" if schema.get("format") == "formula" else "text"),)
        case "array" if "prefixItems" in schema:
            return (ValueType("tuple", items=tuple(map(first, schema["prefixItems"]))),)
        case "array":
            return (ValueType("list", items=(first(schema["items"]),)),)
        case "object":
            return (ValueType("table", keys=_keys(schema, definitions)),)
    return ()
