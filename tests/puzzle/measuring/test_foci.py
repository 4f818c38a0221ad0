"""Foci against closed forms, and against the tracer."""

import cmath
import math

import numpy as np
import pytest

from game.puzzle.measuring.foci import MOST_ELEMENTS, describe_piece, posed_elements
from game.puzzle.model.level import Level
from game.puzzle.model.state import AT_REST, Placement, State
from game.puzzle.simulate.light import trace_light

LINE = [[0, -1], [0, 1]]
DISH = "M 0.5 -2 Q -0.5 0 0.5 2"  # x = y² / 8


def level_with(kind, keys, laser=None, **more):
    return Level.model_validate({"laser": [laser or {"at": [1, 4]}], kind: [keys], "fresnel": False, **more})


def elements(kind, state=None, **keys):
    return posed_elements(level_with(kind, keys), state or State(), AT_REST)


def places(element):
    return sorted((focus.at for focus in element.foci), key=lambda at: (round(at.real, 6), at.imag))


@pytest.mark.parametrize(
    ("kind", "keys", "length", "foci"),
    [
        ("lens", {"line": LINE, "focal": 2}, 2, [-2, 2]),
        ("lens", {"line": LINE, "focal": -3}, -3, [-3, 3]),
        ("mirror", {"line": LINE, "focal": 2, "back": "wall"}, 2, [-2]),
        ("mirror", {"path": DISH}, 2, [2]),
        ("mirror", {"path": "M 0 0 Q 0 1 0.5 2"}, 2, [2]),
        ("mirror", {"path": DISH, "back": "wall"}, -2, [2]),
        ("mirror", {"path": "M 0 -3 A 3 3 0 0 1 0 3"}, 1.5, [1.5]),
        ("mirror", {"path": "M 0 -2.5 A 2.5 2.5 0 0 1 1.5 -2 A 2.5 2.5 0 0 1 0 2.5"}, 1.25, [1.25]),
        ("mirror", {"ellipse": {"radii": [2.5, 1.5]}}, 4, [-2, 2]),
        ("mirror", {"path": "M -1.5 1.2 A 2.5 1.5 0 0 0 1.5 1.2"}, 4, [-2, 2]),
        # Plano-convex, R = 2: f = R / (n − 1), and the back focus is nearer by t / n.
        ("glass", {"lens": {"vertex": [0, 0], "diameter": 1, "radius": [2, 0], "thickness": 0.3}}, 4, [-4, 4.1]),
        ("glass", {"path": "M 0 -1 A 1 1 0 0 1 0 1 Z"}, 2, [1 / 1.5 - 2, 3]),
        ("glass", {"lens": {"vertex": [0, 0], "diameter": 1, "radius": [-2, 0], "thickness": 0.3}}, -4, [-3.9, 4]),
    ],
)
@pytest.mark.parametrize("angle", [0, 37])
def test_foci_match_closed_forms(kind, keys, length, foci, angle):
    (element,) = elements(kind, **keys, at=[8, 4], angle=angle)
    assert element.length == pytest.approx(length)
    assert places(element) == pytest.approx([8 + 4j + focus * cmath.rect(1, math.radians(angle)) for focus in foci])
    assert {focus.is_virtual for focus in element.foci} == {length < 0}


def test_a_ball_has_a_ring_of_foci():
    (ball,) = elements("glass", circle={"center": [8, 4], "radius": 2}, index=1.4)
    assert (ball.foci[0].at, ball.foci[0].radius) == pytest.approx((8 + 4j, 1.4 * 2 / (2 * 0.4)))


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("glass", {"lens": {"diameter": 2, "radius": [2, 5], "thickness": 0.8}, "material": "N-SF11"}),
        ("glass", {"lens": {"diameter": 2, "radius": [1.5, -4], "thickness": 0.5}}),
        ("glass", {"lens": {"diameter": 2, "radius": -3}}),
        ("glass", {"ellipse": {"radii": [1, 0.9]}}),
        ("mirror", {"path": "M 0 -1 C 0.4 -0.6 0.4 0.6 0 1"}),
    ],
)
def test_a_paraxial_ray_passes_through_a_focus(kind, keys):
    level = level_with(kind, {**keys, "at": [8, 4]}, laser={"at": [1, 4.001], "color": "blue"})
    x0, y0, x1, y1 = trace_light(level, State()).segments[-1]
    (element,) = posed_elements(level, State(), AT_REST)
    assert np.abs(np.array(places(element)) - complex(x0 + (4 - y0) * (x1 - x0) / (y1 - y0), 4)).min() < 1e-4


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("mirror", {"line": LINE}),
        ("glass", {"regular": {"sides": 4, "radius": 1}}),
        ("glass", {"circle": {"radius": 1}, "index": 1}),
        ("wall", {"circle": {"radius": 1}}),
    ],
)
def test_what_does_not_focus_has_none(kind, keys):
    assert elements(kind, **keys, at=[8, 4]) == []


def test_foci_follow_a_placed_piece_and_are_limited_in_number():
    state = State(placed=(Placement(piece="dish", at=(5, 5), angle=90),))
    assert elements("mirror", id="dish", path=DISH, tray=1) == []
    assert places(*elements("mirror", state, id="dish", path=DISH, tray=1)) == pytest.approx([5 + 7j])
    many = elements("glass", circle={"center": [2, 2], "radius": 0.001}, copies={"count": 2000, "step": [0.005, 0]})
    assert len(many) == MOST_ELEMENTS


@pytest.mark.parametrize(
    ("kind", "keys", "words"),
    [
        ("mirror", {"line": LINE}, "mirror  ·  2 long"),
        ("mirror", {"path": DISH}, "parabolic mirror  ·  focal length 2"),
        ("mirror", {"line": LINE, "focal": -1, "back": "wall"}, "one-sided diverging mirror  ·  focal length 1"),
        ("mirror", {"ellipse": {"radii": [2.5, 1.5]}}, "elliptical mirror  ·  foci 4 apart"),
        ("glass", {"circle": {"radius": 1}}, "ball lens, glass of index 1.5  ·  focal length 1.5"),
        ("lens", {"line": LINE, "focal": 2}, "converging lens of focal length 2"),
    ],
)
def test_the_trays_tip_gives_the_focus(kind, keys, words):
    level = level_with(kind, {**keys, "id": "new", "tray": 1})
    assert describe_piece(level, level.pieces[0]) == words


@pytest.mark.parametrize(
    ("cauchy", "words"),
    [([1.5, 0.01], "glass of index 1.524 for red to 1.549 for blue"), ([1.5], "glass of index 1.5")],
)
def test_the_trays_tip_gives_the_index_at_both_ends_of_the_levels_light(cauchy, words):
    prism = {"id": "new", "tray": 1, "polygon": [[0, 0], [1, 0], [0, 1]], "cauchy": cauchy}
    lasers = [{"at": [1, 4], "wavelength": 650}, {"at": [1, 5], "wavelength": 450}]
    level = Level.model_validate({"laser": lasers, "glass": [prism]})
    assert describe_piece(level, level.pieces[0]) == words
