"""The state that all render passes share (programs, framebuffers, view uniforms, blending), and their draw calls."""

import functools
import math
from enum import Enum
from typing import Any

from numpy.typing import ArrayLike
from OpenGL import GL

from game.geometry.shapes.outline import Point
from game.render.camera.camera import Camera
from game.render.gl import calls as gl
from game.render.gl.mesh import Mesh, VertexArrayPool
from game.render.gl.resources import DeletionQueue, Framebuffer, Program, Size, Uniform, bind_texture, packed
from game.render.picture import Study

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
        self.is_software = b"llvmpipe" in GL.glGetString(GL.GL_RENDERER)
        """Whether the driver is Mesa's software renderer, whose fast paths are worth some extra calls."""
        self._deletions: DeletionQueue = []
        self._vertex_arrays = VertexArrayPool()
        self._program = functools.cache(lambda name: Program(*name.split()))
        self._framebuffers: dict[str, tuple[tuple[Any, ...], Framebuffer]] = {}
        self._view = int(GL.glGenBuffers(1))
        self.one_quad = self.quads([[0]])

    def begin(self) -> None:
        """Sets the state that passes rely on, whatever was drawn before."""
        while self._deletions:
            self._deletions.pop()()
        for feature in (GL.GL_SCISSOR_TEST, GL.GL_CULL_FACE, GL.GL_DEPTH_TEST):
            gl.glDisable(feature)
        gl.glBlendEquation(GL.GL_FUNC_ADD)
        gl.glDepthFunc(GL.GL_LEQUAL)

    def end(self) -> None:
        """Leaves the state that the interface's drawing expects."""
        gl.glDisable(GL.GL_DEPTH_TEST)
        gl.glDepthMask(True)
        # So that the pixels are filled in while Python lays out the interface.
        self._flush()

    def set_view(self, camera: Camera, time: float = 0, bloom: float = 0, *, upside_down: bool = False) -> None:
        """Fills the View block of view.glsl."""
        before, after = _view_block(camera, upside_down)
        block = before + packed((time % 3600, *after, bloom, 0))
        gl.glBindBufferBase(GL.GL_UNIFORM_BUFFER, 0, self._view)
        gl.glBufferData(GL.GL_UNIFORM_BUFFER, len(block), block, GL.GL_STREAM_DRAW)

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
        if blend is Blend.REPLACE:
            gl.glDisable(GL.GL_BLEND)
        else:
            gl.glEnable(GL.GL_BLEND)
            gl.glBlendFunc(*blend._value_)  # `value` is a slow property.
        gl.glDepthMask(opaque)
        self._program(program).use(uniforms)
        mesh.draw(copies)

    def draw_alone(self, program: str, blend: Blend, mesh: Mesh | None = None, **uniforms: Uniform) -> None:
        """Draws axis-aligned textured quads between flushes: software OpenGL then fills them three times faster."""
        self._flush()
        self.draw(program, mesh or self.one_quad, blend, opaque=False, copies=1, **uniforms)
        self._flush()

    def _flush(self) -> None:
        if self.is_software:
            gl.glFlush()

    def overlay(self, texture: int, blend: Blend, *, flip: bool = False) -> None:
        bind_texture(0, texture)
        self.draw_alone("overlay", blend, source=0, flipped=flip)

    def variant(self, name: str) -> str:
        """A surface's program, with the macros for the current lighting and study mode."""
        return name + " LIT" * self.lit + " NORMALS" * self.study.normals

    def test_depth(self, wanted: bool) -> None:
        """Seen from straight above, the order of drawing is enough."""
        (gl.glEnable if wanted and self.tilted else gl.glDisable)(GL.GL_DEPTH_TEST)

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


@functools.lru_cache(4)
def _view_block(camera: Camera, upside_down: bool) -> tuple[bytes, Size]:
    """What comes before the time, and what follows it."""
    matrix = camera.matrix.T * (1, -1 if upside_down else 1, 1, 1)
    pixel = 1 / (camera.bench_scale * camera.density)
    axes = *camera.axes[0], pixel, *camera.axes[1], camera.zoom**-0.7
    return packed((*matrix.flat, *camera.eye, *axes, *camera.bench_size, camera.tilt)), camera.pixels


@functools.lru_cache(16)
def small_size(pixels: Size, halvings: int = 0) -> Size:
    """A blur buffer's size. It hardly depends on the window's, so that a blur is as wide and as cheap on all."""
    texel = max(math.sqrt(math.prod(pixels) / _BLUR_TEXELS), 1)
    return max(round(pixels[0] / texel) >> halvings, 1), max(round(pixels[1] / texel) >> halvings, 1)


def texels(count: float, size: Size) -> Point:
    """In texture coordinates."""
    return count / size[0], count / size[1]


def blur(
    device: Device,
    source: Framebuffer,
    target: Framebuffer,
    blend: Blend,
    apart: Point,
    weight: float,
    program: str = "blur",
) -> None:
    """Blurs `source` into `target` with four taps, each `apart` from the centre in texture coordinates."""
    target.bind()
    bind_texture(0, source.texture)
    device.draw(program, device.one_quad, blend, source=0, taps=(*apart, weight))
