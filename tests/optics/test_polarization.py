"""The polarisation state against closed forms, and against Jones matrices multiplied out."""

import cmath
import math
import random

import numpy as np
import pytest
from pytest import approx

from game import Ended
from tests.support.bench import box
from tests.support.optics import exits, traced

EAST = {"at": [1, 4], "angle": 0}


def pane(x, **keys):
    """Its front faces west."""
    return {"line": [[x, 1], [x, 8]], **keys}


def stokes(s, p):
    cross = 2 * s * np.conj(p)
    return np.array([abs(s) ** 2 - abs(p) ** 2, cross.real, cross.imag]) / (abs(s) ** 2 + abs(p) ** 2)


def jones(degrees, across):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turn = np.array([[cos, -sin], [sin, cos]])
    return turn @ np.diag([1, across]) @ turn.T


def linear(degrees):
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


@pytest.mark.parametrize("seed", range(12))
def test_a_row_of_plates_is_the_product_of_their_jones_matrices(seed):
    rng, tables = random.Random(seed), {"polarizer": [], "waveplate": []}
    field = linear(start := rng.uniform(-180, 180))
    for x in range(2, 9):
        axis, side, waves = rng.uniform(-180, 180), rng.choice([1, -1]), rng.uniform(-1, 1)
        line = {"line": pane(x)["line"][::side]}
        if x % 3:
            tables["waveplate"].append(line | {"axis": axis, "retardance": waves})
        else:
            tables["polarizer"].append(line | {"passes": axis})
        field = jones(side * axis, cmath.exp(2j * math.pi * waves) if x % 3 else 0) @ field
    light = traced(EAST | {"polarization": start}, min_power=0, **tables)
    assert light.power[-1] == approx(np.sum(abs(field) ** 2))
    assert light.stokes[-1] == approx(stokes(*field), abs=1e-7)


@pytest.mark.parametrize(("inside", "outside"), [(1, 1.5), (1.5, 1), (2.4, 1.33)])
@pytest.mark.parametrize("degrees", [5, 30, 50, 70])
def test_a_reflection_has_fresnels_amplitudes_and_phases(inside, outside, degrees):
    media = [{"polygon": box(-1, 3, 17, 10), "index": inside}, {"polygon": box(-1, -1, 17, 3), "index": outside}]
    light = traced({"at": [2, 4], "angle": degrees - 90, "polarization": 30}, glass=media)
    cos_in = math.cos(math.radians(degrees))
    cos_out = cmath.sqrt(1 - (inside / outside) ** 2 * (1 - cos_in**2))
    s = (inside * cos_in - outside * cos_out) / (inside * cos_in + outside * cos_out)
    p = (outside * cos_in - inside * cos_out) / (outside * cos_in + inside * cos_out)
    assert light.stokes[light.reflections == 1][0] == approx(stokes(*linear(30) * (s, p)))
    if not cos_out.imag:
        assert light.stokes[light.medium == 1][0] == approx(stokes(*linear(30) * (1 + s, (1 + p) * inside / outside)))


def test_a_clad_fibre_turns_the_phase_as_bare_glass_in_that_medium_does():
    laser, fiber = {"at": [2, 4], "angle": 20, "polarization": 45}, {"line": [[1, 4], [15, 4]], "width": 1}
    clad = traced(laser, fiber=[fiber | {"cladding": 1.2}])
    bare = traced(laser, fiber=[fiber], glass=[{"polygon": box(-1, -1, 17, 10), "index": 1.2}])
    assert clad.stokes[:4] == approx(bare.stokes[:4])
    assert abs(clad.stokes[2, 2]) > 0.5


@pytest.mark.parametrize(
    "tables",
    [
        {"mirror": [pane(8)]},
        {"mirror": [pane(8, focal=3, reflectance=0.5)]},
        {"splitter": [pane(8)]},
        {"grating": [pane(8, reflects=True)]},
    ],
)
@pytest.mark.parametrize(("sent", "returned"), [("left", [0, 0, 1]), (45, [0, -1, 0])])
def test_a_mirror_swaps_the_hands_and_the_slants(tables, sent, returned):
    light = traced(EAST | {"polarization": sent}, **tables)
    assert light.stokes[light.reflections == 1][0] == approx(returned)


def test_a_quarter_wave_plate_makes_s_light_right_handed_and_absorbs_nothing():
    light = traced(EAST | {"polarization": "s"}, waveplate=[pane(5)])
    assert light.stokes == approx(np.array([[1, 0, 0], [0, 0, 1]]))
    assert light.energy["absorbed"] == 0


@pytest.mark.parametrize("degrees", [0, 17, 45, 123.4])
def test_crossed_polarisers_absorb_all_and_cut_nothing(degrees):
    light = traced(EAST, polarizer=[pane(5, passes=degrees), pane(8, passes=degrees + 90)])
    assert light.ended.tolist() == [Ended.SURFACE, Ended.ABSORBED]
    assert light.energy["cut"] == 0


def test_a_ring_has_its_front_outside_whichever_way_it_is_drawn():
    for ring in (box(5, 3, 9, 5), box(5, 3, 9, 5)[::-1]):
        assert traced(EAST, polarizer=[{"polygon": ring, "passes": 30}]).stokes[1] == approx(stokes(*linear(30)))


def test_a_corner_and_absorption_keep_the_state():
    tinted = {"polygon": box(2, 3, 4, 5), "absorption": 0.3}
    light = traced(EAST | {"polarization": 30}, glass=[tinted], wall=[{"line": [[8, 4], [8, 8]]}], fresnel=False)
    assert Ended.PARTED in light.ended
    assert light.stokes == approx(np.tile(stokes(*linear(30)), (len(light.power), 1)))


@pytest.mark.parametrize(("reflects", "share"), [("s", 0.75), ("p", 0.25)])
def test_a_polarising_splitter_sorts_the_components(reflects, share):
    light = traced(EAST | {"polarization": 30}, splitter=[{"line": [[7, 3], [9, 5]], "reflects": reflects}])
    assert exits(light) == approx({90: share, 0: 1 - share})


@pytest.mark.parametrize("kind", ["target", "gem", "switch"])
@pytest.mark.parametrize(
    ("sent", "wanted", "share"), [(30, "s", 0.75), (30, 90, 0.25), (30, 120, 0), ("none", "left", 0.5), ("s", 0, 1)]
)
def test_a_disc_counts_one_component(kind, sent, wanted, share):
    light = traced(EAST | {"polarization": sent}, **{kind: [{"id": "disc", "at": [9, 4], "polarization": wanted}]})
    assert (light.readings["disc"].power, light.readings["disc"].wrong_polarization) == approx((share, 1 - share))


def test_light_that_a_gem_refused_counts_when_it_returns_turned():
    gem = {"id": "gem", "at": [4, 4], "polarization": "p"}
    light = traced(EAST | {"polarization": "s"}, gem=[gem], waveplate=[pane(6)], mirror=[pane(8)])
    assert light.readings["gem"].power == approx(1)


def test_both_kernels_give_the_same_light_where_s_and_p_never_mix():
    tables = {"glass": [{"circle": {"center": [8, 4.3], "radius": 2}}], "polarizer": [pane(12, passes="p")]}
    laser = EAST | {"rays": 9, "width": 3}
    plain, full = traced(laser, **tables), traced(laser, gem=[{"at": [1, 1], "polarization": "left"}], **tables)
    assert plain._scene.full is None and full._scene.full is not None
    assert plain.segments.tolist() == full.segments.tolist() and plain.power.tolist() == full.power.tolist()
    assert plain.delay.tolist() == full.delay.tolist()
    assert plain.stokes == approx(full.stokes, abs=2**-15)
