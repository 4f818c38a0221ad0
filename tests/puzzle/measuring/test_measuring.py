"""The probe, mirror images and aiming by the beam, against closed forms and the tracer."""

import math

import numpy as np
import pytest

from game.puzzle.measuring.aiming import Reflections, reflection_before
from game.puzzle.measuring.images import MirrorLine, bodies_by_key, face_near
from game.puzzle.measuring.probe import read_beam
from game.puzzle.model.level import Level
from game.puzzle.model.state import AT_REST, State
from game.puzzle.simulate.light import trace_light


def lit(laser=(), **keys):
    return trace_light(Level.model_validate({"laser": [{"at": [1, 4], **dict(laser)}], **keys}), State())


def test_the_probe_reads_direction_power_colour_and_path():
    light = lit({"color": "green"}, splitter=[{"line": [[4, 3], [6, 5]], "reflectance": 0.3}])
    reading = read_beam(light, (5.05, 7), 0.1)
    assert (*reading.at, reading.degrees, reading.power) == pytest.approx((5, 7, 90, 0.3))
    assert (reading.color_words, reading.polarization_words) == ("green, 530 nm", "unpolarised")
    assert reading.path == pytest.approx(np.array([[1, 4, 5, 4], [5, 4, 5, 9]]))
    assert read_beam(light, (2, 4), 0.1).path[-1] == pytest.approx([5, 4, 16, 4])
    assert read_beam(light, (5.2, 7), 0.1) is None


def test_light_on_one_line_is_summed_by_direction():
    reading = read_beam(lit({"color": "white"}, mirror=[{"line": [[6, 3], [6, 5]], "reflectance": 0.4}]), (3, 4), 0.1)
    assert (reading.degrees, reading.power, reading.opposed) == pytest.approx((0, 1, 0.4))
    assert reading.color_words == "white, 400–700 nm"


def test_a_joint_between_legs_is_counted_once():
    assert read_beam(lit(filter=[{"line": [[6, 3], [6, 5]], "color": "red"}]), (6, 4), 0.1).power == pytest.approx(1)


def test_a_wide_beam_has_the_power_of_one_ray_and_of_all_that_came_the_same_way():
    light = lit({"rays": 10, "width": 1}, splitter=[{"line": [[4, 3], [6, 5]], "reflectance": 0.3}])
    reading = read_beam(light, (9, 4.05), 0.02)
    assert (reading.power, reading.whole) == pytest.approx((0.07, 0.7))


def test_power_fades_along_a_leg():
    light = lit(glass=[{"rectangle": [[4, 3], [8, 5]], "absorption": 0.5}], fresnel=False)
    assert read_beam(light, (5, 4), 0.1).power == pytest.approx(math.exp(-0.5))


@pytest.mark.parametrize("degrees", [30, math.degrees(math.atan(1.5)), 70])
def test_polarisation_is_fresnels(degrees):
    into = math.radians(degrees)
    out = math.asin(math.sin(into) / 1.5)
    s, p = (math.sin(into - out) / math.sin(into + out)) ** 2, (math.tan(into - out) / math.tan(into + out)) ** 2
    laser = {"at": [8 - 3 * math.sin(into), 4 + 3 * math.cos(into)], "aim": [8, 4], "rays": 3, "width": 0.3}
    light = lit(laser, glass=[{"rectangle": [[0, 0], [16, 4]], "absorption": 0.01}])
    reflected = read_beam(light, (8 + math.sin(into), 4 + math.cos(into)), 0.02)
    assert reflected.s_share == pytest.approx(s / (s + p))
    assert read_beam(light, (8 + math.sin(out), 4 - math.cos(out)), 0.02).s_share == pytest.approx(
        (1 - s) / (2 - s - p)
    )


@pytest.mark.parametrize("axis", "sp")
def test_a_polariser_leaves_one_polarisation(axis):
    light = lit(polarizer=[{"line": [[6, 3], [6, 5]], "passes": axis}])
    assert read_beam(light, (9, 4), 0.1).polarization_words == f"all {axis}"


def test_an_image_holds_only_what_is_in_front_of_the_mirror():
    segments = np.array([[[1, 1], [2, 3]], [[0, 1], [4, -3]], [[0, -1], [1, -2]], [[0, 0], [1, 0]]], dtype=float)
    assert MirrorLine((0, 0), (1, 0)).images(segments).tolist() == [[[1, -1], [2, -3]], [[0, -1], [1, 0]]]


@pytest.mark.parametrize(
    ("keys", "normal"),
    [
        ({"line": [[4, 6], [8, 6]]}, [0, -1]),
        ({"line": [[8, 6], [4, 6]]}, [0, -1]),
        ({"line": [[4, 6], [8, 6]], "back": "wall"}, [0, 1]),
        ({"rectangle": [[4, 5], [8, 6]]}, [0, 1]),
        ({"rectangle": [[0.5, 1], [8, 6]]}, [0, -1]),
        ({"line": [[4, 6], [8, 6]], "focal": 2}, None),
        ({"path": "M 4 6 Q 6 6.1 8 6"}, None),
    ],
)
def test_a_flat_mirror_is_seen_from_the_side_that_light_can_meet(keys, normal):
    bodies = bodies_by_key(lit(mirror=[keys]).level, State(), AT_REST)
    face = face_near(bodies, (6, 6.05), 0.2, np.array([[1, 4]]))
    assert (face and face.line(bodies).normal.tolist()) == normal


@pytest.mark.parametrize(
    "shape",
    [
        {"line": [[-1, 0], [1, 0]]},
        {"line": [[-1, 0], [1, 0]], "back": "wall"},
        {"line": [[-1, 0], [1, 0]], "focal": 3},
        {"path": "M -1 0.1 Q 0 -0.1 1 0.1"},
        {"path": "M -1 0 A 4 4 0 0 1 1 0"},
        {"rectangle": [[-1.5, -0.1], [1.5, 0.1]]},
    ],
)
@pytest.mark.parametrize("point", [(7, 8), (2, 7), (4, 0.5), (12, 1)])
def test_the_aimed_mirror_sends_the_traced_beam_through_the_point(shape, point):
    light = lit(mirror=[{"id": "vane", **shape, "at": [8, 4.1], "angle": 45, "turn": True}])
    (vane,), (row,) = light.level.mirror, reflection_before(light, 1)
    angle = Reflections(vane, vane, vane.outline(), vane.at, light.segments[row]).angle_towards(point, 45)
    assert read_beam(trace_light(light.level, State({"vane": angle})), point, 0.02).path[1, 0] != 1


def test_a_beam_is_traced_back_through_what_it_passes_but_not_what_bends_it():
    across = {"line": [[4, 6], [7, 6]]}
    mirror = [{"line": [[4, 3], [6, 5]]}]
    assert reflection_before(lit(mirror=mirror, filter=[{**across, "color": "red"}]), 2) == [0]
    assert reflection_before(lit(mirror=mirror, lens=[{**across, "focal": 2}]), 2) == []
    assert reflection_before(lit(mirror=mirror), 0) == []
