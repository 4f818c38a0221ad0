import pygame
import pytest

from game import parse_level
from game.app.play.context import PlayContext
from game.app.play.experiment import Experiment
from game.app.play.session import PlaySession
from game.app.play.source import LevelSource
from game.app.sliders.values import SliderValues
from game.app.ui.camera_controller import CameraController
from game.puzzle.model.formulas.names import Slider
from game.puzzle.rules.moves import Place
from tests.support.window import Game, needs_window

LEVEL = """
laser = [{ id = "laser", at = [2, 2], turn = false }]
mirror = [{ id = "rod", line = [[-0.6, -0.6], [0.6, 0.6]], tray = 1 }]
wall = [{ circle = { center = [12, 2], radius = "r" } }]
target = [{ at = ["x0", 7] }]

[let]
x0 = { value = 8, range = [4, 12], step = 1 }
r = { value = 1, range = [0, 8] }
"""


def press(values, key, mod=0):
    return values.handle(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, repeat=False))


@pytest.fixture
def play():
    level = parse_level(LEVEL)
    return PlayContext(LevelSource(level), PlaySession(level), CameraController(level.size), (1280, 720))


def wins_within_seconds(experiment, session):
    return any((experiment.update(), session.update(0.2))[1] for _ in range(15))


@pytest.mark.parametrize(
    ("keys", "wanted", "stop"),
    [({}, 0.30000001, 0.3), ({}, 9, 1), ({"step": 0.1}, 0.68, 0.7), ({"step": 0.4}, 1, 0.9), ({"step": 5}, 1, 0.1)],
)
def test_a_slider_stops_on_round_values_in_its_range(keys, wanted, stop):
    assert Slider(value=0.1, range=(0.1, 1), **keys).nearest(wanted) == stop


def test_the_keys_reach_the_sliders_only_while_one_has_the_focus():
    values = SliderValues(parse_level(LEVEL))
    assert not press(values, pygame.K_RIGHT)
    for key in (pygame.K_u, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_RIGHT):
        assert press(values, key)
    press(values, pygame.K_LEFT, pygame.KMOD_LSHIFT)
    assert values.moved == {"x0": 9, "r": 1.15}
    press(values, pygame.K_DELETE)
    assert values.update()
    assert values.level == parse_level(LEVEL, let={"x0": 9})
    press(values, pygame.K_ESCAPE)
    assert not press(values, pygame.K_RIGHT)
    press(values, pygame.K_u, pygame.KMOD_LSHIFT)
    assert values.update()
    assert values.level is values.home
    assert not press(SliderValues(parse_level("")), pygame.K_u)


def test_a_value_with_no_valid_level_keeps_the_last_one():
    values = SliderValues(parse_level(LEVEL, let={"r": 2}))
    values.set("r", 0)
    assert not values.update()
    assert "‘radius’ must be more than 0" in values.problem
    assert (values.level.wall[0].circle.radius, values.home.wall[0].circle.radius) == (2, 1)


def test_a_win_counts_only_with_the_sliders_put_back(play):
    experiment = Experiment(play, {"r": 2})
    experiment.update()
    play.session.do(Place("rod", (8, 2), 0))
    assert not wins_within_seconds(experiment, play.session)
    assert play.session.verdict.solved
    assert experiment.notice
    experiment.values.reset()
    assert wins_within_seconds(experiment, play.session)


def test_a_piece_that_a_slider_pushes_off_comes_back_with_its_history(play):
    play.session.do(Place("rod", (6, 2), 0))
    experiment, counts = Experiment(play, {}), []
    for r in (7, 8, 2, 7, 1):
        experiment.values.set("r", r)
        experiment.update()
        counts.append(len(play.session.state.placed))
    assert counts == [0, 0, 1, 0, 1]
    play.session.undo()
    assert not play.session.history.can_undo


@pytest.mark.slow
@needs_window
def test_a_dragged_slider_outlasts_a_reload_and_saves_nothing(tmp_path):
    (path := tmp_path / "level.toml").write_text(LEVEL)
    with Game("play", path, "--set", "r=2", home=tmp_path) as game:
        left, top, width, _ = game.wait("'slider x0' in shell.controls.shown and shell.controls.shown['slider x0'].box")
        game.drag((left + width / 2, top + 35), (left + width, top + 35))
        game.wait("screen.session.level.target[0].at == (12, 7)")
        path.write_text(LEVEL.replace(", 7]", ", 6]"))
        game.wait("screen.session.level.target[0].at == (12, 6)")
        assert game.ask("screen.session.level.wall[0].circle.radius") == 2
        game.key("1")
        game.wait("len(screen.session.history.state.placed) == 1")
        saved = "len(shell.saves.position(screen.play.source.key, screen.play.source.level).placed)"
        assert game.ask(saved) == 0
        game.press("reset sliders")
        game.wait(f"{saved} == 1")
