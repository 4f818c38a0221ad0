"""A machine in the real window: its timeline, a reload, the win, and study mode."""

import pytest
from PIL import ImageChops

from tests.support.runs import ERRANDS
from tests.support.window import Game, needs_window

pytestmark = [needs_window, pytest.mark.slow]

PLAYBACK = "screen.session.playback"


def test_a_machine_is_stepped_through_reloaded_won_and_studied(tmp_path):
    path = tmp_path / "errands.toml"
    path.write_text(ERRANDS.replace("[14, 7]", "[14, 5]"))
    with Game("play", path, home=tmp_path) as game:
        game.wait("showing == 'PlayScreen'")
        slot = game.ask("screen.controller.layout.slots['rod'].center")
        game.drag(slot, game.ask("screen.controller.view.camera.to_pixel((4, 3))"), release=False)
        game.wait("len(screen.session.picture().echoes) == 2")
        game.xdotool("mouseup", 1)
        game.wait(f"{PLAYBACK}.is_over and not {PLAYBACK}.moving")
        opened = game.screenshot()

        game.press("run back")
        game.wait(f"screen.session.picture().on == {{'key'}} and not {PLAYBACK}.moving")
        x, y = game.ask("screen.controller.view.camera.to_pixel((12, 7))")
        assert ImageChops.subtract(opened, game.screenshot()).getpixel((round(x), round(y)))[0] > 100
        game.click(game.ask("shell.controls.shown['run track'].box.at(0.1, 0.5)"))
        assert game.ask(f"{PLAYBACK}.step") == 0
        game.key("bracketright")
        assert game.ask(f"{PLAYBACK}.step") == 1

        path.write_text(ERRANDS)
        game.wait("showing == 'WinScreen' and not screen.moving")
        game.press("study")
        assert game.wait("showing == 'StudyScreen' and sorted(screen.picture.on)") == ["gate", "key"]
        game.key("bracketleft")
        game.wait("screen.picture.on == {'key'} and screen.picture.met == {'first'}")
