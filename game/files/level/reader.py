"""Loads a level from a file or from text, or raises `LevelError` with all of its problems."""

import contextlib
import gc
import os
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game.files.disk import encodable, normalize_text, read_text, require_small
from game.files.level.catalog import find_level
from game.files.level.toml_syntax import UNREADABLE, parse_toml
from game.files.problems import MOST_PROBLEMS, LevelError, Problem
from game.puzzle.model.fault import Fault
from game.puzzle.model.fields import MAX_EDGES, canonical
from game.puzzle.model.formulas.resolve import Resolved, resolve
from game.puzzle.model.level import FORMAT, PART_TYPES, Level
from game.puzzle.rules.arguments import described, is_level_text, way_to_a_level


def load_level(path: str | os.PathLike[str], *, let: Mapping[str, float] | None = None) -> Level:
    """Read a level file. A string that names no file may be a level's id.

    `let` gives names of its `[let]` other values.
    Raises `LevelError`, and nothing else, if the level is missing or bad.
    """
    if not isinstance(path, str | os.PathLike) or (isinstance(path, str) and _is_text_for_a_path(path)):
        raise LevelError.about("level", f"load_level needs a path, not {described(path)}", way_to_a_level(path))
    file = find_level(path) if isinstance(path, str) else Path(path)
    return _parse(read_text(file), str(file), let)


def parse_level(text: str, name: str = "level.toml", *, let: Mapping[str, float] | None = None) -> Level:
    """Read a level from text. `name` is the file that errors cite, and its stem names a level that has no name."""
    if not isinstance(text, str) or _is_path_for_a_text(text):
        raise LevelError.about(name, f"parse_level needs a level's text, not {described(text)}", way_to_a_level(text))
    return _parse(text, name, let)


def _parse(text: str, name: str, let: Mapping[str, float] | None) -> Level:
    require_small(len(text), name)
    text = normalize_text(text)
    with _gc_paused():
        parsed = parse_toml(text, name)
        level, found = validate({"name": encodable(Path(name).stem)} | parsed.data, let)
    if level and not found and not parsed.problems:
        return level
    from game.files.level.line_numbers import locate

    raise LevelError(parsed.problems + locate(found, text, name, parsed.text))


def level_from_data(data: Mapping[str, Any], name: str = "level", *, let: Mapping[str, float] | None = None) -> Level:
    """Check a level's data as `parse_level` would. The problems have no lines."""
    level, found = validate(dict(data), let)
    if level and not found:
        return level
    raise LevelError(Problem(name, 0, "", fault.cause, fault.suggestion) for fault in found)


def with_values(level: Level, let: Mapping[str, float]) -> Level:
    """The level that its text gives with other values for some names of its `[let]`. Raises `LevelError`."""
    if not level.formulas.data and not let:
        return level
    return level_from_data(level.formulas.data, level.name, let={**level.formulas.overrides, **let})


def with_formulas_resolved(typed: dict[str, Any], let: Mapping[str, float] | None = None) -> Resolved:
    """A faulty formula becomes `UNREADABLE`, so that it is reported once."""
    return resolve(Level, typed, let, lambda text, value: UNREADABLE if value is None else value)


def _is_text_for_a_path(path: str) -> bool:
    return is_level_text(path) and not os.path.exists(path)  # noqa: PTH110 (this never raises)


def _is_path_for_a_text(text: str) -> bool:
    """No level's text is such a line."""
    return len(text) < 4096 and re.fullmatch(r"[^\n\r#=]*\.toml", text, re.IGNORECASE) is not None


@contextlib.contextmanager
def _gc_paused() -> Iterator[None]:
    """A large level is a million objects with no cycles, and garbage collection would take a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def validate(typed: dict[str, Any], let: Mapping[str, float] | None) -> tuple[Level | None, list[Fault]]:
    if let is not None and not isinstance(let, Mapping):
        return None, [Fault((), f"`let` must map names to numbers, like {{'f': 4}}, not {described(let)}")]
    if fatal := _fatal_fault(typed):
        return None, [fatal]
    data, found, formulas, _ = with_formulas_resolved(typed, let)
    try:
        level = Level.unchecked(data).written_with(formulas)
    except ValidationError as invalid:
        from game.files.level.partial_validation import all_faults

        return None, list(islice(chain(found, all_faults(data, invalid)), MOST_PROBLEMS))
    return level, list(islice(chain(found, level.faults()), MOST_PROBLEMS))


def _fatal_fault(data: dict[str, Any]) -> Fault | None:
    """A newer format or too many parts: faults that stop validation before it starts."""
    version = data.get("format")
    if isinstance(version, int | float) and FORMAT < version < 1e30:
        cause = f"the level has format {version}, which is newer than this program's format {FORMAT}"
        return Fault(("format",), cause, "upgrade Beamwright to open it")
    lists = [value for key, value in data.items() if canonical(key) in PART_TYPES]
    if isinstance(solution := data.get("solution"), dict):
        lists += solution.get("place"), solution.get("aim")
    if sum(len(value) for value in lists if isinstance(value, list | dict)) > MAX_EDGES:
        return Fault((), f"the level is past the limit of {MAX_EDGES:,} edges or parts", "use fewer parts")
    return None
