"""Replaces each formula in a level's data by its value, so that everything after it sees only numbers."""

import contextlib
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from pydantic import BaseModel

from game.formulas.parser import NAME
from game.formulas.tree import Constant, Formula
from game.puzzle.model.fault import Fault, KeyPath
from game.puzzle.model.fields import canonical
from game.puzzle.model.formulas.names import Names, Slider
from game.puzzle.model.formulas.slots import Slot

Data = dict[str, Any]
Value = int | float | Formula

_ENOUGH_FAULTS = 100
_PLAIN = {int, float, bool}


@dataclass(frozen=True)
class Formulas:
    """How a level was written. All compare equal, because two levels with the same numbers are equal."""

    data: Data = field(default_factory=dict, compare=False)
    """The level as typed, if it has a `[let]`."""
    overrides: Mapping[str, float] = field(default_factory=dict, compare=False)
    """The names that were given other values than the typed ones."""
    found: Mapping[KeyPath, tuple[str, Value]] = field(default_factory=dict, compare=False)
    """The text and the value of each formula, by its path in the model's spelling."""

    def dump(self, level: BaseModel) -> Data:
        """The keys that are not at their defaults, and each formula in place of its value if that still stands."""
        dump = level.model_dump(exclude_defaults=True)
        full = level.model_dump() if self.found else {}
        for path, (text, value) in self.found.items():
            with contextlib.suppress(LookupError, TypeError):  # The level is a copy that lacks that part.
                standing: Any = full
                for key in path:
                    standing = standing[key]
                if standing == (str(value) if isinstance(value, Formula) else value):
                    dump = _with_text(dump, full, path, text)
        return dump


class Resolved(NamedTuple):
    data: Data
    """It shares every table and list that has no formula with the typed data."""
    faults: list[Fault]
    formulas: Formulas
    names: Names


def resolve(
    model: type[BaseModel],
    data: Data,
    overrides: Mapping[str, float] | None = None,
    stand_in: Callable[[str, Value | None], object] = lambda text, value: text if value is None else value,
) -> Resolved:
    """`stand_in` gives what replaces a formula, from its text and its value. A faulty one has no value."""
    overrides = overrides or {}
    names = Names(data.get("let", {}), overrides)
    found: dict[KeyPath, tuple[str, Value]] = {}

    def walk(value: Any, slot: Slot | None, path: KeyPath) -> Any:
        if slot is None:
            return value
        if isinstance(value, str):
            if not slot.takes_formula or _is_word(value, slot, names):
                return value
            result = names.evaluate(value, path, slot.variables) if len(names.faults) < _ENOUGH_FAULTS else None
            if result is not None:
                found[path] = value, (result := _as_accepted(result, slot))
            return stand_in(value, result)
        if isinstance(value, dict):
            changes = {
                key: new
                for key, item in value.items()
                if type(item) not in _PLAIN
                and isinstance(key, str)
                and (path or key != "let")
                and (new := walk(item, slot.under(key), (*path, canonical(key) if slot.models else key))) is not item
            }
            return value | changes if changes else value
        if isinstance(value, list | tuple) and not _is_plain(value):
            items = [walk(item, slot.items, (*path, index)) for index, item in enumerate(value)]
            return value if all(new is old for new, old in zip(items, value, strict=True)) else items
        return value

    resolved = walk(data, Slot(models=[model]), ())
    if "let" in data:
        resolved = resolved | {"let": names.definitions}
        found |= _named_formulas(data["let"], names, overrides)
    return Resolved(resolved, names.faults, Formulas(data if "let" in data else {}, dict(overrides), found), names)


def _is_plain(values: list[Any] | tuple[Any, ...]) -> bool:
    """Whether it is a list of numbers or of points. There may be millions, so no Python runs for each."""
    types = set(map(type, values))
    return (set(map(type, chain.from_iterable(values))) if types <= {list, tuple} else types) <= _PLAIN


def _is_word(text: str, slot: Slot, names: Names) -> bool:
    """Whether it is one of the key's words, or an attempt at one. A word wins over a name that is spelt the same."""
    if not slot.words:
        return False
    if re.sub("[ _]", "-", text.strip().lower()) in map(str.lower, slot.words):
        return True
    parts = re.split(r"[- ]", text.strip(), maxsplit=8)
    return all(re.fullmatch(NAME, part) and part not in names and part not in ("pi", *slot.variables) for part in parts)


def _as_accepted(value: float | Formula, slot: Slot) -> Value:
    if isinstance(value, Formula):
        return value
    if not slot.numbers:
        return Formula(Constant(value))
    is_whole = float not in slot.numbers and abs(value) < 1e18 and math.isclose(value, round(value), rel_tol=1e-12)
    return round(value) if is_whole else value


def _named_formulas(typed: Data, names: Names, overrides: Mapping[str, float]) -> dict[KeyPath, tuple[str, Value]]:
    entries: dict[KeyPath, tuple[object, Any]] = {}
    for name, definition in names.definitions.items():
        if not isinstance(definition, Slider):
            entries |= {} if name in overrides else {("let", name): (typed[name], definition)}
        elif isinstance(table := typed[name], dict):
            entries |= {("let", name, "range", end): (table["range"][end], definition.range[end]) for end in (0, 1)}
            entries["let", name, "step"] = table.get("step"), definition.step
            entries["let", name, "value"] = None if name in overrides else table["value"], definition.value
    return {path: (text, value) for path, (text, value) in entries.items() if isinstance(text, str)}


def _with_text(dump: Any, full: Any, path: KeyPath, text: str) -> Any:
    """In place, except that a tuple becomes a list. What the dump left out as a default comes from `full`."""
    if not path:
        return text
    key = path[0]
    if isinstance(dump, dict):
        dump.setdefault(key, {} if isinstance(full[key], dict) else full[key])
    dump = list(dump) if isinstance(dump, tuple) else dump
    dump[key] = _with_text(dump[key], full[key], path[1:], text)
    return dump


def evaluate_at(model: type[BaseModel], path: KeyPath, text: str, names: Names) -> Value | None:
    """What a formula would come to at a path. If it is None, any fault of its own is the last of `names.faults`."""
    slot = Slot(models=[model])
    for key in path:
        slot = slot.under(key) or Slot(numbers={float})
    value = names.evaluate(text, path, slot.variables)
    return None if value is None else _as_accepted(value, slot)
