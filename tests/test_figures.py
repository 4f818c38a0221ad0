"""The paper theme, crops, detectors' plots, virtual rays and housings."""

import math
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import game
from game.api.drawing import PictureError, draw
from game.files.svg import level_svg
from game.places import LEVELS
from game.puzzle.measuring.virtual_rays import bundles
from game.styles.annotations import Bar, Text
from game.styles.paper import ray_ink
from game.styles.readings import light_marks
from game.styles.scale import housing_scale

FAN = "[[laser]]\nat = [4, 4.5]\nangle = 0\nspread = 20\nrays = 5\n"
BEAM = "[[laser]]\nat = [1, 4.5]\nangle = 0\n"
SLAB = "[[glass]]\nrectangle = [[6, 0.5], [8, 8.5]]\nindex = 1.5\n"
SCREEN = "[[detector]]\nline = [[10, 3], [10, 7]]\nbins = 4\n"


def level(*parts):
    return game.parse_level('format = 1\nname = "Figure"\n' + "".join(parts))


def images(*parts):
    return [(each.image, each.is_virtual) for each in bundles(game.trace(level(*parts)).light)]


def lens(focal):
    return f"[[lens]]\nline = [[7, 2], [7, 7]]\nfocal = {focal}\n"


@pytest.mark.parametrize(
    ("optic", "x", "is_virtual"),
    [
        ("[[mirror]]\nline = [[7, 2], [7, 7]]\n", 10, True),
        (lens(2), 13, False),
        (lens(6), 1, True),
        (lens(-3), 5.5, True),
    ],
)
def test_an_image_is_where_the_lens_equation_puts_it(optic, x, is_virtual):
    assert images(FAN, optic) == [(pytest.approx(complex(x, 4.5)), is_virtual)]


def test_parallel_light_has_no_image():
    assert images(FAN, lens(3)) == []


def test_a_slab_brings_the_object_nearer_and_its_reflections_make_no_image():
    assert images(FAN, SLAB) == [(pytest.approx(complex(4 + 2 / 3, 4.5), abs=0.02), True)]


def test_each_face_of_a_mirror_makes_its_own_image():
    found = images(FAN.replace("rays = 5", "rays = 8"), "[[mirror]]\nline = [[6.8, 2], [7, 4.5], [6.8, 7]]\n")
    tilt = 2 * math.atan(0.2 / 2.5)
    assert sorted(image.imag for image, _ in found) == pytest.approx(
        [4.5 - 3 * math.sin(tilt), 4.5 + 3 * math.sin(tilt)]
    )


def test_the_handouts_three_rays_meet_at_its_image():
    (bundle,) = bundles(game.trace(game.load_level(LEVELS / "examples/magnifier.toml")).light)
    assert bundle.image == pytest.approx(complex(9 - 6, 5.1 + 0.9 * 2.5))
    assert len(bundle.virtual_rays) == 3


def test_a_detector_shows_its_reading_and_a_bar_behind_the_lit_bin():
    scene = level(BEAM, SLAB, SCREEN)
    marks = [mark for mark, _ in light_marks(scene, game.trace(scene).light, virtual_rays=False)]
    _, bar = (mark for mark in marks if isinstance(mark, Bar))
    assert bar.base.imag == pytest.approx(4.5)
    assert 10 < bar.base.real < bar.tip.real
    assert [mark.text for mark in marks if isinstance(mark, Text)] == ["power 0.923"]


def test_on_paper_the_beam_is_dark_on_white_and_its_reflection_is_faint(tmp_path):
    draw(
        level(BEAM.replace("angle = 0", "aim = [6, 6]"), SLAB), tmp_path / "a.png", theme="paper", crop=((3, 4), (5, 8))
    )
    grey = np.asarray(Image.open(tmp_path / "a.png").convert("L"))
    assert grey.shape == (720, 360)
    assert np.median(grey) == 255
    assert grey[360:].min() < 110 < 190 < grey[:360].min() < 245


@pytest.mark.parametrize("theme", ["dark", "paper"])
def test_a_crop_shows_exactly_its_rectangle(tmp_path, theme):
    draw(level(BEAM), tmp_path / "a.ppm", size=(200, 200), theme=theme, crop=((8.2, 4.525), (8, 4.425)))
    pixels = np.asarray(Image.open(tmp_path / "a.ppm").convert("L"), float)[:, 100]
    assert len(pixels) == 100
    assert (pixels.argmax() if theme == "dark" else pixels.argmin()) == pytest.approx(25, abs=2)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"crop": (1, 2, 3, 4)}, "two opposite corners"),
        ({"crop": ((1, 1), (1, 4))}, "each way"),
        ({"crop": ((1, 1), (math.nan, 4))}, "each way"),
        ({"crop": ((20, 1), (24, 4))}, "outside the field"),
        ({"theme": "light"}, "'dark' or 'paper'"),
        ({"theme": "paper", "view": "3d"}, "always flat"),
    ],
)
def test_a_bad_option_is_named(tmp_path, options, words):
    with pytest.raises(PictureError, match=words):
        draw(level(BEAM), tmp_path / "a.png", **options)


def test_no_colour_of_light_prints_paler_than_mid_grey():
    assert (ray_ink(np.random.default_rng(0).random((500, 3))) @ (0.3, 0.59, 0.11)).max() < 0.5


def test_absorbed_light_fades_along_its_leg_in_svg():
    scene = level(BEAM, SLAB, "absorption = 1\n")
    traced = game.trace(scene)
    rays = ElementTree.fromstring(level_svg(scene, traced.state, traced.light)).find(".//*[@id='rays']")
    steps = [float(path.get("stroke-opacity")) for path in rays.findall(".//*[@stroke-linecap='butt']")]
    assert len(set(steps)) >= 6


def test_housings_shrink_in_a_close_view_and_a_crowded_scene_but_not_in_a_puzzle():
    near = "[[mirror]]\nline = [[1.2, 4], [1.2, 5]]\n"
    assert housing_scale(level(BEAM)) == 1
    assert housing_scale(level("view = [[0, 4], [4, 5]]\n", BEAM)) == 0.25
    assert housing_scale(level(BEAM, near)) < 0.5
    assert housing_scale(level(BEAM, near, "[[target]]\nat = [12, 3]\n")) == 1
