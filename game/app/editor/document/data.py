"""Reads and updates nested TOML data by key path. Updates return a copy that shares the unchanged branches."""

from collections.abc import Iterable
from typing import Any

from game.files.level.toml_patch import Data

Ref = tuple[str | int, ...]
"""The keys that lead to a value, such as ("mirror", 2)."""


def get(data: Any, ref: Ref) -> Any:
    """The value at `ref`, or None."""
    for key in ref:
        try:
            data = data[key]
        except (LookupError, TypeError):
            return None
    return data


def put(data: Data, ref: Ref, value: Any) -> Data:
    """`data` with `value` at `ref`. None deletes, as does an empty list, and a list's length as the index appends."""
    return dict(_put(data, ref, value))


def _put(data: Any, ref: Ref, value: Any) -> Any:
    if not ref:
        return value
    key = ref[0]
    inner = _put(get(data, ref[:1]), ref[1:], value)
    if isinstance(key, int):
        items = data if isinstance(data, list) else []
        return [*items[:key], *([] if inner is None else [inner]), *items[key + 1 :]]
    table = (data if isinstance(data, dict) else {}) | {key: inner}
    if inner is None or inner == []:
        del table[key]
    return table


def appended(data: Data, ref: Ref, table: Data) -> tuple[Data, Ref]:
    """`data` with a table added to the list at `ref`, and the new table's ref."""
    place = (*ref, len(get(data, ref) or ()))
    return put(data, place, table), place


def tidy(number: float) -> float:
    """Remove floating-point noise: 0.3 for 0.1 + 0.2, and 2 for 2.0. Other numbers are unchanged."""
    number = float(number)
    short = round(number, 9)
    if abs(short - number) > 1e-13 * max(1.0, abs(number)):
        return number
    return int(short) if short.is_integer() and abs(short) < 1e15 else short


def pair(point: Iterable[float]) -> list[float]:
    return [tidy(value) for value in point]
