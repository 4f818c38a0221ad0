"""Draws imgui's triangles with OpenGL. A layer whose triangles stay the same is drawn from a texture instead."""

import ctypes
import functools
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from imgui_bundle import imgui
from imgui_bundle.python_backends.opengl_backend_programmable import ProgrammablePipelineRenderer
from numpy.typing import NDArray
from OpenGL import GL

from game.render.gl import calls as gl
from game.render.gl.device import Blend, Device
from game.render.gl.mesh import Mesh
from game.render.gl.resources import WINDOW_FORMAT, Size, bind_framebuffer, bound_framebuffer

# A layer is captured once it has repeated itself this often. Capturing costs several frames' drawing, so one that
# changes again within the greater number must wait twice as long the next time.
_LEAST_REPEATS, _MOST_REPEATS = 2, 16
_CELL = 16


class _Batch(NamedTuple):
    start: int
    stop: int
    """Its range of indices."""
    texture: int
    clip: tuple[float, float, float, float]


@dataclass
class Layer:
    """A stretch of the background's draw list."""

    name: str
    indices: range = range(0)
    vertices: range | None = None
    """None if it was not drawn in this frame, and shows as it last was."""
    repeats: int = 0
    """How many times in a row it has come out the same."""
    repeats_needed: int = _LEAST_REPEATS
    frames_kept: int = 0
    signature: object = None
    texture: int = 0
    area: Mesh | None = None
    """The rectangles of the texture that it covers. None until it is steady."""


class ImguiRenderer(ProgrammablePipelineRenderer):
    """The bundled renderer saves and restores all of OpenGL's state, which takes longer than drawing."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._pixels: Size = 1, 1
        self._density = 1.0
        handles: list[Any] = [self._vao_handle, self._vbo_handle, self._elements_handle]
        self._array, self._vertices, self._indices = map(int, handles)

    def draw(self, background: imgui.ImDrawList, layers: Sequence[Layer], pixels: Size, density: float) -> None:
        """Call after `imgui.render`. It leaves blending on, and the scissor test off."""
        self._update_textures()
        self._pixels, self._density = pixels, density
        gl.glViewport(0, 0, *pixels)
        batches, position = self._upload(background), 0
        for layer in layers:
            self._draw_batches(_between(batches, position, layer.indices.start))
            self._draw_layer(layer, background, _between(batches, layer.indices.start, layer.indices.stop))
            position = layer.indices.stop
        self._draw_batches(_between(batches, position, background.idx_buffer.size()))
        for draw_list in imgui.get_draw_data().cmd_lists:
            if draw_list is not background:
                self._draw_batches(self._upload(draw_list))

    @functools.cached_property
    def _device(self) -> Device:
        return Device()

    def _upload(self, draw_list: imgui.ImDrawList) -> list[_Batch]:
        vertices, indices = draw_list.vtx_buffer, draw_list.idx_buffer
        if not indices.size():
            return []
        gl.glBindVertexArray(self._array)
        for target, handle, items, size in (
            (GL.GL_ARRAY_BUFFER, self._vertices, vertices, imgui.VERTEX_SIZE),
            (GL.GL_ELEMENT_ARRAY_BUFFER, self._indices, indices, imgui.INDEX_SIZE),
        ):
            gl.glBindBuffer(target, handle)
            gl.glBufferData(target, items.size() * size, items.data_address(), GL.GL_STREAM_DRAW)
        batches, commands = [], draw_list.cmd_buffer
        for number in range(commands.size()):
            command = commands[number]
            start, clip = command.idx_offset, command.clip_rect
            if count := command.elem_count:
                batches.append(_Batch(start, start + count, command.get_tex_id(), (clip.x, clip.y, clip.z, clip.w)))
        return batches

    def _draw_batches(self, batches: list[_Batch], *, upside_down: bool = False) -> None:
        if not batches:
            return
        height, size, density, up = self._pixels[1], self.io.display_size, self._density, -1 if upside_down else 1
        gl.glEnable(GL.GL_BLEND)
        gl.glEnable(GL.GL_SCISSOR_TEST)
        # What is drawn on a clear texture ends up premultiplied.
        gl.glBlendFuncSeparate(GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
        gl.glUseProgram(self._shader_handle)
        gl.glUniformMatrix4fv(self._attrib_proj_mtx, 1, False, _projection(size.x, size.y, up))
        gl.glBindVertexArray(self._array)
        for start, stop, texture, clip in batches:
            left, top, right, bottom = [round(edge * density) for edge in clip]
            gl.glScissor(left, top if upside_down else height - bottom, max(right - left, 0), max(bottom - top, 0))
            gl.glBindTexture(GL.GL_TEXTURE_2D, texture)
            gl.glDrawElements(GL.GL_TRIANGLES, stop - start, GL.GL_UNSIGNED_INT, start * imgui.INDEX_SIZE)
        gl.glDisable(GL.GL_SCISSOR_TEST)

    def _draw_layer(self, layer: Layer, background: imgui.ImDrawList, batches: list[_Batch]) -> None:
        if layer.vertices is not None:
            vertices = _contents(background.vtx_buffer.data_address(), layer.vertices, imgui.VERTEX_SIZE)
            signature = vertices, self._pixels, self._density, [(b.stop - b.start, b.texture, b.clip) for b in batches]
            layer.repeats = (layer.repeats + 1) * (signature == layer.signature)
            layer.signature = signature
            if layer.area and not layer.repeats:
                has_paid = layer.frames_kept >= _MOST_REPEATS
                layer.repeats_needed = _LEAST_REPEATS if has_paid else min(2 * layer.repeats_needed, _MOST_REPEATS)
                layer.area, layer.frames_kept = None, 0
            if layer.repeats < layer.repeats_needed:
                self._draw_batches(batches)
            elif not layer.area:
                indices = _contents(background.idx_buffer.data_address(), layer.indices, imgui.INDEX_SIZE)
                points = np.frombuffer(vertices, np.float32).reshape(-1, imgui.VERTEX_SIZE // 4)[:, :2]
                self._capture(layer, batches, points[np.frombuffer(indices, np.uint32) - layer.vertices.start])
        if layer.area:
            layer.frames_kept += 1
            gl.glBindTexture(GL.GL_TEXTURE_2D, layer.texture)
            self._device.draw_alone("layer", Blend.OVER, layer.area)

    def _capture(self, layer: Layer, batches: list[_Batch], corners: NDArray[np.float32]) -> None:
        device, output = self._device, bound_framebuffer()
        device.begin()
        framebuffer = device.framebuffer(layer.name, self._pixels, WINDOW_FORMAT)
        framebuffer.clear()
        self._draw_batches(batches, upside_down=True)
        bind_framebuffer(output, self._pixels)
        area = covering_rectangles(corners.reshape(-1, 3, 2) * self._density, self._pixels)
        layer.texture, layer.area = framebuffer.texture, device.quads(area / np.tile(self._pixels, 2))


def covering_rectangles(triangles: NDArray[np.float32], pixels: Size) -> NDArray[np.intp]:
    """Rows of left, top, right and bottom, which do not overlap, on a coarse grid."""
    columns, rows = cells = -(-pixels[0] // _CELL), -(-pixels[1] // _CELL)
    a, b, c = triangles.transpose(1, 0, 2) / _CELL
    left, top = np.floor(np.minimum(np.minimum(a, b), c)).clip(0, cells).astype(int).T
    right, bottom = np.ceil(np.maximum(np.maximum(a, b), c)).clip(0, cells).astype(int).T
    # Summed down and across, these corners count the triangles over each cell.
    counts = np.zeros((rows + 1, columns + 2), int)
    for y, x, sign in (top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1):
        np.add.at(counts, (y, x + 1), sign)
    row, edge = np.nonzero(np.diff(counts.cumsum(axis=0).cumsum(axis=1) > 0))
    tops: dict[tuple[int, int, int], int] = {}
    for y, start, stop in zip(row[::2].tolist(), edge[::2].tolist(), edge[1::2].tolist(), strict=True):
        tops[start, stop, y + 1] = tops.pop((start, stop, y), y)
    found = np.array([(start, y, stop, end) for (start, stop, end), y in tops.items()], np.intp).reshape(-1, 4)
    return np.asarray(np.minimum(found * _CELL, np.tile(pixels, 2)))


def _between(batches: list[_Batch], start: int, stop: int) -> list[_Batch]:
    return [
        _Batch(max(first, start), min(last, stop), texture, clip)
        for first, last, texture, clip in batches
        if max(first, start) < min(last, stop)
    ]


def _contents(address: int, items: range, size: int) -> bytes:
    return ctypes.string_at(address + items.start * size, len(items) * size)


@functools.lru_cache(4)
def _projection(width: float, height: float, up: int) -> bytes:
    return struct.pack("16f", 2 / width, 0, 0, 0, 0, -2 * up / height, 0, 0, 0, 0, -1, 0, -1, up, 0, 1)
