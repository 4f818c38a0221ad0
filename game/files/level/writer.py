"""Writes a level as TOML, laid out as a person would type it."""

import datetime
import json
import re
from collections.abc import Mapping
from typing import Any

from game.files.problems import LevelError
from game.puzzle.model.level import FORMAT, PART_TYPES, Level
from game.puzzle.model.shapes import SHAPE_KEYS
from game.puzzle.rules.arguments import require_level

_LINE_WIDTH = 120
_LEADING_KEYS = ("id", "tray", *SHAPE_KEYS)


def level_text(level: Level) -> str:
    """Text that loads as an equal level. Defaults are left out, and formulas are kept."""
    require_level(level, "level_text", lambda cause: LevelError.about("level", cause))
    return data_text(written_data(level))


def written_data(level: Level) -> dict[str, Any]:
    """What its text holds."""
    data: dict[str, Any] = {"format": FORMAT, "name": level.name} | level.formulas.dump(level)
    solution = level.solution
    named = {*solution.aim, *(placed.piece for placed in solution.place)} if solution else set()
    for kind in PART_TYPES:
        for part, table in zip(getattr(level, kind), data.get(kind, ()), strict=True):
            if not (part.has_own_id or part.id in named or "tray" in table):
                del table["id"]
    return data


def data_text(data: Mapping[str, Any]) -> str:
    """A level's data, as `Level.model_validate` takes it, in TOML."""
    singles = [key for key in ("prediction", "board", "solution", "meta") if key in data]
    sections = [_pairs({key: value for key, value in data.items() if key not in (*PART_TYPES, *singles, "let")})]
    if "let" in data:
        sections.append(f"[let]\n{_pairs(data['let'])}")
    for kind in PART_TYPES:
        for table in data.get(kind, ()):
            leading = {key: table[key] for key in _LEADING_KEYS if key in table}
            sections.append(f"[[{kind}]]\n{_pairs(leading | table)}")
    sections += [f"[{key}]\n{_pairs(data[key])}" for key in singles]
    return "\n".join(sections)


def value_text(value: object) -> str:
    """Any value in TOML, on one line. A float reads back bit for bit."""
    match value:
        case bool():
            return str(value).lower()
        case float():
            return repr(float(value)).removesuffix(".0")
        case str():
            return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
        case list() | tuple():
            return f"[{', '.join(map(value_text, value))}]"
        case dict():
            pairs = ", ".join(f"{_key(key)} = {value_text(item)}" for key, item in value.items())
            return f"{{ {pairs} }}" if pairs else "{}"
        case datetime.date() | datetime.time():
            return value.isoformat()
    return str(value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else value_text(key)


def _pairs(table: Mapping[str, Any]) -> str:
    return "".join(_pair(key, value) for key, value in table.items())


def _pair(key: str, value: object) -> str:
    line = f"{_key(key)} = {value_text(value)}\n"
    if len(line) <= _LINE_WIDTH or not isinstance(value, list | tuple):
        return line
    rows = [""]
    for item in map(value_text, value):
        if rows[-1] and (item.startswith("{") or len(rows[-1]) + len(item) > _LINE_WIDTH - 6):
            rows.append("")
        rows[-1] += f" {item},"
    return f"{_key(key)} = [\n" + "".join(f"   {row}\n" for row in rows) + "]\n"
