"""Paints whole pictures, and keeps what has not changed since the last."""

from game.puzzle.model.parts import Laser
from game.render.camera.camera import Camera
from game.render.gl.device import GLOW_UNIT, Blend, Device
from game.render.gl.resources import LIKE_WINDOW, SAMPLES, Framebuffer, bind_framebuffer, bind_texture
from game.render.light.badges import laser_badges
from game.render.light.glow import paint_glow
from game.render.light.light_pass import LightPass, WallMask
from game.render.picture import Picture
from game.render.quality import FrameSettings
from game.render.scene.backdrop import Backdrop
from game.render.scene.bench import BenchRenderer, Movable, movables
from game.render.scene.receivers import ReceiverRenderer, dials


class Compositor:
    """One for each sequence of frames: a thumbnail must not disturb what the window keeps."""

    def __init__(self) -> None:
        self.bloom, self.patterns = 1.0, False
        self.stage = stage = Device()
        self.bench = BenchRenderer(stage)
        self.beams = LightPass(stage, WallMask(stage, self.bench))
        self._backdrop, self._receivers = Backdrop(stage, self.bench), ReceiverRenderer(stage, self.bench.modeller)
        self._glow_version, self._glow = -1, 0
        self._light_moves = False
        self._resting: tuple[object, ...] = ()

    @property
    def settled(self) -> bool:
        """Whether more frames of the same picture would be no finer."""
        return self.beams.settled and self._backdrop.settled

    def paint(
        self,
        picture: Picture,
        camera: Camera,
        finish: FrameSettings,
        framebuffer: int,
        time: float = 0,
        drift: float = 0,
    ) -> None:
        stage, things = self.stage, movables(picture)
        lit = finish.lit and picture.light is not None and not picture.guide and not picture.study.normals
        stage.begin()
        stage.study, stage.lit, stage.tilted = picture.study, False, camera.tilt > 0
        self._backdrop.update(picture.level, camera, finish, light_moves=self._light_moves)
        if lit:
            ground = self._backdrop.albedo(camera, self.bloom)
        elif stage.tilted:
            ground = self._backdrop.canvas(camera)
        else:
            resting = [thing for thing in things if not isinstance(thing.part, Laser) and not thing.held]
            ground, things = self._backdrop_with(resting, camera), [thing for thing in things if thing not in resting]
        stage.look(camera, time, self.bloom, upside_down=stage.tilted)
        self._prepare_light(picture, camera, finish, lit)
        if not stage.tilted:
            # Nothing needs depth, so the frame is painted straight where it is shown.
            self._lay(ground, framebuffer, finish)
            self._paint_foreground(picture, things, camera, drift)
        else:
            scene = self._begin_tilted(ground, camera, finish)
            self._paint_foreground(picture, things, camera, drift)
            if finish.multisampled:
                scene.copy_to((scene := stage.canvas("resolved", camera.pixels)).handle)
            scene.copy_to(framebuffer, flip=True)
        stage.end()

    def _backdrop_with(self, resting: list[Movable], camera: Camera) -> Framebuffer:
        """Flat and unlit, a piece that is not in hand looks the same in every frame, and is kept like scenery."""
        backdrop = self._backdrop.canvas(camera)
        if not resting:
            return backdrop
        kept = self.stage.canvas("resting pieces", camera.pixels, LIKE_WINDOW)
        if self._resting != (self._backdrop.version, resting):
            self._resting = self._backdrop.version, resting
            backdrop.copy_to(kept.handle)
            self.stage.look(camera, upside_down=True)
            self.bench.draw_movables(resting)
        return kept

    def _prepare_light(self, picture: Picture, camera: Camera, finish: FrameSettings, lit: bool) -> None:
        stage, before = self.stage, self.beams.version
        self.beams.prepare(picture, camera, finish)
        self._light_moves, stage.lit = self.beams.version != before, lit
        if lit:
            if self._glow_version != self.beams.version:
                self._glow_version, self._glow = self.beams.version, paint_glow(stage, self.beams, camera)
            bind_texture(GLOW_UNIT, self._glow)

    def _begin_tilted(self, ground: Framebuffer, camera: Camera, finish: FrameSettings) -> Framebuffer:
        if finish.multisampled:
            scene = self.stage.canvas("scene", camera.pixels, depth=True, samples=SAMPLES)
        else:
            scene = self.stage.canvas("scene", camera.pixels, LIKE_WINDOW, depth=True)
        self._lay(ground, scene.without_depth, finish)
        self._backdrop.canvas(camera, multisampled=finish.multisampled).copy_to(scene.handle, color=False, depth=True)
        return scene

    def _lay(self, ground: Framebuffer, framebuffer: int, finish: FrameSettings) -> None:
        """The ground is upside down, and so is the tilted scene."""
        stage, flip = self.stage, not self.stage.tilted
        bind_framebuffer(framebuffer, ground.size)
        if stage.lit:
            stage.overlay(self._glow, Blend.REPLACE)
            stage.overlay(ground.texture, Blend.OVER, flip=flip)
        elif finish.multisampled:
            stage.overlay(ground.texture, Blend.REPLACE)
        else:
            ground.copy_to(framebuffer, flip=flip)

    def _paint_foreground(self, picture: Picture, things: list[Movable], camera: Camera, drift: float) -> None:
        shown = dials(picture, camera, self.beams.sparks)
        self.stage.test_depth(True)
        # Tilted, depth keeps light from washing over targets and lasers. Flat, they are drawn after it.
        if camera.tilt:
            self._receivers.draw(shown, camera, picture.won)
        self.bench.draw_movables([thing for thing in things if camera.tilt or not isinstance(thing.part, Laser)])
        self.beams.draw(picture, drift, patterns=self.patterns)
        if not camera.tilt:
            self._receivers.draw(shown, camera, picture.won)
            self.bench.draw_movables([thing for thing in things if isinstance(thing.part, Laser)])
        self.bench.draw_hints(picture)
        self.beams.draw_points(picture, drift, patterns=self.patterns)
        self.stage.test_depth(False)
        self.stage.draw("badge", self.stage.quads(laser_badges(picture.level, things)))
        self._receivers.draw_signs(shown, camera.tilt, picture.won)
