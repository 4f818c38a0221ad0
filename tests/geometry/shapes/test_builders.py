import math
import random

import numpy as np
import pytest
import shapely

from game.geometry.shapes import primitives
from game.geometry.shapes.outline import END, START, WEIGHT, points_on
from game.geometry.shapes.pen import CUBIC_ERROR, ShapeError
from game.geometry.shapes.svg_path import path_outline
from game.geometry.shapes.tube import tube_outline


def path(text):
    return path_outline(text, most_edges=10_000, largest=1e12)


def samples(outline):
    return np.vstack([points_on(outline.edges, np.full(len(outline.edges), t)) for t in np.linspace(0, 1, 9)])


def is_sealed(outline):
    return outline.closed and all((c[:, END] == np.roll(c[:, START], -1, axis=0)).all() for c in outline.chains())


def area(outline):
    return sum(shapely.Polygon(ring).area for ring in outline.polylines(1e-7))


@pytest.mark.parametrize("seed", range(20))
def test_an_arc_lies_on_its_ellipse_and_turns_the_way_of_its_flag(seed):
    rng = random.Random(seed)
    scale, tilt = 10.0 ** rng.choice((-6, 0, 6)), rng.uniform(0, 360)
    rx, ry, axis = rng.uniform(1, 3) * scale, rng.uniform(1, 3) * scale, np.exp(1j * math.radians(tilt))
    first, sweep = rng.uniform(0, 7), rng.choice((-1, 1)) * rng.uniform(0.1, 6)
    a, b = (complex(complex(rx * math.cos(t), ry * math.sin(t)) * axis) for t in (first, first + sweep))
    arc = path(f"M {a.real} {a.imag} A {rx} {ry} {tilt} {abs(sweep) > math.pi:d} {sweep > 0:d} {b.real} {b.imag}")
    local = samples(arc) @ (1, 1j) / axis
    assert np.hypot(local.real / rx, local.imag / ry) == pytest.approx(1, abs=1e-12)
    assert 2 * np.arccos(arc.edges[:, WEIGHT]).sum() == pytest.approx(abs(sweep))
    assert arc.edges[:, WEIGHT].min() >= math.sqrt(0.5) - 1e-15


def test_a_half_circle_on_paper_is_one_in_spite_of_rounding():
    arc = path("M 7.1 4.2 A 0.5 0.5 0 0 1 7.7 5")
    assert np.hypot(*(samples(arc) - (7.4, 4.6)).T) == pytest.approx(0.5, abs=1e-14)


def test_a_nearly_flat_arc_keeps_its_bulge():
    (middle,) = points_on(path("M -1 0 A 1e9 1e9 0 0 1 1 0").edges, np.array([0.5]))
    assert middle[1] == pytest.approx(-0.5e-9, rel=1e-9)


def test_relative_steps_that_return_to_their_start_close_bit_for_bit():
    ring = path("m 0.1 0.2 l 0.2 0.1 0.7 0.3 -0.3 0.4 -0.6 -0.8")
    assert is_sealed(ring)
    assert len(ring.edges) == 4


def test_a_thin_slit_is_not_mistaken_for_rounding():
    assert len(path("M 1 4 H 15 v 1e-12 H 1 Z").edges) == 4


def test_compact_and_smooth_commands_mean_the_same_as_spelled_out_ones():
    compact = path("M1,1q1-1 2,0t2 0a1 1 0 011 1h.5.5z")
    spelled = path("M 1 1 Q 2 0 3 1 Q 4 2 5 1 A 1 1 0 0 1 6 2 L 6.5 2 L 7 2 L 1 1")
    assert (compact.edges == spelled.edges).all()


def test_a_cubic_strays_less_than_its_stated_error():
    controls = np.array([[0, 0], [1, 5], [6, -4], [4, 2]])
    edges = path("M 0 0 C 1 5 6 -4 4 2").edges
    for part in (0.2, 0.5, 0.8):
        t = (np.arange(len(edges))[:, None] + part) / len(edges)
        true = sum(math.comb(3, k) * t**k * (1 - t) ** (3 - k) * controls[k] for k in range(4))
        error = np.hypot(*(points_on(edges, np.full(len(edges), part)) - true).T).max()
        assert error <= CUBIC_ERROR * np.hypot(*np.diff(controls, axis=0).T).sum()


@pytest.mark.parametrize(
    "text", ["", "L 1 1", "M 1 1", "M 1 1 L 2", "M 1 1 L 2 2 X", "M 0 0 L 1 1 Z 2", "M 0 0 H 1e99"]
)
def test_nothing_in_a_path_is_skipped_in_silence(text):
    with pytest.raises(ShapeError):
        path(text)


@pytest.mark.parametrize("depth", range(8))
def test_a_gasket_has_the_triangles_and_the_area_of_its_depth(depth):
    gasket = primitives.sierpinski([(0.1, 0.2), (4.1, 0.2), (1.3, 3.2)], depth)
    assert is_sealed(gasket)
    assert area(gasket) == pytest.approx(6 * 0.75**depth)
    assert len(np.unique(gasket.edges[:, START], axis=0)) == (3 ** (depth + 1) + 3) // 2


@pytest.mark.parametrize(("bend", "length"), [(0, 12), (0.2, 11.2 + 0.2 * math.pi), (2, 4 + 2 * math.pi)])
def test_a_fibre_is_one_ring_of_its_length_times_its_width(bend, length):
    tube = tube_outline([(0, 0), (4, 0), (4, 4), (8, 4)], [0.4] * 4, bend)
    assert is_sealed(tube)
    assert area(tube) == pytest.approx(0.4 * length, rel=1e-5)
    assert tube.edges[list(tube.mouths), :4].tolist() == [[8, 3.8, 8, 4.2], [0, 0.2, 0, -0.2]]


def test_a_fibre_tapers():
    assert area(tube_outline([(0, 0), (4, 0), (6, 0)], [1, 0.5, 0.5], 0)) == pytest.approx(4)


@pytest.mark.parametrize(("radii", "thickness"), [((2, 2), None), ((2, 0), 0.5), ((-3, -3), 0.1), ((1, -4), 1)])
def test_a_lens_has_its_diameter_and_its_thickness(radii, thickness):
    lens = primitives.spherical_lens(2, radii, thickness)
    solid = shapely.Polygon(lens.polylines(1e-7)[0])
    assert is_sealed(lens)
    assert solid.bounds[1::2] == (-1, 1)
    on_axis = solid.intersection(shapely.LineString([(-9, 0), (9, 0)])).length
    assert on_axis == pytest.approx(thickness or 2 * (2 - math.sqrt(3)), abs=1e-5)


def test_copies_turn_and_then_step():
    copies = primitives.repeated(primitives.box((1, 0), (2, 1)), 3, (10, 0), 90)
    assert [chain[0, START].tolist() for chain in copies.chains()] == [[1, 0], [10, 1], [19, 0]]


@pytest.mark.parametrize(
    "text", ["M0 0Q1 2 2 0", "M0 0L3 1 1 2z", "M0 0A3 1 20 1 0 2 1", "M0 0C3 2-2 2 1 0", "M0 0Q3 0 1 0"]
)
@pytest.mark.parametrize("angle", [0, 37, 90, 200])
def test_the_bounding_box_touches_the_curve_on_every_side(text, angle):
    outline = path(text).moved((2, -1), angle)
    fractions = np.tile(np.linspace(0, 1, 3001), len(outline.edges))
    dense = points_on(np.repeat(outline.edges, 3001, axis=0), fractions)
    assert outline.bounding_box() == pytest.approx(np.array([dense.min(axis=0), dense.max(axis=0)]), abs=1e-6)
