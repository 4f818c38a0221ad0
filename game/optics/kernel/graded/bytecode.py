"""A stack machine that evaluates a formula and its gradient, by forward automatic differentiation."""

import math
from enum import IntEnum

import numpy as np

from game.compiled import Records, inlined, inner
from game.jit.marks import local_floats
from game.optics.kernel.grade_tables import InstructionRow

Op = IntEnum(
    "Op",
    "ADD SUB MUL DIV SQUARE SQRT NEG POW HYPOT ATAN2 MOD EXP LOG LOG10 LOG2 SIN COS TAN ASIN ACOS ATAN "
    "SINH COSH TANH ASINH ACOSH ATANH FLOOR CEIL ROUND SIGN ABS MIN MAX X Y WAVELENGTH CONSTANT",
)


class Operands(IntEnum):
    """Where an operation's arguments are. The top of the stack is one of them, and takes the result."""

    NONE = 0
    """It pushes a value."""
    TOP_CONSTANT = 1
    """Also for a function of one argument."""
    CONSTANT_TOP = 2
    TOP_BELOW = 3
    BELOW_TOP = 4


@inner
def run_code(
    code: Records, first: int, stop: int, x: float, y: float, wavelength: float, blur: float
) -> tuple[float, float, float]:
    """A formula's value, and its derivatives by x and by y."""
    # The deeper argument is worked out first, so a formula that fills 3 × 32 slots has 2³² terms.
    stack, depth = local_floats(), 0
    top = top_x = top_y = 0.0
    for row in range(first, stop):
        step: InstructionRow = code[np.uint32(row)]
        op, operands = step.operation, step.operands
        if operands == Operands.NONE.value:
            stack[np.uint32(depth)], stack[np.uint32(depth + 1)], stack[np.uint32(depth + 2)] = top, top_x, top_y
            depth += 3
            top_x, top_y = 1.0 * (op == Op.X.value), 1.0 * (op == Op.Y.value)
            top = x if top_x else y if top_y else wavelength if op == Op.WAVELENGTH.value else step.constant
            continue
        other, other_x, other_y = step.constant, 0.0, 0.0
        if operands >= Operands.TOP_BELOW.value:
            depth -= 3
            other, other_x, other_y = stack[np.uint32(depth)], stack[np.uint32(depth + 1)], stack[np.uint32(depth + 2)]
        if operands == Operands.CONSTANT_TOP.value or operands == Operands.BELOW_TOP.value:
            top, top_x, top_y, other, other_x, other_y = other, other_x, other_y, top, top_x, top_y
        if op >= Op.ABS.value:
            top, by_first, by_second = _kink(op, top, other, blur * math.hypot(top_x - other_x, top_y - other_y))
        else:
            top, by_first, by_second = _apply(op, np.float64(top), np.float64(other))
        top_x = _chain(by_first, top_x) + _chain(by_second, other_x)
        top_y = _chain(by_first, top_y) + _chain(by_second, other_y)
    return top, top_x, top_y


@inlined
def _chain(partial: float, slope: float) -> float:
    """An argument that does not vary adds nothing, even where the partial is infinite, as for a root of 0."""
    return partial * slope if slope != 0 else 0.0


@inlined
def _apply(op: int, a: float, b: float) -> tuple[float, float, float]:
    """The result, and its derivative by each argument."""
    if op == Op.ADD.value:
        return a + b, 1.0, 1.0
    if op == Op.SUB.value:
        return a - b, 1.0, -1.0
    if op == Op.MUL.value:
        return a * b, b, a
    if op == Op.DIV.value:
        return a / b, 1 / b, -a / (b * b)
    if op == Op.SQUARE.value:
        return a * a, 2 * a, 0.0
    if op == Op.SQRT.value:
        root = np.sqrt(a)
        return root, 0.5 / root, 0.0
    if op == Op.NEG.value:
        return -a, -1.0, 0.0
    if op <= Op.MOD.value:
        return _of_two(op, a, b)
    value, slope = _of_one(op, a)
    return value, slope, 0.0


@inner
def _kink(op: int, a: float, b: float, width: float) -> tuple[float, float, float]:
    """`abs`, `min` or `max`, with a parabola in place of the kink where the arguments differ by less than `width`."""
    if abs(a - b) < width < math.inf:
        side = (a - b) / width
        size, sign = width * (side * side + 1) / 2, -1.0 if op == Op.MIN.value else 1.0
        if op == Op.ABS.value:
            return size, side, 0.0
        return (a + b + sign * size) / 2, (1 + sign * side) / 2, (1 - sign * side) / 2
    if op == Op.ABS.value:
        return abs(a), np.sign(a), 0.0
    return (b, 0.0, 1.0) if (b < a if op == Op.MIN.value else b > a) else (a, 1.0, 0.0)


@inner
def _of_two(op: int, a: float, b: float) -> tuple[float, float, float]:
    if op == Op.POW.value:
        power = a**b
        return power, b * (power / a if a != 0 else a ** (b - 1)), power * math.log(a) if a > 0 else 0.0
    if op == Op.HYPOT.value:
        length = math.hypot(a, b)
        return (length, a / length, b / length) if length else (0.0, 0.0, 0.0)
    if op == Op.ATAN2.value:
        return math.atan2(a, b), b / (a * a + b * b), -a / (a * a + b * b)
    whole = np.floor(a / b)
    return a - whole * b, 1.0, -whole


@inner
def _of_one(op: int, a: float) -> tuple[float, float]:
    """By numpy's functions, which give NaN where Python's raise."""
    if op == Op.EXP.value:
        value = np.exp(a)
        return value, value
    if op <= Op.LOG2.value:
        scale = 1.0 if op == Op.LOG.value else 1 / math.log(10.0 if op == Op.LOG10.value else 2.0)
        return scale * np.log(a), scale / a
    if op <= Op.TAN.value:
        sin, cos = np.sin(a), np.cos(a)
        return (sin, cos) if op == Op.SIN.value else (cos, -sin) if op == Op.COS.value else (sin / cos, 1 / (cos * cos))
    if op == Op.ASIN.value:
        return np.arcsin(a), 1 / np.sqrt(1 - a * a)
    if op == Op.ACOS.value:
        return np.arccos(a), -1 / np.sqrt(1 - a * a)
    if op == Op.ATAN.value:
        return math.atan(a), 1 / (1 + a * a)
    if op <= Op.COSH.value:
        sinh, cosh = np.sinh(a), np.cosh(a)
        return (sinh, cosh) if op == Op.SINH.value else (cosh, sinh)
    if op == Op.TANH.value:
        value = math.tanh(a)
        return value, 1 - value * value
    if op == Op.ASINH.value:
        return math.asinh(a), 1 / math.hypot(a, 1.0)
    if op == Op.ACOSH.value:
        return np.arccosh(a), 1 / np.sqrt(a * a - 1)
    if op == Op.ATANH.value:
        return np.arctanh(a), 1 / (1 - a * a)
    if op == Op.ROUND.value:
        return math.copysign(np.floor(abs(a) + 0.5), a), 0.0
    return np.floor(a) if op == Op.FLOOR.value else np.ceil(a) if op == Op.CEIL.value else np.sign(a), 0.0
