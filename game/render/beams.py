"""Draws the light: beams, sheets, sparks and the marks where a limit cuts it."""

import numpy as np
from OpenGL import GL

from game.geometry.outline import Floats
from game.render.camera import Camera, bench_unit
from game.render.gl import LIKE_WINDOW, bind_texture
from game.render.legs import lengths, shown_legs
from game.render.picture import Picture
from game.render.quality import Finish
from game.render.sparks import cut_marks
from game.render.stage import Blend, Stage
from game.render.streaks import streaks

_MOVING_LEGS, _RESTING_LEGS = 800, 40_000
_LEGS_A_FRAME = 2500
# The pixels of dense light that software OpenGL adds up in about 8 ms.
_PIXELS_A_FRAME = 700_000


class Draft:
    """The light of one picture at one fineness, on the graphics card."""

    def __init__(self, stage: Stage, picture: Picture, budget: int) -> None:
        assert picture.light
        legs, self.thinned = shown_legs(picture, picture.light, budget)
        self.rows = streaks(picture.light, legs, bench_unit(picture.level.size))
        self.beams, self.sparks = stage.quads(self.rows.beams), stage.quads(self.rows.sparks)
        self.cuts = stage.quads(cut_marks(picture, picture.light))


class Exposure:
    """Sheets of light being added up in a float buffer, some at a time."""

    def __init__(self, stage: Stage, name: str, rows: Floats, camera: Camera, coarseness: int) -> None:
        self._stage, self._rows, self.coarseness = stage, rows, coarseness
        width, height = camera.pixels
        size = -(-width // coarseness), -(-height // coarseness)
        self.developed = stage.canvas(f"{name}, developed", size, LIKE_WINDOW)
        self.canvas = stage.canvas(name, size, GL.GL_RGBA32F)
        self.canvas.clear()
        self._cost = np.cumsum(np.maximum(_pixels(rows, camera, coarseness), _PIXELS_A_FRAME / _LEGS_A_FRAME))
        self._drawn = 0
        points, pad = rows[:, :4].reshape(-1, 2), np.abs(rows[:, 4:8]).max() + 0.2
        self.bounds = *np.maximum(points.min(axis=0) - pad, 0), *np.minimum(points.max(axis=0) + pad, camera.bench_size)

    @property
    def done(self) -> bool:
        return self._drawn == len(self._rows)

    def advance(self, *, wholly: bool) -> None:
        stop = int(np.searchsorted(self._cost, self._cost[self._drawn] + _PIXELS_A_FRAME)) + 1
        rows = self._rows[self._drawn : None if wholly else stop]
        self.canvas.bind()
        self._stage.draw("sheet", self._stage.quads(rows), Blend.ADD, finest=1.1 * self.coarseness)
        self._drawn += len(rows)
        if self.done:
            self.developed.clear()
            bind_texture(0, self.canvas.texture)
            self._stage.draw("develop", self._stage.one_quad, Blend.REPLACE, light=0, bounds=self.bounds)


class Beams:
    """While the light or the view moves, dense light is a coarse draft. Then a fine one is exposed, and takes over."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.draft: Draft | None = None
        self.exposure: Exposure | None = None
        self.version = 0
        """Changes whenever what is drawn does."""
        self.settled = True
        self._shown: tuple[object, ...] = ()
        self._camera: Camera | None = None
        self._coarse: Draft | None = None
        self._fine: Draft | None = None
        self._refining: Exposure | None = None
        self._still_frames = 0

    @property
    def sparks(self) -> Floats:
        return self.draft.rows.sparks if self.draft else np.empty((0, 8))

    def prepare(self, picture: Picture, camera: Camera, finish: Finish) -> None:
        shown = picture.light, picture.legs, picture.travelled
        if shown != self._shown:
            self._shown, self._camera, self._fine = shown, None, None
            budget = _RESTING_LEGS if finish.at_once else _MOVING_LEGS
            self._coarse = Draft(self._stage, picture, budget) if picture.light else None
            self._fine = self._coarse if finish.at_once or (self._coarse and not self._coarse.thinned) else None
        if camera != self._camera:
            self._camera, self._still_frames = camera, 0
            self._start(camera, finish)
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
            stage.draw("badge", stage.quads(draft.rows.glyphs))
        stage.draw("badge", draft.cuts)

    def _start(self, camera: Camera, finish: Finish) -> None:
        self.draft, self.exposure, self._refining, self.settled = self._coarse, None, None, True
        self.version += 1
        if not self.draft:
            return
        self.settled = not self.draft.thinned or finish.at_once
        if len(rows := self.draft.rows.sheets):
            affordable = (each for each in (1, 2, 3) if _pixels(rows, camera, each).sum() < _PIXELS_A_FRAME / each**0.5)
            coarseness = 1 + finish.frugal if finish.at_once else max(next(affordable, 4), finish.coarseness)
            self.exposure = Exposure(self._stage, "moving light", rows, camera, coarseness)
            self.exposure.advance(wholly=True)
            self.settled &= coarseness <= 1 + finish.frugal

    def _refine(self, picture: Picture, camera: Camera, finish: Finish) -> None:
        self._fine = self._fine or Draft(self._stage, picture, _RESTING_LEGS)
        if len(rows := self._fine.rows.sheets):
            self._refining = self._refining or Exposure(self._stage, "resting light", rows, camera, 1 + finish.frugal)
            self._refining.advance(wholly=False)
        if not self._refining or self._refining.done:
            self.draft, self.exposure, self.settled = self._fine, self._refining, True
            self.version += 1


def _pixels(rows: Floats, camera: Camera, coarseness: int) -> Floats:
    """About how many pixels each row of a sheet covers."""
    scale, gaps = camera.bench_scale * camera.density / camera.zoom / coarseness, np.abs(rows[:, 4:8])
    width = (np.maximum(gaps[:, 0], gaps[:, 2]) + np.maximum(gaps[:, 1], gaps[:, 3])) * scale + 5
    pixels: Floats = lengths(rows) * scale * width
    return pixels
