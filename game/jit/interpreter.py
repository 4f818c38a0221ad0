"""Running a kernel's own source in Python, with the same results as its machine code, bit for bit.

A function with `/` or `**` is compiled again with those as calls, under its own file's name and line numbers, so a
debugger and coverage see the source as it is written.
"""

import ast
import copy
import functools
import linecache
import sys
from types import FunctionType, ModuleType
from typing import Any

from game.jit import arithmetic
from game.jit.marks import INNER, LOCAL_FLOATS, Function, local_floats
from game.jit.memory import Memory

_CALLS = {ast.Div: arithmetic.divide, ast.Pow: arithmetic.power}


def interpret(function: Function, arguments: tuple[Any, ...], memory: Memory) -> Any:
    """If it raises, as with `TooLongError`, the arguments are left as they were."""
    try:
        result = _translated(function)(*memory.view(arguments))
    except Exception:
        memory.undo()
        raise
    memory.commit()
    return result


class _OperatorsAsCalls(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        call = _CALLS.get(type(node.op))
        if call is None or (call is arithmetic.divide and isinstance(node.right, ast.Constant)):
            return node
        name = ast.copy_location(ast.Name(f"__{call.__name__}", ast.Load()), node)
        return ast.copy_location(ast.Call(name, [node.left, node.right], []), node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        if type(node.op) not in _CALLS:
            self.generic_visit(node)
            return node
        value = ast.copy_location(ast.BinOp(copy.copy(node.target), node.op, node.value), node)
        value.left.ctx = ast.Load()  # type: ignore[attr-defined]
        return ast.copy_location(ast.Assign([node.target], self.visit_BinOp(value)), node)


@functools.cache
def _translated(function: Function) -> Function:
    code, source = function.__code__, _source(function)
    if "/" in source or "**" in source:
        module = compile(_OperatorsAsCalls().visit(ast.parse(source)), code.co_filename, "exec")
        code = next(each for each in module.co_consts if getattr(each, "co_name", None) == code.co_name)
    return FunctionType(code, _globals(function.__module__), code.co_name, function.__defaults__)


def _source(function: Function) -> str:
    """Of a function at the top of its module, on its own lines. `inspect` would take longer than a small trace."""
    code = function.__code__
    lines, stop = linecache.getlines(code.co_filename, function.__globals__), code.co_firstlineno
    if not lines:
        raise ValueError(f"the source of {code.co_name} is missing")
    stop = max(line or stop for _, _, line in code.co_lines())
    while stop < len(lines) and lines[stop][0].isspace():
        stop += 1
    return "\n" * (code.co_firstlineno - 1) + "".join(lines[code.co_firstlineno - 1 : stop])


@functools.cache
def _globals(module: str) -> dict[str, Any]:
    names: dict[str, Any] = {f"__{call.__name__}": call for call in _CALLS.values()}
    for name, value in vars(sys.modules[module]).items():
        if isinstance(value, ModuleType):
            names[name] = arithmetic.MODULES.get(value, value)
        elif value is local_floats:
            names[name] = lambda: [0.0] * LOCAL_FLOATS
        elif hasattr(value, "kernel_function") or (isinstance(value, FunctionType) and value in INNER):
            names[name] = functools.partial(_first_call, names, name, getattr(value, "kernel_function", value))
        else:
            names[name] = arithmetic.plain_type(value)
    return names


def _first_call(names: dict[str, Any], name: str, function: Function, *arguments: Any) -> Any:
    """A small trace reaches few of the functions, so each is translated only then."""
    translated = names[name] = _translated(function)
    return translated(*arguments)
