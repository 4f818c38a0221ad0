"""Turns what a script holds, such as tuples and numpy arrays, into the plain data that a file gives."""

import datetime
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from game.files.disk import MAX_FILE_BYTES, encodable
from game.puzzle.model.fault import Fault, KeyPath
from game.puzzle.model.fields import Table
from game.puzzle.model.parts import Part

MAX_VALUES = MAX_FILE_BYTES // 2
"""No file of the largest size holds more."""
MAX_DEPTH = 64


class DataError(Exception):
    def __init__(self, path: KeyPath, cause: str, suggestion: str) -> None:
        super().__init__(cause)
        self.fault = Fault(path, cause, suggestion)


def plain_data(data: Mapping[str, Any]) -> dict[str, Any]:
    """A deep copy, without the keys whose value is None. Raises `DataError`."""
    values_left = MAX_VALUES

    def spend(count: int) -> None:
        nonlocal values_left
        values_left -= count
        if values_left < 0:
            raise DataError((), f"the data is past the limit of {MAX_VALUES:,} values", "use fewer points")

    def plain(value: Any, path: KeyPath) -> Any:
        if len(path) > MAX_DEPTH:
            raise DataError(path[:3], f"it is nested over {MAX_DEPTH} deep", "it may contain itself")
        if isinstance(value, Table):
            unnamed = {"id"} if isinstance(value, Part) and not value.has_own_id else None
            value = value.model_dump(exclude_defaults=True, exclude=unnamed)
        if isinstance(value, Mapping):
            spend(len(value))
            return {_key(key, path): plain(item, (*path, str(key))) for key, item in value.items() if item is not None}
        if hasattr(value, "__array__") and not isinstance(value, np.generic | type):
            array = np.asanyarray(value)
            spend(int(np.prod(np.maximum(array.shape, 1), dtype=float)))
            if array.dtype.kind in "biuf" and array.itemsize <= 8:
                return array.tolist() if type(array) is np.ndarray else plain(array.tolist(), path)  # may be masked
            return plain(list(array) if array.ndim else array[()], path)
        if isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray):
            spend(len(value[: MAX_VALUES + 1]) if isinstance(value, range) else len(value))
            return [item if type(item) is float else plain(item, (*path, index)) for index, item in enumerate(value)]
        return _scalar(value, path)

    converted: dict[str, Any] = plain(data, ())
    return converted


def _key(key: object, path: KeyPath) -> str:
    if not isinstance(key, str):
        raise DataError(path, f"a key must be text, not {key!r:.60}", "")
    return encodable(key)


def _scalar(value: object, path: KeyPath) -> object:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        return encodable(value)
    if isinstance(value, datetime.date | datetime.time):
        return value
    try:
        if isinstance(value, Integral):
            return int(np.int64(int(value)))
        if isinstance(value, Real | Decimal):
            return float(value)
    except (OverflowError, ValueError, TypeError):
        raise DataError(path, "the number is out of range", "") from None
    what = "None" if value is None else f"a value of type {type(value).__name__}"
    raise DataError(path, f"a level cannot hold {what}", "use numbers, text, lists, arrays and dicts")
