"""Text to a tree, by Lark's LALR parser, with errors that give the place."""

import difflib
import functools
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from game.formulas.functions import FUNCTION_NAMES, FUNCTIONS, SCALINGS, SYNONYMS, VARIADIC
from game.formulas.tree import MAX_DEPTH, MAX_LENGTH, MAX_MAGNITUDE, Call, Constant, Formula, FormulaError, Name, Node

if TYPE_CHECKING:
    from lark import Lark, Token

NAME = r"[^\W\d²³][^\W²³]*"

# A factor with no `*` before it starts with a name or a bracket, so `2 3` and `a -b` are never products.
_GRAMMAR = rf"""
?sum: product | sum (PLUS | MINUS) product -> infix
?product: signed | product TIMES signed -> infix | product OVER signed -> infix | product factor -> juxtaposed
?signed: factor | numeral | (PLUS | MINUS) signed -> sign
?factor: atom | atom POWER signed -> infix | atom SUPERSCRIPT -> superscript
?numeral: number | number POWER signed -> infix | number SUPERSCRIPT -> superscript
?atom: NAME -> name | "(" sum ")" -> group | FUNCTION "(" [sum ("," sum)*] ")" -> call
number: NUMBER

PLUS: "+"
MINUS: /[-−–]/
TIMES: /[*×·⋅∙]/
OVER: /[\/÷]/
POWER.2: "^" | "**"
SUPERSCRIPT: /[²³]/
NUMBER: /([0-9]+(_[0-9]+)*\.?[0-9]*|\.[0-9]+)([eE][-+−]?[0-9]+)?/
FUNCTION.2: /{NAME}(?=\s*\()/
NAME: /{NAME}/
%ignore /\s+/
"""
_OPERATORS = {"PLUS": "+", "MINUS": "-", "TIMES": "*", "OVER": "/", "POWER": "^"}
_ADVICE = {
    ",": "write decimals with a point, as in 1.5",
    "°": "leave it out: a level's angles are in degrees, and `radians(30)` turns degrees into radians",
    "%": "write 50% as 0.5, and a remainder as mod(a, b)",
    "|": "write abs(…)",
    "√": "write sqrt(…)",
    "=": "write only what comes after the `=`",
    "\\": "write plain text, such as sqrt(x) / 2, and not LaTeX",
    **dict.fromkeys("[]{}", "use round brackets"),
}


@functools.lru_cache(maxsize=4096)
def parse(text: str) -> Formula:
    """Raises `FormulaError`."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"it is past the limit of {MAX_LENGTH:,} characters", None, "name its parts in [let]")
    if not text.strip():
        raise FormulaError("it is empty")
    _check_brackets(text)
    from lark import UnexpectedInput, UnexpectedToken

    try:
        return Formula(_bare(_parser().parse(text)))  # type: ignore[arg-type]
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise FormulaError("it ends too soon", len(text.rstrip()), "a number or a name must follow") from None
        found = str(error.token) if isinstance(error, UnexpectedToken) else text[error.pos_in_stream or 0]
        advice = "an operator such as `*` is missing before it" if found[0].isdigit() else _ADVICE.get(found, "")
        raise FormulaError(f"`{found}` is not expected", error.pos_in_stream, advice) from None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    found = difflib.get_close_matches(word[:100].lower(), by_lower, n=1)
    return f"did you mean `{by_lower[found[0]]}`?" if found else ""


def _check_brackets(text: str) -> None:
    """The parser would notice an open bracket only at the end, and could not say which."""
    opened: list[int] = []
    for bracket in re.finditer(r"[()]", text):
        if bracket[0] == "(":
            opened.append(bracket.start())
            if len(opened) > MAX_DEPTH:
                raise FormulaError(f"it is past the limit of {MAX_DEPTH} brackets inside one another", opened[-1])
        elif opened:
            opened.pop()
        else:
            raise FormulaError("a `)` has no `(`", bracket.start())
    if opened:
        raise FormulaError("a `(` is never closed", opened[-1])


@functools.cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="sum", parser="lalr", lexer="basic", maybe_placeholders=False, transformer=_Builder())


_Operand = Node | tuple[Node]
"""One in brackets is wrapped in a tuple, to tell `(1/2)pi` from `1/2pi`."""


def _bare(operand: _Operand) -> Node:
    return operand[0] if isinstance(operand, tuple) else operand


def _place(token: "Token") -> int:
    return token.start_pos or 0


class _Builder:
    """Lark calls the method that is named for each rule as it completes the rule."""

    def number(self, children: tuple["Token"]) -> Node:
        (token,) = children
        value = float(token.replace("−", "-"))
        if value > MAX_MAGNITUDE:
            raise FormulaError(f"a number is past the limit of {MAX_MAGNITUDE:g}", _place(token))
        return Constant(value, _place(token))

    def name(self, children: tuple["Token"]) -> Node:
        return Name(str(children[0]), _place(children[0]))

    def group(self, children: tuple[_Operand]) -> _Operand:
        return (_bare(children[0]),)

    def sign(self, children: tuple["Token", _Operand]) -> Node:
        token, operand = children[0], _bare(children[1])
        if token.type == "PLUS":
            return operand
        if isinstance(operand, Constant):
            return Constant(-operand.value, _place(token))
        return Call("neg", (operand,), _place(token))

    def infix(self, children: tuple[_Operand, "Token", _Operand]) -> Node:
        left, token, right = children
        return Call(_OPERATORS[token.type], (_bare(left), _bare(right)), _place(token))

    def superscript(self, children: tuple[_Operand, "Token"]) -> Node:
        base, token = children
        return Call("^", (_bare(base), Constant(2.0 if token == "²" else 3.0, _place(token))), _place(token))

    def juxtaposed(self, children: tuple[_Operand, _Operand]) -> Node:
        left, right = children[0], _bare(children[1])
        if isinstance(left, Call) and left.function == "/":
            raise FormulaError("what it divides by is unclear", left.place, "write a / (b * c), or a / b * c")
        return Call("*", (_bare(left), right), right.place)

    def call(self, children: tuple["Token", *tuple[_Operand, ...]]) -> Node:
        typed, place = str(children[0]), _place(children[0])
        arguments = tuple(_bare(each) for each in children[1:])
        if typed not in FUNCTION_NAMES:
            advice = did_you_mean(typed, FUNCTION_NAMES) if len(typed) > 2 else ""
            raise FormulaError(f"`{typed}` is not a function", place, advice or f"to multiply, write {typed} * (…)")
        function = SYNONYMS.get(typed, typed)
        if function in VARIADIC and arguments[1:]:
            return functools.reduce(lambda left, right: Call(function, (left, right), place), arguments)
        arity = 1 if function in SCALINGS else FUNCTIONS[function].arity
        if len(arguments) != arity:
            wanted = "one value" if arity == 1 else "two values" + " or more" * (function in VARIADIC)
            raise FormulaError(f"`{typed}` takes {wanted}, not {len(arguments)}", place)
        if function in SCALINGS:
            return Call("*", (*arguments, Constant(SCALINGS[function], place)), place)
        return Call(function, arguments, place)
