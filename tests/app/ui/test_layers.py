"""Layers of the interface, drawn by real OpenGL."""

import numpy as np
import pytest
from imgui_bundle import imgui

from game.app.ui import icons, theme
from game.app.ui.box import Box
from game.app.ui.controls import Controls
from game.app.ui.imgui_backend import ImguiBackend
from game.app.ui.imgui_renderer import covering_rectangles
from game.app.ui.painter import Painter
from game.app.ui.widgets import Widgets
from game.render.gl.context import hidden_context
from game.render.gl.resources import Framebuffer

SIZE = 300, 200


@pytest.fixture(scope="module")
def gui():
    with hidden_context():
        yield ImguiBackend()
        imgui.destroy_context()


class Scene:
    """A layer between two plain shapes."""

    def __init__(self, gui):
        self.gui, self.canvas = gui, Framebuffer([], SIZE)
        self.ui = Widgets(Painter(gui.fonts), Controls(lambda: None), gui.layers)
        self.label, self.goal, self.draws = "Fire", 0, 0

    def frame(self, key=None, only_dragged=False):
        self.canvas.clear((0.1, 0.2, 0.3, 1))
        with self.gui.frame(SIZE, 1, 0.02):
            self.ui.begin(0.02, only_dragged=only_dragged)
            self.ui.paint.disc((60, 60), 40, theme.WARNING)
            self.ui.layer("bar", key, self.draw)
            self.ui.paint.disc((150, 60), 20, theme.GOLD.faded(0.6))
        return self.canvas.pixels().astype(int)

    def draw(self):
        self.draws += 1
        self.value = self.ui.eased("unseen", self.goal)
        self.ui.paint.fill(Box(0, 150, 300, 50), theme.NIGHT.faded(0.5), 0)
        self.ui.button("fire", Box(40, 40, 150, 44), self.label, lambda: None, icon=icons.PLAY)


@pytest.fixture
def scene(gui):
    scene = Scene(gui)
    scene.first = scene.frame()
    for _ in range(3):
        scene.frame()
    scene.draws = 0
    return scene


def test_a_steady_layer_looks_the_same_from_its_texture(scene):
    kept = scene.frame(only_dragged=True)
    assert scene.gui.layers[0].area and scene.draws == 0
    assert np.abs(kept - scene.first).max() <= 3
    assert list(scene.ui.controls.shown) == ["fire"]


def test_outside_a_drag_a_change_shows_at_once_whatever_the_key(scene):
    scene.label = "Continue"
    assert np.abs(scene.frame() - scene.first).max() > 100


def test_in_a_drag_a_new_key_shows_at_once(scene):
    scene.label = "Continue"
    assert np.abs(scene.frame(key=1, only_dragged=True) - scene.first).max() > 100


def test_in_a_drag_what_the_key_leaves_out_is_only_delayed(scene):
    scene.label = "Continue"
    shows = [np.abs(scene.frame(only_dragged=True) - scene.first).max() > 100 for _ in range(15)]
    assert shows == [False] * 12 + [True] * 3


def test_values_go_on_easing_while_their_layer_is_not_drawn(scene):
    scene.goal = 1
    scene.frame()
    for _ in range(3):
        scene.frame(only_dragged=True)
    assert scene.ui.moving and scene.draws == 1
    scene.frame()
    assert scene.value == pytest.approx(1 - np.exp(-5 * 0.02 / 0.06))


@pytest.mark.parametrize("seed", range(5))
def test_rectangles_cover_each_triangle_once(seed):
    random = np.random.default_rng(seed)
    triangles = (random.uniform(-20, 320, (12, 1, 2)) + random.uniform(-25, 25, (12, 3, 2))).astype(np.float32)
    covered = np.zeros(SIZE, int)
    for left, top, right, bottom in covering_rectangles(triangles, SIZE):
        covered[left:right, top:bottom] += 1
    assert covered.max() == 1 and covered.mean() < 0.6
    for triangle in triangles:
        (left, top), (right, bottom) = np.floor(triangle.min(axis=0)).clip(0), np.ceil(triangle.max(axis=0)).clip(0)
        assert covered[int(left) : int(right), int(top) : int(bottom)].all()
