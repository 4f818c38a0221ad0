"""Python's arithmetic as machine code does it: with the same roundings, and infinity or NaN in place of an error."""

import math
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from game.jit.marks import Function


def divide(a: Any, b: Any) -> Any:
    return a / b if b else _quietly(np.divide, a, b)


def power(base: Any, exponent: Any) -> Any:
    """A whole power is repeated multiplication, which does not always round as `pow` does."""
    if not isinstance(exponent, int):
        return _pow(base, exponent)
    result, left = 1 if isinstance(base, int) else 1.0, abs(exponent)
    while left:
        result, base, left = result * base if left & 1 else result, base * base, left >> 1
    return result if exponent >= 0 else divide(1.0, result)


def _quietly(function: Function, *arguments: Any) -> Any:
    with np.errstate(all="ignore"):
        return function(*arguments).item()


def _never_raising(exact: Function, special: Function) -> Function:
    """`exact` calls the C library, as machine code does. Numpy's own versions may differ from it in the last bit."""

    def function(*arguments: float) -> Any:
        try:
            return exact(*arguments)
        except (ValueError, OverflowError):
            return _quietly(special, *arguments)

    return function


_pow = _never_raising(math.pow, np.power)
_NUMPY_NAMES = {name: name for name in ("sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tan", "sinh", "cosh")}
_NUMPY_NAMES |= {f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
_FUNCTIONS = {name: _never_raising(getattr(math, name), getattr(np, other)) for name, other in _NUMPY_NAMES.items()}
# Python's `hypot` is its own, but the size of a complex number is the C library's.
_hypot = _never_raising(lambda x, y: abs(complex(x, y)), np.hypot)


class _Numpy:
    """Its functions of plain numbers, which give plain numbers."""

    def __getattr__(self, name: str) -> Any:
        found = getattr(np, name)
        if isinstance(found, np.ufunc):
            return lambda *arguments: _quietly(found, *arguments)
        return plain_type(found)


def plain_type(value: Any) -> Any:
    """`int` or `float` for one of numpy's types of number. Anything else is returned as it is."""
    if isinstance(value, type) and issubclass(value, np.integer | np.floating):
        return int if issubclass(value, np.integer) else float
    return value


_numpy = _Numpy()
vars(_numpy).update({other: _FUNCTIONS[name] for name, other in _NUMPY_NAMES.items()}, hypot=_hypot, tanh=math.tanh)
vars(_numpy).update(uint32=int, uint64=int, float64=float)

MODULES: dict[ModuleType, object] = {math: SimpleNamespace(**vars(math) | _FUNCTIONS | {"hypot": _hypot}), np: _numpy}
"""What a kernel's source gets in place of each."""
