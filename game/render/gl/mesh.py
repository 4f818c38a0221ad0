"""Vertex buffers: meshes of triangles or quads."""

import ctypes
from collections import defaultdict

import numpy as np
from numpy.typing import ArrayLike
from OpenGL import GL

from game.render.gl import calls as gl


class VertexArrayPool:
    """One context's vertex arrays. They are recycled, since moving light makes new meshes in every frame."""

    def __init__(self) -> None:
        self._spare: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._quad_indices, self._most_quads = GL.glGenBuffers(1), 0

    def lend(self, columns: int) -> tuple[int, int]:
        """A vertex array and its buffer, both bound."""
        spare = self._spare[columns]
        array, buffer = lent = spare.pop() if spare else self._new_array(columns)
        gl.glBindVertexArray(array)
        gl.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
        return lent

    def take_back(self, columns: int, lent: tuple[int, int]) -> None:
        self._spare[columns].append(lent)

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

    count = 0

    def __init__(self, pool: VertexArrayPool, rows: ArrayLike, *, quads: bool = False) -> None:
        table = np.asarray(rows, dtype=np.float32)
        if not len(table):
            return
        self._pool, self._columns, self._lent = pool, table.shape[1], pool.lend(table.shape[1])
        self.count, self._quads = len(table), quads
        # Software OpenGL draws repeated vertices several times faster than instances.
        vertices = (table.repeat(4, axis=0) if quads else table).tobytes()
        gl.glBufferData(GL.GL_ARRAY_BUFFER, len(vertices), vertices, GL.GL_STATIC_DRAW)
        if quads:
            pool.index_quads(self.count)

    def __del__(self) -> None:
        if self.count:
            self._pool.take_back(self._columns, self._lent)

    def draw(self, copies: int = 1) -> None:
        if not self.count:
            return
        gl.glBindVertexArray(self._lent[0])
        if self._quads:
            gl.glDrawElementsInstanced(GL.GL_TRIANGLES, 6 * self.count, GL.GL_UNSIGNED_INT, None, copies)
        else:
            gl.glDrawArraysInstanced(GL.GL_TRIANGLES, 0, self.count, copies)
