"""Paints whole pictures, and keeps what has not changed since the last."""

from dataclasses import dataclass

from game.render.beams import Beams
from game.render.bench import Bench
from game.render.camera import Camera
from game.render.gl import Canvas, bind_texture
from game.render.glow import paint_glow
from game.render.palette import ROOM
from game.render.picture import Picture
from game.render.receivers import Receivers
from game.render.stage import GLOW_UNIT, Stage
from game.render.table import Table


@dataclass(frozen=True)
class Finish:
    """What a frame may spend, and how it moves."""

    lit: bool = True
    """Light blooms, and falls on what is near it."""
    bloom: float = 1.0
    samples: int = 0
    """Multisampling, of solids that have no stroke to smooth them."""
    frugal: bool = False
    at_once: bool = False
    """Dense light is at its finest in the first frame."""
    patterns: bool = False


class Painter:
    """One for each sequence of frames: a thumbnail must not disturb what the window keeps."""

    def __init__(self) -> None:
        self.stage = stage = Stage()
        self._table, self.bench, self.beams = Table(stage), Bench(stage), Beams(stage)
        self._receivers = Receivers(stage, self.bench.modeller)
        self._glow = -1, 0
        self._backdrop: tuple[object, ...] = ()
        self._level: object = None

    def paint(
        self, picture: Picture, camera: Camera, finish: Finish, framebuffer: int, time: float = 0, drift: float = 0
    ) -> None:
        stage = self.stage
        stage.begin()
        stage.look(camera, time, finish.bloom)
        stage.study = picture.study
        stage.lit = finish.lit and picture.light is not None and not picture.guide
        self.beams.prepare(picture, camera, at_once=finish.at_once, frugal=finish.frugal)
        if stage.lit:
            if self._glow[0] != self.beams.version:
                self._glow = self.beams.version, paint_glow(stage, self.beams, camera)
            bind_texture(GLOW_UNIT, self._glow[1])

        backdrop = self._paint_backdrop(picture, camera, finish)
        # Flat, nothing needs depth, so the rest goes straight to where it is shown.
        scene = self._canvas("scene", camera, finish) if stage.tilted or finish.samples else None
        backdrop.copy_to(scene.handle if scene else framebuffer, depth=stage.tilted)
        self._paint_foreground(picture, camera, finish, drift)
        if scene and finish.samples:
            resolved = stage.canvas("resolved", camera.pixels)
            scene.copy_to(resolved.handle)
            scene = resolved
        if scene:
            scene.copy_to(framebuffer)
        stage.end()

    def _paint_backdrop(self, picture: Picture, camera: Camera, finish: Finish) -> Canvas:
        """The table and the scenery."""
        backdrop = self._canvas("backdrop", camera, finish)
        wanted = backdrop, camera, finish, picture.study, self.stage.lit and self.beams.version
        if wanted != self._backdrop or picture.level is not self._level:
            self._backdrop, self._level = wanted, picture.level
            backdrop.clear((*ROOM, 1))
            self._table.draw()
            self.bench.draw_scenery(picture.level)
        return backdrop

    def _paint_foreground(self, picture: Picture, camera: Camera, finish: Finish, drift: float) -> None:
        self.stage.test_depth(True)
        self._receivers.draw_dials(picture, camera)
        self._receivers.draw_crystals(picture, camera)
        self.bench.draw_movables(picture)
        self.bench.draw_hints(picture)
        self.beams.draw(picture, drift, patterns=finish.patterns)
        self.stage.test_depth(False)
        self._receivers.draw_signs(picture, camera)

    def _canvas(self, name: str, camera: Camera, finish: Finish) -> Canvas:
        return self.stage.canvas(name, camera.pixels, depth=self.stage.tilted, samples=finish.samples)
