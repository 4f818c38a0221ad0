"""The decorators that turn Python into machine code. There is no fast-math: every rounding is IEEE's."""

import hashlib
import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numba.core.serialize import dumps
from numba.extending import register_jitable
from numpy.typing import NDArray

from game.kernel_cache import cache_folder, read_entry, write_entry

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

# Compiled code allocates nothing, so it can do without reference counts, over which threads would contend.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


class _CheckedCacheFile:
    """In place of numba's cache files, which have no checksum: it fails on a damaged one, or runs what is in it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        # Its callees may be in the files beside it, and not every such folder is part of the cache folder's name.
        files = sorted(Path(inspect.getfile(function)).parent.glob("*.py"))
        self._name, self._source = function.__name__, b"".join(map(Path.read_bytes, files))

    def load(self, key: object) -> object:
        data = read_entry(self._entry(key))
        return None if data is None else pickle.loads(data)

    def save(self, key: object, code: object) -> None:
        write_entry(self._entry(key), dumps(code))

    def _entry(self, key: object) -> str:
        """The key holds the argument types and the processor's features."""
        return f"{self._name}-{hashlib.sha256(self._source + repr(key).encode()).hexdigest()[:16]}"


def compiled(function: F) -> F:
    """An entry point: called from Python, cached on disk, and free to run on several threads."""
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        dispatcher = numba.njit(cache=True, nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual_folder
    dispatcher._cache._cache_file = _CheckedCacheFile(function)
    return cast(F, dispatcher)


def inner(function: F) -> F:
    """A function that compiled code calls."""
    return cast(F, register_jitable(forceinline=False, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """An inner function that runs for every leg."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def row_dtype(row: type) -> np.dtype[np.void]:
    """The structured type with the fields that a class and its bases annotate."""
    fields = [
        (name, get_args(hint)[-1] if get_args(hint) else hint)
        for name, hint in get_type_hints(row, include_extras=True).items()
    ]
    return np.dtype(fields, align=True)
