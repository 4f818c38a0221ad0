"""The expression tree of a formula, its limits, and its text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

MAX_LENGTH = 10_000
"""Characters in one formula."""
MAX_DEPTH = 200
"""Brackets, or operations, inside one another. The tree is walked by recursion."""
MAX_NODES = 10_000
"""Numbers, names and operations in one formula, once named formulas are written out in it."""
MAX_MAGNITUDE = 1e300
"""Of every step of a calculation."""


class FormulaError(ValueError):
    def __init__(self, cause: str, place: int | None = None, suggestion: str = "") -> None:
        super().__init__(cause, place, suggestion)
        self.cause = cause
        self.place = place
        """The offset in the formula's text, from 0."""
        self.suggestion = suggestion

    def __str__(self) -> str:
        return self.cause + ("" if self.place is None else f", at character {self.place + 1}")


@dataclass(frozen=True, slots=True)
class Constant:
    value: float
    place: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Name:
    name: str
    place: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Call:
    """An operator or a function: `function` is a key of `functions.FUNCTIONS`."""

    function: str
    arguments: tuple["Node", ...]
    place: int = field(default=0, compare=False)
    depth: int = field(init=False, compare=False, repr=False)
    size: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        size = 1 + sum(each.size if isinstance(each, Call) else 1 for each in self.arguments)
        if size > MAX_NODES:
            cause = f"it is past the limit of {MAX_NODES:,} terms, once its names are written out"
            raise FormulaError(cause, self.place)
        depth = 1 + max((each.depth for each in self.arguments if isinstance(each, Call)), default=0)
        if depth > MAX_DEPTH:
            cause = f"it is past the limit of {MAX_DEPTH} operations inside one another"
            raise FormulaError(cause, self.place, "put brackets around groups of terms, or name its parts in [let]")
        object.__setattr__(self, "depth", depth)
        object.__setattr__(self, "size", size)


Node = Constant | Name | Call


def postorder(node: Node) -> Iterator[Node]:
    """Each node after its arguments, which is the order in which a stack machine runs them."""
    if isinstance(node, Call):
        for argument in node.arguments:
            yield from postorder(argument)
    yield node


@dataclass(frozen=True)
class Formula:
    """Two formulas are equal if their trees are. `str` gives text that parses back to an equal one."""

    root: Node = field(compare=False, repr=False)
    text: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", _text(self.root, _SUM))

    def __str__(self) -> str:
        return self.text

    @cached_property
    def names(self) -> dict[str, int]:
        """The names that it uses, `pi` among them, each with its first place."""
        names: dict[str, int] = {}
        for node in postorder(self.root):
            if isinstance(node, Name):
                names.setdefault(node.name, node.place)
        return names

    @property
    def size(self) -> int:
        return self.root.size if isinstance(self.root, Call) else 1

    @property
    def constant(self) -> float | None:
        """Its value, if it is a plain number."""
        return self.root.value if isinstance(self.root, Constant) else None


_SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(5)
_INFIX = {
    "+": (" + ", _SUM, _SUM, _PRODUCT),
    "-": (" - ", _SUM, _SUM, _PRODUCT),
    "*": (" * ", _PRODUCT, _PRODUCT, _SIGN),
    "/": (" / ", _PRODUCT, _PRODUCT, _SIGN),
    "^": ("^", _POWER, _ATOM, _SIGN),
}
"""An operator's text and precedence, and the least precedence that needs no brackets on its left and its right."""


def _text(node: Node, least: int) -> str:
    match node:
        case Name(name):
            return name
        case Constant(value):
            text = repr(float(value)).removesuffix(".0")
            precedence = _SIGN if text.startswith("-") else _ATOM
        case Call("neg", (argument,)):
            text, precedence = "-" + _text(argument, _SIGN), _SIGN
        case Call(operator, (left, right)) if operator in _INFIX:
            symbol, precedence, on_left, on_right = _INFIX[operator]
            text = _text(left, on_left) + symbol + _text(right, on_right)
        case _:
            return f"{node.function}({', '.join([_text(each, _SUM) for each in node.arguments])})"
    return text if precedence >= least else f"({text})"
