import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formulas.evaluate import evaluate, evaluate_with_slope, substitute, value_of
from game.formulas.functions import FUNCTIONS
from game.formulas.parser import parse
from game.formulas.tree import Call, Constant, Formula, FormulaError, Name

VALUES = {
    "1 + 2 * 3": 7,
    "8 / 4 / 2": 1,
    "1 - 2 - 3": -4,
    "2^3^2": 512,
    "2**3": 8,
    "-2^2": -4,
    "(-2)^2": 4,
    "2^-1": 0.5,
    "2 * -3": -6,
    "2pi": math.tau,
    "2 π": math.tau,
    "(1/2)pi": math.pi / 2,
    "2(3 + a)": 10,
    "3a²": 12,
    "a -1": 1,
    "3 × 4 − 6 ÷ 2": 9,
    " .5 + 5. + 1e-1 + 1_000\n": 1005.6,
    "2e": 2 * math.e,
    "max(1, a, 3) + min(4, 5)": 7,
    "sin(radians(30))": 0.5,
    "degrees(atan2(1, -1))": 135,
    "ln(e) + log(e^2) + log10(1000)": 6,
    "round(2.5) + round(-0.5) + mod(-1, 3)": 4,
    "λ / 100": 5.5,
}
MISTAKES = {
    "9^9^9^9": ("grows past the limit", 3),
    "1 / (a - 2)": ("divides by zero", 2),
    "0^-1": ("divides by zero", 1),
    "1 + sqrt(-a)": ("`sqrt(-2)` has no value", 4),
    "log(0)": ("has no value", 0),
    "1e999": ("past the limit", 0),
    "2 * (a + 1": ("never closed", 4),
    "a + 1)": ("has no `(`", 5),
    "2 +": ("ends too soon", 3),
    "1,5": ("with a point", 1),
    "2 3": ("`*` is missing", 2),
    "45°": ("in degrees", 2),
    "1/2pi": ("a / (b * c)", 1),
    "2 * pie": ("did you mean `pi`?", 4),
    "sqr(2)": ("did you mean `sqrt`?", 0),
    "a(2)": ("a * (…)", 0),
    "sin a": ("write sin(…)", 0),
    "atan2(1)": ("takes two values, not 1", 0),
    "": ("empty", None),
    "(" * 4000 + "1" + ")" * 4000: ("200 brackets", 200),
    "(" * 5000 + "1" + ")" * 5000: ("10,000 characters", None),
    "-" * 5000 + "a": ("200 operations", 4799),
    "__import__('os')": ("is not expected", 11),
}


@pytest.mark.parametrize("text", VALUES)
def test_a_formula_means_what_it_does_on_paper(text):
    assert value_of(parse(text), {"a": 2, "λ": 550}) == pytest.approx(VALUES[text], rel=1e-15)


@pytest.mark.parametrize("text", MISTAKES, ids=lambda text: f"{text[:20]}-{len(text)}")
def test_a_mistake_has_a_cause_and_a_place(text):
    words, place = MISTAKES[text]
    with pytest.raises(FormulaError) as raised:
        value_of(parse(text), {"a": 2})
    assert words in f"{raised.value.cause} {raised.value.suggestion}"
    assert raised.value.place == place


def calls(children):
    def call(name):
        return st.tuples(*[children] * FUNCTIONS[name].arity).map(lambda arguments: Call(name, arguments))

    return st.sampled_from(["+", "-", "*", "/", "^", "neg", "min", "sin"]).flatmap(call)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.recursive(st.just(Name("x")) | st.floats(-1e9, 1e9).map(Constant), calls, max_leaves=8))
def test_printed_text_has_the_same_value(root):
    formula, x = Formula(root), {"x": [-1.5, 0.25, 3]}
    np.testing.assert_array_equal(evaluate(parse(str(formula)), x), evaluate(formula, x))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_slope_is_that_of_the_values(name):
    arguments = Name("x"), parse("0.4 + x^2").root
    formula = Formula(Call(name, arguments[: FUNCTIONS[name].arity]))
    x = np.array([0.3, 0.7]) + (name == "acosh")
    difference = (evaluate(formula, {"x": x + 1e-6}) - evaluate(formula, {"x": x - 1e-6})) / 2e-6
    assert evaluate_with_slope(formula, {"x": x}, "x")[1] == pytest.approx(difference, abs=1e-7)


def test_substitution_leaves_only_the_variables():
    assert str(substitute(parse("x * (a + 1) - e"), {"a": 2, "e": 1, "x": 9}, ["x"])) == "x * 3 - 1"


def test_a_level_with_no_formula_does_not_load_the_parser():
    code = "import sys, game; game.parse_level('[[laser]]\\nat = [1, 1]'); sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
