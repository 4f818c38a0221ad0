"""Substitutes numbers for names, and evaluates a formula and its derivative on arrays."""

from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.formulas.functions import CONSTANTS, FUNCTION_NAMES, FUNCTIONS
from game.formulas.parser import did_you_mean
from game.formulas.tree import MAX_MAGNITUDE, Call, Constant, Formula, FormulaError, Name, Node

Floats = NDArray[np.float64]


def substitute(formula: Formula, values: Mapping[str, float | Formula], variables: Collection[str] = ()) -> Formula:
    """With no names left but the variables, and all that does not depend on them worked out. Raises `FormulaError`.

    A variable hides a value of the same name, and a value hides a constant. A value that is itself a formula has been
    through here, and is written out in its place.
    """

    def folded(node: Node) -> Node:
        if isinstance(node, Call):
            arguments = tuple([folded(each) for each in node.arguments])
            numbers = [each.value for each in arguments if isinstance(each, Constant)]
            if len(numbers) == len(arguments):
                return Constant(_checked(node, numbers), node.place)
            if node.function in ("/", "mod") and arguments[1] == Constant(0):
                raise FormulaError("it divides by zero", node.place)
            return Call(node.function, arguments, node.place)
        if isinstance(node, Constant) or node.name in variables:
            return node
        if node.name not in values and node.name not in CONSTANTS:
            raise _unknown(node, [*variables, *islice(values, 1000), *CONSTANTS])
        value = values[node.name] if node.name in values else CONSTANTS[node.name]
        if not isinstance(value, Formula):
            return Constant(float(value), node.place)
        if stray := [name for name in value.names if name not in variables]:
            raise FormulaError(f"`{node.name}` depends on `{stray[0]}`, which has no value here", node.place)
        return value.root

    with np.errstate(all="ignore"):
        return Formula(folded(formula.root))


def value_of(formula: Formula, values: Mapping[str, float]) -> float:
    """A finite number. Raises `FormulaError`."""
    number = substitute(formula, values).constant
    assert number is not None
    return number


def evaluate(formula: Formula, variables: Mapping[str, ArrayLike]) -> Floats:
    """In the variables' broadcast shape. Where it has no value it is nan or infinite, and `value_of` says why."""
    return evaluate_with_slope(formula, variables, None)[0]


def evaluate_with_slope(formula: Formula, variables: Mapping[str, ArrayLike], by: str | None) -> tuple[Floats, Floats]:
    """As `evaluate`, and the derivative by one variable, by forward automatic differentiation."""
    arrays = {name: np.asarray(value, float) for name, value in variables.items()}

    def dual(node: Node) -> tuple[Any, Any]:
        """The slope is None for what does not depend on the variable."""
        if isinstance(node, Constant):
            return np.float64(node.value), None
        if isinstance(node, Name):
            if node.name not in arrays and node.name not in CONSTANTS:
                raise _unknown(node, [*arrays, *CONSTANTS])
            return arrays.get(node.name, np.float64(CONSTANTS.get(node.name, 0))), 1.0 if node.name == by else None
        arguments, slopes = zip(*[dual(each) for each in node.arguments], strict=True)
        function = FUNCTIONS[node.function]
        result = function.apply(*arguments)
        if all(slope is None for slope in slopes):
            return result, None
        chain = zip(function.partials(result, *arguments), slopes, strict=True)
        return result, sum(partial * slope for partial, slope in chain if slope is not None)

    with np.errstate(all="ignore"):
        value, slope = dual(formula.root)
    zeros = np.zeros(np.broadcast_shapes(*(each.shape for each in arrays.values())))
    return value + zeros, zeros if slope is None else slope + zeros


def _checked(call: Call, arguments: list[float]) -> float:
    result = float(FUNCTIONS[call.function].apply(*arguments))
    if abs(result) <= MAX_MAGNITUDE:
        return result
    if (call.function in ("/", "mod") and arguments[1] == 0) or (call.function == "^" and arguments[0] == 0):
        raise FormulaError("it divides by zero", call.place)
    if np.isnan(result) or call.function.startswith(("log", "atanh")):
        shown = Call(call.function, tuple(Constant(float(f"{each:.6g}")) for each in arguments))
        raise FormulaError(f"`{Formula(shown)}` has no value", call.place)
    raise FormulaError(f"it grows past the limit of {MAX_MAGNITUDE:g}", call.place)


def _unknown(name: Name, known: list[str]) -> FormulaError:
    if name.name in FUNCTION_NAMES:
        return FormulaError(f"`{name.name}` is a function", name.place, f"write {name.name}(…)")
    if name.name in ("deg", "mm", "nm", "cm", "m", "um", "rad"):
        advice = "leave the unit out: a level's numbers have none"
    else:
        advice = did_you_mean(name.name, known) or "give it a value under [let]"
    return FormulaError(f"the name `{name.name}` is not known", name.place, advice)
