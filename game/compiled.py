"""The decorators that mark the kernels, which `game.jit` runs. There is no fast-math: every rounding is IEEE's."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from game.jit.entry import Entry
from game.jit.marks import INNER

F = TypeVar("F", bound=Callable[..., Any])

Records = NDArray[Any]
"""A structured array. Compiled code reads a row's fields as attributes, which a `...Row` class declares."""
Int32 = Annotated[int, np.int32]
Int8 = Annotated[int, np.int8]
UInt8 = Annotated[int, np.uint8]
UInt16 = Annotated[int, np.uint16]
Ints = NDArray[np.int32]
integer = cast(Callable[[Any], int], np.int64)
"""Passed through this, a literal or a narrow integer does not make numba compile its callee a second time."""


def compiled(function: F) -> F:
    """An entry point: called from Python with no keywords, cached on disk, and free to run on several threads."""
    return cast(F, Entry(function))


def inner(function: F) -> F:
    """A function that compiled code calls."""
    INNER[function] = False
    return function


def inlined(function: F) -> F:
    """An inner function that runs for every leg."""
    INNER[function] = True
    return function


def row_dtype(row: type) -> np.dtype[np.void]:
    """The structured type with the fields that a class and its bases annotate."""
    fields = [
        (name, get_args(hint)[-1] if get_args(hint) else hint)
        for name, hint in get_type_hints(row, include_extras=True).items()
    ]
    return np.dtype(fields, align=True)
