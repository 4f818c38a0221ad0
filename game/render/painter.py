"""Paints whole pictures, and keeps what has not changed since the last."""

from game.puzzle.level import Level
from game.puzzle.parts import Laser, Optic
from game.render.beams import Beams
from game.render.bench import Bench
from game.render.camera import Camera
from game.render.gl import Canvas, bind_framebuffer, bind_texture
from game.render.glow import paint_glow
from game.render.palette import ROOM
from game.render.picture import Picture
from game.render.quality import Finish
from game.render.receivers import Receivers, dials
from game.render.stage import GLOW_UNIT, Blend, Stage
from game.render.table import Table

SAMPLES = 4
_SMOOTH_AFTER = 8


class Painter:
    """One for each sequence of frames: a thumbnail must not disturb what the window keeps."""

    def __init__(self) -> None:
        self.bloom, self.patterns = 1.0, False
        self.stage = stage = Stage()
        self._table, self.bench, self.beams = Table(stage), Bench(stage), Beams(stage)
        self._receivers = Receivers(stage, self.bench.modeller)
        self._glow = -1, 0
        self._view: tuple[object, ...] = ()
        self._level: Level | None = None
        self._light, self._still_frames, self._smooth = -1, 0, False

    @property
    def settled(self) -> bool:
        """Whether more frames of the same picture would be no finer."""
        return self.beams.settled and (not self.stage.tilted or self._still_frames >= _SMOOTH_AFTER)

    def paint(
        self, picture: Picture, camera: Camera, finish: Finish, framebuffer: int, time: float = 0, drift: float = 0
    ) -> None:
        stage = self.stage
        stage.begin()
        stage.look(camera, time, self.bloom)
        stage.study, stage.lit = picture.study, False
        self.beams.prepare(picture, camera, finish)
        backdrop, depth = self._paint_backdrop(picture, camera, finish)
        stage.test_depth(False)
        stage.lit = finish.lit and picture.light is not None and not picture.guide and not picture.study.normals
        if stage.lit:
            if self._glow[0] != self.beams.version:
                self._glow = self.beams.version, paint_glow(stage, self.beams, camera)
            bind_texture(GLOW_UNIT, self._glow[1])

        # Flat, nothing needs depth, so the frame is painted straight where it is shown.
        scene = (
            stage.canvas("scene", camera.pixels, depth=True, samples=SAMPLES * finish.multisampled)
            if stage.tilted
            else None
        )
        if scene:
            (depth if finish.multisampled else backdrop).copy_to(scene.handle, color=False, depth=True)
        self._lay_backdrop(backdrop, scene.handle if scene else framebuffer, finish.multisampled)
        self._paint_foreground(picture, camera, drift)
        if scene and finish.multisampled:
            resolved = stage.canvas("resolved", camera.pixels)
            scene.copy_to(resolved.handle)
            scene = resolved
        if scene:
            scene.copy_to(framebuffer)
        stage.end()

    def _paint_backdrop(self, picture: Picture, camera: Camera, finish: Finish) -> tuple[Canvas, Canvas]:
        """The table and the scenery; and the canvas that they were drawn on, which is multisampled once at rest."""
        stage, view = self.stage, (camera, picture.study, finish.multisampled)
        still = view == self._view and picture.level is self._level
        # Smoothing costs a slow frame, so it waits for the light to rest too. Once done, it stays.
        resting = still and (self._smooth or self.beams.version == self._light)
        self._view, self._level, self._light = view, picture.level, self.beams.version
        self._still_frames = (self._still_frames + 1) * resting
        smooth = stage.tilted and (finish.multisampled or (self._still_frames >= _SMOOTH_AFTER and not finish.frugal))
        backdrop = stage.canvas("backdrop", camera.pixels, depth=stage.tilted)
        canvas = stage.canvas("smooth backdrop", camera.pixels, depth=True, samples=SAMPLES) if smooth else backdrop
        if not still or smooth != self._smooth:
            self._smooth = smooth
            canvas.clear((*ROOM, 1))
            self._table.draw()
            self.bench.draw_scenery(picture.level)
            if smooth:
                canvas.copy_to(backdrop.handle, depth=True)
        return backdrop, canvas

    def _lay_backdrop(self, backdrop: Canvas, framebuffer: int, multisampled: bool) -> None:
        if self.stage.lit or multisampled:
            bind_framebuffer(framebuffer, backdrop.size)
            bind_texture(0, backdrop.texture)
            self.stage.draw(self.stage.variant("relight"), self.stage.one_quad, Blend.REPLACE, backdrop=0)
        else:
            backdrop.copy_to(framebuffer)

    def _paint_foreground(self, picture: Picture, camera: Camera, drift: float) -> None:
        self.stage.test_depth(True)
        shown = dials(picture, camera, self.beams.sparks)
        self._receivers.draw(shown, camera, picture.won)
        self.bench.draw_movables(picture, Laser | Optic if camera.tilt else Optic)
        self.beams.draw(picture, drift, patterns=self.patterns)
        if not camera.tilt:
            # With no depth to do it, this keeps light from washing over a laser's housing.
            self.bench.draw_movables(picture, Laser)
        self.bench.draw_hints(picture)
        self.beams.draw_points(picture, drift, patterns=self.patterns)
        self.stage.test_depth(False)
        self._receivers.draw_signs(shown, camera.tilt, picture.won)
