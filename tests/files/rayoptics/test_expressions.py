import math

import pytest

from game.files.rayoptics.expressions.evaluation import Evaluator
from game.files.rayoptics.expressions.latex import latex_text, parse_latex
from game.files.rayoptics.expressions.mathjs import parse_mathjs
from game.files.rayoptics.seeded_random import random_numbers


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (r"0.5\cdot\sqrt{1-\left(\frac{x}{5}\right)^2}", 0.4),
        (r"1+e^{-\frac{x^2+y^2}{5^2}}", 1 + math.exp(-1)),
        (r"\cos(2 \pi x+1)", math.cos(1)),
        (r"x^23", 27),
        (r"\frac12x", 1.5),
        (r"-x^2", -9),
        (r"2\cdot-x--y", -10),
        (r"\sin\left(x\right)^2+\cos x^2", math.sin(3) ** 2 + math.cos(9)),
        (r"\left|\left|y\right|-5\right|+2|x|", 7),
        (r"\sqrt[3]{2y}", -2),
        (r"\max\left(x,y,1\right)\operatorname{sgn}\left(y\right)", -3),
        (r"\operatorname{floor}\left(\frac{y}{x}\right)+\left\lceil0.2\right\rceil", -1),
        (r"\arctan\left(1\right)\log\left(e\right)", math.pi / 4),
        (r"(x-1)(x+1)/2/2", 2),
        (r"2^{x^2}-x-\left(y-1\right)", 514),
    ],
)
def test_latex_has_its_value_and_is_written_back_whole(text, value):
    tree = parse_latex(text)
    assert Evaluator().evaluate(tree, {"x": 3.0, "y": -4.0}) == pytest.approx(value)
    assert parse_latex(latex_text(tree)) == tree


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/2a", 1),
        ("8/a a", 2),
        ("6/2(1+2)", 9),
        ("(a+1)a/4", 1.5),
        ("-a^2 + 2^-1", -3.5),
        ("a^3^2", 512),
        ("a > 1 and not (a == 3) ? 5 : 6", 5),
        ("1 < a <= 2", True),
        ("0.1 + 0.2 == 0.3", True),
        ("-5 % 3 + 5 mod 3 + mod(7, 4)", 6),
        ("[1, 2; 3, 4][a, 1] + sum([1:4]) + [1, 2] * [3, 4]", 24),
        ("f(n) = n < 1 ? 1 : n f(n - 1); f(4) - 4!", 0),
        ("sin(30 deg) + round(-2.5) + log(8, 2) + 1e-1", 0.6),
        ("9^9^9^9", math.inf),
    ],
)
def test_mathjs_has_its_value(text, value):
    assert Evaluator().evaluate(parse_mathjs(text), {"a": 2.0}) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 +", "its end"),
        ("1 $ 2", r"at `\$ 2`"),
        ("b", "`b` is not defined"),
        ("open(1)", "`open` is not known"),
        ("sin(1, 2)", "cannot take these 2"),
        ("[1][2]", "cannot take"),
        ("[1:1e9]", "10,000 items"),
        ("1+" * 20_000, "20,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_mathjs_names_its_cause(text, words):
    with pytest.raises(ValueError, match=words):
        Evaluator().evaluate(parse_mathjs(text), {})


def test_a_seed_gives_the_number_that_seedrandom_documents():
    assert next(random_numbers("hello.")) == 0.9282578795792454
