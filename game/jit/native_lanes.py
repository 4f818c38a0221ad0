"""Teaches numba `game.jit.lanes`, as LLVM vectors. LLVM splits them to fit whatever registers the processor has."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.extending import lower_builtin, register_model, type_callable

from game.jit.lanes import LANES, lanes, lowest_bit, times_sign, unflagged
from game.jit.marks import Function

_FLOATS, _WORDS, _FLAGS = (ir.VectorType(each, LANES) for each in (ir.FloatType(), ir.IntType(32), ir.IntType(1)))
_SIGN = ir.Constant(_WORDS, [1 << 31] * LANES)


class _Vector(types.Type):  # type: ignore[misc]
    pass


_floats, _flags = _Vector("lanes"), _Vector("lane flags")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, _FLOATS if kind == _floats else _FLAGS)


def _define(function: Function, result: Any, *forms: tuple[Any, ...]) -> Callable[[Function], Function]:
    """Decorates what emits a function's code, from a builder and its arguments. A float is copied to all lanes."""

    def matches(kind: Any, wanted: Any) -> bool:
        return isinstance(kind, wanted) if isinstance(wanted, type) else bool(kind == wanted)

    def typer(*kinds: Any) -> Any:
        return result if any(len(form) == len(kinds) and all(map(matches, kinds, form)) for form in forms) else None

    def decorate(emit: Function) -> Function:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pairs = zip(signature.args, arguments, strict=True)
            return emit(builder, *(_operand(context, builder, *pair) for pair in pairs))

        # Numba reads a typer's parameters, so they cannot be variadic.
        typers = lambda a: typer(a), lambda a, b: typer(a, b), lambda a, b, c: typer(a, b, c)
        type_callable(function)(lambda _: typers[len(forms[0]) - 1])
        for form in forms:
            lower_builtin(function, *form)(lower)
        return emit

    return decorate


def _operand(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Float):
        single, zero = context.cast(builder, value, kind, types.float32), ir.IntType(32)(0)
        first = builder.insert_element(ir.Constant(_FLOATS, ir.Undefined), single, zero)
        return builder.shuffle_vector(first, first, ir.Constant(_WORDS, None))
    if isinstance(kind, types.Array):
        return context.make_array(kind)(context, builder, value)
    return context.cast(builder, value, kind, types.int64) if isinstance(kind, types.Integer) else value


_PAIRS = (_floats, _floats), (_floats, types.Float), (types.Float, _floats)
_define(operator.add, _floats, *_PAIRS)(ir.IRBuilder.fadd)
_define(operator.sub, _floats, *_PAIRS)(ir.IRBuilder.fsub)
_define(operator.mul, _floats, *_PAIRS)(ir.IRBuilder.fmul)
_define(operator.gt, _flags, *_PAIRS)(lambda builder, a, b: builder.fcmp_ordered(">", a, b))
_define(operator.or_, _flags, (_flags, _flags))(ir.IRBuilder.or_)


@_define(lanes, _floats, (types.Array, types.Integer, types.Integer))
def _load(builder: Any, table: Any, row: Any, column: Any) -> Any:
    index = builder.add(builder.mul(row, cgutils.unpack_tuple(builder, table.shape)[1]), column)
    address = builder.gep(builder.bitcast(table.data, _FLOATS.as_pointer()), [index], source_etype=_FLOATS)
    return builder.load(address, align=4, typ=_FLOATS)


@_define(abs, _floats, (_floats,))
def _abs(builder: Any, values: Any) -> Any:
    return builder.bitcast(builder.and_(builder.bitcast(values, _WORDS), builder.not_(_SIGN)), _FLOATS)


@_define(times_sign, _floats, (_floats, _floats))
def _times_sign(builder: Any, values: Any, of: Any) -> Any:
    signs = builder.and_(builder.bitcast(of, _WORDS), _SIGN)
    return builder.bitcast(builder.xor(builder.bitcast(values, _WORDS), signs), _FLOATS)


@_define(unflagged, types.int64, (_flags,))
def _unflagged(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.not_(builder.bitcast(flags, ir.IntType(LANES))), ir.IntType(64))


@_define(lowest_bit, types.int64, (types.Integer,))
def _lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(1))
