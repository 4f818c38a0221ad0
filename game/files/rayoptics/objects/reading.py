"""Reads a scene's list of objects, with each module replaced by what it stands for."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from game.files.problems import LevelError
from game.files.rayoptics.modules import ModuleExpander, is_module
from game.files.rayoptics.objects import annotations, curves, glass, graded, gratings, sources, surfaces
from game.files.rayoptics.scene import NoEffect, SceneFile, SceneObject, Spot

_TYPES: dict[str, type[SceneObject]] = {
    cls.__name__.removesuffix("Object"): cls
    for cls in (
        *(sources.SingleRayObject, sources.BeamObject, sources.PointSourceObject, sources.AngleSourceObject),
        *(surfaces.MirrorObject, surfaces.ArcMirrorObject, surfaces.ParabolicMirrorObject),
        *(surfaces.IdealMirrorObject, surfaces.IdealLensObject, surfaces.BeamSplitterObject),
        *(surfaces.BlockerObject, surfaces.CircleBlockerObject, surfaces.ApertureObject, surfaces.DetectorObject),
        *(glass.GlassObject, glass.CircleGlassObject, glass.PlaneGlassObject, glass.SphericalLensObject),
        *(curves.CustomMirrorObject, curves.ParamMirrorObject, curves.CurveMirrorObject),
        *(curves.CustomGlassObject, curves.ParamGlassObject, curves.CurveGlassObject),
        *(graded.GrinGlassObject, graded.CircleGrinGlassObject),
        *(graded.ParamGrinGlassObject, graded.CurveGrinGlassObject),
        *(gratings.DiffractionGratingObject, gratings.ConcaveDiffractionGratingObject),
        *(annotations.TextLabelObject, annotations.LineArrowObject, annotations.DrawingObject),
        *(annotations.RulerObject, annotations.ProtractorObject),
    )
}
"""By the `type` in a scene's JSON."""
_TOOLS = ("Handle", "CropBox")
"""They move other objects, or frame a picture."""
_SCRIPTED = ("CustomSurface", "CustomArcSurface", "CustomParamSurface", "CustomCurveSurface")
FAILURES = (ValueError, ArithmeticError, TypeError, RecursionError)


class _CropBox(SceneObject):
    p1: Spot
    p4: Spot


def read_objects(scene: SceneFile, notes: list[str]) -> dict[str, SceneObject]:
    """The objects, keyed by the label that notes use for them."""
    objects = {}
    for label, data in _expanded(scene, notes):
        kind = _kind(data)
        if kind in _TOOLS:
            continue
        if kind not in _TYPES:
            why = "its rays follow a script" if kind in _SCRIPTED else "Beamwright has nothing like it"
            notes.append(f"{label} is left out: {why}")
        else:
            try:
                found = _TYPES[kind].model_validate(data, context=scene)
                found.extent()  # An equation that fails does so here, before it can size the field.
                objects[label] = found
            except FAILURES as error:
                notes.append(left_out(label, error))
    return objects


def _expanded(scene: SceneFile, notes: list[str]) -> Iterator[tuple[str, Any]]:
    modules = ModuleExpander(scene)
    for number, data in enumerate(scene.objs, 1):
        label = f"object {number} ({_kind(data)})"
        if not is_module(data):
            yield label, data
            continue
        try:
            inner = modules.expand(data)
        except FAILURES as error:
            notes.append(left_out(label, error))
        else:
            yield from ((f"object {number}.{each} ({_kind(item)})", item) for each, item in enumerate(inner, 1))


def _kind(data: Any) -> str:
    return str(data.get("type"))[:40] if isinstance(data, dict) else "not an object"


def crop_corners(scene: SceneFile) -> list[complex]:
    """Of the largest crop box: a scene of the gallery has a smaller one too, for its thumbnail."""
    boxes = []
    for data in scene.objs:
        with suppress(ValidationError):
            boxes += [_CropBox.model_validate(data).extent()] if _kind(data) == "CropBox" else []
    areas = [abs((last - first).real * (last - first).imag) for first, last in boxes]
    return boxes[areas.index(max(areas))] if any(areas) else []


def left_out(label: str, error: Exception) -> str:
    """The note on an object that raised this."""
    return f"{label} is left out{', with no optical effect' if isinstance(error, NoEffect) else ''}: {reason(error)}"


def reason(error: Exception) -> str:
    if isinstance(error, LevelError):
        return error.problems[0].cause
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        if first["type"] == "value_error":
            return str(first["ctx"]["error"])
        where = ".".join(map(str, first["loc"]))
        return f"it has no `{where}`" if first["type"] == "missing" else f"`{where}`: {first['msg'].lower()}"
    return "it is nested too deeply, or a function calls itself" if isinstance(error, RecursionError) else str(error)
