import math

import numpy as np
import pytest

import game
from game.files.rayoptics.seeded_random import random_numbers
from tests.support.scenes import RAY, converted, glass, in_scene, thing

WALL = (100, 0), (100, 100)


def leaving(level):
    """The power of each leg after the first, by the sine of its angle down the screen."""
    light = game.trace(level).light
    x0, y0, x1, y1 = light.segments[light.parent >= 0].T
    return dict(zip(((y0 - y1) / np.hypot(x1 - x0, y1 - y0)).round(6), light.power[light.parent >= 0], strict=True))


def test_a_gratings_orders_have_the_brightness_of_its_slits_and_plain_light_is_540_nm():
    level, _, notes = converted(RAY, thing("DiffractionGrating", *WALL))
    assert notes == []
    assert leaving(level) == pytest.approx({0: 0.25, 0.54: math.pi**-2, -0.54: math.pi**-2}, rel=1e-5)


@pytest.mark.parametrize("ends", [WALL, WALL[::-1]])
@pytest.mark.parametrize(("start", "way"), [(0, 1), (200, -1)])
@pytest.mark.parametrize(("kind", "hand"), [("DiffractionGrating", 1), ("ConcaveDiffractionGrating", -1)])
def test_the_first_order_turns_to_one_hand_of_the_ray_from_either_side(ends, start, way, kind, hand):
    points = ends if hand == 1 else (*ends, (110, 50))
    grating = thing(kind, *points, customBrightness=True, brightnesses=[0, 0.7])
    level = converted(thing("SingleRay", (start, 50), (100, 50)), grating).level
    assert leaving(level) == pytest.approx({0.54 * way * hand: 0.7})


def test_orders_that_add_up_to_over_1_keep_their_brightness_and_other_lasers_their_power():
    aside = thing("SingleRay", (0, 200), (10, 200))
    level, _, notes = converted(RAY, aside, thing("DiffractionGrating", *WALL, customBrightness=True))
    assert leaving(level) == pytest.approx({0: 1, 0.54: 0.5, -0.54: 0.5})
    assert level.laser[1].power == 1
    assert ["2 times the light" in note for note in notes] == [True]


def test_a_grating_in_glass_turns_light_as_in_air():
    grating = thing("DiffractionGrating", *WALL, customBrightness=True, brightnesses=[0, 1])
    level, _, notes = converted(RAY, grating, thing("PlaneGlass", (0, 0), (9, 0)))
    assert leaving(level) == pytest.approx({0.54: 1})
    assert ["1.5 times the lines" in note for note in notes] == [True]


def slab(index, **keys):
    box = glass((20, 0), (120, 0), (120, 100), (20, 100), partialReflect=False)
    return box | {"type": "GrinGlass", "refIndexFn": index} | keys


def test_graded_glass_bends_light_about_its_own_origin():
    """Where n² = 1 + k·y, a level ray from y = 0 follows y = k·x² / 4."""
    level, _, notes = converted(RAY, slab(r"\sqrt{1+0.004y}", origin={"x": 0, "y": 50}))
    assert notes == []
    assert in_scene(level, game.trace(level).segments[-1, :2]) == pytest.approx((120, 60), abs=0.01)


def test_overlapping_graded_glass_multiplies_its_indices_and_adds_its_absorption():
    things = slab(r"1+100/\lambda+0x", absorptionFn="0.0001x"), slab("1.5", absorptionFn="0.002")
    level = converted(RAY | {"wavelength": 500}, *things, simulateColors=True).level
    result = game.trace(level)
    assert result.light.index.max() == pytest.approx(1.8)
    assert result.energy["escaped"] == pytest.approx(math.exp(-0.7 - 0.2), rel=1e-4)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"refIndexFn": r"\frac{1}{x+100}"}, "multiplied by 10"),
        ({"refIndexFn": r"\sqrt{1-\frac{y}{80}}"}, "held between"),
        ({"absorptionFn": "-0.1"}, "does not amplify"),
        ({"refIndexFn": "1+z"}, "`z` is not defined"),
    ],
)
def test_graded_glass_that_a_level_cannot_hold_gets_a_note(keys, words):
    assert words in converted(RAY, slab("1.5") | keys).notes[0]


def test_a_random_beam_with_a_seed_has_the_seeds_rays():
    level, _, notes = converted(thing("Beam", (0, 0), (0, 25), random=True, emisAngle=10), randomSeed="7")
    numbers = random_numbers("7")
    assert (len(level.laser), notes) == (3, [])
    for laser in level.laser:
        assert in_scene(level, laser.at) == pytest.approx((0, 25 * next(numbers)))
        assert laser.angle == pytest.approx(10 * next(numbers) - 5)
