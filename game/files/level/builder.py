"""Levels from and to Python's own data, with no text in between."""

from collections.abc import Mapping
from typing import Any

from game.files.level.python_data import DataError, plain_data
from game.files.level.reader import validate
from game.files.level.writer import written_data
from game.files.problems import LevelError, Problem
from game.puzzle.model.fault import Fault
from game.puzzle.model.level import Level
from game.puzzle.rules.arguments import described, require_level, way_to_a_level

_NAME = "level"
"""As `parse_level` names a level that has no name."""


def build_level(data: Mapping[str, Any], *, let: Mapping[str, float] | None = None) -> Level:
    """A checked level from a dict with the file's keys. Raises `LevelError`, and nothing else.

    Values may be numpy's, or the parts of another level. A key whose value is None is left out. `let` gives names
    of its `let` other values.

    >>> build_level({"laser": [{"at": (2, 2), "angle": 40}]}).laser[0].angle
    40.0
    """
    if not isinstance(data, Mapping):
        raise LevelError.about(_NAME, f"build_level needs a dict, not {described(data)}", way_to_a_level(data))
    try:
        level, found = validate({"name": _NAME} | plain_data(data), let)
    except DataError as error:
        level, found = None, [error.fault]
    if level and not found:
        return level
    raise LevelError(map(_problem, found))


def level_data(level: Level) -> dict[str, Any]:
    """A new dict from which `build_level` makes an equal level. Defaults are left out, and formulas are kept."""
    require_level(level, "level_data", lambda cause: LevelError.about(_NAME, cause))
    return plain_data(written_data(level))


def _problem(fault: Fault) -> Problem:
    """With no line to point at, its text is the way to the value."""
    way = "".join(f"[{key!r}]" for key in fault.path)
    suggestion = fault.suggestion
    if suggestion.startswith("write its header as"):
        suggestion = "give a list of dicts" if "[[" in suggestion else "give one dict"
    return Problem(_NAME, 0, way and f"data{way}", fault.cause, suggestion)
