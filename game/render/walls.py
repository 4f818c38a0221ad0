"""Where the walls are in the flat view. A sheet of light is wider than its ray, and must not seem to enter them."""

import numpy as np
import shapely

from game.geometry.collision.footprint import flattened
from game.puzzle.model.bodies import Body
from game.puzzle.model.level import Level
from game.render.bench import Bench
from game.render.camera import Camera
from game.render.gl import LIKE_WINDOW
from game.render.stage import Blend, Stage


class Walls:
    def __init__(self, stage: Stage, bench: Bench) -> None:
        self._stage, self._bench = stage, bench
        self._level: Level | None = None
        self._camera: Camera | None = None
        self._are_dark = False

    def texture(self, level: Level, camera: Camera) -> int | None:
        """Black on the walls and clear elsewhere. None if nothing needs hiding: tilted, depth does that."""
        bodies, models = self._bench.walls
        if level is not self._level:
            self._level, self._camera = level, None
            self._are_dark = bool(bodies) and not _holds_a_laser(level, bodies)
        if camera.tilt or not self._are_dark:
            return None
        canvas = self._stage.canvas("walls", camera.pixels, LIKE_WINDOW)
        if camera != self._camera:
            self._camera = camera
            canvas.clear()
            for model in models:
                self._stage.draw("silhouette", model.triangles, Blend.REPLACE)
        return canvas.texture


def _holds_a_laser(level: Level, walls: list[Body]) -> bool:
    spots = np.array([laser.at for laser in level.laser]).reshape(-1, 2)
    areas = [flattened(wall.outline, max(level.size) / 2000, filled=True) for wall in walls]
    return bool(shapely.contains_xy(np.array(areas)[:, None], *spots.T).any())
