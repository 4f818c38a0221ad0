"""What the decorators of `game.compiled` note for the compiler and the interpreter, neither of which is loaded yet."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Function = Callable[..., Any]

INNER: dict[Function, bool] = {}
"""The functions that a kernel calls, and whether each is always inlined."""
LOCAL_FLOATS = 96


def local_floats() -> NDArray[np.float64]:
    """An array that lasts until its caller returns. Compiled code has no heap, so it lies in the caller's frame."""
    return np.empty(LOCAL_FLOATS)
