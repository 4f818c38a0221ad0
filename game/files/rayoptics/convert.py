"""Converts a scene into a level, with a note on whatever is left out or changed."""

import json
import operator
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from game.files.disk import encodable, read_text
from game.files.level.reader import level_from_data, parse_level
from game.files.level.writer import data_text
from game.files.problems import LevelError, Problem, printable
from game.files.rayoptics.grating_light import fit_gratings
from game.files.rayoptics.limits import trace_limits
from game.files.rayoptics.objects.glass import RefractingObject
from game.files.rayoptics.objects.reading import FAILURES, crop_corners, left_out, read_objects, reason
from game.files.rayoptics.overlaps import multiply_overlaps, split_self_crossing
from game.files.rayoptics.scene import PartData, SceneFile, SceneObject, SceneTransform
from game.puzzle.model.level import FORMAT, Level

VERSION = 5
_MOST_NOTES = 200


class Imported(NamedTuple):
    level: Level
    text: str
    notes: list[str]
    """What was left out or changed. The text has them as comments too."""


def import_scene(path: Path) -> Imported:
    """Raises `LevelError`, and nothing else, for a file that is no scene or makes no valid level."""
    return convert_scene(read_text(path), str(path))


def convert_scene(text: str, name: str = "scene.json") -> Imported:
    scene = _parse(text, name)
    notes = [f"the setting `{key}` is left out" for key in scene.unknown_keys()]
    if scene.mode != "rays":
        notes.append(f"the view of `mode` {scene.mode} is left out, with no optical effect: the level shows its rays")
    objects = read_objects(scene, notes)
    crop = crop_corners(scene)
    frame = SceneTransform.around([point for obj in objects.values() for point in obj.extent()] + crop)
    data = {"format": FORMAT, "name": encodable(scene.name or Path(name).stem), "size": frame.size}
    view = [[round(value, 4) for value in frame.point(corner)] for corner in crop]
    data |= {"view": view} if view and all(map(operator.ne, *view)) else {}
    data |= _fresnel(objects, notes) | _tables(objects, scene, frame, notes)
    data["meta"] = {"scene_origin": [float(frame.left), float(frame.bottom)], "scene_unit": float(1 / frame.scale)}
    with _level_errors_without_lines(name):
        notes += fit_gratings(data) if data.get("grating") else []
        keys, shortfalls = trace_limits(level_from_data(data), scene)
        first = [] if data.get("laser") else ["the level has no light, as the scene has no source that converts"]
        notes = [printable(note) for note in dict.fromkeys([*first, *notes, *shortfalls])]
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES:,} more notes are not shown"]
        heading = [f"Imported from {printable(Path(name).name)}, a scene of Ray Optics Simulation."]
        comments = "".join(f"# {line}\n" for line in heading + [f"Note: {note}." for note in notes])
        level_text = comments + data_text(data | keys)
        return Imported(parse_level(level_text), level_text, notes)


@contextmanager
def _level_errors_without_lines(name: str) -> Iterator[None]:
    try:
        yield
    except LevelError as error:
        problems = (Problem(name, 0, "", f"as a level, {each.cause}", each.suggestion) for each in error.problems)
        raise LevelError(problems) from None


def _parse(text: str, name: str) -> SceneFile:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1][max(error.colno - 60, 0) :]
        raise LevelError([Problem(name, error.lineno, line, f"this is not valid JSON: {error.msg}")]) from None
    except (RecursionError, ValueError):
        raise LevelError.about(name, "it is nested too deeply, or has a number that is too long") from None
    if not isinstance(data, dict) or "objs" not in data:
        raise LevelError.about(name, "this is not a scene of Ray Optics Simulation: it has no `objs`")
    if (version := data.get("version")) not in (VERSION, str(VERSION)):
        is_newer = isinstance(version, int) and version > VERSION
        suggestion = "upgrade Beamwright" if is_newer else "open it in Ray Optics Simulation and save it again"
        raise LevelError.about(name, f"the scene has version {version}, and only {VERSION} is read", suggestion)
    try:
        return SceneFile.model_validate(data)
    except ValidationError as error:
        raise LevelError.about(name, reason(error)) from None


def _fresnel(objects: dict[str, SceneObject], notes: list[str]) -> dict[str, Any]:
    reflects = {label: obj.partial_reflect for label, obj in objects.items() if isinstance(obj, RefractingObject)}
    if reflects and not any(reflects.values()):
        return {"fresnel": False}
    notes += [
        f"{label} reflects partly, as all of a level's glass does or none" for label, on in reflects.items() if not on
    ]
    return {}


def _tables(
    objects: dict[str, SceneObject], scene: SceneFile, frame: SceneTransform, notes: list[str]
) -> dict[str, Any]:
    tables = defaultdict(list)
    for label, obj in objects.items():
        try:
            parts = [_checked(part, frame, label, notes) for part in obj.parts(scene, frame)]
        except (LevelError, *FAILURES) as error:
            notes.append(left_out(label, error))
            continue
        notes += [f"{label} {change}" for change in obj.notes(scene)]
        for kind, table in parts:
            tables[kind].append(table)
    tables["glass"], shortfalls = multiply_overlaps(tables["glass"])
    notes += shortfalls
    return tables


def _checked(part: PartData, frame: SceneTransform, label: str, notes: list[str]) -> PartData:
    """The part, with a self-crossing outline split. Raises `LevelError` if it is invalid in another way."""
    kind, table = part
    try:
        # A grating's shares are scaled later.
        level_from_data(
            {"size": frame.size, kind: [table | {"orders": [0], "shares": [1]} if kind == "grating" else table]}
        )
    except LevelError as error:
        if "crosses itself" not in reason(error):
            raise
        table, is_exact = split_self_crossing(table)
        if not is_exact:
            notes.append(f"{label} crosses itself, and its curves become many short straight edges")
        level_from_data({kind: [table]})
    return kind, table
