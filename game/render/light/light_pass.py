"""The render pass for light: it uploads and draws beams, sheets, sparks and badges."""

from functools import cached_property

import numpy as np
import shapely
from OpenGL import GL

from game.geometry.collision.footprint import flattened
from game.geometry.shapes.outline import Point
from game.kernel_cache import is_complete
from game.optics.color import Color, beam_color
from game.puzzle.model.bodies import Body
from game.puzzle.model.level import Level, per_level
from game.render.camera.camera import Camera
from game.render.gl import calls as gl
from game.render.gl.device import Blend, Device
from game.render.gl.mesh import Mesh
from game.render.gl.resources import WINDOW_FORMAT, bind_texture
from game.render.light.badges import beam_badges
from game.render.light.cuts import cut_marks
from game.render.light.echoes import echo_rows
from game.render.light.legs import visible_legs
from game.render.light.rows import light_rows
from game.render.light.sheet_buffer import SheetBuffer, Sheets
from game.render.picture import Picture
from game.render.quality import FrameSettings
from game.render.scene.bench import BenchRenderer

_MOVING_LEGS, _RESTING_LEGS = 800, 40_000
# The spark on the rim of a disc that stops light may have merged with one outside it.
_SPARK_DRIFT = 0.08


class LightMeshes:
    """The light of one picture, thinned to a budget of legs and uploaded."""

    def __init__(self, device: Device, picture: Picture, budget: int) -> None:
        assert picture.light
        self._device, self.legs = device, visible_legs(picture, picture.light, budget)
        self.rows, self.thinned = light_rows(self.legs), self.legs.is_thinned
        self.beams, self.sparks = device.quads(self.rows.beam_vertices(patterns=False)), device.quads(self.rows.sparks)
        self.sheets = Sheets(self.rows.sheets) if len(self.rows.sheets) else None
        self.cuts = device.quads(cut_marks(picture, self.legs))
        self.only_color = _only_color(picture.level)

    @cached_property
    def patterned_beams(self) -> Mesh:
        return self._device.quads(self.rows.beam_vertices(patterns=True))

    @cached_property
    def badges(self) -> Mesh:
        return self._device.quads(beam_badges(self.legs))


def prepare_kernels(picture: Picture) -> None:
    """If drawing this light would wait for the compiler, it waits now, and not halfway through a frame."""
    if picture.light and not is_complete():
        Sheets(light_rows(visible_legs(picture, picture.light, _RESTING_LEGS)).sheets)


@per_level
def _only_color(level: Level) -> Color | None:
    """That of all the light, to one decimal, if the level has one wavelength."""
    if len(wavelengths := set(level.wavelengths)) != 1:
        return None
    red, green, blue = beam_color(*wavelengths)
    return round(red, 1), round(green, 1), round(blue, 1)


class WallMask:
    """Masks the filled walls in the flat view. A sheet is wider than its ray, and must not seem to enter them."""

    def __init__(self, device: Device, bench: BenchRenderer) -> None:
        self._device, self._bench = device, bench
        self._level: Level | None = None
        self._camera: Camera | None = None
        self._needed = False

    def texture(self, level: Level, camera: Camera) -> int | None:
        """Black on the walls and clear elsewhere. None if nothing needs hiding: tilted, depth does that."""
        bodies, models = self._bench.walls
        if level is not self._level:
            self._level, self._camera = level, None
            self._needed = bool(bodies) and not _holds_a_laser(level, bodies)
        if camera.tilt or not self._needed:
            return None
        framebuffer = self._device.framebuffer("walls", camera.pixels, WINDOW_FORMAT)
        if camera != self._camera:
            self._camera = camera
            framebuffer.clear()
            for model in models:
                self._device.draw("silhouette", model.triangles, Blend.REPLACE)
        return framebuffer.texture


def _holds_a_laser(level: Level, walls: list[Body]) -> bool:
    spots = np.array([(laser.at, laser.second_pose(0)[0]) for laser in level.mounted_lasers]).reshape(-1, 2)
    areas = [flattened(wall.outline, max(level.size) / 2000, filled=True) for wall in walls]
    return bool(shapely.contains_xy(np.array(areas)[:, None], *spots.T).any())


class LightPass:
    """Progressive refinement: dense light is coarse while it or the view moves, then a fine version replaces it."""

    def __init__(self, device: Device, walls: WallMask) -> None:
        self._device, self._walls = device, walls
        self.meshes: LightMeshes | None = None
        self.sheet_buffer: SheetBuffer | None = None
        self.version = 0
        """Changes whenever what is drawn does."""
        self.settled = True
        self._light_key: tuple[object, ...] = ()
        self._camera: Camera | None = None
        self._coarse: LightMeshes | None = None
        self._fine: LightMeshes | None = None
        self._refining: SheetBuffer | None = None
        self._still_frames = 0
        self._echoes: tuple[object, Mesh] | None = None

    def color_in(self, at: Point, radius: float, stops_light: bool) -> Color | None:
        """The colour of the sparks in a disc, to one decimal."""
        if not self.meshes:
            return None
        if stops_light and self.meshes.only_color:
            return self.meshes.only_color
        return self.meshes.rows.color_near(at, radius + _SPARK_DRIFT * stops_light)

    def prepare(self, picture: Picture, camera: Camera, settings: FrameSettings) -> None:
        key = picture.light, picture.legs, picture.travelled, picture.held is None
        if key != self._light_key:
            self._light_key, self._camera, self._fine = key, None, None
            budget = _RESTING_LEGS if settings.full_detail else _MOVING_LEGS
            self._coarse = LightMeshes(self._device, picture, budget) if picture.light else None
            self._fine = self._coarse if settings.full_detail or (self._coarse and not self._coarse.thinned) else None
        if camera != self._camera:
            self._camera, self._still_frames = camera, 0
            self._start(picture, camera, settings)
        elif not self.settled:
            self._still_frames += 1
            # A drag leaves a frame or two between mouse events.
            if self._still_frames > 3:
                self._refine(picture, camera, settings)

    def draw(self, picture: Picture, drift: float, *, patterns: bool) -> None:
        device, meshes = self._device, self.meshes
        if not meshes:
            return
        if self.sheet_buffer:
            bind_texture(0, self.sheet_buffer.tone_mapped.texture)
            program = "sheet_overlay" if device.tilted else "sheet_overlay FLAT"
            device.draw_alone(program, Blend.SCREEN, self.sheet_buffer.area, sheets=0)
        beams = meshes.patterned_beams if patterns else meshes.beams
        device.draw("beam" + " GUIDE" * picture.guide + " PATTERNED" * patterns, beams, Blend.SCREEN, drift=drift)

    def draw_echoes(self, picture: Picture) -> None:
        """The brighter of an echo and what is there shows, so light that several steps share does not add up."""
        if not (picture.echoes and self.meshes):
            return
        key = picture.light, picture.echoes
        if not self._echoes or self._echoes[0] != key:
            self._echoes = key, self._device.quads(echo_rows(picture, self.meshes.legs.drawn))
        gl.glBlendEquation(GL.GL_MAX)
        self._device.draw("beam ECHO", self._echoes[1], Blend.ADD)
        gl.glBlendEquation(GL.GL_FUNC_ADD)

    def draw_points(self, picture: Picture, drift: float, *, patterns: bool) -> None:
        device, meshes = self._device, self.meshes
        if not meshes:
            return
        if not picture.guide:
            device.draw("spark SUMMED", meshes.sparks, Blend.SCREEN, drift=drift)
        device.test_depth(False)
        if patterns:
            device.draw("badge", meshes.badges)
        device.draw("badge", meshes.cuts)

    def _start(self, picture: Picture, camera: Camera, settings: FrameSettings) -> None:
        self.meshes, self.sheet_buffer, self._refining, self.settled = self._coarse, None, None, True
        self.version += 1
        if not self.meshes:
            return
        self.settled = not self.meshes.thinned or settings.full_detail
        if sheets := self.meshes.sheets:
            downsampling = max(sheets.affordable_downsampling(camera), settings.downsampling)
            downsampling = 1 + settings.low_cost if settings.full_detail else downsampling
            self.sheet_buffer = SheetBuffer(
                self._device, "moving light", sheets, camera, downsampling, fine=settings.full_detail
            )
            self.sheet_buffer.accumulate(wholly=True)
            self._tone_map(self.sheet_buffer, picture, camera, settings)
            self.settled &= downsampling <= 1 + settings.low_cost

    def _refine(self, picture: Picture, camera: Camera, settings: FrameSettings) -> None:
        self._fine = self._fine or LightMeshes(self._device, picture, _RESTING_LEGS)
        if sheets := self._fine.sheets:
            self._refining = self._refining or SheetBuffer(
                self._device, "resting light", sheets, camera, 1 + settings.low_cost, fine=True
            )
            self._refining.accumulate(wholly=False)
            if self._refining.done:
                self._tone_map(self._refining, picture, camera, settings)
        if not self._refining or self._refining.done:
            self.meshes, self.sheet_buffer, self.settled = self._fine, self._refining, True
            self.version += 1

    def _tone_map(self, sheet_buffer: SheetBuffer, picture: Picture, camera: Camera, settings: FrameSettings) -> None:
        """The halo waits for the drag to end, not for the light to rest, or it would flicker with each step."""
        dragging = settings.downsampling > 1 and picture.held is not None
        walls = None if dragging and sheet_buffer.downsampling > 1 else self._walls.texture(picture.level, camera)
        sheet_buffer.tone_map(halo=not (dragging or settings.low_cost), walls=walls)
