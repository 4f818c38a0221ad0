import math

import numpy as np
import pytest
import shapely

import game
from tests.support.scenes import RAY, converted, glass, in_scene, thing

ENDS = (0, 0), (200, 0)


def outline_of(obj):
    level, _, notes = converted(RAY, obj, maxRayDepth=0)
    assert notes == []
    outline = level.optics[0].outline()
    return outline, shapely.MultiLineString([in_scene(level, chain) for chain in outline.polylines(1e-7)])


@pytest.mark.parametrize(
    ("equation", "height", "most_edges"),
    [
        ("0.3x", lambda x: 0.3 * x, 1),
        ("x^2-x", lambda x: x**2 - x, 1),
        (r"0.5\sqrt{1-x^2}", lambda x: 0.5 * np.sqrt(1 - x**2), 2),
        (r"\sqrt{3+0.41x^2}", lambda x: np.sqrt(3 + 0.41 * x**2), 30),
        (r"0.1\cos\left(8\pi x\right)", lambda x: 0.1 * np.cos(8 * np.pi * x), 500),
        (r"|x-0.3|", lambda x: abs(x - 0.3), 3),
        (r"e^{-100000(x-0.3)^2}", lambda x: np.exp(-100000 * (x - 0.3) ** 2), 200),
        (r"\sqrt{|x|}", lambda x: np.sqrt(abs(x)), 200),
        (r"3x-\operatorname{floor}(3x)", lambda x: 3 * x % 1, 11),
    ],
)
def test_a_mirror_follows_its_equation_with_few_edges(equation, height, most_edges):
    outline, lines = outline_of(thing("CustomMirror", *ENDS, eqn=equation))
    x = np.linspace(-0.999, 0.999, 700)
    assert shapely.distance(lines, shapely.points(100 + 100 * x, -100 * height(x))).max() < 1e-3
    assert len(outline.edges) <= most_edges
    assert len(outline.chains()) == 1


def test_a_mirror_has_a_gap_where_its_equation_has_no_value():
    _, lines = outline_of(thing("CustomMirror", *ENDS, eqn=r"\sqrt{x^2-0.25}"))
    assert [part.bounds[::2] for part in lines.geoms] == [pytest.approx((0, 50)), pytest.approx((150, 200))]


@pytest.mark.parametrize(
    ("obj", "area"),
    [
        (thing("CustomGlass", *ENDS), math.pi * 2500),
        (thing("CustomGlass", *ENDS, eqn1="-1+|x|", eqn2=r"1+\operatorname{floor}(x)"), 20_000),
        (thing("CustomGlass", *ENDS, eqn2="1-x^2", curveType="polygonal", curveStepSize=100), 11_250),
        (thing("ParamGlass"), math.pi * 2500),
        (thing("ParamGlass", pieces=[{"eqnX": "30t", "eqnY": "10t^2", "tMin": -1, "tMax": 1}]), 400),
        (
            thing(
                "CurveGlass",
                points=[
                    {"a1": {"x": 0, "y": 0}, "c1": {"x": 0, "y": 50}, "c2": {"x": 90, "y": 50}},
                    {"a1": {"x": 90, "y": 0}, "c1": {"x": 60, "y": 0}, "c2": {"x": 30, "y": 0}},
                ],
            ),
            2700,
        ),
    ],
)
def test_curved_glass_has_its_area(obj, area):
    assert shapely.Polygon(outline_of(obj)[1].geoms[0]).area == pytest.approx(area, rel=1e-4)


def test_a_tilted_ellipse_is_exact_enough_to_send_one_focus_to_the_other():
    x, y = r"80\cos t-36\sin t", r"60\cos t+48\sin t"
    mirror = thing("ParamMirror", pieces=[{"eqnX": x, "eqnY": y, "tMin": 1, "tMax": 8}])
    level = converted(thing("PointSource", x=64, y=48), mirror, maxRayDepth=1).level
    light = game.trace(level).light
    starts, ends = (in_scene(level, light.segments[light.parent >= 0, at : at + 2]) @ (1, 1j) for at in (0, 2))
    assert len(starts) == 50
    assert np.angle((ends - starts) / (-64 - 48j - starts)) == pytest.approx(np.zeros(50), abs=1e-9)


@pytest.mark.parametrize(("curve_type", "chains"), [("smoothNormal", 1), ("cubicBezier", 2)])
def test_pieces_that_do_not_meet_are_joined_as_in_the_simulator(curve_type, chains):
    pieces = [{"eqnX": "90t", "eqnY": y, "tMin": 0, "tMax": 1} for y in ("0", "40")]
    assert len(outline_of(thing("ParamMirror", pieces=pieces, curveType=curve_type))[0].chains()) == chains


@pytest.mark.parametrize(
    ("equation", "words"),
    [(r"x^{ }", "cannot be read at `}`"), ("a x", "`a` is not defined"), (r"\sqrt{-1}", "gives no point")],
)
def test_a_bad_equation_is_named(equation, words):
    assert [words in note for note in converted(RAY, thing("CustomMirror", *ENDS, eqn=equation)).notes] == [True]


@pytest.mark.parametrize(
    ("upper", "lower"),
    [
        (r"0.5\sqrt{1-x^2}", r"-0.3\sqrt{1-x^2}"),
        ("1-x^2", "-0.2"),
        (r"0.5+0.2\cos(5x)", "0.3x^3-0.4"),
        (r"\max(0,\cos(5x))", "0"),
    ],
)
def test_where_curved_glass_overlaps_each_leg_has_the_product_and_no_edge_is_doubled(upper, lower):
    lens = thing("CustomGlass", *ENDS, eqn1=lower, eqn2=upper, refIndex=1.1)
    water = glass((83, -200), (300, -200), (300, 200), (121, 200), refIndex=1.2)
    level, _, notes = converted(thing("Beam", (190, -150), (7, -151)), lens, water, rayModeDensity=0.4)
    light = game.trace(level).light
    assert notes == []
    assert set(light.index.round(9)) == {1, 1.1, 1.2, 1.32}
    assert light.length.min() > 1e-5
