"""What each key of a table can hold, read from the model's schema so that the inspector needs no list of its own."""

import functools
import math
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from game.files.level.toml_patch import Data
from game.puzzle.dragging.snap_grid import ANGLE_STEP, GRID_STEP
from game.puzzle.model.fields import MAX_COORDINATE

# What a key starts at when it is first set, where its limits alone would give something useless.
_STARTERS: dict[str, list[Any]] = {
    "abbe": [20],
    "band": [[495, 565]],
    "below": [0.05],
    "bounces": [3, [1, 3]],
    "cauchy": [[1.5, 0.01]],
    "cladding": [1.2],
    "copies": [{"count": 3, "step": [1, 0]}],
    "core": [1.5],
    "focal": [3],
    "index": [1.5],
    "needs": [0.25],
    "turn": [[0, 90]],
    "wavelength": [650],
    "width": [0.4],
}
_STEPS = {
    **dict.fromkeys(("angle", "facing", "spread", "turn"), ANGLE_STEP),
    **dict.fromkeys(("band", "wavelength"), 10),
    **dict.fromkeys(("absorption", "below", "cladding", "core", "index", "needs", "radius", "width"), 0.05),
    "abbe": 1,
    "cauchy": 0.005,
}


@dataclass(frozen=True)
class Form:
    """One type of value."""

    type: Literal["flag", "choice", "number", "text", "tuple", "list", "table"]
    choices: tuple[str, ...] = ()
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    items: tuple["Form", ...] = ()
    """Each item of a tuple, or the one form of a list's items."""
    keys: tuple["Key", ...] = ()

    def fits(self, value: Any) -> bool:
        """Whether the value has this form, within its limits or not."""
        match self.type:
            case "flag":
                return isinstance(value, bool)
            case "number":
                return type(value) in (int, float)
            case "table":
                return isinstance(value, dict)
            case "text" | "choice":
                return isinstance(value, str)
        if not isinstance(value, list | tuple):
            return False
        if self.type == "list":
            return all(map(self.items[0].fits, value))
        return len(value) == len(self.items) and all(map(Form.fits, self.items, value))

    def starter(self, name: str = "") -> Any:
        for value in filter(self.fits, _STARTERS.get(name, ())):
            return value
        match self.type:
            case "flag":
                return True
            case "choice":
                return self.choices[0]
            case "number":
                return 1 if self.low >= 0 and self.low <= 1 <= self.high else min(max(0, self.low), self.high)
            case "tuple" | "list":
                return [item.starter() for item in self.items]
            case "table":
                return required_values(self.keys)
        return ""


@dataclass(frozen=True)
class Key:
    name: str
    help: str
    forms: tuple[Form, ...]
    required: bool
    default: Any

    def form_of(self, value: Any) -> Form | None:
        return next((form for form in self.forms if form.fits(value)), None)


@functools.cache
def keys_of(model: type[BaseModel]) -> tuple[Key, ...]:
    schema = model.model_json_schema(by_alias=False)
    return _keys(schema, schema.get("$defs", {}))


def spin_step(name: str, form: Form, value: float) -> float:
    """By how much a click on a spinner changes a number."""
    step = 1 if form.whole else _STEPS.get(name, 0.05 if form.high <= 1 else GRID_STEP)
    return value / 2 if form.low >= 0 and 0 < value < step / 10 else step


def required_values(keys: tuple[Key, ...]) -> Data:
    return {key.name: key.forms[0].starter(key.name) for key in keys if key.required}


def _keys(schema: Data, definitions: Data) -> tuple[Key, ...]:
    return tuple(
        Key(
            name,
            described.get("description", "").replace("`", ""),
            _forms(described, definitions),
            name in schema.get("required", ()),
            described.get("default"),
        )
        for name, described in schema.get("properties", {}).items()
    )


def _forms(schema: Data, definitions: Data) -> tuple[Form, ...]:
    def first(inner: Data) -> Form:
        return (*_forms(inner, definitions), Form("text"))[0]

    if "$ref" in schema:
        return _forms(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return tuple(form for option in schema["anyOf"] for form in _forms(option, definitions))
    if "enum" in schema or "const" in schema:
        return (Form("choice", choices=tuple(schema.get("enum") or [schema["const"]])),)
    match schema.get("type"):
        case "boolean":
            return (Form("flag"),)
        case "number" | "integer":
            # The least number above an exclusive bound stands for it.
            low = schema.get("minimum", math.nextafter(schema.get("exclusiveMinimum", -MAX_COORDINATE), math.inf))
            return (Form("number", low=low, high=schema.get("maximum", math.inf), whole=schema["type"] == "integer"),)
        case "string":
            return (Form("text"),)
        case "array" if "prefixItems" in schema:
            return (Form("tuple", items=tuple(map(first, schema["prefixItems"]))),)
        case "array":
            return (Form("list", items=(first(schema["items"]),)),)
        case "object":
            return (Form("table", keys=_keys(schema, definitions)),)
    return ()
