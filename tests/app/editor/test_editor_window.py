"""The editor in the real window, worked with real mouse and key events."""

import tomllib

import pytest

from game import places
from tests.support.editing import MACHINE_ON_A_BOARD
from tests.support.levels import check_level
from tests.support.window import Game, needs_window

pytestmark = [needs_window, pytest.mark.slow]

EVERY_PART = (places.LEVELS / "examples" / "every-part.toml").read_text(encoding="utf-8")
SMALL = 900, 560
EDITING = "showing == 'EditorScreen'"


def pixel(game, point, view="screen.view"):
    return game.ask(f"{view}.camera.to_pixel({point})")


def click(game, *points, button=1):
    for point in points:
        game.click(pixel(game, point), button)


def test_a_level_is_drawn_and_named_with_the_keyboard_alone_and_the_pointer_survives_a_reload(tmp_path):
    path = tmp_path / "level.toml"
    with Game("edit", path, home=tmp_path, size=SMALL, env={"GALLIUM_NOOP": "1"}) as game:
        game.wait(EDITING)
        game.key("F1", "Left")
        assert game.ask("showing, screen.page") == ["ControlsCard", 2]
        game.key("F1", "1", "space", "Right", "space", "1", "Tab", "Right", "space")
        game.key("3", "Up", "space", "Right", "space", "r", "Escape", "F2")
        game.wait("shell.gui.typing")
        game.type("Keys")
        game.key("Return")
        game.wait("not shell.gui.typing")
        game.key("ctrl+s")
        game.wait("not screen.workspace.file.is_dirty and not shell.gui.has_keyboard")
        data = tomllib.loads(text := path.read_text(encoding="utf-8"))
        (x, y), (laser,), (mirror,) = data["target"][0]["at"], data["laser"], data["mirror"]
        assert data["name"] == "Keys" and laser["at"][0] < x and laser["at"][1] == y and mirror["turn"]

        game.move(place := pixel(game, (4, 4)))
        path.write_text(f"size = [32, 18]\n{text.replace('size = [16, 9]', '')}", encoding="utf-8")
        game.wait("screen.view.camera.field == (32, 18) and not screen.moving")
        assert game.ask("screen.workspace.mouse.is_on_field")
        assert pixel(game, game.ask("screen.workspace.mouse.at")) == pytest.approx(place, abs=1)
        game.tell("pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_w, mod=pygame.KMOD_CTRL))")
        assert game.wait_for_exit() == 0


def test_a_level_is_drawn_won_and_saved_with_the_mouse_alone_and_passes_check(tmp_path):
    with Game(home=tmp_path, size=SMALL) as game:
        game.press("sandbox")
        game.wait(EDITING)
        game.press("laser")
        click(game, (2, 2), (5, 2))
        game.press("target")
        click(game, (14, 2))
        game.press("wall")
        click(game, (7, 0), (9, 0), (8, 5))
        click(game, (8, 5), button=3)
        game.press("mirror")
        click(game, (6, 7), (10, 7))
        game.drag(pixel(game, (7, 7)), pixel(game, (7, 8)))

        game.press("test play")
        game.wait("showing == 'PlayScreen'")
        game.drag(*(pixel(game, point, "screen.controller.view") for point in ((3.2, 2), (5, 4), (7, 7))))
        game.press("study")
        game.wait("showing == 'StudyScreen'")
        whole = game.screenshot()
        game.press("step forward")
        assert game.ask("screen.study.legs") == 1
        second_leg = tuple(round(value * game.ask("shell.density")) for value in pixel(game, (11, 5)))
        assert game.screenshot().getpixel(second_leg)[0] < whole.getpixel(second_leg)[0] - 100
        game.press("back")
        game.press("next")

        game.wait(EDITING)
        game.press("save")
        game.wait("showing == 'SaveDialog'")
        game.press("save")
        game.wait(f"{EDITING} and not screen.workspace.file.is_dirty")
    level = check_level(tmp_path / "levels" / "my-level.toml")
    assert (level.name, level.solution.aim) == ("My level", {"laser": 45})
    assert level.wall[0].polygon == ((7, 0), (9, 0), (8, 5))
    assert level.mirror[0].line == ((6, 8), (10, 8))


def test_a_door_is_wired_with_the_mouse_and_the_timeline_steps_through_its_run(tmp_path):
    parts = "laser = [{ at = [1, 2] }]\nwall = [{ line = [[7, 1], [7, 3]] }]\ntarget = [{ at = [14, 2] }]\n"
    (path := tmp_path / "door.toml").write_text(parts)
    with Game("edit", path, home=tmp_path, size=SMALL) as game:
        game.wait(EDITING)
        game.press("switch")
        click(game, (4, 2))
        game.click(game.wait("screen.inspector.boxes['through',].center"))
        plug = game.ask("next(gizmo.at for gizmo in screen.workspace.mouse.gizmos() if gizmo.role == 'plug')")
        game.drag(pixel(game, plug), pixel(game, (7, 2.7)))
        game.wait("screen.workspace.picture.met == {'target1'}")
        game.press("run back")
        game.wait("not screen.workspace.picture.met")
        assert game.ask("screen.workspace.session.data['wall'][0]['unless']") == "switch"


def test_typed_work_survives_a_kill_and_does_not_overwrite_an_outside_change_unasked(tmp_path):
    path, text = tmp_path / "room.toml", "# Mine.\n[[laser]]\nat = [2.0, 2.0]  # here\nangle = 0\n"
    path.write_text(text)
    with Game("edit", path, home=tmp_path, size=SMALL) as game:
        game.wait(EDITING)
        click(game, (1.8, 2))
        game.click(game.wait("screen.inspector.boxes['at', 1].center"))
        game.wait("shell.gui.typing")
        game.type("4,5")
        game.wait("float(screen.workspace.picture.light.segments[0, 1]) == 4.5")
        game.kill()

        path.write_text(text + "power = 2\n")
        game.start("edit", path)
        game.wait(f"{EDITING} and screen.workspace.file.is_dirty")
        game.key("ctrl+s")
        game.wait("showing == 'Question'")
        assert tomllib.loads(path.read_text())["laser"][0]["power"] == 2
        game.press("overwrite")
        game.wait(f"{EDITING} and not screen.workspace.file.is_dirty")
    assert path.read_text() == text.replace("2.0]", "4.5]")


@pytest.mark.parametrize("text", [EVERY_PART, MACHINE_ON_A_BOARD], ids=["every part", "machine on a board"])
def test_random_input_raises_nothing_and_keeps_text_and_data_in_step(text, tmp_path):
    (path := tmp_path / "level.toml").write_text(text, encoding="utf-8")
    with Game("edit", path, home=tmp_path, size=(450, 280)) as game:
        game.wait(EDITING)
        fuzz = "__import__('tests.support.editor_fuzz', fromlist=['']).fuzz"
        assert game.ask(f"{fuzz}(shell, seed=1, steps=80, edits=5)") > 5
