import pytest

import game
from game.optics import tracer
from game.optics.ended import Ended
from game.puzzle.warnings.cut_light import cut_light, visible_cut
from tests.support.levels import PANES

# The splitter's reflection is half a per cent of the light, and is cut.
FAINT = """
min_power = 0.01
laser = [{ at = [1, 4] }]
splitter = [{ line = [[3, 3], [5, 5]], reflectance = 0.005 }]
"""


def cut_in(text):
    level = game.parse_level(text)
    return cut_light(level, game.trace(level))


def test_the_cut_covers_what_a_pile_of_plates_lacks_and_the_remedy_helps():
    cut = cut_in(PANES)
    assert 0.01 < 6 / 11 - game.trace(game.parse_level(PANES)).targets["target1"] < cut.share
    assert (cut.limits, cut.doubtful, cut.is_chosen) == ((Ended.POWER_LIMIT,), None, False)
    assert cut_in("min_power = 1e-7\n" + PANES) is None


def test_a_limit_that_the_level_sets_is_chosen_until_a_goal_is_in_doubt():
    assert cut_in("min_power = 1e-4\n" + PANES).is_chosen
    cut = cut_in("min_power = 1e-4\n" + PANES.replace("[15, 5]", "[15, 5], needs = 0.54"))
    assert not cut.is_chosen
    assert "enough to light the target" in cut.cause


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("target = [{ at = [4, 8], below = 0.004 }]", "trip the sensor"),
        ("gem = [{ at = [4, 8], needs = 0.004 }]", "light the gem"),
    ],
)
def test_a_small_cut_is_reported_if_it_could_change_a_goal(goal, words):
    assert cut_in(FAINT + goal).cause == f"0.5% of the light is cut at `min_power`, perhaps enough to {words}"


@pytest.mark.parametrize("sensor", ["at = [4, 8], below = 0.006", "at = [12, 8], below = 0.004"])
def test_a_small_cut_that_is_too_weak_or_goes_elsewhere_is_not(sensor):
    assert cut_in(FAINT + f"target = [{{ {sensor} }}]") is None


def test_each_limit_that_takes_a_fair_part_is_named():
    assert cut_in("max_bounces = 3\n" + PANES).limits == (Ended.BOUNCE_LIMIT,)
    both = cut_in("max_bounces = 19\nmin_power = 0.1\n" + PANES)
    assert "lower `min_power` from 0.1" in both.remedy and "raise `max_bounces` from 19" in both.remedy


def test_the_limit_on_legs_is_named(monkeypatch):
    monkeypatch.setattr(tracer, "MAX_LEGS", 100)
    cut = cut_in(PANES)
    assert cut.limits == (Ended.LEG_LIMIT,)
    assert "legs" in cut.cause and "`rays`" in cut.remedy


@pytest.mark.parametrize(
    ("at", "words"), [([4, 8], "40% of the light is cut where it has grown too faint."), ([9, 1], "")]
)
def test_a_player_is_told_of_faint_light_only_if_it_might_win(at, words):
    mirror = "mirror = [{ line = [[3, 3], [5, 5]], reflectance = 0.4 }]"
    level = game.parse_level(f"min_power = 0.5\nlaser = [{{ at = [1, 4] }}]\n{mirror}\ntarget = [{{ at = {at} }}]")
    assert visible_cut(level, game.trace(level)) == words
