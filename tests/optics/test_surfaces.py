"""Each kind of surface against its closed form."""

import math

import numpy as np
import pytest
from pytest import approx

from game import Ended
from game.optics.materials import MATERIALS, Cauchy
from tests.support.bench import box
from tests.support.optics import angles, exits, traced

EAST = {"at": [1, 4], "angle": 0}
UPRIGHT = {"line": [[8, 1], [8, 8]]}
SLANTED = {"line": [[7, 3], [9, 5]]}
POND = {"polygon": box(-1, -1, 17, 3)}


def test_a_mirror_reflects_its_share_and_absorbs_the_rest():
    light = traced(EAST, mirror=[SLANTED | {"reflectance": 0.7}])
    assert exits(light) == approx({90: 0.7})
    assert light.energy["absorbed"] == approx(0.3)
    assert light.normal[0] == approx([-(0.5**0.5), 0.5**0.5])


def test_a_splitter_sends_the_rest_straight_on():
    assert exits(traced(EAST, splitter=[SLANTED | {"reflectance": 0.2}])) == approx({90: 0.2, 0: 0.8})


@pytest.mark.parametrize("incidence", [0, 10, 40, 56.3, 80, 89])
@pytest.mark.parametrize("polarization", ["s", "p"])
def test_glass_follows_snell_and_fresnel(incidence, polarization):
    light = traced({"at": [4, 3.1], "angle": incidence - 90, "polarization": polarization}, glass=[POND])
    i = math.radians(incidence)
    t = math.asin(math.sin(i) / 1.5)
    law = math.sin if polarization == "s" else math.tan
    reflected = (law(i - t) / law(i + t)) ** 2 if i else 0.04
    (inside,) = np.flatnonzero(light.medium == 0)
    assert angles(light)[inside] == approx(math.degrees(t) - 90)
    assert light.power[inside] == approx(1 - reflected)
    assert light.index[inside] == 1.5


def test_total_reflection_begins_at_the_critical_angle():
    critical = math.degrees(math.asin(1 / 1.5))
    for margin, reaches_air in ((-1e-7, True), (1e-7, False)):
        light = traced({"at": [4, 2], "angle": 90 - critical - margin}, glass=[POND], fresnel=False)
        assert (light.medium == -1).any() == reaches_air


def test_polarisation_is_carried_along_the_path():
    crossed = [UPRIGHT | {"passes": "s"}, {"line": [[10, 1], [10, 8]], "passes": "p"}]
    assert traced(EAST, polarizer=crossed[:1]).energy["escaped"] == approx(0.5)
    assert traced(EAST, polarizer=crossed).energy["absorbed"] == approx(1)


@pytest.mark.parametrize(("invert", "reflected"), [(False, "blue"), (True, "red")])
def test_a_dichroic_mirror_passes_the_other_colours(invert, reflected):
    for color in ("blue", "red"):
        light = traced(EAST | {"color": color}, mirror=[SLANTED | {"band": [380, 500], "invert": invert}])
        assert exits(light) == approx({90 if color == reflected else 0: 1})


def test_a_dichroic_mirror_does_not_open_the_mirror_under_it():
    assert exits(traced(EAST, mirror=[SLANTED, SLANTED | {"band": [380, 500]}])) == approx({90: 1})


@pytest.mark.parametrize(("back", "from_behind"), [("clear", {180: 1}), ("wall", {})])
def test_a_one_sided_mirror_faces_the_left_of_its_line(back, from_behind):
    mirror = [UPRIGHT | {"back": back}]
    assert traced(EAST, mirror=mirror).reflections.max() == 1
    assert exits(traced({"at": [15, 4], "angle": 180}, mirror=mirror)) == approx(from_behind)


@pytest.mark.parametrize("way_round", [1, -1])
def test_a_one_sided_ring_faces_outwards(way_round):
    ring = [{"polygon": box(6, 2, 10, 6)[::way_round], "back": "wall"}]
    assert traced(EAST, mirror=ring).energy["escaped"] == 1
    assert traced({"at": [8, 4], "angle": 0}, mirror=ring).energy["absorbed"] == 1


@pytest.mark.parametrize("second", ["M 10 3 H 12 V 5 H 10 Z", "M 10 3 V 5 H 12 V 3 Z", "M 11 3 A 1 1 0 1 0 11.1 3 Z"])
def test_every_ring_of_a_one_sided_path_faces_outwards(second):
    rings = [{"path": f"M 2 6 H 4 V 8 H 2 Z {second}", "back": "wall"}]
    assert traced(EAST, mirror=rings).energy["escaped"] == 1
    assert traced({"at": [11, 4], "angle": 0}, mirror=rings).energy["absorbed"] == 1


@pytest.mark.parametrize("hole", ["M 6 3 H 8 V 5 H 6 Z", "M 6 3 V 5 H 8 V 3 Z"])
def test_a_one_sided_mirror_faces_into_its_hole(hole):
    frame = [{"path": f"M 4 1 H 10 V 8 H 4 Z {hole}", "back": "wall"}]
    assert traced({"at": [7, 4], "angle": 0}, mirror=frame).reflections.max() > 100
    assert traced({"at": [5, 4], "angle": 0}, mirror=frame).reflections.max() == 0


def test_a_filter_takes_its_band_from_white_light():
    light = traced(EAST | {"color": "white"}, filter=[UPRIGHT | {"color": "green"}])
    assert light.energy["escaped"] == approx(5 / 24)


@pytest.mark.parametrize(("kind", "focus"), [("lens", [11, 4.5]), ("mirror", [5, 4.5])])
def test_ideal_optics_have_a_perfect_focus(kind, focus):
    wide = {"at": [1, 4.5], "angle": 0, "width": 5, "rays": 40}
    light = traced(wide, target=[{"id": "focus", "at": focus, "radius": 1e-9}], **{kind: [UPRIGHT | {"focal": 3}]})
    assert light.readings["focus"].power == approx(1)


def test_a_parabola_and_an_ellipse_are_true_curves():
    spot = {"id": "focus", "radius": 1e-9}
    dish = traced(
        {"at": [1, 4], "angle": 0, "width": 3.9, "rays": 50},
        mirror=[{"path": "M 9 2 Q 11 4 9 6"}],
        target=[spot | {"at": [9, 4]}],
    )
    oval = traced(
        {"at": [4, 4], "angle": 7, "spread": 360, "rays": 50},
        mirror=[{"ellipse": {"center": [8, 4], "radii": [5, 3]}}],
        target=[spot | {"at": [12, 4]}],
        size=[16, 9],
        max_bounces=1,
    )
    assert [light.readings["focus"].power for light in (dish, oval)] == approx([1, 1])


def test_a_longer_way_through_glass_costs_power():
    light = traced(EAST, glass=[{"polygon": box(4, 1, 10, 8), "absorption": 0.1}], fresnel=False)
    assert light.energy["escaped"] == approx(math.exp(-0.6))
    assert light.arriving[1] == approx(light.power[2])


def test_the_later_glass_holds_and_a_fibre_holds_over_glass():
    light = traced(
        EAST,
        glass=[{"polygon": box(2, 1, 8, 8), "index": 2}, {"polygon": box(6, 2, 14, 7), "index": 1.2}],
        fiber=[{"line": [[10, 4], [12, 4]], "width": 0.5, "core": 1.7}],
        fresnel=False,
    )
    assert light.index.tolist() == [1, 2, 1.2, 1.2, 1.7, 1.2, 1]


@pytest.mark.parametrize("turn", [0, 17, 45, 63.1])
def test_glass_that_touches_on_paper_has_no_air_gap(turn):
    pose = {"at": [8, 4.5], "angle": turn}
    halves = [
        {"polygon": [[-1, -1], [1, -1], [-1, 1]]} | pose,
        {"polygon": [[1.3, -1.3], [1.3, 1.3], [-1.3, 1.3]]} | pose,
    ]
    light = traced({"at": [8, 4.5], "angle": turn + 180}, glass=halves, fresnel=False)
    back = {"at": light.segments[-1, :2].tolist(), "angle": turn}
    assert exits(traced(back, glass=halves, fresnel=False)) == approx({turn: 1})


def test_coincident_surfaces_act_by_rank():
    tables = {"glass": [{"polygon": box(8, 1, 9, 8)}], "splitter": [UPRIGHT], "mirror": [UPRIGHT], "wall": [UPRIGHT]}
    for expected in ("wall", "mirror", "splitter", "glass"):
        light = traced(EAST, **tables)
        assert light.parts[light.struck[0]].kind == expected
        del tables[expected]


def test_what_passes_a_splitter_on_the_border_escapes():
    light = traced(EAST, splitter=[{"line": [[16, 0], [16, 9]]}])
    assert light.energy["escaped"] == approx(1)
    assert light.segments.max() <= 16


def test_cladding_takes_what_it_transmits_where_the_bend_is_tight():
    def through(bend):
        fibre = {"line": [[2, 1], [12, 1], [12, 8]], "width": 0.4, "bend": bend, "cladding": 1.3}
        return traced({"at": [1, 1], "angle": 0}, fiber=[fibre], fresnel=False)

    assert through(4).energy["escaped"] == approx(1)
    tight = through(0.3)
    assert tight.ended[-1] == Ended.CLADDING
    assert tight.lost[-1] == approx(1)


@pytest.mark.parametrize(("cladding", "out"), [(1.3, {}), ("mirror", {270: 1}), (None, {90: 1})])
def test_light_that_meets_a_fibre_from_outside(cladding, out):
    fibre = {"line": [[2, 4], [12, 4]], "width": 0.4, "cladding": cladding}
    assert exits(traced({"at": [5, 1], "angle": 90}, fiber=[fibre], fresnel=False)) == approx(out)


@pytest.mark.parametrize(("material", "abbe"), [(MATERIALS["N-BK7"], 64.17), (Cauchy.from_abbe(1.6, 12), 12)])
def test_dispersion_has_its_abbe_number(material, abbe):
    blue, yellow, red = material.index(np.array([486.13, 587.56, 656.27]))
    assert (yellow - 1) / (blue - red) == approx(abbe, abs=0.02)


def test_each_wavelength_sees_its_own_index():
    light = traced(
        {"at": [4, 5], "angle": -40, "color": "white"}, glass=[POND | {"cauchy": [1.4, 0.01]}], fresnel=False
    )
    inside = light.medium == 0
    index = math.cos(math.radians(40)) / np.cos(np.radians(angles(light)[inside]))
    assert index == approx(1.4 + 0.01 / (light.wavelength[inside] / 1000) ** 2)


def test_a_detector_reports_a_profile_and_lets_light_through():
    line = {"id": "screen", "line": [[8, 2], [8, 6]], "bins": 4}
    light = traced({"at": [1, 4.5], "angle": 0, "width": 3, "rays": 6}, detector=[line])
    assert light.detectors["screen"].bins == approx([0, 1 / 3, 1 / 3, 1 / 3])
    assert light.energy["escaped"] == approx(1)
