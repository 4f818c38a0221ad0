"""The constants and functions that an expression may use. Each works on numbers and on arrays of them."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

MAX_ITEMS = 10_000
"""In one list."""

CONSTANTS: dict[str, Any] = {
    **dict.fromkeys(("pi", "PI"), math.pi),
    **dict.fromkeys(("e", "E"), math.e),
    **{"tau": math.tau, "phi": (1 + math.sqrt(5)) / 2, "SQRT2": math.sqrt(2), "LN2": math.log(2)},
    **{"deg": math.pi / 180, "rad": 1.0, "Infinity": math.inf, "true": True, "false": False},
}


def _times(a: Any, b: Any) -> Any:
    return np.matmul(a, b) if np.ndim(a) and np.ndim(b) else np.multiply(a, b)


def _over_all(function: np.ufunc) -> Callable[..., Any]:
    """Of its arguments, or of the items of its only one."""
    return lambda *values: functools.reduce(function, values) if values[1:] else function.reduce(np.ravel(values))


def _is_near(a: Any, b: Any) -> Any:
    """Comparisons in math.js overlook rounding."""
    if isinstance(a, str) or isinstance(b, str):
        return a == b
    return np.equal(a, b) | (np.abs(np.subtract(a, b, dtype=float)) <= 1e-12 * np.minimum(np.abs(a), np.abs(b)) + 1e-15)


def _round(value: Any, digits: float = 0) -> Any:
    scale = np.power(10.0, digits)
    return np.sign(value) * np.floor(np.abs(value) * scale + 0.5) / scale


def _log(value: Any, base: Any = math.e) -> Any:
    return np.log(value) / np.log(base)


def _root(value: Any, degree: Any = 2) -> Any:
    return np.where(np.mod(degree, 2) == 1, np.sign(value) * np.abs(value) ** (1 / degree), np.power(value, 1 / degree))


def _range(first: float, last: float, step: float = 1) -> Any:
    count = math.floor((last - first) / step + 1e-9) + 1
    if count > MAX_ITEMS:
        raise ValueError(f"a list is past the limit of {MAX_ITEMS:,} items")
    return first + step * np.arange(count)


def _row(*items: Any) -> Any:
    if sum(map(np.size, items)) > MAX_ITEMS:
        raise ValueError(f"a list is past the limit of {MAX_ITEMS:,} items")
    return np.array(items)


def _index(values: Any, *places: float) -> Any:
    if any(place < 1 or place != int(place) for place in places):
        raise ValueError("items are counted in whole numbers from 1")
    return np.asarray(values)[tuple(int(place) - 1 for place in places)]


def _inverse(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: np.divide(1, function(value))


def _of_inverse(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: function(np.divide(1, value))


_PLAIN = ("sin", "cos", "tan", "sinh", "cosh", "tanh", "sqrt", "cbrt", "exp", "expm1", "log2", "log10", "log1p")
_OVER = {"sec": np.cos, "csc": np.sin, "cot": np.tan, "sech": np.cosh, "csch": np.sinh, "coth": np.tanh}
_ON_FLOATS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in (*_PLAIN, "abs", "sign", "floor", "ceil", "square", "negative")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "tan2")},
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power, "pow": np.power},
    **{"mod": np.mod, "fix": np.trunc},
}


def _strict(function: Any) -> Callable[..., Any]:
    """A ufunc would take one more argument as the place for its result."""

    def checked(*values: Any) -> Any:
        if len(values) != function.nin:
            raise TypeError
        return function(*values, dtype=float)

    return checked


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _strict(function) for name, function in _ON_FLOATS.items()},
    **{name: _inverse(function) for name, function in _OVER.items()},
    **{"asec": _of_inverse(np.arccos), "acsc": _of_inverse(np.arcsin), "acot": _of_inverse(np.arctan)},
    **{"min": _over_all(np.minimum), "max": _over_all(np.maximum), "hypot": _over_all(np.hypot)},
    "log": _log,
    "round": _round,
    "nthRoot": _root,
    "cube": lambda value: np.power(value, 3.0),
}
"""Those that an equation can use."""

MODULE_FUNCTIONS: dict[str, Callable[..., Any]] = FUNCTIONS | {
    **{"times": _times, "implied": _times, "dot": np.vdot, "row": _row, "range": _range, "index": _index},
    **{"sum": _over_all(np.add), "prod": _over_all(np.multiply), "mean": lambda *values: np.mean(values)},
    **{"brackets": lambda value: value, "number": float, "transpose": lambda value: np.transpose(value)},
    **{"norm": lambda value: np.linalg.norm(value), "size": lambda value: np.array(np.shape(value), float)},
    **{"count": lambda value: np.size(value), "inv": lambda value: np.linalg.inv(value)},
    **{"factorial": lambda value: math.gamma(value + 1), "gamma": math.gamma, "erf": math.erf},
    **{"==": _is_near, "!=": lambda a, b: not _is_near(a, b), "equal": _is_near, "equalText": _is_near},
    **{"<": lambda a, b: a < b and not _is_near(a, b), "<=": lambda a, b: a < b or _is_near(a, b)},
    **{">": lambda a, b: a > b and not _is_near(a, b), ">=": lambda a, b: a > b or _is_near(a, b)},
    **{"and": lambda a, b: bool(a and b), "or": lambda a, b: bool(a or b), "xor": lambda a, b: bool(a) != bool(b)},
    "inverted": lambda value: not value,
    "isNaN": math.isnan,
}
