"""Arrays as interpreted kernels see them: plain numbers, and rows with attributes."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray


class TooLongError(Exception):
    """The call has read as much as it was allowed."""


class Memory:
    """The arrays of one call. Reads are counted, as a measure of its work, and its writes can be undone."""

    def __init__(self, reads: float) -> None:
        self.reads_left = reads
        self.rows: dict[int, tuple[SimpleNamespace, NDArray[Any], int, tuple[Any, ...]]] = {}
        """By address, so that all views of an array share them. With each, where it came from and what it held."""
        self.overwritten: list[tuple[NDArray[Any], Any, Any]] = []

    def view(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return _Rows(value, self) if value.dtype.names else _Numbers(value, self)
        if isinstance(value, tuple):
            return getattr(value, "_make", tuple)(map(self.view, value))
        return value.item() if isinstance(value, np.generic) else value

    def commit(self) -> None:
        for row, array, index, original in self.rows.values():
            if (values := tuple(vars(row).values())) != original:
                array[index] = values

    def undo(self) -> None:
        for array, index, value in reversed(self.overwritten):
            array[index] = value


class _Array:
    def __init__(self, array: NDArray[Any], memory: Memory) -> None:
        self._array, self._memory, self.shape = array, memory, array.shape

    def __len__(self) -> int:
        return len(self._array)


class _Numbers(_Array):
    def __getitem__(self, index: Any) -> Any:
        memory = self._memory
        memory.reads_left -= 1
        if memory.reads_left < 0:
            raise TooLongError
        if type(index) is int and len(self.shape) == 1:
            return self._array.item(index)
        value = self._array[index]
        return _Numbers(value, memory) if type(value) is np.ndarray else value.item()

    def __array__(self, dtype: object = None, copy: object = None) -> NDArray[Any]:
        return self._array

    def __setitem__(self, index: Any, value: Any) -> None:
        if self._memory.reads_left < np.inf:
            self._memory.overwritten.append((self._array, index, self._array[index]))
        self._array[index] = value


class _Rows(_Array):
    """A row is copied out when it is first touched, and back by `Memory.commit`."""

    def __init__(self, array: NDArray[Any], memory: Memory) -> None:
        super().__init__(array, memory)
        self._touched: dict[int, SimpleNamespace] = {}

    def __getitem__(self, index: Any) -> Any:
        memory = self._memory
        memory.reads_left -= 1
        if memory.reads_left < 0:
            raise TooLongError
        if type(index) is slice or len(self.shape) > 1:
            return self._part(index)
        return self._touched.get(index) or self._row(index)

    def __setitem__(self, index: int, row: SimpleNamespace) -> None:
        vars(self[index]).update(vars(row))

    def _part(self, index: Any) -> Any:
        if type(index) is tuple:
            return self[index[0]][index[1:] if len(index) > 2 else index[1]]
        return _Rows(self._array[index], self._memory)

    def _row(self, index: int) -> SimpleNamespace:
        array, rows = self._array, self._memory.rows
        values = array.item(index)
        address = array.ctypes.data + index % len(array) * array.strides[0]
        if address not in rows:
            rows[address] = (
                SimpleNamespace(**dict(zip(array.dtype.names or (), values, strict=True))),
                array,
                index,
                values,
            )
        row = self._touched[index] = rows[address][0]
        return row
