"""Beamwright: a 2D optics puzzle game on a ray tracer that cannot leak."""

import importlib
from typing import TYPE_CHECKING

from game.version import VERSION

if TYPE_CHECKING:
    from game.api.drawing import PictureError, draw
    from game.api.outlines import Polyline, outlines
    from game.api.solving import SolveReport, solve
    from game.files.level.builder import build_level, level_data
    from game.files.level.reader import load_level, parse_level
    from game.files.level.writer import level_text
    from game.files.problems import LevelError, Problem
    from game.optics.ended import Ended
    from game.puzzle.model.level import Level
    from game.puzzle.rules.moves import MoveError
    from game.puzzle.simulate.many import Results, trace_many
    from game.puzzle.simulate.result import Result, trace
    from game.puzzle.simulate.summary import Summary

__version__: str = VERSION

__all__ = [
    "Ended",
    "Level",
    "LevelError",
    "MoveError",
    "PictureError",
    "Polyline",
    "Problem",
    "Result",
    "Results",
    "SolveReport",
    "Summary",
    "__version__",
    "build_level",
    "draw",
    "level_data",
    "level_text",
    "load_level",
    "outlines",
    "parse_level",
    "solve",
    "trace",
    "trace_many",
]

# Each name is imported on first use, so that the window opens before the compiled tracer has loaded.
_HOMES = {
    name: module
    for module, names in {
        "game.api.drawing": ("PictureError", "draw"),
        "game.api.outlines": ("Polyline", "outlines"),
        "game.api.solving": ("SolveReport", "solve"),
        "game.files.level.builder": ("build_level", "level_data"),
        "game.files.level.reader": ("load_level", "parse_level"),
        "game.files.level.writer": ("level_text",),
        "game.files.problems": ("LevelError", "Problem"),
        "game.optics.ended": ("Ended",),
        "game.puzzle.model.level": ("Level",),
        "game.puzzle.rules.moves": ("MoveError",),
        "game.puzzle.simulate.many": ("Results", "trace_many"),
        "game.puzzle.simulate.result": ("Result", "trace"),
        "game.puzzle.simulate.summary": ("Summary",),
    }.items()
    for name in names
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'game' has no attribute {name!r}")
        value = globals()[name] = getattr(importlib.import_module(_HOMES[name]), name)
        return value


def __dir__() -> list[str]:
    return __all__
