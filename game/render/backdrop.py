"""The table and the scenery, kept from frame to frame."""

from game.puzzle.model.level import Level
from game.render.bench import Bench
from game.render.camera import Camera
from game.render.gl import LIKE_WINDOW, SAMPLES, Canvas, bind_texture
from game.render.palette import ROOM
from game.render.quality import Finish
from game.render.stage import Blend, Stage
from game.render.table import Table

_SMOOTH_AFTER_FRAMES = 8


class Backdrop:
    """It is painted upside down: see `LIKE_WINDOW`."""

    def __init__(self, stage: Stage, bench: Bench) -> None:
        self._stage, self._bench, self._table = stage, bench, Table(stage)
        self.version = 0
        """Changes whenever it is painted."""
        self._view: tuple[object, ...] = ()
        self._level: Level | None = None
        self._still_frames, self._smooth = 0, False
        self._albedo_of: tuple[object, ...] = ()

    @property
    def settled(self) -> bool:
        return not self._stage.tilted or self._still_frames >= _SMOOTH_AFTER_FRAMES

    def update(self, level: Level, camera: Camera, finish: Finish, *, light_moves: bool) -> None:
        stage, view = self._stage, (camera, self._stage.study, finish.multisampled)
        still = view == self._view and level is self._level
        # Smoothing costs a slow frame, so it waits for the light to rest too. Once done, it stays.
        resting = still and (self._smooth or not light_moves)
        self._view, self._level, self._still_frames = view, level, (self._still_frames + 1) * resting
        smooth = stage.tilted and (finish.multisampled or (self.settled and not finish.frugal))
        if still and smooth == self._smooth:
            return
        self._smooth = smooth
        self.version += 1
        canvas = self.canvas(camera, multisampled=smooth)
        canvas.clear((*ROOM, 1))
        stage.look(camera, upside_down=True)
        self._table.draw()
        self._bench.draw_scenery(level)
        stage.test_depth(False)
        if smooth:
            # Samples resolve only into their own form.
            resolved, kept = stage.canvas("resolved", camera.pixels), self.canvas(camera)
            canvas.copy_to(resolved.handle)
            canvas.copy_to(kept.handle, color=False, depth=True)
            resolved.copy_to(kept.handle)

    def canvas(self, camera: Camera, *, multisampled: bool = False) -> Canvas:
        if multisampled:
            return self._stage.canvas("smooth backdrop", camera.pixels, depth=True, samples=SAMPLES)
        return self._stage.canvas("backdrop", camera.pixels, LIKE_WINDOW, depth=self._stage.tilted)

    def albedo(self, camera: Camera, bloom: float) -> Canvas:
        """The same picture, as clear at each pixel as the surface there returns light."""
        stage, albedo = self._stage, self._stage.canvas("albedo", camera.pixels, LIKE_WINDOW)
        if self._albedo_of != (self.version, bloom):
            self._albedo_of = self.version, bloom
            self.canvas(camera).copy_to(albedo.handle)
            stage.look(camera, bloom=bloom, upside_down=True)
            bind_texture(0, self.canvas(camera).texture)
            stage.draw("albedo", stage.one_quad, Blend.REPLACE, backdrop=0)
        return albedo
