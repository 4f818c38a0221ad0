import cmath
import math
from itertools import pairwise

import numpy as np
import pytest
import shapely

from game.formulas.evaluate import evaluate
from game.geometry.shapes.conics import Arc
from game.geometry.shapes.outline import WEIGHT
from game.geometry.shapes.pen import ShapeError
from game.puzzle.model.shapes import Curve

TURN = 0, math.tau
CORNERS = {
    ("t", "sin(t)", (0, 16)): 0,
    ("t", "sin(t) / t", (-10, 10)): 0,
    ("t", "sqrt(1 - t^2)", (-1, 1)): 0,
    ("cosh(t)", "sinh(t)", (1, -1)): 0,
    ("t cos(t)", "t sin(t)", (0, 30)): 0,
    ("t", "exp(-1000 t^2)", (-5, 5)): 0,
    ("t^3", "t^6", (-1, 1)): 0,
    ("t", "abs(sin(t))", (0, 10)): 3,
    ("t^3", "t^2", (-1, 1)): 1,
    ("cos(t)^3", "sin(t)^3", TURN): 3,
    ("t", "floor(t)", (0, 4)): 6,
    ("min(t, 1)", "max(t, 2)", (0, 3)): 1,
    ("sin(t)", "0", (0, 7)): 2,
}


@pytest.mark.parametrize(("x", "y", "t"), CORNERS)
def test_a_fit_is_within_its_tolerance_and_smooth_but_for_real_corners(x, y, t):
    curve = Curve(x=x, y=y, t=t, tolerance=1e-4)
    outline = curve.outline()
    at = {"t": np.random.default_rng(0).uniform(*sorted(t), 200)}
    points = shapely.points(evaluate(curve.x, at), evaluate(curve.y, at))
    assert shapely.distance(points, shapely.LineString(outline.polylines(2e-6)[0])).max() < 1e-4
    kinks = [abs(cmath.phase(b.at(0).tangent / a.at(1).tangent)) for a, b in pairwise(Arc.each_of(outline.edges))]
    assert sum(kink > 1e-4 for kink in kinks) == CORNERS[x, y, t]
    weights = outline.edges[:, WEIGHT]
    assert ((weights == 0) | ((weights >= math.sqrt(0.5)) & (weights <= 1))).all()


def test_a_parabola_is_one_exact_arc():
    (arc,) = Arc.each_of(Curve(x="12 - t^2 / 8", y="4.5 + t", t=(-3, 3)).outline().edges)
    assert arc.foci() == pytest.approx([10 + 4.5j], abs=1e-13)


def test_an_ellipse_is_exact_and_closed():
    outline = Curve(x="5 cos(t)", y="3 sin(t)", t=TURN).outline()
    assert outline.closed
    for arc in Arc.each_of(outline.edges):
        assert sorted(arc.foci(), key=lambda focus: focus.real) == pytest.approx([-4, 4], abs=1e-9)


def test_a_corner_is_where_it_is_on_paper():
    assert Curve(x="t", y="abs(t - 0.3)", t=(-1, 2)).outline().edges[:, 2:4].tolist() == [[0.3, 0], [2, 1.7]]


def test_a_chord_closes_a_curve_that_is_then_placed():
    outline = Curve(x="t", y="t^2", t=(-1, 1), closed=True, origin=(5, 5), angle=180).outline()
    assert outline.closed
    assert outline.edges[-1].tolist() == pytest.approx([4, 4, 6, 4, 4, 4, 0])


@pytest.mark.parametrize(
    ("y", "words"),
    [
        ("tan(t)", "near t = 1.5708"),
        ("1 / (t - 1)", "near t = 1 "),
        ("log(t)", "`log(0)` has no value"),
        ("sqrt(1 - t)", "has no point at t = 1.0"),
        ("sin(1e6 t)", "limit of 20,000 edges"),
    ],
)
def test_a_curve_that_cannot_be_drawn_says_why(y, words):
    with pytest.raises(ShapeError) as raised:
        Curve(x="t", y=y, t=(0, 3)).outline()
    assert words in str(raised.value)
