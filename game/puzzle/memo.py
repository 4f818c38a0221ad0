"""Work that is done once for each level."""

import functools
import weakref
from collections.abc import Callable
from typing import TypeVar

from game.puzzle.level import Level

T = TypeVar("T")


def per_level(derive: Callable[[Level], T]) -> Callable[[Level], T]:
    """Remember a function's result for as long as the level lives. The result must not refer to the level.

    Levels are told apart by identity, because hashing one would cost as much as most of what is remembered.
    """
    results: dict[int, T] = {}

    @functools.wraps(derive)
    def remembered(level: Level) -> T:
        key = id(level)
        if key not in results:
            results[key] = derive(level)
            weakref.finalize(level, results.pop, key, None)
        return results[key]

    return remembered
