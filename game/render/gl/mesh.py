"""Vertex buffers: meshes of triangles or quads."""

import ctypes
import weakref
from collections import defaultdict

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL


class VertexArrayPool:
    """One context's vertex arrays. They are recycled, since moving light makes new meshes in every frame."""

    def __init__(self) -> None:
        self._spare: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._quad_indices, self._most_quads = GL.glGenBuffers(1), 0

    def lend(self, borrower: object, columns: int) -> int:
        """A vertex array, bound with its buffer, for as long as the borrower lives."""
        spare = self._spare[columns]
        array, buffer = spare.pop() if spare else self._new_array(columns)
        weakref.finalize(borrower, spare.append, (array, buffer))
        GL.glBindVertexArray(array)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
        return array

    def index_quads(self, count: int) -> None:
        """Every array shares one buffer of indices, and one of them must be bound."""
        if count > self._most_quads:
            self._most_quads = 2 * count
            indices = 4 * np.arange(self._most_quads)[:, None] + (0, 1, 2, 2, 1, 3)
            GL.glBufferData(GL.GL_ELEMENT_ARRAY_BUFFER, indices.astype(np.uint32), GL.GL_STATIC_DRAW)

    def _new_array(self, columns: int) -> tuple[int, int]:
        array, buffer = int(GL.glGenVertexArrays(1)), int(GL.glGenBuffers(1))
        GL.glBindVertexArray(array)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
        GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, self._quad_indices)
        for slot, first in enumerate(range(0, columns, 4)):
            GL.glEnableVertexAttribArray(slot)
            width = min(4, columns - first)
            GL.glVertexAttribPointer(slot, width, GL.GL_FLOAT, False, 4 * columns, ctypes.c_void_p(4 * first))
        return array, buffer


class Mesh:
    """Rows of floats, which the shader reads four at a time.

    A row is a triangle's vertex, or with `quads` a whole quad, whose corners the shader tells apart by their index.
    """

    def __init__(self, pool: VertexArrayPool, rows: ArrayLike, *, quads: bool = False) -> None:
        table = np.asarray(rows, dtype=np.float32)
        self.count, self._quads = len(table), quads
        if not self.count:
            return
        self._array = pool.lend(self, table.shape[1])
        # Software OpenGL draws repeated vertices several times faster than instances.
        vertices = np.repeat(table, 4, axis=0) if quads else np.ascontiguousarray(table)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, vertices, GL.GL_STATIC_DRAW)
        if quads:
            pool.index_quads(self.count)

    def draw(self, copies: int = 1) -> None:
        if not self.count:
            return
        GL.glBindVertexArray(self._array)
        if self._quads:
            GL.glDrawElementsInstanced(GL.GL_TRIANGLES, 6 * self.count, GL.GL_UNSIGNED_INT, None, copies)
        else:
            GL.glDrawArraysInstanced(GL.GL_TRIANGLES, 0, self.count, copies)
