"""A lens that is placed by its vertex."""

import random

import numpy as np
import pytest

import game
from game.files.level.reader import level_from_data
from tests.support.levels import DOUBLET


def test_a_catalogue_doublet_has_one_interface_and_its_back_focal_length():
    result = game.trace(game.parse_level(DOUBLET.replace("[2, 45]", "[2, 45.001]")))
    assert result.light.index == pytest.approx([1, 1.5168, 1.6727, 1])
    assert result.segments[:3, 2] == pytest.approx([30, 34, 36.5])
    height, slope, index = 1, 0, 1
    for radius, after, thickness in (62.8, 1.5168, 4), (-45.7, 1.6727, 2.5), (-128.2, 1, 0):
        slope, index = (index * slope - height * (after - index) / radius) / after, after
        height += slope * thickness
    x0, y0, x1, y1 = result.segments[-1]
    assert x0 + (45 - y0) * (x1 - x0) / (y1 - y0) == pytest.approx(36.5 - height / slope, abs=1e-4)


@pytest.mark.parametrize("seed", range(20))
def test_any_cemented_pair_has_one_interface_however_it_is_turned(seed):
    rng = random.Random(seed)
    first, shared, last = (rng.choice([0, 1, -1, -1, 1]) * round(rng.uniform(3, 40), 2) for _ in range(3))
    thickness, place = round(rng.uniform(0.6, 1), 2), {"at": [8, 4.5], "angle": round(rng.uniform(0, 360), 1)}
    front = {"vertex": [0, 0], "diameter": 2, "radius": [first, shared], "thickness": thickness}
    back = {"vertex": [thickness, 0], "diameter": rng.choice([2, 2.4]), "radius": [-shared, last], "thickness": 0.7}
    start = 8 + 4.5j - 2 * np.exp(1j * np.radians(place["angle"]))
    laser = {"at": [float(start.real), float(start.imag)], "angle": place["angle"], "rays": 21, "width": 1}
    glass = [place | {"lens": front, "index": 1.5}, place | {"lens": back, "index": 1.7}]
    light = game.trace(level_from_data({"fresnel": False, "laser": [laser], "glass": glass})).light
    assert light.index == pytest.approx([1, 1.5, 1.7, 1] * 21)


def test_a_lens_turns_about_its_vertex():
    text = "[[glass]]\nlens = { vertex = [4, 3], diameter = 2, radius = [3, -5], thickness = 0.5, angle = 90 }"
    assert np.ravel(game.parse_level(text).glass[0].lens.vertices) == pytest.approx([4, 3, 4, 3.5])


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("vertex = [4, 4], centre = [0, 0]", "`center` and `vertex` cannot both be given"),
        ("vertex = 4", r"vertex = \[2, 4.5\]"),
        ("vertx = [4, 4]", "did you mean `vertex`"),
        ("vertex = [4, 4], thickness = 0.01", "too thin"),
    ],
)
def test_a_mistake_is_named_with_its_line(keys, words):
    with pytest.raises(game.LevelError, match=f"(?s):2: .*{words}"):
        game.parse_level(f"[[glass]]\nlens = {{ {keys}, diameter = 2, radius = 3 }}")
