"""Reads the math.js of a module's templates and variables."""

from typing import Any

from game.files.rayoptics.expressions.tree import Call, Name, Node, TreeBuilder, call, parser

# A product with no sign binds tighter than `*` and `/`, so `1/a b` is 1/(a·b).
_GRAMMAR = r"""
?start: statement | statement (_END+ statement?)+ -> block
?statement: choice | choice "=" statement -> assign
?choice: either | either "?" choice ":" choice -> conditional
?either: both | either OR both -> binary
?both: relation | both AND relation -> binary
?relation: sum | sum (COMPARE sum)+ -> compare
?sum: product | sum SIGN product -> binary
?product: implicit | product TIMES implicit -> explicit
?implicit: unary | implicit power -> implied
?unary: power | SIGN unary -> signed | _NOT unary -> inverted
?power: postfix | postfix "^" unary -> raised | postfix ".^" unary -> raised
?postfix: atom | postfix "!" -> factorial | postfix "[" choice ("," choice)* "]" -> index
?atom: NUMBER -> number
    | NAME -> name
    | TEXT -> text
    | CALLED "(" (choice ("," choice)*)? ")" -> function
    | "(" choice ")" -> brackets
    | "[" row? "]" -> vector
    | "[" row (_END row)+ "]" -> matrix
    | "[" choice ":" choice (":" choice)? "]" -> span
row: choice ("," choice)*

SIGN: "+" | "-"
OR.3: /x?or\b/
AND.3: /and\b/
_NOT.3: /not\b/
TIMES.3: /\.?[*\/]|%|mod\b(?!\()/
COMPARE: "==" | "!=" | "<=" | ">=" | "<" | ">"
NUMBER: /(\d+(\.(?![*\/^])\d*)?|\.\d+)([eE][-+]?\d+)?/
CALLED.2: /[^\W\d]\w*(?=\s*\()/
NAME: /[^\W\d]\w*/
TEXT: /"[^"]*"|'[^']*'/
_END: ";" | "\n"
%ignore /[ \t\r]+|#[^\n]*/
"""
_SIGNS = {"%": "mod", ".*": "*", "./": "/", "*": "times"}


class _Builder(TreeBuilder):
    def text(self, items: list[Any]) -> Node:
        return str(items[0][1:-1])

    def function(self, items: list[Any]) -> Node:
        return call(str(items[0]), *items[1:])

    def explicit(self, items: list[Any]) -> Node:
        left, sign, right = items
        if sign == "/" and _is_number(_last_factor(left)) and (moved := _divided_first(left, right)):
            return moved
        return call(_SIGNS.get(sign, str(sign)), left, right)

    def implied(self, items: list[Any]) -> Node:
        return call("implied", *items)

    def compare(self, items: list[Any]) -> Node:
        chain: Node = call(str(items[1]), items[0], items[2])
        for at in range(3, len(items), 2):
            chain = call("and", chain, call(str(items[at]), items[at - 1], items[at + 1]))
        return chain

    def vector(self, items: list[Any]) -> Node:
        return items[0] if items else call("row")

    def matrix(self, items: list[Any]) -> Node:
        return call("row", *items)

    def span(self, items: list[Any]) -> Node:
        return call("range", items[0], items[-1], *items[1:-1])

    def __default__(self, data: str, children: list[Any], meta: Any) -> Any:
        """Any other rule is a call by its name. Lark's own rules, for repeats, start with an underscore."""
        if data.startswith("_"):
            return super().__default__(data, children, meta)  # type: ignore[no-untyped-call]
        return call(str(data), *children)


def _is_number(node: Node) -> bool:
    return isinstance(node, float) or (isinstance(node, Call) and node.name == "negative" and _is_number(node[1][0]))


def _last_factor(node: Node) -> Node:
    return node.arguments[1] if isinstance(node, Call) and node.name in ("times", "*") else node


def _divided_first(left: Node, right: Node) -> Node | None:
    """The exception for a number over a number: `1/2 a` is (1/2)·a."""
    if not (isinstance(right, Call) and right.name == "implied"):
        return None
    first, rest = right.arguments
    quotient = call("/", left, first) if isinstance(first, float) else _divided_first(left, first)
    return quotient and call("times", quotient, rest)


parse_mathjs = parser(_GRAMMAR, _Builder())


def defined_function(node: Node) -> tuple[str, list[str]] | None:
    """The name and parameters, if the node is the left side of `f(a, b) = …`."""
    if isinstance(node, Call) and all(isinstance(each, Name) for each in node.arguments):
        return node.name, [each.name for each in node.arguments if isinstance(each, Name)]
    return None
