"""Remembering a function's last result, for arguments that are slow or impossible to hash."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def last_result(function: Callable[P, T]) -> Callable[P, T]:
    """Like `lru_cache(1)`, but it only compares, and the same object is equal at once. For one thread."""
    last: list[Any] = [None, None]

    @functools.wraps(function)
    def remembered(*arguments: P.args, **keywords: P.kwargs) -> T:
        if last[0] != (arguments, keywords):
            last[:] = (arguments, keywords), function(*arguments, **keywords)
        result: T = last[1]
        return result

    return remembered
