"""Touchpads, keyboard layouts and displays, in the real window."""

import shutil
import tomllib

import pygame
import pytest

from game.app.platform.window import opening_rect
from game.files.saves.progress import Saves
from tests.support.window import Game, needs_window

LEVEL = '[[laser]]\nid = "laser"\nat = [2, 2]\nangle = 0\n\n[[target]]\nat = [1, 8]\n'
PLAYING = "showing == 'PlayScreen' and not screen.controller.view.moving"
AIM = "round(screen.session.state.aims.get('laser', 0), 6)"
IMGUI = "__import__('imgui_bundle').imgui"
# X's codes for keys, by their place on a US keyboard.
KEYCODES = {
    name: str(first + offset)
    for first, row in ((10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl;"), (52, "zxcvbnm,./"))
    for offset, name in enumerate(row)
} | {"ctrl": "37"}

needs_layouts = pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")


@pytest.fixture
def level(tmp_path):
    Saves(tmp_path).keep_settings({"reduced_motion": True, "quality": "low"})
    (path := tmp_path / "level.toml").write_text(LEVEL)
    return path


def scroll(game, dx, dy, times):
    game.ask(f"__import__('tests.support.touchpad', fromlist=['']).scroll({dx}, {dy}, {times})")


def press_places(game, *chords):
    for chord in chords:
        game.key("+".join(KEYCODES[name] for name in chord.split("+")))


@needs_window
@pytest.mark.slow
def test_a_touchpad_turns_and_zooms_as_far_as_a_wheel_and_shift_is_fine_either_way_round(tmp_path, level):
    with Game("play", level, home=tmp_path, size=(640, 400)) as game:
        game.wait(PLAYING)
        game.move(game.ask("screen.controller.view.camera.to_pixel((2, 2))"))
        scroll(game, 0, 1 / 16, times=64)
        assert game.ask(AIM) == 10
        scroll(game, 0, -0.75, times=4)
        scroll(game, 1, 0, times=2)
        assert game.ask(AIM) == 2.5
        game.xdotool("keydown", "Shift_L")
        game.ask("True")
        scroll(game, 0, 0.25, times=8)
        assert game.ask(AIM) == 2.7
        scroll(game, -1, 0, times=3)  # The wheel turned up with Shift, on macOS.
        assert game.ask(AIM) == 3
        game.xdotool("keyup", "Shift_L")

        game.move(game.ask("screen.controller.view.camera.to_pixel((9, 5))"))
        game.wait("not screen.controller.nudges.is_turning")
        scroll(game, 0, 1 / 8, times=24)
        assert game.ask("screen.controller.view.camera.zoom") == pytest.approx(1.18**3)


@needs_window
@pytest.mark.slow
def test_a_touchpad_scrolls_the_inspector_as_far_as_a_wheel(tmp_path, level):
    level.write_text("".join(f"[[target]]\nat = [{x / 4}, 4]\nradius = 0.1\n" for x in range(1, 40)))
    scrolled = f"max(window.scroll.y for window in {IMGUI}.get_current_context().windows)"
    with Game("edit", level, home=tmp_path, size=(900, 560)) as game:
        game.wait("showing == 'EditorScreen'")
        x, y = game.ask("screen.layout.side.center")
        game.click((x, y), button=5)
        by_wheel = game.wait(scrolled)
        game.click((x, y), button=4)
        game.wait(f"{scrolled} == 0")
        scroll(game, 0, -1 / 8, times=8)
        assert game.wait(scrolled) == by_wheel


@needs_window
@pytest.mark.slow
@needs_layouts
def test_letters_are_as_printed_and_where_a_layout_has_none_as_on_a_us_keyboard(tmp_path, level):
    with Game("play", level, home=tmp_path, size=(640, 400), layout="ru") as game:
        game.wait(PLAYING)
        game.click(game.ask("screen.controller.view.camera.to_pixel((2, 2))"))
        # The places of Q, E and Z, and the place of a US shortcut that is something else here.
        for layout, q, e, z, idle in [
            ("ru", "q", "e", "z", "u"),
            ("gr", "q", "e", "z", "u"),
            ("il", "q", "e", "z", "u"),
            ("fr", "a", "e", "w", "q"),
            ("us dvorak", "x", "d", "/", "q"),
            ("de", "q", "e", "y", "u"),
        ]:
            game.set_layout(*layout.split())
            press_places(game, q, idle, q, q, e)
            assert game.ask(AIM) == 5, layout
            for _ in range(4):  # In a slow run the steps are separate moves.
                press_places(game, f"ctrl+{z}")
            assert game.ask(AIM) == 0, layout


@needs_window
@pytest.mark.slow
@needs_layouts
@pytest.mark.parametrize(("layout", "typed"), [("ru", "фыв"), ("gr", "ασδ")])
def test_the_editor_and_its_text_fields_take_shortcuts_and_text_in_another_alphabet(tmp_path, level, layout, typed):
    level.write_text(f'name = "Old"\n{LEVEL}')
    with Game("edit", level, home=tmp_path, size=(900, 560), layout=layout) as game:
        game.wait("showing == 'EditorScreen'")
        game.press("tab level")
        game.click(game.wait("screen.inspector.boxes['name',].center"))
        game.wait("shell.gui.typing")
        game.key("End")
        press_places(game, "ctrl+a", "a", "s", "d")
        game.wait(f"screen.workspace.session.document.data['name'] == {typed!r}")
        press_places(game, "ctrl+a", "ctrl+c")
        game.key("End")
        press_places(game, "ctrl+v")
        game.wait(f"screen.workspace.session.document.data['name'] == {typed * 2!r}")
        game.key("Return")
        game.wait("not shell.gui.typing")
        press_places(game, "ctrl+s")
        game.wait("not screen.workspace.file.is_dirty")
        assert tomllib.loads(level.read_text(encoding="utf-8"))["name"] == typed * 2
        press_places(game, "ctrl+z")
        assert game.ask("screen.workspace.file.is_dirty")


@needs_window
@pytest.mark.slow
def test_imgui_draws_on_every_pixel_of_a_window_of_any_size(tmp_path):
    viewports = f"""[
        [int(length * {IMGUI}.get_io().display_framebuffer_scale.x) for length in {IMGUI}.get_io().display_size]
        for pixels in {{}}
        for density in [__import__('game.app.platform.window', fromlist=['']).density_for(pixels, 1)]
        for frame in [shell.gui.frame((pixels[0] / density, pixels[1] / density), density, 0)]
        if (frame.__enter__(), frame.__exit__(None, None, None))
    ]"""
    sizes = [[3024, 1964], [2880, 1800], [3456, 2234], [2256, 1504], [1366, 768], [1001, 777], [5120, 2880]]
    with Game(home=tmp_path, size=(320, 240)) as game:
        assert game.ask(viewports.format(sizes)) == sizes


@pytest.mark.parametrize(
    ("usable", "borders", "expected"),
    [
        ((0, 0, 1920, 1040), (31, 8, 8, 8), (320, 171, 1280, 720)),
        ((0, 0, 1280, 672), (31, 8, 8, 8), (8, 31, 1264, 633)),  # 1920×1080 at 150%, with a task bar
        ((64, 25, 960, 743), (0, 0, 0, 0), (64, 36, 960, 720)),
    ],
)
def test_the_window_opens_with_its_frame_in_the_usable_part_of_the_display(usable, borders, expected):
    assert opening_rect(pygame.Rect(usable), borders) == expected
