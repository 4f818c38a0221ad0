"""The real game in a real window, under Xvfb, worked by real mouse and key events."""

import os
import subprocess
import sys

import pytest

from game import load_level
from game.files.level.catalog import campaign
from game.files.saves.progress import Saves
from game.files.saves.share_codes import encode
from game.files.saves.shared_level import fingerprint
from game.puzzle.model.state import Placement, State
from tests.support.window import ROOT, Game, needs_window

pytestmark = needs_window

PERISCOPE = """
name = "100% ##periscope"
par = 1

[[laser]]
id = "laser"
at = [2, 2]
angle = 0

[[mirror]]
id = "rod"
line = [[-0.75, 0], [0.75, 0]]
tray = 2

[[target]]
at = [8, 7]
"""
PLAYING = "showing == 'PlayScreen' and not screen.controller.view.moving"
PLACED = "[(*each.at, each.angle) for each in screen.session.state.placed]"
FRAMES = "__import__('imgui_bundle').imgui.get_frame_count()"
TOASTS = "' '.join(toast.text for toast in shell.toasts.shown)"


@pytest.fixture
def periscope(tmp_path):
    """A level in the player's folder. Motion is reduced, since animations only make a test wait."""
    Saves(tmp_path).keep_settings({"reduced_motion": True, "quality": "low"})
    path = tmp_path / "levels" / "periscope.toml"
    path.parent.mkdir()
    path.write_text(PERISCOPE)
    return path


def on_screen(game, point):
    return game.ask(f"screen.controller.view.camera.to_pixel({tuple(point)})")


def test_from_the_title_a_level_is_won_with_the_mouse_and_the_next_one_opens(tmp_path):
    first = load_level(campaign()[0].path)
    with Game(home=tmp_path) as game:
        game.press("play")
        game.wait(PLAYING)
        game.play_solution(first)
        game.wait("showing == 'WinScreen'")
        assert max(game.screenshot().convert("L").getextrema()) > 240
        game.press("next")
        game.wait(f"{PLAYING} and screen.play.source.key == {campaign()[1].id!r}")
        game.press("menu")
        game.press("skip")
        game.wait(f"{PLAYING} and screen.play.source.key == {campaign()[2].id!r}")
        game.press("menu")
        game.press("levels")
        game.wait("all(screen.thumbnails.textures[entry.id] for entry in screen.entries)")
        assert game.ask("[shell.saves.record(entry.id).skipped for entry in screen.entries[:2]]") == [False, True]


@pytest.mark.slow
def test_a_board_keeps_its_marks_and_is_won_with_clicks_and_keys(tmp_path, periscope):
    periscope.write_text("challenge = true\nboard = { step = 1 }\n" + PERISCOPE)
    marks = "sorted(screen.play.marks.by_hole.items())"
    with Game("play", periscope, home=tmp_path) as game:
        game.wait(PLAYING)
        game.click(on_screen(game, (4, 5)), button=3)
        game.press("pencil")
        game.click(on_screen(game, (8, 2)))
        game.key("m")
        game.press("pencil")
        game.click(on_screen(game, (7, 3)))
        game.click(on_screen(game, (7, 3)))
        assert game.ask(PLACED) == [[7, 3, 315]]

        game.kill()
        game.start("play", periscope)
        game.wait(PLAYING)
        assert game.ask(marks) == [[[4, 5], "cannot"], [[8, 2], "must"]]
        game.key("Tab", "Tab", "Return", "Right", "Down", "q", "q", "Return")
        game.wait("showing == 'WinScreen'")
        game.press("replay")
        assert game.wait(PLAYING) and game.ask(marks) == []


@pytest.mark.slow
def test_place_turn_undo_get_killed_win_quit_and_find_it_all_again(tmp_path, periscope):
    with Game("play", periscope, home=tmp_path) as game:
        game.wait(PLAYING)
        game.drag(game.ask("screen.controller.layout.slots['rod'].center"), on_screen(game, (8, 2)))
        game.click(on_screen(game, (8, 2)), button=4)
        assert game.ask(PLACED) == [[8, 2, 2.5]]
        game.press("undo")
        assert game.ask(PLACED) == [[8, 2, 0]]

        game.kill()
        game.start("play", periscope)
        game.wait(PLAYING)
        assert game.ask(PLACED) == [[8, 2, 0]]
        game.drag(on_screen(game, (9.08, 2)), on_screen(game, (8.8, 2.8)))
        game.wait("showing == 'WinScreen'")
        game.press("levels")
        game.press("back")
        game.press("quit")
        assert game.wait_for_exit() == 0

        game.start()
        game.press("levels")
        game.press("shelf Your levels")
        assert game.ask("[shell.saves.record(entry.id).stars for entry in screen.entries]") == [3]


@pytest.mark.slow
def test_the_keyboard_alone_changes_a_setting_wins_and_shares_the_win(tmp_path, periscope):
    with Game("play", periscope, home=tmp_path, size=(800, 600)) as game:
        game.wait(PLAYING)
        game.key("Escape", "Down", "Down", "Down", "Return")
        game.wait("showing == 'SettingsScreen'")
        game.key("Left", "Escape", "Escape")
        assert game.ask("shell.saves.settings['volume']") == 0.65
        game.key("1", *["Down"] * 10, *["q"] * 18)
        game.wait("showing == 'WinScreen' and not screen.moving")
        game.key("ctrl+c", "Escape", "r")
        assert game.ask(PLACED) == []
        game.key("ctrl+v")
        game.wait("showing == 'WinScreen'")


@pytest.mark.slow
def test_a_code_of_a_file_holds_no_path_and_opens_a_friends_copy(tmp_path, periscope):
    mine = tmp_path / "mine.toml"
    mine.write_text("# Another copy\n" + PERISCOPE)
    code = encode(fingerprint(load_level(mine)), State({}, (Placement(piece="rod", at=(8, 2), angle=45),)))
    with Game("play", code, "--level", mine, home=tmp_path, size=(800, 600)) as game:
        game.wait("showing == 'WinScreen' and not screen.moving")
        game.key("ctrl+c")
        assert game.ask("pygame.scrap.get_text()") == game.ask(f"shell.saves.record({str(mine)!r}).code") == code
        game.kill()
        mine.unlink()
        game.start("play", "bank-shot")
        game.wait(PLAYING)
        game.ask(f"pygame.scrap.put_text({encode('level-' + 'a' * 14, State())!r})")
        game.key("ctrl+v")
        game.wait(f"'a level file that you do not have' in {TOASTS}")
        game.ask(f"pygame.scrap.put_text({code!r})")
        game.key("ctrl+v")
        game.wait("showing == 'WinScreen' and screen.play.source.key == 'user/periscope'")


@pytest.mark.slow
def test_a_saved_file_reloads_and_a_broken_one_leaves_the_last_good_level(tmp_path, periscope):
    (tmp_path / "dropped.toml").write_text('name = "Dropped"')
    with Game("play", periscope, home=tmp_path) as game:
        game.wait(PLAYING)
        game.drag(on_screen(game, (2, 2)), on_screen(game, (5, 5)))
        periscope.write_text(PERISCOPE.replace("tray", "trey"))
        assert game.wait("[problem.line for problem in screen.watcher.problems]") == [13]
        assert game.ask("'problems' in shell.controls.shown and len(screen.session.level.pieces)") == 1
        periscope.write_text(PERISCOPE.replace("[8, 7]", "[12, 7]") + "[solution]")
        game.wait("screen.session.level.target[0].at == (12, 7) and not screen.watcher.problems")
        assert "but the solution does not win" in game.ask(TOASTS)
        assert game.ask("screen.session.state.aims") == {"laser": 45}
        coordinates = "__import__('game.app.play.hud.bars', fromlist=['']).pointer_coordinates(screen.play)"
        assert game.ask(coordinates).endswith("[5.0, 5.0]")

        game.post("DROPFILE", file=str(tmp_path / "missing.toml"))
        game.wait(f"'missing.toml' in {TOASTS}")
        game.post("DROPFILE", file=str(tmp_path / "dropped.toml"))
        game.wait("screen.session.level.name == 'Dropped'")
        game.resize(2, 2)
        game.resize(1280, 720)
        game.wait("not screen.moving")
        frames = game.ask(FRAMES)
        game.wait(f"shell.time > {game.ask('shell.time') + 1}")
        assert game.ask(FRAMES) - frames < 8, "a still scene should not be drawn again and again"
        game.quit()


@pytest.mark.slow
def test_hints_a_damaged_save_the_daily_puzzle_and_the_endless_run(tmp_path, periscope):
    Saves(tmp_path).keep_skip("user/periscope")
    next((tmp_path / "saves").glob("user-periscope*")).write_text("{")
    with Game("play", periscope, home=tmp_path, size=(800, 600)) as game:
        game.wait(f"'damaged' in {TOASTS}")
        for step in 1, 2, 3:
            game.press("hint")
            game.wait(f"screen.play.hints.step == {step} and not screen.play.hints.thinking")
        assert game.ask("len(screen.play.hints.ghosts)") == 1
        for entry, key in ("daily", "daily-v2-"), ("endless", "endless-v2-"):
            game.press("menu")
            game.press("title")
            game.press(entry)
            game.press("play")
            game.wait(f"{PLAYING} and screen.play.source.key.startswith({key!r})")
        game.press("menu")
        game.press("skip")
        game.wait("screen.play.source.caption.startswith('Round 2')")
        game.quit()


@pytest.mark.parametrize("lack", [{"DISPLAY": ""}, {"SDL_VIDEODRIVER": "dummy"}], ids=["no display", "no OpenGL"])
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a desktop")
def test_a_machine_that_cannot_open_the_window_is_told_what_to_install(tmp_path, lack):
    env = {name: value for name, value in os.environ.items() if name not in ("SDL_VIDEODRIVER", "WAYLAND_DISPLAY")}
    env |= {"BEAMWRIGHT_HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path), **lack}
    done = subprocess.run([sys.executable, "-m", "game"], cwd=ROOT, env=env, capture_output=True, text=True, timeout=99)
    assert done.returncode == 2 and "apt install libgl1" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.slow
def test_the_win_card_hides_no_button_and_what_follows_it_is_about_what_is_left(periscope, tmp_path):
    periscope.write_text(PERISCOPE + "[[gem]]\nat = [12, 4]\n")
    with Game("play", periscope, home=tmp_path) as game:
        game.wait(PLAYING)
        menu = game.wait("shell.controls.shown['menu'].box")
        corner = (menu[0], menu[1], menu[0] + menu[2], menu[1] + menu[3])
        assert game.screenshot().crop(corner).convert("L").getextrema()[1] > 100
        place = "__import__('game.puzzle.rules.moves', fromlist=['Place']).Place('rod', (8, 2), 45)"
        game.ask(f"screen.session.do({place})")
        left, top, width, height = game.wait("not shell.ui.moving and shell.controls.shown['next'].box")
        button = (left, top, left + width, top + height)
        game.move(game.ask("shell.controls.shown['study'].box.center"))
        with_tip = game.screenshot()
        game.move((640, 300))
        assert with_tip.crop(button).tobytes() == game.screenshot().crop(button).tobytes()
        assert with_tip.crop(corner).convert("L").getextrema()[1] < 40

        game.press("study")
        game.wait("'solids' in shell.controls.shown")
        assert not game.ask("{'shading', 'finer'} & set(shell.controls.shown) != set()")
        game.press("solids")
        game.press("shading Gouraud")
        game.wait("screen.study.solids.shading.value == 'gouraud'")
        game.press("back")
        game.press("stay")
        game.press("hint")
        assert "third star" in game.wait("screen.play.hints.shown.text")
