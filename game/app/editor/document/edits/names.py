"""Edits to the `[let]` table. Each returns new level data."""

from itertools import count
from typing import Any

from game.app.editor.document.data import get, put, tidy
from game.app.editor.document.formulas import shown_formula
from game.files.level.toml_patch import Data
from game.formulas.parser import parse
from game.formulas.tree import FormulaError, Name, postorder
from game.puzzle.model.formulas.resolve import resolve
from game.puzzle.model.level import Level


def with_new_name(data: Data) -> Data:
    candidates = (letter + str(number) * (number > 1) for number in count(1) for letter in "abcd")
    return put(data, ("let", next(name for name in candidates if name not in data.get("let", ()))), 1)


def without_name(data: Data, name: str) -> Data:
    return put(data, ("let", name) if len(data["let"]) > 1 else ("let",), None)


def renamed(typed: Data, old: str, new: str) -> Data:
    """Every formula that uses the name follows. It takes and gives the data as typed."""

    def respelt(text: Any, is_hidden: bool = False) -> Any:
        try:
            nodes = list(postorder(parse(text).root)) if isinstance(text, str) and not is_hidden else []
        except FormulaError:
            return text
        for place in sorted((node.place for node in nodes if node == Name(old)), reverse=True):
            text = text[:place] + new + text[place + len(old) :]
        return text

    def entry(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: item if key == "label" else entry(item) for key, item in value.items()}
        return [entry(item) for item in value] if isinstance(value, list) else respelt(value)

    # In a curve or an index, `t`, `x` and `y` are variables, whatever [let] says.
    data = resolve(Level, typed, stand_in=lambda text, value: respelt(text, old in getattr(value, "names", ()))).data
    return data | {"let": {new if name == old else name: entry(value) for name, value in typed["let"].items()}}


def with_slider_toggled(data: Data, name: str, value: float) -> Data:
    """A new slider reaches half the value to each side."""
    typed = get(data, ("let", name))
    if isinstance(typed, dict):
        return put(data, ("let", name), typed.get("value", 1))
    reach = abs(value) / 2 or 1
    ends = [tidy(float(f"{end:.3g}")) for end in (value - reach, value + reach)]
    return put(data, ("let", name), {"value": shown_formula(typed) or tidy(value), "range": ends})
