"""Errors for a public function that is given the wrong kind of thing. Each names the call that takes it."""

import os
from collections.abc import Callable, Iterable, Mapping

from game.puzzle.model.level import Level
from game.puzzle.model.state import Placement
from game.puzzle.rules.moves import MoveError


def require_level(level: object, call: str, error: Callable[[str], Exception] = MoveError) -> None:
    if not isinstance(level, Level):
        raise error(f"{call} needs a level, not {described(level)}: {way_to_a_level(level)}")


def described(value: object) -> str:
    is_short = value is None or isinstance(value, str | os.PathLike | int | float)
    return f"{value!r:.60}" if is_short else f"a value of type {type(value).__name__}"


def way_to_a_level(value: object) -> str:
    if isinstance(value, Level):
        return "it is a level already, and game.level_data(level) gives a dict of it to change"
    if isinstance(value, Mapping):
        return "game.build_level(data) makes a level from a dict"
    if isinstance(value, bytes | bytearray):
        return "game.parse_level(data.decode()) reads a level from bytes"
    if hasattr(value, "read"):
        return "game.parse_level(file.read()) reads a level from an open file"
    if isinstance(value, str) and is_level_text(value):
        return "game.parse_level(text) reads a level from text"
    if isinstance(value, str | os.PathLike):
        return "game.load_level(path) reads a level from a file, or by its id"
    return "a level comes from game.load_level(path), game.parse_level(text) or game.build_level(data)"


def is_level_text(text: str) -> bool:
    """As opposed to a path or an id."""
    return "\n" in text.strip() or ("=" in text and not text.lower().endswith(".toml"))


def require_play(aim: object, place: object) -> None:
    if aim is not None and not isinstance(aim, Mapping):
        many = "; game.trace_many(level, plays) takes a list of plays" * isinstance(aim, list)
        raise MoveError(f"aim must map ids to degrees, like {{'laser': 45}}, not {aim!r:.80}{many}")
    if place is not None and (isinstance(place, str | Mapping | Placement) or not isinstance(place, Iterable)):
        raise MoveError(f"place must be a list of placements, not {place!r:.200}")
