"""Gratings and diffusers against their laws."""

import math

import numpy as np
import pytest
from pytest import approx

from game import Ended
from tests.support.bench import box
from tests.support.optics import angles, exits, traced

EAST = {"at": [1, 4], "angle": 0, "wavelength": 500}
UP = {"line": [[8, 1], [8, 8]]}


def sines(light, rows):
    return sorted(np.sin(np.radians(angles(light)[rows])))


@pytest.mark.parametrize("reflects", [False, True])
@pytest.mark.parametrize("laser", [{"at": [6, 4], "angle": 10}, {"at": [10, 4], "angle": 170}])
@pytest.mark.parametrize("way", [1, -1])
def test_an_order_bends_the_way_that_the_grating_is_drawn_from_either_side(way, laser, reflects):
    light = traced(EAST | laser, grating=[{"line": UP["line"][::way], "orders": [1], "reflects": reflects}])
    assert sines(light, [1]) == approx([math.sin(math.radians(10)) + way * 0.3])
    assert (np.prod(light.segments[:, 2] - light.segments[:, 0]) < 0) == reflects == light.reflections[1]


def test_orders_lie_closer_in_water():
    light = traced(EAST, grating=[UP], glass=[{"polygon": box(-1, -1, 17, 10), "index": 1.25}])
    assert sines(light, light.parent == 0) == approx([-0.24, 0, 0.24])


def test_on_a_face_of_glass_the_orders_are_then_refracted():
    light = traced(EAST, grating=[UP], glass=[{"polygon": box(8, -1, 17, 10)}])
    assert sines(light, light.medium >= 0) == approx([-0.2, 0, 0.2])
    assert sines(light, light.reflections == 1) == approx([-0.3, 0, 0.3])


def test_an_order_that_would_graze_or_cannot_exist_is_absorbed():
    light = traced(EAST, grating=[UP | {"lines": 1000, "orders": [1, 2, 3], "shares": [0.5, 0.3, 0.1]}])
    assert exits(light) == approx({30: 0.5})
    assert traced(EAST, grating=[UP | {"lines": 5000, "orders": [1]}]).ended.tolist() == [Ended.ABSORBED]


def test_a_concave_grating_focuses_each_colour_on_rowlands_circle():
    fan = {"at": [8, 7], "angle": -90, "rays": 2, "spread": 0.2, "wavelength": [450, 650]}
    bowl = {"path": "M 4.4 2.2 A 6 6 0 0 1 11.6 2.2", "orders": [1], "reflects": True}
    light = traced(fan, grating=[bowl])
    for nm in (450, 650):
        (a, a_end), (b, b_end) = light.segments[(light.parent >= 0) & (light.wavelength == nm)].reshape(2, 2, 2)
        along, _ = np.linalg.solve(np.column_stack([a_end - a, b - b_end]), b - a)
        sine = nm * 600e-6
        assert a + along * (a_end - a) == approx([8 + 6 * sine * math.sqrt(1 - sine**2), 7 - 6 * sine**2], abs=1e-4)


@pytest.mark.parametrize("reflects", [False, True])
@pytest.mark.parametrize("rays", [1, 4, 1000])
def test_a_diffuser_sends_an_even_unpolarised_fan(rays, reflects):
    matte = UP | {"rays": rays, "reflects": reflects, "reflectance": 0.6}
    light = traced(EAST | {"angle": 20, "polarization": "left"}, diffuser=[matte])
    assert sines(light, slice(1, None)) == approx([(2 * ray + 1) / rays - 1 for ray in range(rays)])
    assert ((light.segments[1:, 2] < 8) == reflects).all()
    assert light.power[1:] == approx(0.6 / rays) and not light.stokes[1:].any()


@pytest.mark.parametrize("kind", ["grating", "diffuser"])
@pytest.mark.parametrize(
    "room", [{"polygon": [[5, 2], [11, 2], [11, 7], [8, 4.5], [5, 7]]}, {"circle": {"center": [8, 4], "radius": 3}}]
)
def test_no_light_leaves_a_room_that_reflects_whatever_lies_on_its_walls(kind, room):
    clear = {name: [room | {"reflects": False}] for name in ("grating", "diffuser")} | {"waveplate": [room]}
    clear[kind].insert(0, room | {"reflects": True})
    light = traced({"at": [8, 3], "angle": 22.5, "rays": 8, "spread": 360}, max_bounces=12, min_power=1e-3, **clear)
    assert light.energy["escaped"] == 0 and len(light.power) > 1000


def test_each_order_of_a_wide_beam_has_a_route_of_its_own():
    light = traced(EAST | {"rays": 5, "width": 1}, grating=[UP])
    assert np.unique(light.route[light.parent >= 0], return_counts=True)[1].tolist() == [5, 5, 5]


@pytest.mark.parametrize("laser", [{"at": [6, 4], "angle": 10}, {"at": [10, 4], "angle": 170}])
def test_a_leg_knows_its_order_from_either_side_and_through_a_face(laser):
    blazed = UP | {"orders": [-1, 0, 2], "shares": [0.1, 0.2, 0.3], "lines": 300}
    light = traced(EAST | laser, grating=[blazed], glass=[{"polygon": box(8, -1, 17, 10)}], fresnel=False)
    assert dict(zip(light.order[1:], light.power[1:], strict=True)) == {-1: 0.1, 0: 0.2, 2: 0.3}
