"""Reads and writes the LaTeX of the simulator's equations."""

import re
from typing import Any

from game.files.rayoptics.expressions.functions import FUNCTIONS
from game.files.rayoptics.expressions.tree import Name, Node, TreeBuilder, call, infix_text, parser

_ALIASES = {"ln": "log", "sgn": "sign", "trunc": "fix"} | {
    f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "sec", "csc", "cot")
}
_WORDS = "|".join(sorted((name for name in [*FUNCTIONS, *_ALIASES] if name[0].isalpha()), key=len, reverse=True))

# As in TeX, `x^23` is x²·3 and `\frac12` is a half: with no braces, an argument is one character.
_GRAMMAR = rf"""
?start: sum
?sum: product | sum SIGN product -> binary
?product: unary | product _TIMES unary -> multiply | product "/" unary -> divide | product power -> multiply
?unary: power | SIGN unary -> signed
?power: atom | power "^" argument -> raised | FUNCTION bare -> function
?bare: simple | bare "^" argument -> raised
?atom: simple
    | _OPEN sum _CLOSE
    | FUNCTION _OPEN sum ("," sum)* _CLOSE -> function
    | FUNCTION group -> function
    | group
?simple: NUMBER -> number
    | NAME -> name
    | "\\frac" argument argument -> divide
    | "\\sqrt" argument -> root
    | "\\sqrt" "[" sum "]" argument -> root
    | "\\left|" sum "\\right|" -> absolute
    | "\\lfloor" sum "\\rfloor" -> floor
    | "\\lceil" sum "\\rceil" -> ceiling
?group: "{{" sum "}}"
?argument: group | DIGIT -> number | NAME -> name | _OPEN sum _CLOSE | SIGN argument -> signed

SIGN: "+" | "-"
_TIMES: "*" | "\\cdot" | "\\times"
_OPEN.1: "(" | "\\left(" | "\\left["
_CLOSE: ")" | "\\right)" | "\\right]"
NUMBER: /\d+\.?\d*|\.\d+/
DIGIT: /\d/
FUNCTION.2: /\\(operatorname|mathrm)\{{({_WORDS})\}}|(?!\\sqrt)\\?({_WORDS})/
NAME.1: /\\?(lambda|pi)|PI|[a-zA-Z]/
%ignore /\s+|\\[ ,;!]|~/
"""


class _Builder(TreeBuilder):
    def name(self, items: list[Any]) -> Node:
        return Name(items[0].removeprefix("\\").replace("PI", "pi"))

    def function(self, items: list[Any]) -> Node:
        name = re.findall(r"\w+", items[0])[-1]
        return call(_ALIASES.get(name, name), *items[1:])

    def divide(self, items: list[Any]) -> Node:
        return call("/", *items)

    def root(self, items: list[Any]) -> Node:
        return call("sqrt", *items) if len(items) == 1 else call("nthRoot", items[1], items[0])

    def absolute(self, items: list[Any]) -> Node:
        return call("abs", *items)

    def floor(self, items: list[Any]) -> Node:
        return call("floor", *items)

    def ceiling(self, items: list[Any]) -> Node:
        return call("ceil", *items)


_parse = parser(_GRAMMAR, _Builder())


def parse_latex(text: str) -> Node:
    text = re.sub(r"\\(?:left|right)(?=\\[lr](?:floor|ceil))", "", text)
    text = re.sub(r"\\frac(\d)(\d)", r"\\frac{\1}{\2}", text)
    return _parse(re.sub(r"(?<!\\left)(?<!\\right)\|([^|]*)\|", r"\\left|\1\\right|", text))


def latex_text(node: Node) -> str:
    return infix_text(node, lambda name: rf"\operatorname{{{name}}}" if name in FUNCTIONS else name, "{}^{{{}}}")
