"""Play through the input layer."""

import time

import pygame
import pytest

import game
from game.app.play.hints import Hints
from game.app.play.hud.goals import arrange, goal_tip, in_row_order
from game.app.play.hud.notices import next_notice
from game.app.play.hud.overlay import readout_box
from game.app.play.hud.tray import dashes
from game.app.play.session import PlaySession
from game.files.level.catalog import campaign, examples
from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import Aim, solution_state
from tests.support.bench import bench, box
from tests.support.levels import PANES
from tests.support.player import CTRL, SHIFT, Player

BANK = {
    "laser": [{"id": "laser", "at": [2, 2], "angle": 0}],
    "mirror": [{"line": [[4, 8], [12, 8]]}],
    "wall": [{"polygon": box(7.5, 0, 8.5, 5)}],
    "target": [{"id": "goal", "at": [14, 2]}],
}


def bank(**keys):
    return Player(Level.model_validate(BANK | keys))


def with_rod(at=(4, 4), angle=0, **keys):
    return Player(bench(**keys), state=State(placed=(Placement(piece="rod", at=at, angle=angle),)))


def test_the_beam_follows_the_pointer_before_any_time_passes():
    player = bank()
    player.down(player.pixel((2, 2)))
    player.move(player.pixel((8, 8)))
    assert player.session.light.segments[0] == pytest.approx([2, 2, 8, 8])
    assert player.state == State()


def test_a_win_needs_the_mouse_released_and_half_a_second_of_light():
    player = bank()
    player.down(player.pixel((5, 3)))
    player.move(player.pixel((8, 8)))
    player.wait(2)
    assert player.session.verdict.solved and not player.wins
    assert "Let go" in next_notice(player.session)
    player.up()
    assert not next_notice(player.session)
    player.wait(0.4)
    assert not player.wins
    player.wait(3)
    assert player.wins == 1


def test_stepping_past_the_target_wins_nothing():
    player = bank()
    for _ in range(30):
        player.key(pygame.K_q)
        player.wait(0.3)
    assert player.state.aims == {"laser": 75} and not player.wins


def test_near_the_laser_aim_snaps_and_far_from_it_aim_is_fine():
    player, (x, y) = bank(), bank().pixel((2, 2))
    player.drag((x, y), (x + 60, y - 33))
    assert player.state.aims["laser"] % 2.5 == 0
    player.drag((x, y), (x + 600, y - 330))
    assert player.state.aims["laser"] == pytest.approx(28.8, abs=0.11)


def test_shift_gears_the_aim_down():
    player = bank()
    player.drag(player.pixel((5, 2)), player.pixel((5, 5)), mod=SHIFT)
    assert player.state.aims["laser"] == pytest.approx(9, abs=0.2)


def test_a_shaky_click_selects_and_moves_nothing():
    player = with_rod(at=(4.1, 4.1))
    before, (x, y) = player.state, player.pixel((4.1, 4.1))
    player.drag((x, y), (x + 3, y + 2))
    assert player.state == before and player.session.selected == 0


def test_a_piece_goes_from_the_tray_to_the_grid_and_back():
    player = Player(bench())
    player.drag(player.slot("rod"), player.pixel((6.06, 3.2)))
    assert player.state.placed == (Placement(piece="rod", at=(6, 3.25)),)
    player.drag(player.pixel((6, 3.25)), player.slot("prism"))
    assert player.state.placed == ()


def test_a_piece_between_the_tray_and_the_field_is_shown_the_way():
    player, errands = Player(bench()), []
    tray, spot = player.slot("rod"), player.pixel((6, 3.25))
    for start, way in ((tray, [(tray[0] + 10, tray[1]), spot]), (spot, [player.pixel((5, 3)), tray])):
        player.down(start)
        for pixel in way:
            player.move(pixel)
            errands.append(player.controller.tray_prompt)
        player.up()
    assert errands == ["Drag it onto the bench", "", "", "Let go to put it back"]


def test_the_readout_lies_below_a_piece_unless_it_would_hide_a_target():
    def readout(player):
        return readout_box(player.controller, player.grip(0), 120)

    clear = with_rod()
    assert readout(clear).top > clear.pixel((4, 4))[1]
    crowded = with_rod(target=[{"at": clear.camera.to_field(readout(clear).center)}])
    assert readout(crowded).bottom < crowded.pixel((4, 4))[1]


def test_the_readout_steps_aside_from_a_beam():
    player = with_rod(angle=135, laser=[{"at": [4, 7], "angle": 270}], at=(4.1, 4))
    upright = with_rod(angle=90, laser=[{"at": [4, 7], "angle": 270}], at=(4.1, 4))
    assert readout_box(player.controller, player.grip(0), 120).center[0] == pytest.approx(player.pixel((4.1, 4))[0])
    assert readout_box(upright.controller, upright.grip(0), 120).left > upright.pixel((4, 4))[0]


def test_right_click_puts_back_and_undo_and_redo_follow():
    player = with_rod()
    player.click(player.pixel((4.5, 4)), button=3)
    assert player.state.placed == ()
    player.key(pygame.K_z, CTRL)
    assert len(player.state.placed) == 1
    player.key(pygame.K_z, CTRL | SHIFT)
    assert player.state.placed == ()


def test_the_knob_turns_a_piece_where_it_stands():
    player = with_rod()
    player.drag(player.grip(0).knobs(player.camera)[1], player.pixel((3, 3)))
    assert player.state.placed == (Placement(piece="rod", at=(4, 4), angle=45),)


def test_the_wheel_keeps_turning_a_piece_that_swings_away_and_is_undone_at_once():
    player = with_rod()
    player.move(player.pixel((4.9, 4)))
    for _ in range(18):
        player.roll(1)
        player.wait(0.2)
    assert player.state.placed[0].angle == 45 and player.camera.zoom == 1
    player.key(pygame.K_z)
    assert player.state.placed[0].angle == 0


def test_a_drop_on_a_wall_returns_the_piece():
    player = with_rod(wall=[{"polygon": box(7, 1, 13, 7)}])
    player.drag(player.pixel((4, 4)), player.pixel((10, 4)))
    assert player.state.placed[0].at == (4, 4) and ("refuse", 0) in player.session.cues


@pytest.mark.parametrize("interruption", ["focus", "escape", "right button"])
def test_an_interrupted_drag_changes_nothing(interruption):
    player = with_rod()
    before = player.state
    player.down(player.pixel((4, 4)))
    player.move(player.pixel((9, 2)))
    {
        "focus": lambda: player.send(pygame.WINDOWFOCUSLOST),
        "escape": lambda: player.key(pygame.K_ESCAPE),
        "right button": lambda: player.click(player.pointer, button=3),
    }[interruption]()
    player.move(player.pixel((10, 2)))
    player.up()
    assert player.session.state == before


def test_the_keyboard_alone_walks_a_piece_through_a_wall():
    player = Player(bench(wall=[{"polygon": box(10, 0, 10.5, 8)}]))
    player.key(pygame.K_1 + [piece.id for piece in player.level.pieces].index("rod"))
    assert player.state.placed[0].at == (8, 4.5)
    player.key(pygame.K_RIGHT, times=20)
    player.key(pygame.K_DOWN, times=2)
    player.key(pygame.K_LEFT, SHIFT, times=3)
    player.key(pygame.K_e, times=4)
    assert player.state.placed == (Placement(piece="rod", at=(12.97, 4), angle=350),)
    player.key(pygame.K_DELETE)
    assert player.state.placed == ()


def test_a_click_on_the_tray_places_a_piece_in_a_zone():
    player = Player(bench(zone=[{"polygon": box(12.02, 2.02, 12.2, 2.2)}]))
    player.click(player.slot("ball"))
    assert player.state.placed[0].at == pytest.approx((12.11, 2.11))


def test_a_pivot_turns_within_its_range():
    pivot = {"id": "vane", "line": [[-1, 0], [1, 0]], "at": [8, 4], "turn": [-30, 30]}
    player = Player(bench(mirror=[pivot]))
    player.drag(player.pixel((8.9, 4)), player.pixel((8.2, 5)))
    assert player.state.aims == {"vane": 30}


def test_a_prediction_level_tells_nothing_until_the_fired_beam_lands():
    player = bank(prediction={}, par=1)
    player.aim("laser", 45)
    player.wait(1)
    assert player.session.picture().guide and player.session.verdict.missing[0].power == 0
    player.key(pygame.K_SPACE)
    player.wait(0.3)
    assert 0 < player.session.travelled < 17 and not player.session.verdict.solved
    player.wait(3)
    assert (player.wins, player.session.stars, player.state.shots) == (1, 3, 1)


def test_a_shot_is_charged_once_and_undo_refunds_none():
    player = bank(prediction={}, par=1)
    player.aim("laser", 20)
    player.key(pygame.K_SPACE, times=5)
    player.key(pygame.K_z)
    player.aim("laser", 45)
    player.key(pygame.K_SPACE)
    player.wait(3)
    assert (player.session.stars, player.state.shots) == (1, 2)


def test_after_a_win_only_more_stars_win_again():
    player = bank(gem=[{"at": [6, 6.08], "radius": 0.03}], target=[{"at": [14, 2], "radius": 0.5}])
    for degrees, wins in (45, 1), (44.8, 1), (45.6, 2):
        player.aim("laser", degrees)
        player.wait(1)
        assert player.wins == wins


def test_a_beam_that_the_bounce_limit_cuts_says_so():
    player = bank(max_bounces=0)
    assert not player.session.cut_notice
    player.aim("laser", 45)
    assert "allows 0 bounces" in player.session.cut_notice


def test_a_designer_is_told_of_cut_light_once_it_is_at_rest():
    session = PlaySession(game.parse_level(PANES), is_designing=True)
    told = session.cut_notice
    assert "% of the light is cut" in told and "min_power" in told
    session.do(Aim("laser1", 90))
    assert session.cut_notice == told
    session.update(1)
    assert not session.cut_notice
    assert not PlaySession(session.level).cut_notice


@pytest.mark.parametrize("is_designing", [False, True])
def test_thinned_light_raises_no_notice(is_designing):
    level = game.parse_level(
        "max_bounces = 0\nlaser = [{ at = [1, 4], rays = 5000, spread = 9, angle = 90 }]\n"
        "mirror = [{ line = [[9, 0], [9, 9]] }]"
    )
    session = PlaySession(level, is_designing=is_designing)
    assert not session.cut_notice
    session.do(Aim("laser1", 0))
    assert not session.cut_notice and len(session.light.power) < 5000
    session.update(1)
    assert "100% of the light is cut" in session.cut_notice


def test_no_bundled_level_opens_or_is_won_with_a_notice():
    for entry in (*campaign(), *examples()):
        level = game.load_level(entry.path)
        for state in (State(), *([solution_state(level)] if level.solution else [])):
            assert not PlaySession(level, state).cut_notice, entry.id


def test_dense_light_is_thinned_while_it_moves_and_whole_before_it_is_judged():
    player = bank(laser=[{"id": "laser", "at": [2, 2], "angle": 0, "rays": 5000, "width": 0.2}])
    player.wait(0.1)
    player.aim("laser", 45)
    assert len(player.session.light.power) < 200
    player.wait(0.5)
    assert len(player.session.light.power) == 10_000 and not player.wins
    player.wait(0.2)
    assert player.wins


def test_a_long_frame_before_the_release_does_not_count_toward_the_win():
    player = bank()
    player.aim("laser", 45)
    player.wait(5, step=5)
    assert not player.wins


def chip_words(player, room):
    chips = arrange(
        player.session.verdict.goals, lambda chip: len(chip.dials) + max(map(len, chip.possible_texts)), room
    )
    return [(len(chip.dials), chip.title, chip.status) for chip in chips]


def test_goals_share_their_words_as_room_runs_out_and_say_what_is_missing():
    gates = [{"at": [x, y], "through": True} for x, y in [(3, 2), (5, 2), (9, 4)]]
    player = bank(target=[*gates, {"at": [9, 7], "needs": 0.6, "bounces": [3, 3]}])
    target = 1, "Target, exactly 3 bounces", "0% of 60%"
    assert chip_words(player, 500)[1:] == [(1, "Middle gate", "Lit, 100%"), (1, "Right gate", "0% of 25%"), target]
    assert chip_words(player, 45) == [(3, "Right gate", "0% of 25%"), target]
    assert chip_words(player, 10) == [(1, "Right gate", "0% of 25%"), target]


def test_the_row_has_left_before_right_whatever_the_order_in_the_file():
    player = bank(target=[{"at": [14, 2]}, {"at": [9, 7], "color": "blue"}, {"at": [3, 6]}])
    row = in_row_order(player.level, player.session.verdict.goals)
    assert [goal.label for goal in row] == ["left target", "right target", "blue target"]


def test_a_goal_that_is_reached_in_vain_says_why():
    assert chip_words(bank(target=[{"at": [5, 2], "color": "blue"}]), 500) == [(1, "Blue target", "Needs blue")]
    assert chip_words(bank(target=[{"at": [5, 2], "band": [400, 420]}]), 500)[0][2] == "Needs 400–420 nm"


@pytest.mark.parametrize(
    ("color", "tip"),
    [("blue", "Blue target: 0% of 25% (only blue light counts)  ·  it gets red"), ("red", "Red target: lit, 100%")],
)
def test_a_goals_tip_says_what_it_gets(color, tip):
    session = bank(laser=[{"at": [2, 2], "color": "red"}], target=[{"at": [5, 2], "color": color}]).session
    assert goal_tip(session.goals[0], session.light) == tip


@pytest.mark.parametrize("room", range(10, 130, 10))
def test_goals_keep_their_places_whatever_the_light_does(room):
    sensors = [{"at": [x, 2], "below": 0.05, "through": True} for x in (4, 5, 6)]
    player = bank(target=[*sensors, {"at": [14, 2]}, {"at": [2, 7], "color": "blue"}])
    rows = set()
    for degrees in (0, 45, 90):
        player.aim("laser", degrees)
        rows.add(tuple(dials for dials, _, _ in chip_words(player, room)))
    assert len(rows) == 1


def test_a_refused_drop_says_why_until_the_next_move():
    player = bank(mirror=[{"id": "flat", "line": [[-1, 0], [1, 0]], "tray": 1}])
    player.drag(player.slot("flat"), player.pixel((8, 3)))
    assert player.session.refusal == "The piece went back: where you let go, it overlaps the wall."
    player.aim("laser", 20)
    assert not player.session.refusal


def test_the_wheel_turns_the_next_piece_as_soon_as_the_pointer_is_on_it():
    rods = tuple(Placement(piece="rod", at=(x, 4), angle=0) for x in (4, 10))
    player = Player(bench(), state=State(placed=rods))
    for rod in rods:
        player.move(player.pixel(rod.at))
        player.roll(2)
    assert [rod.angle for rod in player.state.placed] == [5, 5]


def test_in_the_tray_a_splitter_that_reflects_more_has_longer_dashes():
    drawn = [dashes((0, 0), (50, 0), reflectance) for reflectance in (0.25, 1 / 3, 0.5)]
    assert [line[-1][1] for line in drawn] == [pytest.approx((50, 0))] * 3
    assert [line[0][1][0] for line in drawn] == pytest.approx([50 / 13, 50 / 10, 50 / 7])


def test_a_ghost_replaces_the_region_and_acting_on_it_points_to_the_next_hint():
    hints, seen = Hints(bank(solution={"aim": {"laser": 45}}).level), []
    for _ in range(3):
        hints.ask(State())
        while not hints.update():
            time.sleep(0.01)
        seen.append((bool(hints.region), bool(hints.ghosts)))
    assert seen == [(False, False), (True, False), (False, True)]
    assert hints.line(State()) == "Hint 3 of 3:  Aim along the ghost."
    assert hints.line(State(aims={"laser": 40})).endswith("Then ask again.")
