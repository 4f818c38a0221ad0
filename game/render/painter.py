"""Paints whole pictures, and keeps what has not changed since the last."""

from game.puzzle.parts import Laser, Optic
from game.render.backdrop import Backdrop
from game.render.beams import Beams
from game.render.bench import Bench
from game.render.camera import Camera
from game.render.gl import LIKE_WINDOW, SAMPLES, bind_texture
from game.render.glow import paint_glow
from game.render.picture import Picture
from game.render.quality import Finish
from game.render.receivers import Receivers, dials
from game.render.stage import GLOW_UNIT, Stage


class Painter:
    """One for each sequence of frames: a thumbnail must not disturb what the window keeps."""

    def __init__(self) -> None:
        self.bloom, self.patterns = 1.0, False
        self.stage = stage = Stage()
        self.bench, self.beams = Bench(stage), Beams(stage)
        self._backdrop, self._receivers = Backdrop(stage, self.bench), Receivers(stage, self.bench.modeller)
        self._glow_version, self._glow = -1, 0
        self._light_moves = False

    @property
    def settled(self) -> bool:
        """Whether more frames of the same picture would be no finer."""
        return self.beams.settled and self._backdrop.settled

    def paint(
        self, picture: Picture, camera: Camera, finish: Finish, framebuffer: int, time: float = 0, drift: float = 0
    ) -> None:
        stage = self.stage
        stage.begin()
        stage.study, stage.lit, stage.tilted = picture.study, False, camera.tilt > 0
        self._backdrop.update(picture.level, camera, finish, light_moves=self._light_moves)
        stage.look(camera, time, self.bloom, upside_down=stage.tilted)
        self._prepare_light(picture, camera, finish)
        if not stage.tilted:
            # Nothing needs depth, so the frame is painted straight where it is shown.
            self._backdrop.lay(camera, finish, framebuffer)
            self._paint_foreground(picture, camera, drift)
        else:
            self._paint_tilted(picture, camera, finish, framebuffer, drift)
        stage.end()

    def _prepare_light(self, picture: Picture, camera: Camera, finish: Finish) -> None:
        stage, before = self.stage, self.beams.version
        self.beams.prepare(picture, camera, finish)
        self._light_moves = self.beams.version != before
        stage.lit = finish.lit and picture.light is not None and not picture.guide and not picture.study.normals
        if stage.lit:
            if self._glow_version != self.beams.version:
                self._glow_version, self._glow = self.beams.version, paint_glow(stage, self.beams, camera)
            bind_texture(GLOW_UNIT, self._glow)

    def _paint_tilted(self, picture: Picture, camera: Camera, finish: Finish, framebuffer: int, drift: float) -> None:
        if finish.multisampled:
            scene = self.stage.canvas("scene", camera.pixels, depth=True, samples=SAMPLES)
            finished = self.stage.canvas("resolved", camera.pixels)
        else:
            scene = finished = self.stage.canvas("scene", camera.pixels, LIKE_WINDOW, depth=True)
        self._backdrop.lay(camera, finish, scene.handle)
        self._paint_foreground(picture, camera, drift)
        if finished is not scene:
            scene.copy_to(finished.handle)
        finished.copy_to(framebuffer, flip=True)

    def _paint_foreground(self, picture: Picture, camera: Camera, drift: float) -> None:
        shown = dials(picture, camera, self.beams.sparks)
        self.stage.test_depth(True)
        # Tilted, depth keeps light from washing over targets and lasers. Flat, they are drawn after it.
        if camera.tilt:
            self._receivers.draw(shown, camera, picture.won)
        self.bench.draw_movables(picture, Laser | Optic if camera.tilt else Optic)
        self.beams.draw(picture, drift, patterns=self.patterns)
        if not camera.tilt:
            self._receivers.draw(shown, camera, picture.won)
            self.bench.draw_movables(picture, Laser)
        self.bench.draw_hints(picture)
        self.beams.draw_points(picture, drift, patterns=self.patterns)
        self.stage.test_depth(False)
        self._receivers.draw_signs(shown, camera.tilt, picture.won)
