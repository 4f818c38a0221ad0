"""The value of an expression, within a budget of steps."""

from collections.abc import Callable, Mapping, MutableMapping
from typing import Any, NamedTuple

import numpy as np

from game.files.rayoptics.expressions.functions import CONSTANTS, MODULE_FUNCTIONS
from game.files.rayoptics.expressions.mathjs import defined_function
from game.files.rayoptics.expressions.tree import Call, ExpressionError, Name, Node

MAX_STEPS = 1_000_000
MAX_EQUATION_STEPS = 3_000_000
"""Fitting a curve evaluates its equation many times over."""
_ITEMS_PER_STEP = 500
_MOST_ROWS = 100

Scope = MutableMapping[str, Any]


class Function(NamedTuple):
    """One that a module defines."""

    parameters: list[str]
    body: Node
    scope: Scope


class Evaluator:
    """Its steps are counted over everything that it evaluates."""

    def __init__(self, functions: Mapping[str, Callable[..., Any]] = MODULE_FUNCTIONS, limit: int = 0) -> None:
        self.functions = functions
        self.steps, self.limit = 0, limit or MAX_STEPS

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > self.limit:
            raise ExpressionError(f"the scene's expressions are past the limit of {self.limit:,} steps")

    def evaluate(self, node: Node, scope: Scope) -> Any:
        with np.errstate(all="ignore"):
            return self._value(node, scope)

    def inline(self, node: Node, scope: Scope, arguments: Mapping[str, Node]) -> Node:
        """The expression with the scope's numbers and functions written out. Other names stay."""
        self.spend()
        if isinstance(node, Name):
            if node.name in arguments:
                return self.inline(arguments[node.name], {}, {})  # for its steps: each use is written out
            return float(scope[node.name]) if isinstance(scope.get(node.name), int | float) else node
        if not isinstance(node, Call):
            return node
        if node.name == "index":
            return float(self.evaluate(node, scope))
        inner = tuple(self.inline(each, scope, arguments) for each in node.arguments)
        if isinstance(function := scope.get(node.name), Function):
            return self.inline(function.body, scope, _bound(node.name, function, inner))
        return (
            inner[0]
            if node.name == "brackets"
            else Call("*" if node.name in ("times", "implied") else node.name, inner)
        )

    def _value(self, node: Node, scope: Scope) -> Any:
        self.spend()
        if isinstance(node, Name):
            if (value := scope.get(node.name, CONSTANTS.get(node.name))) is None:
                raise ExpressionError(f"`{node.name}` is not defined")
            return value
        if not isinstance(node, Call):
            return node
        if node.name == "assign":
            return self._assign(*node.arguments, scope=scope)
        if node.name == "conditional":
            return self._value(node.arguments[1 if self._value(node.arguments[0], scope) else 2], scope)
        values = [self._value(each, scope) for each in node.arguments]
        if node.name == "block":
            return values[-1]
        if isinstance(own := scope.get(node.name), Function):
            return self._value(own.body, {**own.scope, **_bound(node.name, own, values)})
        return self._apply(node.name, values)

    def _apply(self, name: str, values: list[Any]) -> Any:
        if name not in self.functions:
            raise ExpressionError(f"the function `{name}` is not known")
        arrays = [value for value in values if isinstance(value, np.ndarray)]
        if any(each.ndim > 2 or (each.ndim == 2 and max(each.shape) > _MOST_ROWS) for each in arrays):
            raise ExpressionError(f"a matrix is past the limit of {_MOST_ROWS} rows or columns")
        self.spend(sum(each.size for each in arrays) // _ITEMS_PER_STEP)
        try:
            value = self.functions[name](*values)
        except (TypeError, IndexError, ArithmeticError):
            raise ExpressionError(f"`{name}` cannot take these {len(values)} values") from None
        return value.item() if isinstance(value, np.generic | np.ndarray) and not value.ndim else value

    def _assign(self, *sides: Node, scope: Scope) -> Any:
        left, right = sides
        if isinstance(left, Name):
            scope[left.name] = self._value(right, scope)
            return scope[left.name]
        if not (defined := defined_function(left)):
            raise ExpressionError("only a name or a function can be defined")
        scope[defined[0]] = Function(defined[1], right, scope)
        return True


def _bound(name: str, function: Function, values: Any) -> dict[str, Any]:
    if len(values) != len(function.parameters):
        raise ExpressionError(f"`{name}` takes {len(function.parameters)} values, not {len(values)}")
    return dict(zip(function.parameters, values, strict=True))


def equation_of(node: Node, variable: str, evaluator: Evaluator) -> Callable[[Any], Any]:
    """An equation as a function of an array."""

    def values_at(places: Any) -> Any:
        evaluator.spend(20 + len(places) // 50)
        return np.broadcast_to(evaluator.evaluate(node, {variable: places}), len(places))

    return values_at
