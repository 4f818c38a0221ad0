"""The random numbers of a scene: those of the seedrandom library, so that a `randomSeed` gives the same scene here."""

from collections.abc import Iterator
from itertools import cycle, islice

_SIGNIFICAND = 2**52


def random_numbers(seed: str) -> Iterator[float]:
    """From 0 up to 1. Each takes as many bytes as fill a float's significand."""
    stream = islice(_rc4([ord(letter) % 256 for letter in seed[:256]] or [0]), 256, None)
    while True:
        top, bottom, extra = int.from_bytes(bytes(islice(stream, 6))), 256**6, 0
        while top < _SIGNIFICAND:
            top, bottom, extra = (top + extra) * 256, bottom * 256, next(stream)
        spare = top.bit_length() - _SIGNIFICAND.bit_length()
        yield ((top + extra) >> spare) / (bottom >> spare)


def _rc4(key: list[int]) -> Iterator[int]:
    state, j = list(range(256)), 0
    for i, byte in zip(range(256), cycle(key)):
        j = (j + state[i] + byte) % 256
        state[i], state[j] = state[j], state[i]
    j = 0
    for i in cycle([*range(1, 256), 0]):
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        yield state[(state[i] + state[j]) % 256]
