"""Machines in play: the run plays out, wins at its end, and never flashes."""

import random
from itertools import groupby, pairwise

import pygame
import pytest

import game
from game.app.machine.playback import Playback
from game.app.machine.timeline import handle_timeline_key
from game.app.machine.traced_run import RunTracer, TracedRun
from game.app.play.hud.goals import Chip
from game.app.play.hud.notices import next_notice
from game.app.play.layout import PlayLayout
from game.app.study.bounces import bounce_near
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import Aim
from tests.support.player import Player
from tests.support.runs import ERRANDS, blinker, chain

FRAME = 0.02
ROD = State(placed=(Placement(piece="rod", at=(4, 3)),))


def errands():
    """The rod is in hand, where it wins."""
    player = Player(game.parse_level(ERRANDS))
    player.down(player.slot("rod"))
    player.move(player.pixel((4, 3)))
    player.wait(1)
    return player


def aimed(level):
    player = Player(level)
    player.session.do(Aim("laser", 0))
    return player


def watch(player, seconds, look=lambda picture: "".join(sorted(name[0] for name in picture.on))):
    """What `look` sees in the frames of this time, without repeats."""
    seen = []
    for _ in range(round(seconds / FRAME)):
        player.wait(FRAME, FRAME)
        seen.append(look(player.session.picture()))
    return [value for value, _ in groupby(seen)]


def press(playback, key, repeat=False):
    return handle_timeline_key(playback, pygame.Event(pygame.KEYDOWN, key=key, mod=0, repeat=repeat))


def statuses(player):
    return [Chip([goal]).status for goal in player.session.goals]


def test_in_hand_the_last_step_is_live_over_the_echoes_of_the_others():
    player = errands()
    picture = player.session.picture()
    assert (picture.on, picture.met) == ({"key", "gate"}, {"first", "last"})
    ends = [light.segments[-1, 2:].tolist() for light in (*picture.echoes, picture.light)]
    assert ends == [pytest.approx(end) for end in ([4, 8.05], [9.8, 7], [13.75, 7])]
    assert "Let go" in next_notice(player.session) and not player.wins


def test_on_release_the_run_plays_out_with_its_sounds_and_then_wins():
    player = errands()
    player.up()
    player.session.cues.clear()
    assert watch(player, 1.4) == ["", "k", "gk"]
    assert not player.wins and not player.session.picture().echoes
    assert [cue for cue, _ in player.session.cues] == ["latch", "slide", "switch", "door", "lit"]
    player.wait(0.7)
    assert player.wins == 1 and watch(player, 2) == ["gk"] and not player.session.moving


def test_the_goal_row_does_not_run_ahead_of_the_light():
    player = errands()
    player.up()
    for _ in range(90):
        player.wait(FRAME, FRAME)
        assert {goal.id for goal in player.session.goals if goal.met} == player.session.picture().met


def test_a_latched_target_stays_lit_from_its_step_on():
    player = errands()
    player.up()
    player.wait(0.3)
    assert watch(player, 1.4, lambda picture: (picture.fills["first"], picture.fills["last"])) == [(1, 0), (1, 1)]


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_doors_slide_unless_motion_is_reduced(reduced_motion):
    player = errands()
    player.session.playback.reduced_motion = reduced_motion
    player.up()
    seen = watch(player, 2, lambda picture: (picture.previous, picture.on, picture.transition))
    sliding = [transition for *settings, transition in seen if settings == [{"key"}, {"key", "gate"}]]
    assert sliding == sorted(sliding) and (not sliding if reduced_motion else len(sliding) > 10)


def test_the_wait_can_be_skipped_and_a_pause_holds_the_win_back():
    player = errands()
    player.up()
    press(player.session.playback, pygame.K_RIGHTBRACKET)
    assert watch(player, 3) == ["", "k"] and not player.wins and "paused" in next_notice(player.session)
    press(player.session.playback, pygame.K_END)
    player.wait(0.7)
    assert player.wins == 1


def test_keys_show_the_last_step_until_they_rest_and_undo_plays_at_once():
    player = Player(game.parse_level(ERRANDS), state=State(placed=(Placement(piece="rod", at=(4.25, 3)),)))
    player.wait(0.5)
    player.key(pygame.K_TAB)
    player.key(pygame.K_LEFT)
    assert watch(player, 3) == ["gk", "", "k", "gk"]
    player.key(pygame.K_z)
    player.wait(1)
    player.key(pygame.K_y)
    assert watch(player, 3) == ["", "k", "gk"]


def test_a_loop_keeps_blinking_in_silence_and_the_goal_row_says_why_it_fails():
    player = aimed(blinker({}))
    player.wait(2)
    player.session.cues.clear()
    assert len(watch(player, 4)) == 5 and not player.session.cues and not player.wins
    assert statuses(player) == ["Blinks"] and "repeats every 2 steps" in next_notice(player.session)


def test_with_reduced_motion_a_loop_shows_once():
    player = aimed(blinker({}))
    player.session.playback.reduced_motion = True
    assert watch(player, 8) == ["", "k", ""] and not player.session.moving


def test_a_looping_win_comes_after_the_loop_has_shown():
    player = aimed(blinker({"latch": True}))
    assert watch(player, 1.3) == ["", "k", ""] and not player.wins
    player.wait(0.8)
    assert player.wins == 1


def test_the_goal_row_explains_sensors_and_colours():
    player = aimed(blinker({"below": 0.5}, {"at": [11, 3], "colors": ["red", "blue"], "latch": True}))
    player.wait(2)
    assert statuses(player) == ["Trips in step 0", "Needs blue"]


def test_a_run_of_256_steps_plays_in_seconds_and_says_that_it_is_cut():
    player = Player(chain(256))
    seen = watch(player, 3.5, lambda picture: len(picture.on))
    assert (seen[0], seen[-1]) == (0, 255) and seen == sorted(seen)
    assert statuses(player) == ["Run too long"] and "256 steps" in next_notice(player.session)


@pytest.mark.parametrize("reduced_motion", [False, True])
@pytest.mark.parametrize("hand", ["drag", "step key", "undo", "anything"])
def test_the_bench_changes_step_at_most_three_times_a_second(hand, reduced_motion):
    rng, player = random.Random(1), aimed(blinker({}))
    session = player.session
    session.playback.reduced_motion = reduced_motion
    acts = {
        "drag": lambda odd: player.move(player.pixel((8, 3 + 3 * odd))),
        "step key": lambda odd: press(session.playback, pygame.K_PAGEDOWN if odd else pygame.K_PAGEUP, repeat=True),
        "undo": lambda odd: (player.key(pygame.K_y if odd else pygame.K_z), session.playback.skip()),
        "other": lambda odd: rng.choice([player.up, session.playback.toggle, lambda: player.down((640, 200))])(),
    }
    if hand == "drag":
        player.down(player.pixel((5, 5)))
    settings, lit = [], []
    for _ in range(400):
        acts.get(hand, rng.choice([*acts.values()]))(rng.random() < 0.5)
        player.wait(FRAME, FRAME)
        settings.append(session.picture().on)
        lit.append(session.light.readings["key"].power > 0)
    # The light also moves with the hand, so only the step key's is all the machine's doing.
    for frames in (settings, lit) if hand == "step key" else (settings,):
        changes = [before != after for before, after in pairwise(frames)]
        assert sum(changes) > 5 and max(sum(changes[start : start + 50]) for start in range(400)) <= 3


def test_the_light_stays_with_the_hand_while_the_step_is_held_back():
    player = Player(blinker({}))
    player.down(player.pixel((5, 5)))
    player.move(player.pixel((8, 3)))
    player.wait(FRAME, FRAME)
    player.move(player.pixel((1, 8)))
    picture = player.session.picture()
    assert picture.on == {"key"} and picture.light.segments[0] == pytest.approx([1, 3, 1, 9])


def test_thinned_light_sets_no_switch_and_wins_nothing():
    level, tracer, at_key = blinker({"latch": True}, rays=5000), RunTracer(), State({"laser": 0})
    tracer.trace(level, State())
    preview = tracer.trace(level, at_key, in_motion=True)
    assert len(preview.light(0).power) < 500 and preview.light(0).readings["key"].power > 0.9
    assert preview.run.steps == (frozenset(),) and not preview.verdict.solved
    traced = tracer.trace(level, at_key)
    assert len(traced.run.steps) == 2 and traced.verdict.solved and len(traced.light(0).power) == 5000


def test_a_prediction_level_hides_its_run_until_the_beam_has_landed():
    player = aimed(blinker({}, prediction={}))
    assert watch(player, 2, lambda picture: (picture.on, picture.fills["key"], picture.echoes)) == [(set(), 0, ())]
    assert statuses(player) == ["0% of 25%"]
    player.key(pygame.K_SPACE, times=2)
    assert not next_notice(player.session) and watch(player, 0.9) == ["", "k"]
    assert ("miss", 0) not in player.session.cues
    player.key(pygame.K_SPACE)
    player.wait(0.5)
    assert ("miss", 0) in player.session.cues and statuses(player) == ["Blinks"] and player.state.shots == 1


def test_light_cut_in_an_earlier_step_is_reported():
    level = Level(
        max_bounces=0,
        laser=[{"at": [1, 3], "unless": "key"}],
        switch=[{"id": "key", "at": [3, 3], "through": True, "latch": True}],
        mirror=[{"line": [[8, 1], [8, 5]]}],
    )
    assert "allows 0 bounces" in Player(level).session.cut_notice


def test_an_edit_that_removes_the_switch_shows_at_once():
    playback = Playback(TracedRun.of(blinker({}), State({"laser": 0})))
    playback.skip()
    playback.show(TracedRun.of(Level(laser=[{"at": [1, 1]}]), State()), in_hand=True)
    assert playback.picture().on == set() and not press(playback, pygame.K_END)


def test_only_a_level_with_a_switch_has_a_timeline():
    levels = blinker(), Level(laser=[{"at": [1, 1]}])
    assert [PlayLayout(level, (900, 560)).timeline.height > 0 for level in levels] == [True, False]


def test_study_names_switches_doors_and_members():
    def words(level, state, step, point):
        bounce = bounce_near(TracedRun.of(level, state).light(step), point, 0.3, None)
        return bounce.title, bounce.remark

    assert words(game.parse_level(ERRANDS), ROD, 1, (9.8, 7)) == ("Door", "There while B is off")
    assert words(game.parse_level(ERRANDS), ROD, 1, (4, 7)) == ("Mirror", "Moved by A")
    assert words(blinker(), State({"laser": 0}), 0, (12.8, 3)) == ("Switch A", "")
    shield = game.parse_level(ERRANDS.replace("wall = [", 'wall = [{ line = [[-1, -1], [-1, 1]], part_of = "rod" }, '))
    assert words(shield, ROD, 0, (3, 3)) == ("Wall", "Part of rod")
