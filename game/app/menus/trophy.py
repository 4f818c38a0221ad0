"""A chapter's trophy, which spins freely on a trackball."""

import math

import numpy as np

from game.app.ui.box import Box
from game.app.ui.controls import Control
from game.app.ui.screen import Shell
from game.geometry.shapes.outline import Point
from game.render.camera.rotation import Rotation
from game.render.camera.trackball import Trackball, on_ball
from game.render.scene.trophy import trophy_depth

_START_ROTATION = Rotation.about((0, 0, 1), math.radians(68)).then(Rotation.about((1, 0, 0), math.radians(-20)))
_KEY_SPIN = 1.5


class Trophy:
    """The screen that shows it calls `update` and `draw`, and keeps redrawing while it is `moving`."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.turn = _START_ROTATION
        self.trackball = Trackball()
        self._drawn: tuple[object, ...] = ()
        self._texture = 0

    @property
    def moving(self) -> bool:
        return self.trackball.spinning or self.trackball.held

    def update(self, seconds: float) -> None:
        reduced_motion = self._shell.settings.reduced_motion
        if self.trackball.held and self._shell.controls.held != "trophy":
            self.trackball.release(flick=not reduced_motion)
        if reduced_motion:
            self.trackball.stop()
        if (turn := self.trackball.advance(seconds)).radians:
            self.turn = self.turn.then(turn)

    def draw(self, box: Box, stars: int, most_stars: int) -> None:
        shell, depth = self._shell, trophy_depth(stars, most_stars)

        def roll(pointer: Point) -> None:
            touch = on_ball(pointer, box.center, min(box.width, box.height) / 2)
            self.turn = self.turn.then(self.trackball.drag(touch))

        tip = "Drag to spin" + "  ·  it grows finer with more stars" * (stars < most_stars)
        shell.ui.area(Control("trophy", box, press=self._toggle_spin, slide=roll), tip)
        size = max(round(box.width * shell.density), 1), max(round(box.height * shell.density), 1)
        if (depth, self.turn, size) != self._drawn:
            self._drawn, self._texture = (depth, self.turn, size), shell.renderer.trophy(depth, self.turn, size)
        shell.paint.image(self._texture, box, rounding=0)

    def _toggle_spin(self) -> None:
        """Starts or stops the spin from the keyboard."""
        if self.trackball.held:
            return
        if self._shell.settings.reduced_motion:
            self.turn = self.turn.then(Rotation.about((0.3, 1, 0), math.radians(30)))
        else:
            self.trackball.spin = np.array([0.3, 1, 0]) * _KEY_SPIN * (not self.trackball.spinning)
