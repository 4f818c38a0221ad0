"""Bests, the clock, streaks and points, as the play screen keeps them."""

import datetime

import pytest

from game.app.menus.calendar import day_status, months_on
from game.app.menus.title import menu_notes
from game.app.play.daily import clock_text, longest_streak, result_text, streak
from game.app.play.endless import best_runs, current_run, round_points
from game.app.play.scorekeeper import Scorekeeper
from game.app.play.session import PlaySession
from game.app.play.source import LevelSource
from game.app.play.win_figures import win_figures
from game.files.level.catalog import campaign, examples, has_gem
from game.files.level.reader import load_level
from game.files.saves.progress import Saves
from game.puzzle.model.state import Placement, State
from game.solver.generator.series import BoardDaily, BoardRound
from tests.support.bench import bench

TODAY = datetime.date(2026, 12, 24)
RODS = tuple(Placement(piece="rod", at=(x, 4)) for x in (4, 8))
LEVEL = bench(solution={"place": [{"piece": "rod", "at": [4, 4]}]})


def ago(*days):
    return {TODAY - datetime.timedelta(each) for each in days}


def keeper_of(home, puzzle=None):
    return Scorekeeper(Saves(home), LevelSource(LEVEL, puzzle.id if puzzle else "level", timed=puzzle), TODAY)


def win(keeper, placed=RODS):
    session = PlaySession(LEVEL, State(placed=placed))
    assert any(session.update(0.3) for _ in range(5))
    keeper.win(session)
    keeper.saves.keep_win(keeper.source.key, session.state, session.stars)
    return session


def test_a_better_position_with_no_more_stars_is_a_new_best(tmp_path):
    session = win(keeper := keeper_of(tmp_path))
    assert win_figures(keeper, LEVEL)[0] == ("PIECES", "2", "best known 1", False)
    session.put_back(0)
    assert keeper.watch(session) == ""
    assert not session.update(1)
    assert [keeper.watch(session), keeper.watch(session)] == ["New best: fewest pieces, 1", ""]
    assert win_figures(keeper, LEVEL)[0] == ("PIECES", "1", "new best, was 2  ·  best known 1", True)
    win(keeper := keeper_of(tmp_path))
    assert win_figures(keeper, LEVEL)[0].note == "your best 1  ·  best known 1"


def test_a_level_reloaded_in_a_winning_position_sets_no_best(tmp_path):
    win(keeper := keeper_of(tmp_path))
    reloaded = PlaySession(bench(target=[{"at": [5, 8.5]}]), State(placed=RODS))
    reloaded.stars = 3
    reloaded.update(1)
    assert (keeper.watch(reloaded), keeper.saves.record("level").path) == ("", 14.75)


def test_a_win_saved_with_no_path_is_measured_when_its_level_opens(tmp_path):
    Saves(tmp_path).keep_win("level", State(placed=RODS), 3)
    assert keeper_of(tmp_path).before[3:6] == (2, 14.75, True)


def test_the_clock_survives_a_kill_counts_hints_and_stops_at_the_win(tmp_path):
    puzzle, hint = BoardDaily(TODAY), object()
    killed = keeper_of(tmp_path, puzzle)
    for _ in range(62):
        killed.tick(1, None)
    keeper = keeper_of(tmp_path, puzzle)
    assert (keeper.clock, day_status(keeper.saves, TODAY)) == ("1:00", "begun")
    for shown in hint, hint, None:
        keeper.tick(1, shown)
    win(keeper)
    keeper.tick(30, object())
    saves = Saves(tmp_path)
    assert result_text(saves, puzzle) == "Beamwright daily, Thu 24 Dec 2026 ●●●●○○○\nSolved in 1:03 · 1 hint · streak 1"
    assert (day_status(saves, TODAY), menu_notes(saves, TODAY)["daily"]) == ("on time", "solved  ·  streak 1")


@pytest.mark.parametrize("day", sorted(ago(1, -1)))
def test_another_days_puzzle_adds_nothing_to_the_streak(tmp_path, day):
    win(keeper := keeper_of(tmp_path, BoardDaily(day)))
    assert (keeper.saves.days_on_time, day_status(keeper.saves, day)) == (set(), "late")


def test_streaks():
    assert [streak(ago(*days), TODAY) for days in [(), (0, 1, 3), (1, 2), (2, 3)]] == [0, 2, 2, 0]
    assert [longest_streak(ago(*days)) for days in [(), (0, 2, 3, 4, 6)]] == [0, 3]
    assert [clock_text(seconds) for seconds in (0, 59.9, 3725)] == ["0:00", "0:59", "1:02:05"]


def test_turning_the_month_stays_on_days_that_have_a_puzzle():
    assert months_on(datetime.date(2024, 3, 31), -1, TODAY) == datetime.date(2024, 2, 29)
    assert months_on(datetime.date(2026, 11, 30), 1, TODAY) == months_on(TODAY, 1, TODAY) == TODAY


def test_points():
    assert [round_points(1, seconds, 0) for seconds in (0, 60, 120, 999)] == [150, 125, 100, 100]
    assert [round_points(7, 1200, hints) for hints in (0, 1, 9)] == [700, 525, 0]


def test_a_run_scores_a_round_once_and_resumes_after_other_levels(tmp_path):
    Saves(tmp_path).keep_new_run(5)
    for puzzle in BoardRound(5, 0), BoardRound(5, 0), BoardRound(6, 1), None:
        keeper = keeper_of(tmp_path, puzzle)
        keeper.tick(60, None)
        win(keeper)
    saves = Saves(tmp_path)
    assert (current_run(saves).rounds, menu_notes(saves, TODAY)["endless"]) == ((125,), "round 2")
    saves.keep_run_ended(5)
    assert (current_run(saves), best_runs(saves)[0].score) == (None, 125)


def test_the_map_finds_the_gems_that_the_levels_have():
    for entry in (*campaign(), *examples()):
        assert has_gem(entry.path) == bool(load_level(entry.path).gem), entry.id
