"""What is kept between frames, or left out of one, must not change the picture."""

from dataclasses import replace

import numpy as np
import pytest
from OpenGL import GL

from game import trace
from game.files.level.reader import level_from_data
from game.memo import last_result
from game.render.gl import calls
from game.render.gl.resources import Framebuffer
from game.render.picture import Picture
from game.render.quality import Quality
from tests.support.pictures import SIZE, camera_for, changed

ROD = {"id": "rod", "line": [[-1, 0], [1, 0]], "tray": 2}
LASER = {"id": "laser", "at": [1, 4.5], "angle": 0}


def picture_of(level, **play):
    result = trace(level, **play)
    return Picture.of(level, result.state, result.light)


@pytest.fixture(autouse=True)
def at_medium(renderer, frames):
    renderer.quality, renderer.reduced_motion = Quality.MEDIUM, True


@pytest.mark.parametrize(("angle", "pose"), [(0, {}), (90, {}), (11, {"zoom": 3}), (-17, {"tilt": 1})])
def test_the_shortcuts_for_software_leave_no_light_out(renderer, frames, monkeypatch, angle, pose):
    lamp = LASER | {"at": [4, 4.5], "angle": angle, "rays": 14, "spread": 25, "color": "white"}
    ball, slanted = {"circle": {"center": [8, 4.5], "radius": 1}}, {"line": [[10, 3], [15.5, 5]]}
    level = level_from_data({"laser": [lamp], "glass": [ball], "mirror": [slanted], "min_power": 0.03})

    def drawn(is_software):
        monkeypatch.setattr(renderer._compositor.device, "is_software", is_software)
        return frames(replace(picture_of(level), held="laser"), **pose)[-1]

    assert np.abs(drawn(True) - drawn(False)).max() <= 6


def test_pieces_that_are_kept_in_a_tilted_drag_still_follow_the_state(frames):
    level = level_from_data({"laser": [LASER], "mirror": [ROD]})
    low, high = (picture_of(level, place=[{"piece": "rod", "at": at} for at in ((4, 2), (9, y))]) for y in (2, 7))
    first, moved, again = (frames(replace(each, held=0), tilt=1)[-1] for each in (low, high, low))
    assert changed(first, moved) > 500
    assert changed(first, again) == 0
    # Only the highlight of the one in hand differs from the picture at rest.
    assert changed(first[:, 300:], frames(low, tilt=1)[-1][:, 300:]) < 20


def test_scenery_that_is_smoothed_in_bands_ends_as_if_smoothed_at_once(frames, draw):
    picture = Picture(level_from_data({"wall": [{"regular": {"center": [8, 4.5], "sides": 5, "radius": 4}}]}))
    drawn, best = frames(picture, tilt=1), draw(picture, tilt=1)
    assert np.abs(drawn[-1] - best).max() <= 2 < np.abs(drawn[0] - best).max()


def test_light_that_changes_by_itself_does_not_keep_the_beams_drifting(renderer):
    renderer.reduced_motion = False
    level, canvas = level_from_data({"laser": [LASER]}), Framebuffer([], SIZE)
    busy = []
    for frame in range(48):
        picture = picture_of(level)
        canvas.bind()
        renderer.draw(picture, camera_for(picture), frame / 4)
        busy.append(renderer.busy)
    assert all(busy[:20]) and not any(busy[32:]) and not renderer.changing


def test_direct_calls_report_errors_in_the_tests(renderer):
    with pytest.raises(RuntimeError, match="glEnable"):
        calls.glEnable(GL.GL_RGBA)


def test_only_the_last_result_is_remembered():
    asked = []
    total = last_result(lambda numbers: asked.append(numbers) or sum(numbers))
    assert [total(numbers) for numbers in ([1, 2], [1, 2], [5], [1, 2])] == [3, 3, 5, 3]
    assert len(asked) == 3
