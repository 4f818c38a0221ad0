"""Runs the render passes of a frame in order, and caches what has not changed since the last."""

from OpenGL import GL

from game.memo import last_result
from game.puzzle.model.components import Laser
from game.render.camera.camera import Camera
from game.render.gl import calls as gl
from game.render.gl.device import Blend, Device
from game.render.gl.resources import GLOW_UNIT, SAMPLES, WINDOW_FORMAT, Framebuffer, bind_framebuffer, bind_texture
from game.render.light.badges import laser_badges
from game.render.light.glow import paint_glow
from game.render.light.light_pass import LightPass, WallMask
from game.render.picture import Picture
from game.render.quality import FrameSettings
from game.render.scene.annotations import AnnotationRenderer
from game.render.scene.backdrop import Backdrop, lit_rectangle
from game.render.scene.bench import BenchRenderer
from game.render.scene.markings import MachineRenderer, table_key
from game.render.scene.movables import Movable, movables
from game.render.scene.receivers import ReceiverRenderer, dials
from game.render.signs.pulse_pass import PulsePass
from game.render.signs.sign_pass import SignPass


class Compositor:
    """One for each sequence of frames: a thumbnail must not disturb what the window keeps."""

    def __init__(self) -> None:
        self.bloom, self.patterns = 1.0, False
        self.device = device = Device()
        self.bench = BenchRenderer(device)
        self.light = LightPass(device, WallMask(device, self.bench))
        self._backdrop, self._receivers = Backdrop(device, self.bench), ReceiverRenderer(device, self.bench.models)
        self._machine = MachineRenderer(device, self.bench.models)
        self._annotations = AnnotationRenderer(device)
        self._glow_version, self._glow = -1, 0
        self._pulse, self._signs = PulsePass(device), SignPass(device)
        self._laser_badges = last_result(lambda level, lasers: device.quads(laser_badges(level, lasers)))
        self._light_moves = False

    @property
    def settled(self) -> bool:
        """Whether more frames of the same picture would be no finer."""
        return self.light.settled and self._backdrop.settled

    def paint(
        self,
        picture: Picture,
        camera: Camera,
        settings: FrameSettings,
        output: int,
        time: float = 0,
        drift: float = 0,
    ) -> None:
        device, parts = self.device, movables(picture)
        lasers = [each for each in parts if isinstance(each.part, Laser)]
        lit = settings.lit and picture.light is not None and not picture.guide and not picture.study.normals
        device.begin()
        device.study, device.lit, device.tilted = picture.study, False, camera.tilt > 0
        self._backdrop.update(picture.level, camera, settings, light_moves=self._light_moves)
        backdrop = self._backdrop.framebuffer(camera, multisampled=settings.multisampled)
        # Kept pieces are lit as scenery is, which is coarser. So where there is such light, only a drag keeps them.
        keeps = not settings.multisampled and (picture.held is not None or not (lit or device.tilted))
        if keeps:
            backdrop, parts = self._with_resting_parts(picture, parts, camera)
        background = self._backdrop.framebuffer(camera) if settings.multisampled else backdrop
        if lit:
            background = self._backdrop.albedo(background, camera, self.bloom)
        device.set_view(camera, time, self.bloom, upside_down=device.tilted)
        self._prepare_light(picture, camera, settings, lit)
        if not device.tilted:
            # Nothing needs depth, so the frame is painted straight where it is shown.
            self._draw_background(background, output, camera, settings)
        else:
            scene = self._begin_tilted(background, backdrop, camera, settings)
        device.test_depth(True)
        if not keeps:
            self._machine.draw_table(picture)
        self._paint_foreground(picture, parts, lasers, camera, drift)
        if settings.captions:
            self._annotations.draw_captions(picture, camera)
        if device.tilted:
            if settings.multisampled:
                scene.copy_to((scene := device.framebuffer("resolved", camera.pixels)).handle)
            scene.copy_to(output, flip=True)
        device.end()

    def _with_resting_parts(
        self, picture: Picture, parts: list[Movable], camera: Camera
    ) -> tuple[Framebuffer, list[Movable]]:
        """The backdrop with the wires and what is not being dragged, which seldom change; and the other parts."""
        resting, others = list[Movable](), list[Movable]()
        for each in parts:
            is_above_light = not camera.tilt and isinstance(each.part, Laser)
            (others if each.held or is_above_light else resting).append(each)
        wiring = picture.level.switch and table_key(picture)
        if not (resting or wiring):
            return self._backdrop.framebuffer(camera), others

        def draw() -> None:
            self._machine.draw_table(picture)
            self.bench.draw_movables(resting)

        return self._backdrop.topped(camera, (resting, wiring), draw), others

    def _prepare_light(self, picture: Picture, camera: Camera, settings: FrameSettings, lit: bool) -> None:
        device, before = self.device, self.light.version
        self.light.prepare(picture, camera, settings)
        self._light_moves, device.lit = self.light.version != before, lit
        if lit:
            if self._glow_version != self.light.version:
                self._glow_version, self._glow = self.light.version, paint_glow(device, self.light, camera)
            bind_texture(GLOW_UNIT, self._glow)

    def _begin_tilted(
        self, background: Framebuffer, depths: Framebuffer, camera: Camera, settings: FrameSettings
    ) -> Framebuffer:
        if settings.multisampled:
            scene = self.device.framebuffer("scene", camera.pixels, depth=True, samples=SAMPLES)
        else:
            scene = self.device.framebuffer("scene", camera.pixels, WINDOW_FORMAT, depth=True)
        self._draw_background(background, scene.without_depth, camera, settings)
        depths.copy_to(scene.handle, color=False, depth=True)
        return scene

    def _draw_background(self, background: Framebuffer, output: int, camera: Camera, settings: FrameSettings) -> None:
        """The background is upside down, and so is the tilted scene."""
        device, flip = self.device, not self.device.tilted
        bind_framebuffer(output, background.size)
        if device.lit:
            if device.is_software and device.tilted and not settings.multisampled:
                # A copy is many times cheaper than blending, and the table fills little more than half of the window.
                background.copy_to(output)
                gl.glEnable(GL.GL_SCISSOR_TEST)
                gl.glScissor(*lit_rectangle(camera))
            device.overlay(self._glow, Blend.REPLACE)
            device.overlay(background.texture, Blend.OVER, flip=flip)
            gl.glDisable(GL.GL_SCISSOR_TEST)
        elif settings.multisampled:
            device.overlay(background.texture, Blend.REPLACE)
        else:
            background.copy_to(output, flip=flip)

    def _paint_foreground(
        self, picture: Picture, parts: list[Movable], lasers: list[Movable], camera: Camera, drift: float
    ) -> None:
        receivers = dials(picture, camera, self.light.color_in)
        # Tilted, depth keeps light from washing over targets and lasers. Flat, they are drawn after it.
        if camera.tilt:
            self._receivers.draw(receivers, camera, picture.won)
        self.bench.draw_movables([each for each in parts if camera.tilt or not isinstance(each.part, Laser)])
        self.light.draw(picture, drift, patterns=self.patterns)
        self.light.draw_echoes(picture)
        if not camera.tilt:
            self._receivers.draw(receivers, camera, picture.won)
            self.bench.draw_movables(lasers)
        self.bench.draw_hints(picture)
        self.light.draw_points(picture, drift, patterns=self.patterns)
        self.device.test_depth(False)
        self._machine.draw_faces(picture)
        self.device.draw("badge", self._laser_badges(picture.level, lasers))
        self._receivers.draw_badges(receivers, camera.tilt, picture.won)
        self._annotations.draw(picture, camera)
        self._signs.draw_polarization(picture)
        self._pulse.draw(picture)
        self._signs.draw_gauges(picture)
