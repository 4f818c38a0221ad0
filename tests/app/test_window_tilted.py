"""The tilted bench and the trophy in a real window, under real mouse events."""

import pytest

from tests.support.window import Game, needs_window

pytestmark = [needs_window, pytest.mark.slow]

LEVEL = """
laser = [{ id = "laser", at = [2, 2], angle = 0, turn = false }]
mirror = [{ id = "rod", line = [[-0.6, -0.6], [0.6, 0.6]], tray = 1 }]
target = [{ at = [8, 7] }]
"""
VIEW = "screen.controller.view"


def flick(game, start, button):
    """In one run of xdotool, because a hand that stops before it lets go does not flick."""
    x, y = map(round, start)
    game.drag((x, y), button=button, release=False)
    game.xdotool(*(word for step in range(1, 5) for word in ("mousemove", x + 12 * step, y)), "mouseup", button)


def is_turning(game, pose):
    return len({tuple(game.ask(pose)) for _ in range(4)}) > 1


def test_the_bench_is_flicked_and_stopped_and_a_level_is_won_on_it(tmp_path):
    (path := tmp_path / "level.toml").write_text(LEVEL)
    with Game("play", path, home=tmp_path) as game:
        game.press("tilt")
        game.wait(f"{VIEW}.camera.tilt == 1")
        flick(game, (600, 200), button=3)
        assert is_turning(game, f"{VIEW}.camera.pose")
        game.click((600, 200))
        assert not is_turning(game, f"{VIEW}.camera.pose")
        assert not game.ask(f"{VIEW}.is_home")

        slot, spot = game.ask(f"screen.controller.layout.slots['rod'].center, {VIEW}.camera.to_pixel((8, 2))")
        game.drag(slot, (640, 300), spot)
        game.wait("showing == 'WinScreen'")
        assert game.ask("screen.play.controller.view.camera.tilt") == 1


def test_the_trophy_is_flicked_and_stopped(tmp_path):
    with Game(home=tmp_path) as game:
        game.press("levels")
        center = game.wait("not shell.ui.moving and shell.controls.shown['trophy'].box.center")
        flick(game, center, button=1)
        assert is_turning(game, "screen.trophy.turn")
        game.click(center)
        assert not is_turning(game, "screen.trophy.turn")
