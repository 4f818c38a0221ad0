"""The operators, functions and constants that a formula may use."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


class Function(NamedTuple):
    arity: int
    apply: Callable[..., Any]
    partials: Callable[..., tuple[Any, ...]]
    """From the result and the arguments, the derivative by each argument."""


def _round(value: Any) -> Any:
    """Halves go away from zero, as on paper."""
    return np.trunc(value + np.copysign(0.5, value))


FUNCTIONS: dict[str, Function] = {
    "+": Function(2, np.add, lambda r, a, b: (1, 1)),
    "-": Function(2, np.subtract, lambda r, a, b: (1, -1)),
    "*": Function(2, np.multiply, lambda r, a, b: (b, a)),
    "/": Function(2, np.divide, lambda r, a, b: (1 / b, -r / b)),
    "^": Function(2, np.power, lambda r, a, b: (b * np.power(a, b - 1), r * np.log(a))),
    "neg": Function(1, np.negative, lambda r, a: (-1,)),
    "sqrt": Function(1, np.sqrt, lambda r, a: (0.5 / r,)),
    "exp": Function(1, np.exp, lambda r, a: (r,)),
    "log": Function(1, np.log, lambda r, a: (1 / a,)),
    "log10": Function(1, np.log10, lambda r, a: (1 / (a * math.log(10)),)),
    "log2": Function(1, np.log2, lambda r, a: (1 / (a * math.log(2)),)),
    "abs": Function(1, np.abs, lambda r, a: (np.sign(a),)),
    "min": Function(2, np.minimum, lambda r, a, b: (a <= b, a > b)),
    "max": Function(2, np.maximum, lambda r, a, b: (a >= b, a < b)),
    "hypot": Function(2, np.hypot, lambda r, a, b: (a / r, b / r)),
    "sin": Function(1, np.sin, lambda r, a: (np.cos(a),)),
    "cos": Function(1, np.cos, lambda r, a: (-np.sin(a),)),
    "tan": Function(1, np.tan, lambda r, a: (1 + r * r,)),
    "asin": Function(1, np.arcsin, lambda r, a: (1 / np.sqrt(1 - a * a),)),
    "acos": Function(1, np.arccos, lambda r, a: (-1 / np.sqrt(1 - a * a),)),
    "atan": Function(1, np.arctan, lambda r, a: (1 / (1 + a * a),)),
    "atan2": Function(2, np.arctan2, lambda r, y, x: (x / (x * x + y * y), -y / (x * x + y * y))),
    "sinh": Function(1, np.sinh, lambda r, a: (np.cosh(a),)),
    "cosh": Function(1, np.cosh, lambda r, a: (np.sinh(a),)),
    "tanh": Function(1, np.tanh, lambda r, a: (1 - r * r,)),
    "asinh": Function(1, np.arcsinh, lambda r, a: (1 / np.sqrt(a * a + 1),)),
    "acosh": Function(1, np.arccosh, lambda r, a: (1 / np.sqrt(a * a - 1),)),
    "atanh": Function(1, np.arctanh, lambda r, a: (1 / (1 - a * a),)),
    "floor": Function(1, np.floor, lambda r, a: (0,)),
    "ceil": Function(1, np.ceil, lambda r, a: (0,)),
    "round": Function(1, _round, lambda r, a: (0,)),
    "sign": Function(1, np.sign, lambda r, a: (0,)),
    "mod": Function(2, np.mod, lambda r, a, b: (1, -np.floor(a / b))),
}
"""Every `Call` in a tree is one of these, with exactly `arity` arguments."""

SYNONYMS = {"ln": "log", "pow": "^", "sgn": "sign", "arctan2": "atan2"} | {
    f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")
}
SCALINGS = {"radians": math.pi / 180, "degrees": 180 / math.pi}
"""Functions that the parser writes as a product."""
VARIADIC = ("min", "max", "hypot")
"""The parser nests these in pairs."""
FUNCTION_NAMES = (*(name for name in FUNCTIONS if name.isalnum() and name != "neg"), *SCALINGS, *SYNONYMS)

CONSTANTS = {"pi": math.pi, "π": math.pi, "tau": math.tau, "e": math.e}
