"""The state that all render passes share (programs, framebuffers, view uniforms, blending), and their draw calls."""

import functools
import math
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL

from game.geometry.shapes.outline import Floats
from game.render.camera.camera import Camera
from game.render.gl.mesh import Mesh, VertexArrayPool
from game.render.gl.resources import DeletionQueue, Framebuffer, Program, Size, Uniform, bind_texture
from game.render.picture import Study

GLOW_UNIT = 1
"""The texture unit of the blurred light."""
_BLUR_TEXELS = 14_400


class Blend(Enum):
    REPLACE = (GL.GL_ONE, GL.GL_ZERO)
    OVER = (GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
    """For premultiplied colour."""
    ADD = (GL.GL_ONE, GL.GL_ONE)
    SCREEN = (GL.GL_ONE, GL.GL_ONE_MINUS_SRC_COLOR)
    """Layers of 1 − exp(−light) combine to exactly that of their sum, so light adds up in eight bits."""


class Device:
    def __init__(self) -> None:
        self.study = Study()
        self.lit = False
        """Whether surfaces take light from the glow texture."""
        self.tilted = False
        self._blend: Blend | None = None
        self._deletions: DeletionQueue = []
        self._vertex_arrays = VertexArrayPool()
        self._program = functools.cache(Program)
        self._framebuffers: dict[str, tuple[tuple[Any, ...], Framebuffer]] = {}
        self._view = GL.glGenBuffers(1)
        self.one_quad = self.quads([[0]])

    def begin(self) -> None:
        """Sets the state that passes rely on, whatever was drawn before."""
        self._blend = None
        while self._deletions:
            self._deletions.pop()()
        for feature in (GL.GL_SCISSOR_TEST, GL.GL_CULL_FACE, GL.GL_DEPTH_TEST):
            GL.glDisable(feature)
        GL.glBlendEquation(GL.GL_FUNC_ADD)
        GL.glDepthFunc(GL.GL_LEQUAL)

    def end(self) -> None:
        """Leaves the state that the interface's drawing expects."""
        GL.glDisable(GL.GL_DEPTH_TEST)
        GL.glDepthMask(True)
        GL.glBindVertexArray(0)
        # So that the pixels are filled in while Python lays out the interface.
        GL.glFlush()

    def set_view(self, camera: Camera, time: float = 0, bloom: float = 0, *, upside_down: bool = False) -> None:
        """Fills the View block of view.glsl."""
        matrix = camera.matrix.T * (1, -1 if upside_down else 1, 1, 1)
        pixel = 1 / (camera.bench_scale * camera.density)
        axes = *camera.axes[0], pixel, *camera.axes[1], camera.zoom**-0.7
        frame = *camera.bench_size, camera.tilt, time % 3600, *camera.pixels, bloom, 0
        block = np.array([*matrix.flat, *camera.eye, *axes, *frame], dtype=np.float32)
        GL.glBindBufferBase(GL.GL_UNIFORM_BUFFER, 0, self._view)
        GL.glBufferData(GL.GL_UNIFORM_BUFFER, block, GL.GL_STREAM_DRAW)

    def draw(
        self,
        program: str,
        mesh: Mesh,
        blend: Blend = Blend.OVER,
        *,
        opaque: bool = False,
        copies: int = 1,
        **uniforms: Uniform,
    ) -> None:
        """`program` is a shader's name, then the macros of its variant. Only what is `opaque` writes depth."""
        if not mesh.count:
            return
        if blend is not self._blend:
            self._blend = blend
            (GL.glDisable if blend is Blend.REPLACE else GL.glEnable)(GL.GL_BLEND)
            GL.glBlendFunc(*blend.value)
        GL.glDepthMask(opaque)
        self._program(*program.split()).use({"glow": GLOW_UNIT, **uniforms})
        mesh.draw(copies)

    def draw_alone(self, program: str, blend: Blend, **uniforms: Uniform) -> None:
        """Draws an axis-aligned textured quad between flushes: software OpenGL then fills it three times faster."""
        GL.glFlush()
        self.draw(program, self.one_quad, blend, opaque=False, copies=1, **uniforms)
        GL.glFlush()

    def overlay(self, texture: int, blend: Blend, *, flip: bool = False) -> None:
        bind_texture(0, texture)
        self.draw_alone("overlay", blend, source=0, flipped=flip)

    def variant(self, name: str) -> str:
        """A surface's program, with the macros for the current lighting and study mode."""
        return name + " LIT" * self.lit + " NORMALS" * self.study.normals

    def test_depth(self, wanted: bool) -> None:
        """Seen from straight above, the order of drawing is enough."""
        (GL.glEnable if wanted and self.tilted else GL.glDisable)(GL.GL_DEPTH_TEST)

    def quads(self, rows: ArrayLike) -> Mesh:
        return Mesh(self._vertex_arrays, rows, quads=True)

    def triangles(self, rows: ArrayLike) -> Mesh:
        return Mesh(self._vertex_arrays, rows)

    def new_framebuffer(self, size: Size) -> Framebuffer:
        return Framebuffer(self._deletions, size)

    def framebuffer(
        self, name: str, size: Size, pixel_format: Any = GL.GL_RGBA8, depth: bool = False, samples: int = 0
    ) -> Framebuffer:
        """The framebuffer of this name, recreated when its size or format changes."""
        wanted = size, pixel_format, depth, samples
        if name not in self._framebuffers or self._framebuffers[name][0] != wanted:
            self._framebuffers[name] = wanted, Framebuffer(self._deletions, *wanted)
        return self._framebuffers[name][1]


def small_size(pixels: Size, halvings: int = 0) -> Size:
    """A blur buffer's size. It hardly depends on the window's, so that a blur is as wide and as cheap on all."""
    texel = max(math.sqrt(math.prod(pixels) / _BLUR_TEXELS), 1)
    return max(round(pixels[0] / texel) >> halvings, 1), max(round(pixels[1] / texel) >> halvings, 1)


def blur(
    device: Device,
    source: Framebuffer,
    target: Framebuffer,
    blend: Blend,
    apart: Floats,
    weight: float,
    program: str = "blur",
) -> None:
    """Blurs `source` into `target` with four taps, each `apart` from the centre in texture coordinates."""
    target.bind()
    bind_texture(0, source.texture)
    device.draw(program, device.one_quad, blend, source=0, taps=(*apart, weight))
