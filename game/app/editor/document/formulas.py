"""Lets every edit work on numbers, and gives each number that an edit leaves alone its formula back."""

import math
from typing import Any

from game.app.editor.document.data import Ref
from game.files.level.toml_patch import Data
from game.formulas.tree import Formula
from game.puzzle.model.formulas.names import Names
from game.puzzle.model.formulas.resolve import Value, evaluate_at, resolve
from game.puzzle.model.level import Level
from game.puzzle.model.phrases import sentence


class Computed:
    """A value that remembers what stands for it in the file, wherever an edit copies it to."""

    typed: str | float


class _Float(float, Computed):
    pass


class _Int(int, Computed):
    pass


class _Text(str, Computed):
    """A formula that still has a variable, with its names written out."""


def computed(typed: str | float, value: Value | None) -> Any:
    """A faulty formula has no value, and stays plain text."""
    if value is None:
        return typed
    tagged = _Text(value) if isinstance(value, Formula) else _Int(value) if isinstance(value, int) else _Float(value)
    tagged.typed = typed
    return tagged


def with_numbers(typed: Data) -> Data:
    """The data with a `Computed` value for each formula. `let` stays as typed."""
    resolved = resolve(Level, typed, stand_in=computed).data
    return resolved | {"let": typed["let"]} if "let" in typed else resolved


def as_typed(new: Any, old: Any = None, old_typed: Any = None) -> Any:
    """The inverse of `with_numbers`, for data that was edited from `old`, which came from `old_typed`."""
    if isinstance(new, Computed):
        return new.typed
    if new is old:
        return old_typed
    if isinstance(new, dict):
        old, old_typed = (old, old_typed) if isinstance(old, dict) else ({}, {})
        return {key: as_typed(item, old.get(key), old_typed.get(key)) for key, item in new.items()}
    if isinstance(new, list):
        old, old_typed = (old, old_typed) if isinstance(old, list) else ([], [])
        kept = {id(item): typed for item, typed in zip(old, old_typed, strict=True) if isinstance(item, dict | list)}
        # Once an item is added or removed, an index no longer says which item came from which.
        places = zip(old, old_typed, strict=True) if len(old) == len(new) else [()] * len(new)
        return [kept.get(id(item)) or as_typed(item, *place) for item, place in zip(new, places, strict=True)]
    is_worked_out_again = isinstance(old, _Float | _Int) and type(new) in (int, float)
    return old.typed if is_worked_out_again and math.isclose(new, old, rel_tol=1e-12, abs_tol=1e-13) else new


def shown_formula(value: object) -> str | None:
    """The formula that a value was typed as, sound or not."""
    typed = value.typed if isinstance(value, Computed) else value
    return typed if isinstance(typed, str) else None


def has_formula(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(has_formula, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Computed)


def tried(data: Data, path: Ref, text: str) -> tuple[Any, str]:
    """What `text` comes to at a path, or else None and what is wrong with it."""
    names = Names(data.get("let", {}), {})
    known = len(names.faults)
    if (value := evaluate_at(Level, path, text, names)) is not None:
        return computed(text, value), ""
    if len(names.faults) == known:
        return None, "It uses a name that has a mistake of its own"
    fault = names.faults[-1]
    return None, sentence(fault.cause.partition("`, ")[2], fault.suggestion)  # The box says which key it is.
