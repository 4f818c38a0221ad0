import math

import numpy as np
import pytest

from game.app.study.bounces import bounce_near, next_directions, step_count
from game.app.study.mode import StudyMode
from game.app.study.overlay import normals
from game.app.ui.camera_controller import CameraController
from game.geometry.shapes.outline import Outline
from game.puzzle.model.level import Level
from game.puzzle.model.state import State
from game.puzzle.simulate.light import trace_light
from game.render.picture import Picture

SLAB = {"rectangle": [[4, 1], [12, 4]]}
CORRIDOR = {"laser": [{"at": [1, 4], "angle": 45}], "mirror": [{"line": [[0, y], [16, y]]} for y in (1, 8)]}


def light_in(**tables):
    return trace_light(Level.model_validate(tables), State())


def test_a_bounce_on_glass_gives_snells_angle_and_fresnels_power():
    bounce = bounce_near(light_in(laser=[{"at": [4, 6], "angle": -45}], glass=[SLAB]), (6.05, 4), 0.2, None)
    arriving, refracted, reflected = bounce.branches
    assert (refracted.name, reflected.name) == ("refracted", "reflected")
    assert (arriving.degrees, reflected.degrees) == pytest.approx((45, 45))
    assert refracted.degrees == pytest.approx(math.degrees(math.asin(math.sqrt(0.5) / 1.5)))
    assert (arriving.index, refracted.index) == pytest.approx((1, 1.5))
    assert (refracted.power, reflected.power) == pytest.approx((0.94976, 0.05024), abs=1e-5)


def test_total_reflection_and_loss_are_named():
    trapped = bounce_near(light_in(laser=[{"at": [5, 3], "angle": 45}], glass=[SLAB]), (6, 4), 0.1, None)
    assert trapped.remark == "Total reflection"
    light = light_in(laser=[{"at": [5, 6], "angle": -45}], mirror=[SLAB | {"reflectance": 0.8}])
    assert bounce_near(light, (7, 4), 0.1, None).loss == ("absorbed", pytest.approx(0.2))


def test_a_bounce_that_is_not_yet_shown_cannot_be_pointed_at():
    light = light_in(**CORRIDOR)
    assert bounce_near(light, (12, 1), 0.1, shown=1) is None
    assert bounce_near(light, (12, 1), 0.1, shown=2).at == pytest.approx((12, 1))


def test_steps_go_both_ways_and_start_again_after_the_whole_beam():
    level, study = Level.model_validate(CORRIDOR), StudyMode(CameraController((16, 9)))
    picture, seen = Picture.of(level, State(), trace_light(level, State())), []
    assert step_count(study.apply_to(picture).light) == 3
    for way in (1, 1, 1, -1, -1, -1, -1, 1):
        study.step(way)
        seen.append(study.apply_to(picture).legs)
    assert seen == [1, 2, None, 2, 1, 0, 0, 1]


def test_white_light_shows_one_next_direction_for_each_branch():
    light = light_in(laser=[{"at": [1, 5], "angle": 0, "color": "white"}], splitter=[{"line": [[4, 4], [6, 6]]}])
    rows = sorted(next_directions(light, 1, 0.3, 10).round(9).tolist())
    assert rows == [[5, 5, 0, 1, 0.5], [5, 5, 1, 0, 0.5]]


@pytest.mark.parametrize("way", [1, -1])
def test_normals_point_out_of_a_shape_however_it_winds(way):
    square = Outline.through([(-1, -1), (1, -1), (1, 1), (-1, 1)][::way], closed=True)
    rows = normals([square, Outline.ellipse((0, 0), (1, way))], spacing=2)
    assert len(rows) == 8
    assert rows[:, 2:] == pytest.approx(rows[:, :2], abs=1e-6)


def test_a_level_with_no_light_or_surfaces_has_nothing_to_study():
    light = light_in()
    assert (step_count(light), bounce_near(light, (0, 0), 1, None)) == (0, None)
    assert np.size(next_directions(light, 0, 1, 10)) == np.size(normals([], 1)) == 0
