"""Beamwright: a 2D optics puzzle game on a ray tracer that cannot leak."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.files.level.reader import load_level, parse_level
    from game.files.problems import LevelError, Problem
    from game.optics.ended import Ended
    from game.puzzle.model.level import Level
    from game.puzzle.rules.moves import MoveError
    from game.puzzle.simulate.result import Result, trace

__all__ = ["Ended", "Level", "LevelError", "MoveError", "Problem", "Result", "load_level", "parse_level", "trace"]

# Each name is imported on first use, so that the window opens before the compiled tracer has loaded.
_HOMES = {
    "Ended": "game.optics.ended",
    "Level": "game.puzzle.model.level",
    "LevelError": "game.files.problems",
    "MoveError": "game.puzzle.rules.moves",
    "Problem": "game.files.problems",
    "Result": "game.puzzle.simulate.result",
    "load_level": "game.files.level.reader",
    "parse_level": "game.files.level.reader",
    "trace": "game.puzzle.simulate.result",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
