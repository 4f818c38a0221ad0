"""The tools in the real window, by the mouse alone."""

import numpy as np
import pytest

from tests.support.window import Game, needs_window

LEVEL = """
laser = [{ at = [1, 4] }]
target = [{ at = [3, 1] }]
glass = [{ circle = { center = [13, 2], radius = 0.6 } }]
mirror = [{ id = "vane", line = [[-1, 0], [1, 0]], at = [8, 4], angle = 45, turn = true }, { line = [[9, 6], [15, 6]] }]
"""


@needs_window
@pytest.mark.slow
def test_each_tool_draws_and_the_mouse_works_it(tmp_path):
    (tmp_path / "tools.toml").write_text(LEVEL)
    with Game("play", tmp_path / "tools.toml", home=tmp_path) as game:
        game.wait("showing == 'PlayScreen'")

        def pixel(*point):
            return game.wait(f"not screen.controller.view.moving and screen.play.tools.camera.to_pixel({point})")

        def brightness(*point):
            x, y = map(round, pixel(*point))
            return np.array(game.screenshot().convert("L"))[y - 3 : y + 4, x - 3 : x + 4].max()

        game.press("tools")
        game.move(pixel(8, 7))
        assert game.ask("screen.play.tools.reading.degrees") == pytest.approx(90)
        game.drag(pixel(8, 7), pixel(7, 7), pixel(5, 7))
        assert game.ask("screen.session.state.aims['vane']") == 67.5
        game.press("quarter turn")
        assert game.ask("screen.session.state.aims['vane']") == 157.5

        assert brightness(13, 2.9) < 60
        game.press("foci")
        game.press("image")
        game.click(pixel(14, 6))
        game.press("ruler")
        game.drag(pixel(3, 1), pixel(3, 11))
        assert game.ask("screen.play.tools.ruler.length") == pytest.approx(10)
        assert min(brightness(13, 2.9), brightness(13, 10.6), brightness(3, 8)) > 80
        game.press("tools")
        assert brightness(3, 8) < 60
