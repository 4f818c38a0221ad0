import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.render.camera.camera import LEAST_ZOOM, MOST_ZOOM, TILT_LIMIT, Camera
from game.render.camera.rotation import Rotation
from game.render.camera.trackball import Trackball, on_ball

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
shares = st.floats(0, 1)
turns = st.builds(Rotation.about, st.tuples(*[st.integers(-9, 9)] * 3), st.floats(-7, 7))
pixels = st.tuples(st.floats(0, 1280), st.floats(0, 720))


@st.composite
def cameras(draw):
    scale = 10.0 ** draw(st.integers(-6, 9))
    field = draw(st.floats(2, 30)) * scale, draw(st.floats(2, 30)) * scale
    pan = (draw(shares) - 0.5) * field[0], (draw(shares) - 0.5) * field[1]
    margins = draw(st.tuples(*[st.floats(0, 200)] * 4))
    zoom = draw(st.floats(LEAST_ZOOM, MOST_ZOOM))
    camera = Camera(field, (1280, 720), margins, 1, zoom, pan, tilt=draw(shares), perspective=draw(shares))
    return camera.turned(draw(turns))


def is_below_horizon(camera, pixel):
    return math.dist(camera.to_pixel(camera.to_field(pixel)), pixel) < 1


@seeded
@given(cameras(), shares, shares)
def test_picking_finds_the_point_that_was_drawn_there(camera, across, up):
    point = across * camera.field[0], up * camera.field[1]
    x, y, _, w = camera.matrix @ (point[0] / camera.unit, point[1] / camera.unit, 0, 1)
    assume(w > 0.05)
    drawn = (x / w + 1) * 640, (1 - y / w) * 360
    assert camera.to_pixel(point) == pytest.approx(drawn, rel=1e-9, abs=1e-6)
    assert camera.to_field(drawn) == pytest.approx(point, abs=1e-7 * camera.unit)


@seeded
@given(cameras(), st.tuples(st.floats(-9000, 9000), st.floats(-9000, 9000)))
def test_any_pixel_picks_a_finite_point_in_front_of_the_eye(camera, pixel):
    x, y = camera.to_field(pixel)
    assert 0 < (camera.matrix @ (x / camera.unit, y / camera.unit, 0, 1))[3] < math.inf


@seeded
@given(cameras(), pixels, st.floats(0.5, 2))
def test_zoom_keeps_the_point_under_the_pointer(camera, pixel, factor):
    closer = camera.zoomed(factor, pixel)
    assume(is_below_horizon(camera, pixel) and is_below_horizon(closer, pixel))
    assume(all(abs(pan) < size / 2 for pan, size in zip(closer.pan, camera.field, strict=True)))
    assert closer.to_pixel(camera.to_field(pixel)) == pytest.approx(pixel, abs=1e-4)
    assert LEAST_ZOOM <= closer.zoom <= MOST_ZOOM


@seeded
@given(cameras(), st.lists(turns, max_size=8))
def test_no_turn_takes_the_eye_under_the_table(camera, turns):
    for turn in turns:
        camera = camera.turned(turn)
    assert camera.axes[2, 2] >= math.cos(TILT_LIMIT) - 1e-9
    assert camera.axes @ camera.axes.T == pytest.approx(np.eye(3), abs=1e-9)


@seeded
@given(cameras())
def test_after_a_reset_the_whole_field_is_within_the_margins(camera):
    home, (left, top, right, bottom) = camera.reset(), camera.margins
    for corner in ((0, 0), (0, 1), (1, 0), (1, 1)):
        x, y = home.to_pixel(np.multiply(corner, camera.field))
        assert left - 1e-6 <= x <= 1280 - right + 1e-6
        assert top - 1e-6 <= y <= 720 - bottom + 1e-6


def test_the_flat_view_has_y_up_whatever_the_pose():
    camera = Camera((16, 9), (1280, 720)).turned(Rotation.about((1, 2, 3), 1))
    assert camera.to_pixel((1, 2)) == pytest.approx((80, 560))
    assert camera.scale == 80


def test_only_perspective_makes_the_far_edge_shorter():
    def ratio(camera):
        far, near = (camera.to_pixel((16, y))[0] - camera.to_pixel((0, y))[0] for y in (9, 0))
        return far / near

    camera = Camera((16, 9), (1280, 720), tilt=1)
    assert ratio(camera) < 0.85
    assert ratio(replace(camera, perspective=0)) == pytest.approx(1)


@seeded
@given(turns, turns)
def test_rotations_compose_as_their_matrices_do(first, second):
    assert first.then(second).matrix() == pytest.approx(second.matrix() @ first.matrix(), abs=1e-9)
    assert first.towards(second, 1).matrix() == pytest.approx(second.matrix(), abs=1e-9)


@seeded
@given(st.lists(pixels, min_size=2, max_size=6))
def test_the_point_of_the_ball_that_was_grabbed_follows_the_pointer(path):
    touches, ball, turn = [on_ball(pixel, (640, 360), 400) for pixel in path], Trackball(), Rotation()
    for touch in touches:
        turn = turn.then(ball.drag(touch))
    assert turn.matrix() @ touches[0] == pytest.approx(touches[-1], abs=1e-9)


@pytest.mark.parametrize("frame", [1 / 144, 1 / 30, 0.25])
def test_a_flick_spins_on_at_the_hands_speed_and_a_pause_does_not(frame):
    def spin_after(pause):
        ball = Trackball()
        for step in range(8):
            ball.drag(np.array([math.sin(step * frame), 0, math.cos(step * frame)]))
            ball.advance(frame)
        for _ in range(math.ceil(pause / frame)):
            ball.advance(frame)
        ball.release(flick=True)
        return ball.spin

    assert spin_after(0) == pytest.approx((0, 0.75, 0), abs=0.26)
    assert not spin_after(0.3).any()


@pytest.mark.parametrize("tilt", [0, 0.4, 1])
def test_many_points_show_where_each_does_alone(tilt):
    camera = Camera((32, 20), (1280, 720), (100, 40, 0, 10), zoom=2, pan=(3, -1), tilt=tilt)
    points = np.random.default_rng(0).uniform(0, 20, (50, 2))
    assert np.allclose(camera.to_pixels(points), [camera.to_pixel(tuple(point)) for point in points])
