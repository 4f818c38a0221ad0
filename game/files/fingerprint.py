"""The name that a share code gives a level file: a hash of what is played. It must never change between releases."""

import hashlib
import json
import re
import string

from game.puzzle.model.level import Level, per_level

_NOT_PLAYED = {"format", "name", "brief", "hint", "lesson", "solution", "meta"}
_LETTERS = 14
"""About 65 bits. A letter takes one digit of a code, and most numerals take three."""


@per_level
def fingerprint(level: Level) -> str:
    """Keys at their defaults are left out, so a release that adds optional keys gives the same fingerprint."""
    data = _canonical(level.model_dump(exclude=_NOT_PLAYED, exclude_defaults=True))
    digest = hashlib.sha256(json.dumps(data, sort_keys=True, separators=(",", ":")).encode()).digest()
    number = int.from_bytes(digest)
    return "level-" + "".join(string.ascii_lowercase[number // 26**place % 26] for place in range(_LETTERS))


def is_fingerprint(level_id: str) -> bool:
    return bool(re.fullmatch(f"level-[a-z]{{{_LETTERS}}}", level_id))


def _canonical(value: object) -> object:
    """Every number as a float and −0 as 0, so that it does not matter which type a key has."""
    match value:
        case dict():
            return {key: _canonical(item) for key, item in value.items()}
        case list() | tuple():
            return [_canonical(item) for item in value]
        case int() | float() if not isinstance(value, bool):
            return value + 0.0
    return value
