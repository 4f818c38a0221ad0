"""The ways into study mode that need no win, in the real window."""

import pytest

from tests.support.command import beamwright
from tests.support.window import Game, needs_window


@needs_window
@pytest.mark.slow
def test_a_scene_opens_study_mode_and_shows_virtual_rays_there(tmp_path):
    with Game("play", "magnifier", home=tmp_path) as game:
        game.wait("showing == 'PlayScreen'")
        game.press("study")
        game.wait("showing == 'StudyScreen'")
        x, y = map(round, game.wait("not screen.view.moving and screen.view.camera.to_pixel((5, 7.35))"))
        row = x - 12, y - 2, x + 12, y + 3
        assert game.screenshot().convert("L").crop(row).getextrema()[1] < 70
        game.press("virtual rays")
        game.wait("screen.study.shows_virtual_rays")
        assert game.screenshot().convert("L").crop(row).getextrema()[1] > 100


@needs_window
@pytest.mark.slow
def test_a_puzzle_that_is_not_won_keeps_it_shut(tmp_path):
    with Game("play", "bank-shot", home=tmp_path) as game:
        game.wait("showing == 'PlayScreen'")
        assert not game.ask("screen.play.may_study")


def test_a_solution_is_shown_only_for_study():
    run = beamwright("play", "bank-shot", "--solution")
    assert run.code == 2
    assert "--study" in run.err
