"""OpenGL objects: shader programs, framebuffers and textures."""

import ctypes
import functools
import re
import struct
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from OpenGL import GL

from game.places import ASSETS
from game.render.gl import calls as gl

Size = tuple[int, int]
DeletionQueue = list[Callable[[], None]]
"""Deletions that wait for their context: the garbage collector may run while another is current."""

Uniform = float | tuple[float, ...] | bytes
"""Bytes are an array of vec4, from `packed`."""

SAMPLES = 4
WINDOW_FORMAT = GL.GL_RGBA
"""An internal format that leaves the order of a pixel's bytes to the driver. A framebuffer of it, painted upside down,
lies in memory as the window does, and software OpenGL then copies it there fifty times faster."""

GLOW_UNIT = 1
"""The texture unit of the sampler `glow`. Any other sampler is on unit 0 until it is set."""

_SETTERS = {
    GL.GL_SAMPLER_2D: "glUniform1i",
    GL.GL_FLOAT: "glUniform1f",
    GL.GL_FLOAT_VEC2: "glUniform2f",
    GL.GL_FLOAT_VEC3: "glUniform3f",
    GL.GL_FLOAT_VEC4: "glUniform4f",
}


def packed(values: Sequence[float]) -> bytes:
    return struct.pack(f"{len(values)}f", *values)


def shader_text(name: str) -> str:
    """A file of assets/shaders, with each `#include "file"` filled in. Some drivers refuse all but ASCII."""
    text = (ASSETS / "shaders" / name).read_text(encoding="ascii")
    return re.sub(r'#include "(.+)"', lambda include: shader_text(include[1]), text)


class Program:
    """One .glsl file, compiled once with VERTEX defined and once without."""

    def __init__(self, name: str, *defines: str) -> None:
        self.handle = int(GL.glCreateProgram())
        text = shader_text("view.glsl") + shader_text(f"{name}.glsl")
        for kind, shader_stage in ((GL.GL_VERTEX_SHADER, "VERTEX"), (GL.GL_FRAGMENT_SHADER, "FRAGMENT")):
            shader = GL.glCreateShader(kind)
            GL.glShaderSource(
                shader, "#version 330 core\n" + "".join(f"#define {d}\n" for d in (shader_stage, *defines)) + text
            )
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise RuntimeError(f"{name}.glsl: {GL.glGetShaderInfoLog(shader).decode()}")
            GL.glAttachShader(self.handle, shader)
            GL.glDeleteShader(shader)
        GL.glLinkProgram(self.handle)
        if not GL.glGetProgramiv(self.handle, GL.GL_LINK_STATUS):
            raise RuntimeError(f"{name}.glsl: {GL.glGetProgramInfoLog(self.handle).decode()}")
        self._setters: dict[str, Callable[..., None]] = {}
        self._values: dict[str, Uniform] = {}
        for index in range(GL.glGetProgramiv(self.handle, GL.GL_ACTIVE_UNIFORMS)):
            label, count, kind = GL.glGetActiveUniform(self.handle, index)
            label = bytes(label).decode().split("[")[0].rstrip("\0")
            if (location := GL.glGetUniformLocation(self.handle, label)) >= 0:
                setter = _set_vec4_array if count > 1 else getattr(gl, _SETTERS[kind])
                self._setters[label] = functools.partial(setter, int(location))
        self.use({"glow": GLOW_UNIT})

    def use(self, uniforms: Mapping[str, Uniform]) -> None:
        """Skips a uniform that has this value already, or that this variant of the program compiled away."""
        gl.glUseProgram(self.handle)
        values = self._values
        for name, value in uniforms.items():
            if values.get(name) != value and (setter := self._setters.get(name)):
                values[name] = value
                if type(value) is tuple:
                    setter(*value)
                else:
                    setter(value)


class Framebuffer:
    """Colour, and optionally depth. Unless it is multisampled, its colour is a texture."""

    def __init__(
        self,
        deletions: DeletionQueue,
        size: Size,
        pixel_format: Any = GL.GL_RGBA8,
        depth: bool = False,
        samples: int = 0,
    ) -> None:
        self.size = size
        self.texture = 0 if samples else make_texture(size, pixel_format, GL.GL_CLAMP_TO_EDGE)
        renderbuffers = [_make_renderbuffer(pixel_format, size, samples)] if samples else []
        handles = [int(handle) for handle in GL.glGenFramebuffers(2)]
        self.without_depth, self.handle = handles
        """Two framebuffers on one colour. A depth buffer, even unused, disables the fast path of `Stage.overlay`."""
        for handle in handles:
            gl.glBindFramebuffer(GL.GL_FRAMEBUFFER, handle)
            if samples:
                GL.glFramebufferRenderbuffer(
                    GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, GL.GL_RENDERBUFFER, renderbuffers[0]
                )
            else:
                GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, GL.GL_COLOR_ATTACHMENT0, GL.GL_TEXTURE_2D, self.texture, 0)
        if depth:
            renderbuffers.append(_make_renderbuffer(GL.GL_DEPTH_COMPONENT24, size, samples))
            GL.glFramebufferRenderbuffer(
                GL.GL_FRAMEBUFFER, GL.GL_DEPTH_ATTACHMENT, GL.GL_RENDERBUFFER, renderbuffers[-1]
            )
        weakref.finalize(
            self, deletions.append, functools.partial(_delete_framebuffer, handles, self.texture, renderbuffers)
        )

    def bind(self) -> None:
        bind_framebuffer(self.handle, self.size)

    def clear(self, color: Sequence[float] = (0, 0, 0, 0)) -> None:
        self.bind()
        gl.glDepthMask(True)
        gl.glClearColor(*color)
        gl.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)

    def copy_to(self, output: int, *, color: bool = True, depth: bool = False, flip: bool = False) -> None:
        """Fills a framebuffer of the same size, and leaves it bound."""
        width, height = self.size
        gl.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, self.handle)
        gl.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, output)
        gl.glDepthMask(True)
        bottom, top = (height, 0) if flip else (0, height)
        mask = color * GL.GL_COLOR_BUFFER_BIT | depth * GL.GL_DEPTH_BUFFER_BIT
        gl.glBlitFramebuffer(0, 0, width, height, 0, bottom, width, top, mask, GL.GL_NEAREST)
        bind_framebuffer(output, self.size)

    def pixels(self) -> NDArray[np.uint8]:
        """(height, width, 3), top row first."""
        self.bind()
        data = GL.glReadPixels(0, 0, *self.size, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
        return np.frombuffer(data, np.uint8).reshape(self.size[1], self.size[0], 4)[::-1, :, :3].copy()


def bind_framebuffer(handle: int, size: Size) -> None:
    gl.glBindFramebuffer(GL.GL_FRAMEBUFFER, handle)
    gl.glViewport(0, 0, *size)


def bound_framebuffer() -> int:
    handle = ctypes.c_int()
    gl.glGetIntegerv(GL.GL_DRAW_FRAMEBUFFER_BINDING, ctypes.byref(handle))
    return handle.value


def bind_texture(unit: int, texture: int) -> None:
    """Unit 0 is always left active."""
    if unit:
        gl.glActiveTexture(GL.GL_TEXTURE0 + unit)
    gl.glBindTexture(GL.GL_TEXTURE_2D, texture)
    if unit:
        gl.glActiveTexture(GL.GL_TEXTURE0)


def make_texture(size: Size, pixel_format: Any, wrap: Any, bgra: NDArray[np.uint8] | None = None) -> int:
    texture = int(GL.glGenTextures(1))
    bind_texture(0, texture)
    GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, pixel_format, *size, 0, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE, bgra)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_WRAP_S, wrap)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_WRAP_T, wrap)
    return texture


def _set_vec4_array(location: int, values: bytes) -> None:
    gl.glUniform4fv(location, len(values) // 16, values)


def _make_renderbuffer(pixel_format: Any, size: Size, samples: int) -> int:
    renderbuffer = int(GL.glGenRenderbuffers(1))
    GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, renderbuffer)
    GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, samples, pixel_format, *size)
    return renderbuffer


def _delete_framebuffer(handles: list[int], texture: int, renderbuffers: list[int]) -> None:
    GL.glDeleteFramebuffers(2, handles)
    GL.glDeleteTextures([texture])
    for renderbuffer in renderbuffers:
        GL.glDeleteRenderbuffers(1, [renderbuffer])
