import numpy as np
import pytest

import game
from game.render.picture import Picture
from game.render.scene.lettering import label_box
from tests.support.pictures import at, camera_for

BARE = Picture(game.parse_level(""))


@pytest.mark.parametrize("tilt", [0, 1])
@pytest.mark.parametrize("keys", ["", 'align = "right"\nbold = true', "angle = 90"])
def test_a_label_fills_its_box_in_both_views(draw, keys, tilt):
    level = game.parse_level(f'[[label]]\ntext = "Wide θ₁\\nλ"\nat = [8, 4]\nsize = 1\n{keys}')
    (label,), picture = level.label, Picture(level)
    rows, columns = np.nonzero((draw(picture, tilt=tilt) - draw(BARE, tilt=tilt)).min(axis=2) > 100)
    camera = camera_for(picture, tilt=tilt)
    ink = np.array([camera.to_field(pixel) for pixel in zip(columns, rows, strict=True)]) @ (1, 1j)
    ink, box = (ink - (8 + 4j)) / 1j ** (label.angle / 90), np.array(label_box(label, 1))
    assert (ink.real.min(), ink.imag.min()) == pytest.approx(box.min(axis=0) + 0.28, abs=0.15)
    assert (ink.real.max(), ink.imag.max()) == pytest.approx(box.max(axis=0) - 0.28, abs=0.15)


def test_an_arrow_has_its_colour_and_its_head_at_its_end(draw):
    image = draw(Picture(game.parse_level('[[arrow]]\nline = [[2, 4], [12, 4]]\nsize = 2\ncolor = "red"')))
    assert at(image, 7, 4)[0] > 200 > 120 > at(image, 7, 4)[2]
    assert at(image, 10.9, 4.25)[0] > 200 > 60 > at(image, 3.1, 4.25)[0]
