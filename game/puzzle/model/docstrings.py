"""The docstring under each key of a table, which is its help. Pydantic would read them all on every start."""

import ast
import functools
import inspect
import sys
from itertools import pairwise


def key_help(model: type, key: str) -> str | None:
    owner = next((base for base in model.__mro__ if key in inspect.get_annotations(base)), model)
    return _docstrings(owner.__module__).get((owner.__name__, key))


@functools.cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    """By the names of the class and the key."""
    found = {}
    for table in ast.walk(ast.parse(inspect.getsource(sys.modules[module]))):
        if isinstance(table, ast.ClassDef):
            for pair in pairwise(table.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                        found[table.name, key] = inspect.cleandoc(text)
    return found
