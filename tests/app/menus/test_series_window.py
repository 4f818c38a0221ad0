"""The daily puzzle and the endless run, in the real window."""

import datetime

import pytest

from game.files.saves.progress import Saves
from game.puzzle.model.state import State
from game.solver.generator.series import BoardDaily, Daily, from_id, level_of
from tests.support.window import Game, needs_window

pytestmark = [needs_window, pytest.mark.slow]
PLAYING = "showing == 'PlayScreen' and screen.play.source.key"


def test_a_past_daily_is_chosen_by_keys_timed_and_copied(tmp_path):
    today = datetime.date.today()
    first = (today.replace(day=1) - datetime.timedelta(1)).replace(day=1)
    monday = first + datetime.timedelta(-first.weekday() % 7)
    Saves(tmp_path).keep_position(Daily(monday).id, State(shots=1))
    with Game(home=tmp_path) as game:
        game.press("daily")
        game.key("Prior")
        if game.ask("str(screen.chosen)") != str(week_on := monday + datetime.timedelta(7)):
            game.press(f"day {week_on}")
        game.key("Up")
        game.wait("'classic' in shell.controls.shown")
        game.key("Return")
        assert game.wait(PLAYING) == BoardDaily(monday).id
        game.wait("screen.play.keeper.clock != '0:00'")
        game.key("Escape")
        paused_at, now = game.wait("showing == 'PauseScreen' and (screen.play.keeper.clock, shell.time)")
        game.wait(f"shell.time > {now} + 1.1")
        assert game.ask("screen.play.keeper.clock") == paused_at
        game.key("Escape")
        game.play_solution(level_of(BoardDaily(monday)))
        game.wait("showing == 'WinScreen'")
        game.press("result")
        assert "no hints" in game.wait("pygame.scrap.get_text()")
        game.press("next")
        assert game.wait("showing == 'CalendarScreen' and str(screen.chosen)") == str(monday)
        game.quit()


def test_a_run_scores_resumes_after_a_kill_and_ends(tmp_path):
    Saves(tmp_path).keep_new_run(1)
    for number in 0, 1:
        Saves(tmp_path).keep_round(1, number, None)
    with Game(home=tmp_path) as game:
        game.press("endless")
        game.press("play")
        game.play_solution(level_of(from_id(game.wait(PLAYING))))
        game.wait("showing == 'WinScreen'")
        game.kill()
        game.start()
        game.press("endless")
        game.press("play")
        for number in 3, 4:
            game.wait(f"({PLAYING}) == 'endless-v2-1-{number}'")
            game.press("menu")
            game.press("skip")
        game.wait("showing == 'EndlessScreen'")
        game.quit()
    (run,) = Saves(tmp_path).runs
    assert (run.ended, run.solved, run.skips_left) == (True, 1, 0) and run.score >= 100
