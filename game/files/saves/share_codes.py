"""Share codes: a play of a level encoded as short text, with its numbers bit-exact."""

import re
import struct
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement, State
from game.puzzle.rules.moves import checked_state

FORMAT = 1

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which has no letter that looks like a digit."""
_LOOKALIKES = str.maketrans("OIL", "011")
_LETTERS = "abcdefghijklmnopqrstuvwxyz-_12"
"""The characters of a name that take one digit each."""
_OTHER_LETTER, _END_OF_NAME = 30, 31
_STEPS_PER_UNIT = (4, 100)
"""A multiple of a quarter or of a hundredth is written as that multiple. Any other number takes its 64 bits."""
_CHECK_DIGITS = 4
_LONGEST_TEXT = 100_000


class CodeError(ValueError):
    """The text holds no complete, valid share code."""


@dataclass(frozen=True)
class ShareCode:
    """A decoded share code. Its play has not been checked against a level yet."""

    level_id: str
    """A bundled or generated level's id, or a level file's `fingerprint`. Older codes have the file's path or stem."""
    aims: dict[str, float]
    placed: tuple[Placement, ...]
    shots: int

    def state(self, level: Level) -> State:
        """Raises `MoveError` if the level forbids the play. A win in a prediction level takes at least one shot."""
        return checked_state(level, self.aims, self.placed, max(self.shots, 1) if level.prediction else 0)


def encode(level_id: str, state: State) -> str:
    axes = {index: placed.axis for index, placed in enumerate(state.placed) if placed.axis is not None}
    digits = [*_name(level_id), *_varint(state.shots), *_varint(len(state.aims) + len(axes))]
    for name, degrees in sorted(state.aims.items()):
        digits += [*_name(name), *_number(degrees)]
    for index, axis in axes.items():  # No id is empty, so an aim with no name is a piece's axis.
        digits += [*_name(""), *_varint(index), *_number(axis)]
    digits += _varint(len(state.placed))
    previous = ""
    for placed in state.placed:
        digits += _name("" if placed.piece == previous else placed.piece)
        digits += [digit for value in (*placed.at, placed.angle) for digit in _number(value)]
        previous = placed.piece
    return f"BW{FORMAT}-" + "".join(_DIGITS[digit] for digit in digits + _checksum(digits))


def decode(text: str) -> ShareCode:
    """Find the code in pasted text, whatever its case, line breaks and quotes, and whatever stands around it."""
    plain = re.sub(r"[^0-9A-Z]", "", unicodedata.normalize("NFKC", text[:_LONGEST_TEXT]).upper())
    digits = plain.translate(_LOOKALIKES)
    for start in list(re.finditer(f"BW{FORMAT}", digits))[:10]:
        try:
            return _Decoder(digits[start.end() :]).read()
        except (ValueError, OverflowError):
            continue
    if newer := re.search(r"(?i)\bBW([2-9])\W", text):
        raise CodeError(f"this code has format {newer[1]}, which needs a newer version of the game")
    if f"BW{FORMAT}" in plain:
        raise CodeError("this code is cut short or mistyped: copy it again, all of it")
    raise CodeError(f"this is not a share code: those start with BW{FORMAT}-")


def _varint(value: int) -> Iterator[int]:
    """A varint: four bits per digit, lowest first, with the fifth bit set if more follow."""
    while value > 15:
        yield 16 + value % 16
        value //= 16
    yield value


def _name(name: str) -> Iterator[int]:
    for letter in name:
        yield from [_LETTERS.index(letter)] if letter in _LETTERS else [_OTHER_LETTER, *_varint(ord(letter))]
    yield _END_OF_NAME


def _number(value: float) -> Iterator[int]:
    bits = struct.pack(">d", value)
    for form, steps in enumerate(_STEPS_PER_UNIT, 1):
        multiple = round(value * steps)
        if multiple >= 0 and struct.pack(">d", multiple / steps) == bits:
            yield from _varint(2 * multiple + form)
            return
    yield 0
    yield from _fixed_width(int.from_bytes(bits), 13)


def _checksum(digits: list[int]) -> list[int]:
    return _fixed_width(zlib.crc32(bytes([FORMAT, *digits])), _CHECK_DIGITS)


def _fixed_width(value: int, width: int) -> list[int]:
    return [value >> 5 * place & 31 for place in range(width)]


class _Decoder:
    """Decodes one code from the start of a text and ignores what follows it. Raises `ValueError`."""

    def __init__(self, text: str) -> None:
        self._text = iter(text)
        self._seen: list[int] = []

    def read(self) -> ShareCode:
        level_id, shots = self._name(), self._varint()
        turns = {self._name() or self._varint(): self._number() for _ in range(self._varint())}
        aims = {name: degrees for name, degrees in turns.items() if isinstance(name, str)}
        placed: list[Placement] = []
        for index in range(self._varint()):
            piece = self._name() or (placed[-1].piece if placed else "")
            at, angle = (self._number(), self._number()), self._number()
            placed.append(Placement(piece=piece, at=at, angle=angle, axis=turns.get(index)))
        if _checksum(self._seen) != [self._digit() for _ in range(_CHECK_DIGITS)]:
            raise ValueError("wrong checksum")
        return ShareCode(level_id, aims, tuple(placed), shots)

    def _digit(self) -> int:
        self._seen.append(_DIGITS.index(next(self._text, "end")))
        return self._seen[-1]

    def _varint(self) -> int:
        value = 0
        for shift in range(0, 64, 4):
            digit = self._digit()
            value += digit % 16 << shift
            if digit < 16:
                return value
        raise ValueError("endless count")

    def _name(self) -> str:
        digits = iter(self._digit, _END_OF_NAME)
        return "".join(chr(self._varint()) if digit == _OTHER_LETTER else _LETTERS[digit] for digit in digits)

    def _number(self) -> float:
        if count := self._varint():
            multiple, form = divmod(count - 1, 2)
            return multiple / _STEPS_PER_UNIT[form]
        bits = sum(self._digit() << 5 * place for place in range(13))
        return float(struct.unpack(">d", bits.to_bytes(8))[0])
