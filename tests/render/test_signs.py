"""The glyphs of polarisation, the gauges and a pulse, from real OpenGL."""

from dataclasses import replace

import pytest

from game import trace
from game.puzzle.model.level import Level
from game.render.picture import Picture, PulseFrame
from tests.support.pictures import at, changed

LASER = {"at": [1, 4.5], "angle": 0, "color": "green"}


def picture_of(**tables):
    result = trace(level := Level.model_validate({"laser": [LASER], "fresnel": False} | tables))
    return Picture.of(level, result.state, result.light)


@pytest.mark.parametrize("tilt", [0, 1])
def test_the_hand_of_the_light_and_the_window_of_a_target_show(draw, tilt):
    def image(hand, delay):
        target = {"at": [8, 7], "polarization": "s", "delay": delay}
        return draw(picture_of(laser=[LASER | {"polarization": hand}], target=[target]), tilt=tilt)

    assert changed(image("left", [1, 2]), image("right", [1, 2])) > 0
    assert changed(image("left", [1, 2]), image("left", None)) > 0


def test_a_pulse_is_where_its_group_index_puts_it(draw):
    picture = picture_of(glass=[{"rectangle": [[3, 3], [13, 6]], "index": 2}])
    image = draw(replace(picture, pulse=PulseFrame(12, 1)))
    assert at(image, 8, 4.5).min() > 200
    assert max(at(image, x, 4.5).max() for x in (5, 9, 12)) < 120


def test_a_still_picture_says_when_light_is_due(draw):
    """No light arrives, so the two gauges differ in their words alone."""
    early, late = (draw(picture_of(target=[{"at": [8, 7], "delay": window}])) for window in ([1, 2], [7, 9]))
    assert changed(early, late) > 0
