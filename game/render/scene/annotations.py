"""Draws annotations, and the marks that follow from the light, over the finished picture in the plane of the light."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from OpenGL import GL

from game.puzzle.measuring.timing import timings
from game.puzzle.model.annotations import Annotation
from game.puzzle.model.level import Level
from game.render.camera.camera import Camera
from game.render.camera.framing import framed
from game.render.gl.device import Device
from game.render.gl.resources import bind_texture
from game.render.picture import Picture
from game.render.scene.lettering import Cell, Glyph, glyph_atlas, pen_positions
from game.styles import palette
from game.styles.annotations import Bar, Head, Line, Mark, Text, annotation_color, annotation_marks
from game.styles.readings import Inked, light_marks
from game.styles.signs.timing import caption_color, caption_text

_MIP_LEVELS = 5

_Row = tuple[float, ...]


class AnnotationRenderer:
    def __init__(self, device: Device) -> None:
        self._annotations, self._readings, self._captions = _Marks(device), _Marks(device), _Marks(device)
        self._shown: tuple[tuple[Annotation, ...], float] = (), 0
        self._level: Level | None = None
        self._read: tuple[object, ...] = ()

    def draw(self, picture: Picture, camera: Camera) -> None:
        level, light, unit = picture.level, picture.light, camera.unit
        is_whole = picture.legs is None and picture.travelled is None and not picture.guide
        if (level.detector or picture.virtual_rays) and light and is_whole and level.laser:
            if self._read != (light, level.view, picture.virtual_rays):
                self._read = light, level.view, picture.virtual_rays
                self._readings.build(light_marks(level, light, virtual_rays=picture.virtual_rays), unit)
            self._readings.draw(level, camera)
        if level is not self._level:
            self._level = level
            if self._shown != (level.annotations, unit):
                self._shown = level.annotations, unit
                self._annotations.build(
                    [
                        (mark, annotation_color(each))
                        for each in level.annotations
                        for mark in annotation_marks(each, unit)
                    ],
                    unit,
                )
        self._annotations.draw(level, camera)

    def draw_captions(self, picture: Picture, camera: Camera) -> None:
        """The words at each gauge of time. In the window the interface writes them."""
        if timed := timings(level := picture.level, picture.light):
            self._captions.build([(caption_text(level, each), caption_color(each)) for each in timed], camera.unit)
            self._captions.draw(level, camera)


class _Marks:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._lines = self._text = device.quads([])
        self._glyphs: set[Glyph] = set()
        self._cells: dict[Glyph, Cell] = {}
        self._texture = 0

    def draw(self, level: Level, camera: Camera) -> None:
        if self._lines.count:
            # Closer than the opening view, lines grow more slowly than the picture, as beams do.
            thinning = min(framed(camera, level.view).zoom / camera.zoom, 1) ** 0.7
            self._device.draw("annotation", self._lines, thinning=thinning)
        if self._text.count:
            bind_texture(0, self._texture)
            self._device.draw("lettering HALO", self._text, glyphs=0, haloColor=palette.ROOM)
            self._device.draw("lettering", self._text, glyphs=0)

    def build(self, marks: list[Inked], unit: float) -> None:
        texts = [(mark, color) for mark, color in marks if isinstance(mark, Text)]
        if not (glyphs := {(letter, text.bold) for text, _ in texts for letter in text.text}) <= self._glyphs:
            self._upload(glyphs | {(digit, False) for digit in "0123456789."})  # A reading changes in every frame.
        self._lines = self._device.quads([(*row, *color) for mark, color in marks for row in _strokes(mark, unit)])
        self._text = self._device.quads([(*row, *color) for text, color in texts for row in self._letters(text, unit)])

    def _upload(self, glyphs: set[Glyph]) -> None:
        atlas, self._cells = glyph_atlas(glyphs)
        self._glyphs, self._texture = glyphs, self._texture or int(GL.glGenTextures(1))
        height, width = atlas.shape
        bind_texture(0, self._texture)
        GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_R8, width, height, 0, GL.GL_RED, GL.GL_UNSIGNED_BYTE, atlas)
        GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR_MIPMAP_LINEAR)
        GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MAX_LEVEL, _MIP_LEVELS)
        GL.glGenerateMipmap(GL.GL_TEXTURE_2D)

    def _letters(self, text: Text, unit: float) -> Iterator[_Row]:
        *pens, width = pen_positions(text.text, text.bold)
        em = text.direction * text.size / unit
        for letter, pen in zip(text.text, pens, strict=True):
            if cell := self._cells.get((letter, text.bold)):
                origin = text.at / unit + em * (pen - text.align * width)
                yield origin.real, origin.imag, em.real, em.imag, *cell.box, *cell.texels


def _strokes(mark: Mark, unit: float) -> Iterator[_Row]:
    """Each one's ends, half its width, its form, its opacity, and a spare column."""
    if isinstance(mark, Line | Head | Bar):
        form, opacity = (2, mark.opacity) if isinstance(mark, Bar) else (isinstance(mark, Head), 1)
        points = np.divide(mark.points if isinstance(mark, Line) else (mark.base, mark.tip), unit).tolist()
        for a, b in pairwise(points):
            yield a.real, a.imag, b.real, b.imag, mark.width / unit / 2, form, opacity, 0
