"""The tree of an expression, what its parsers share, and its text."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from lark import Lark, Token, Transformer, UnexpectedInput

MAX_LENGTH = 20_000
"""Characters in one expression."""


class Name(NamedTuple):
    name: str


class Call(NamedTuple):
    """An operator is a call too, by its sign."""

    name: str
    arguments: tuple["Node", ...]


Node: TypeAlias = float | str | Name | Call


class ExpressionError(ValueError):
    """An expression that cannot be read or has no value."""


def call(name: str, *arguments: Node) -> Call:
    return Call(name, arguments)


class TreeBuilder(Transformer[Token, Node]):
    """The rules that both grammars have."""

    def number(self, items: list[Any]) -> Node:
        return float(items[0])

    def name(self, items: list[Any]) -> Node:
        return Name(str(items[0]))

    def binary(self, items: list[Any]) -> Node:
        return call(str(items[1]), items[0], items[2])

    def multiply(self, items: list[Any]) -> Node:
        return call("*", *items)

    def raised(self, items: list[Any]) -> Node:
        return call("^", *items)

    def signed(self, items: list[Any]) -> Node:
        return call("negative", items[1]) if items[0] == "-" else call("+", 0.0, items[1])


def parser(grammar: str, builder: TreeBuilder) -> Callable[[str], Node]:
    """A function that parses text, and remembers it: a module reads the same text once for each turn of a loop."""
    build = functools.cache(lambda: Lark(grammar, parser="lalr", transformer=builder, maybe_placeholders=False))

    @functools.lru_cache(maxsize=1024)
    def parse(text: str) -> Any:
        if len(text) > MAX_LENGTH:
            raise ExpressionError(f"an expression is past the limit of {MAX_LENGTH:,} characters")
        try:
            return build().parse(text)
        except UnexpectedInput as error:
            is_cut_short = getattr(getattr(error, "token", None), "type", "") == "$END"
            place = "its end" if is_cut_short else f"`{text[error.pos_in_stream or 0 :][:20]}`"
            raise ExpressionError(f"`{text[:60]}` cannot be read at {place}") from None

    return parse


def names_in(node: Node) -> set[str]:
    if isinstance(node, Call):
        return {name for argument in node.arguments for name in names_in(argument)}
    return {node.name} if isinstance(node, Name) else set()


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    if isinstance(node, Call):
        return Call(node.name, tuple(substitute(argument, values) for argument in node.arguments))
    return values.get(node.name, node) if isinstance(node, Name) else node


def number_text(number: float) -> str:
    """With no exponent, which LaTeX would read as Euler's number."""
    return np.format_float_positional(number + 0.0, trim="-")


_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "negative": 3, "^": 4}


def infix_text(node: Node, spell: Callable[[str], str] = str, power: str = "{}^{}", binding: int = 0) -> str:
    """With the brackets that it needs inside an operator of this binding. `spell` writes a name or a function."""
    if isinstance(node, str):
        raise ExpressionError("an equation cannot hold text")
    if isinstance(node, Name):
        return spell(node.name)
    if not isinstance(node, Call):
        return f"({number_text(node)})" if node < 0 and binding else number_text(node)
    own = _BINDING.get(node.name)
    if own is None:
        return f"{spell(node.name)}({', '.join(infix_text(each, spell, power) for each in node.arguments)})"
    first, last = node.arguments[0], node.arguments[-1]
    right = infix_text(last, spell, power, own + 1)
    if node.name == "negative":
        return f"(-{right})" if binding else f"-{right}"
    left = infix_text(first, spell, power, own + (node.name == "^"))
    text = power.format(left, right) if node.name == "^" else f"{left} {node.name} {right}"
    return f"({text})" if own < binding else text
