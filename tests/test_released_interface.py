"""What a program could use in version 1 is still there. The fixture is `interface()` as that version gave it."""

import inspect
import json
from pathlib import Path

import pydantic
import typer

import game
from game.cli import app
from tests.support.command import beamwright

FIXTURES = Path(__file__).parent / "fixtures"
LEVEL = FIXTURES / "level-format-1.toml"
JSON_COMMANDS = {
    "levels": (),
    "trace": (LEVEL,),
    "solve": ("bank-shot", "--traces", 20_000),
    "verify": ("BW1-10DATJ7EKZ01B0J4HZSP10N3FX",),
}


def attributes(value):
    names = {*dir(value)} - {*dir(pydantic.BaseModel), *dir(tuple), *dir(Exception)}
    return sorted(name for name in names if not name.startswith("_"))


def arguments(function):
    """With its place, if it can be given by position."""
    return [
        each.name if each.kind is each.KEYWORD_ONLY else f"{place} {each.name}"
        for place, each in enumerate(inspect.signature(function).parameters.values())
    ]


def key_paths(value, path=""):
    if isinstance(value, dict):
        return {each for key, item in value.items() for each in key_paths(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {path}.union(*(key_paths(item, f"{path}[]") for item in value[:1]))
    return {path}


def interface():
    level = game.load_level(LEVEL)
    result = game.trace(level)
    found = {
        "names": game.__all__,
        "Ended": [f"{each.name} {each.value}" for each in game.Ended],
        "Level": sorted(game.Level.model_fields),
        "Result": attributes(result),
        "goal": attributes(result.goals[0]),
        "detector": attributes(next(iter(result.detectors.values()))),
    }
    found |= {name: arguments(getattr(game, name)) for name in ("load_level", "parse_level", "trace", "Problem")}
    for key in game.Level.model_fields:
        if isinstance(parts := getattr(level, key), tuple) and parts and isinstance(parts[0], pydantic.BaseModel):
            found[f"level.{key}"] = sorted(type(parts[0]).model_fields)
    for name, command in typer.main.get_command(app).commands.items():
        found[f"beamwright {name}"] = [flag for each in command.params for flag in each.opts if flag.startswith("-")]
    for name, rest in JSON_COMMANDS.items():
        found[f"{name} --json"] = sorted(key_paths(json.loads(beamwright(name, *rest, "--json").out)))
    return found


def test_nothing_released_is_gone():
    today = interface()
    for subject, released in json.loads((FIXTURES / "interface-1.json").read_text(encoding="utf-8")).items():
        assert set(released) <= set(today[subject]), subject
