"""Draws the light: beams, sheets, sparks and the marks where a limit cuts it."""

from functools import cached_property

import numpy as np
import shapely

from game.geometry.collision.footprint import flattened
from game.geometry.shapes.outline import Floats
from game.puzzle.model.bodies import Body
from game.puzzle.model.level import Level
from game.render.camera.camera import Camera, bench_unit
from game.render.gl.device import Blend, Device
from game.render.gl.mesh import Mesh
from game.render.gl.resources import LIKE_WINDOW, bind_texture
from game.render.light.badges import beam_badges
from game.render.light.legs import visible_legs
from game.render.light.rows import light_rows
from game.render.light.sheet_buffer import SheetBuffer, affordable_coarseness
from game.render.light.sparks import cut_marks
from game.render.picture import Picture
from game.render.quality import FrameSettings
from game.render.scene.bench import BenchRenderer

_MOVING_LEGS, _RESTING_LEGS = 800, 40_000


class LightMeshes:
    """The light of one picture at one fineness, on the graphics card."""

    def __init__(self, stage: Device, picture: Picture, budget: int) -> None:
        assert picture.light
        legs, self.thinned = visible_legs(picture, picture.light, budget)
        self.rows = light_rows(picture.light, legs, bench_unit(picture.level.size))
        self.beams, self.sparks = stage.quads(self.rows.beams), stage.quads(self.rows.sparks)
        self.cuts = stage.quads(cut_marks(picture, picture.light))
        self._stage, self._light, self._legs = stage, picture.light, legs

    @cached_property
    def signs(self) -> Mesh:
        return self._stage.quads(beam_badges(self._light, self._legs))


class LightPass:
    """While the light or the view moves, dense light is a coarse draft. Then a fine one is exposed, and takes over."""

    def __init__(self, stage: Device, walls: "WallMask") -> None:
        self._stage, self._walls = stage, walls
        self.draft: LightMeshes | None = None
        self.exposure: SheetBuffer | None = None
        self.version = 0
        """Changes whenever what is drawn does."""
        self.settled = True
        self._shown: tuple[object, ...] = ()
        self._camera: Camera | None = None
        self._coarse: LightMeshes | None = None
        self._fine: LightMeshes | None = None
        self._refining: SheetBuffer | None = None
        self._still_frames = 0

    @property
    def sparks(self) -> Floats:
        return self.draft.rows.sparks if self.draft else np.empty((0, 8))

    def prepare(self, picture: Picture, camera: Camera, finish: FrameSettings) -> None:
        shown = picture.light, picture.legs, picture.travelled, picture.held is None
        if shown != self._shown:
            self._shown, self._camera, self._fine = shown, None, None
            budget = _RESTING_LEGS if finish.at_once else _MOVING_LEGS
            self._coarse = LightMeshes(self._stage, picture, budget) if picture.light else None
            self._fine = self._coarse if finish.at_once or (self._coarse and not self._coarse.thinned) else None
        if camera != self._camera:
            self._camera, self._still_frames = camera, 0
            self._start(picture, camera, finish)
        elif not self.settled:
            self._still_frames += 1
            # A hand in motion leaves a frame or two between its moves.
            if self._still_frames > 3:
                self._refine(picture, camera, finish)

    def draw(self, picture: Picture, drift: float, *, patterns: bool) -> None:
        stage, draft = self._stage, self.draft
        if not draft:
            return
        if self.exposure:
            bind_texture(0, self.exposure.developed.texture)
            stage.draw_alone(
                "veil" if stage.tilted else "veil FLAT", Blend.SCREEN, sheets=0, bounds=self.exposure.bounds
            )
        stage.draw("beam" + " GUIDE" * picture.guide + " PATTERNED" * patterns, draft.beams, Blend.SCREEN, drift=drift)

    def draw_points(self, picture: Picture, drift: float, *, patterns: bool) -> None:
        stage, draft = self._stage, self.draft
        if not draft:
            return
        if not picture.guide:
            stage.draw("spark", draft.sparks, Blend.SCREEN, drift=drift)
        stage.test_depth(False)
        if patterns:
            stage.draw("badge", draft.signs)
        stage.draw("badge", draft.cuts)

    def _start(self, picture: Picture, camera: Camera, finish: FrameSettings) -> None:
        self.draft, self.exposure, self._refining, self.settled = self._coarse, None, None, True
        self.version += 1
        if not self.draft:
            return
        self.settled = not self.draft.thinned or finish.at_once
        if len(rows := self.draft.rows.sheets):
            coarseness = max(affordable_coarseness(rows, camera), finish.coarseness)
            coarseness = 1 + finish.frugal if finish.at_once else coarseness
            self.exposure = SheetBuffer(self._stage, "moving light", rows, camera, coarseness)
            self.exposure.advance(wholly=True)
            self._develop(self.exposure, picture, camera, finish)
            self.settled &= coarseness <= 1 + finish.frugal

    def _refine(self, picture: Picture, camera: Camera, finish: FrameSettings) -> None:
        self._fine = self._fine or LightMeshes(self._stage, picture, _RESTING_LEGS)
        if len(rows := self._fine.rows.sheets):
            self._refining = self._refining or SheetBuffer(
                self._stage, "resting light", rows, camera, 1 + finish.frugal
            )
            self._refining.advance(wholly=False)
            if self._refining.done:
                self._develop(self._refining, picture, camera, finish)
        if not self._refining or self._refining.done:
            self.draft, self.exposure, self.settled = self._fine, self._refining, True
            self.version += 1

    def _develop(self, exposure: SheetBuffer, picture: Picture, camera: Camera, finish: FrameSettings) -> None:
        """The halo waits for the hand to let go, not for the light to rest, or it would flicker with each step."""
        hurried = finish.coarseness > 1 and picture.held is not None
        walls = None if hurried and exposure.coarseness > 1 else self._walls.texture(picture.level, camera)
        exposure.develop(halo=not (hurried or finish.frugal), walls=walls)


class WallMask:
    def __init__(self, stage: Device, bench: BenchRenderer) -> None:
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
