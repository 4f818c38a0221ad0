"""SIMD for kernels: `LANES` 32-bit floats at once. This is what it means, and `native_lanes` is its machine code.

Lanes take `+`, `-`, `*` and `abs`, with each other or with a float. `>` gives flags, which take `|`.
"""

import numpy as np
from numpy.typing import NDArray

LANES = 16
Lanes = NDArray[np.float32]


def lanes(table: NDArray[np.float32], row: int, column: int) -> Lanes:
    """From a contiguous table whose last axis is `LANES` long."""
    return np.asarray(table[row, column])


def unflagged(flags: NDArray[np.bool_]) -> int:
    """A bit for each lane whose flag is clear."""
    return int.from_bytes(np.packbits(~flags, bitorder="little").tobytes(), "little")


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def times_sign(values: Lanes, of: Lanes) -> Lanes:
    signed: Lanes = values * np.copysign(np.float32(1), of)
    return signed
