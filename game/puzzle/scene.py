"""A level as the tracer's tables. They are built once, and shared by all its states."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.compiled import Records
from game.geometry.edge_table import edge_table
from game.geometry.outline import Floats, Outline, heading
from game.geometry.rays.edges import EDGE
from game.optics.kernel import tables
from game.optics.kernel.receivers import RECEIVER
from game.optics.materials import Material
from game.optics.scenery import build_scene
from game.optics.spectrum import S_SHARES
from game.puzzle.bodies import movable_optics, scenery
from game.puzzle.kinds import Fiber, Filter, Glass, Lens, Mirror, Polarizer, Splitter
from game.puzzle.level import Level
from game.puzzle.memo import per_level
from game.puzzle.parts import Optic, Receiver, Target

EDGE_KINDS = {
    "glass": tables.GLASS,
    "lens": tables.LENS,
    "splitter": tables.SPLITTER,
    "polarizer": tables.POLARIZER,
    "filter": tables.FILTER,
    "mirror": tables.MIRROR,
    "wall": tables.WALL,
    "target": tables.TARGET,
}
"""What the kernel takes each kind of part for. A fibre depends on its cladding."""

_BACKS = {"mirror": tables.MIRROR, "wall": tables.WALL, "clear": tables.CLEAR}


@dataclass(frozen=True, eq=False)
class LevelTables:
    parts: tuple[Optic | Target, ...]
    """The bodies of the scene, in its order."""
    scene: tables.Scene
    movable_edges: dict[str, Records]
    sources: Records
    receivers: Records


@per_level
def level_tables(level: Level) -> LevelTables:
    field = float(max(level.size))
    targets = tuple(target for target in level.target if not target.through)
    parts: tuple[Optic | Target, ...] = (*level.optics, *targets)
    body_of = {id(part): index for index, part in enumerate(parts)}
    colors = sorted({wavelength for laser in level.laser for wavelength in laser.wavelengths})
    bodies, indices = _body_table(parts, np.array(colors, dtype=float))

    fixed: list[tuple[Optic | Target, Outline]] = [(body.optic, body.outline) for body in scenery(level)]
    fixed += [(target, Outline.ellipse(target.at, (target.radius, target.radius))) for target in targets]
    edges = _edges(fixed, body_of, field)
    return LevelTables(
        parts,
        build_scene(level.size, edges, bodies, indices, level.max_bounces, level.min_power, fresnel=level.fresnel),
        {name: _edges([shape], body_of, field) for name, shape in movable_optics(level).items()},
        _source_table(level, colors),
        _receiver_table(level.receivers, body_of),
    )


def _edges(shapes: Sequence[tuple[Optic | Target, Outline]], body_of: dict[int, int], field: float) -> Records:
    if not shapes:
        return np.zeros(0, EDGE)
    table, origin = edge_table([outline for _, outline in shapes], field)
    counts = np.array([len(outline.edges) for _, outline in shapes])
    kinds = np.repeat([_kind(part) for part, _ in shapes], counts)
    firsts = (np.cumsum(counts) - counts).tolist()
    kinds[[first + mouth for first, (_, outline) in zip(firsts, shapes, strict=True) for mouth in outline.mouths]] = (
        tables.GLASS
    )
    table["kind"], table["body"] = kinds[origin], np.repeat([body_of[id(part)] for part, _ in shapes], counts)[origin]
    return table


def _kind(part: Optic | Target) -> int:
    if not isinstance(part, Fiber):
        return EDGE_KINDS[part.kind]
    if part.cladding is None:
        return tables.GLASS
    return tables.MIRROR if part.cladding == "mirror" else tables.CLADDING


def _body_table(parts: Sequence[Optic | Target], colors: Floats) -> tuple[Records, Floats]:
    """A row for each part, and the index of each distinct material for each colour."""
    bodies = np.zeros(len(parts), tables.BODY)
    column = {name: bodies[name] for name in tables.BODY.names or ()}
    for name, plain in (("reflectance", 1), ("longest", math.inf), ("material", tables.AIR), ("back", tables.MIRROR)):
        column[name][:] = plain
    materials: dict[Material, int] = {}
    for row, part in enumerate(parts):
        for name, value in _properties(part).items():
            column[name][row] = value
        if isinstance(part, Glass | Fiber):
            column["material"][row] = materials.setdefault(part.medium, len(materials))
    return bodies, np.array([material.index(colors) for material in materials]).reshape(len(materials), len(colors))


def _properties(part: Optic | Target) -> dict[str, float]:
    """The columns in which a part's row differs from a plain one."""
    match part:
        case Mirror():
            back = _BACKS[part.back]
            return {"reflectance": part.reflectance, "focal": part.focal or 0, "back": back, **_selection(part)}
        case Splitter():
            return {"reflectance": part.reflectance, **_selection(part)}
        case Filter():
            return _selection(part)
        case Polarizer():
            return {"passes_s": S_SHARES[part.passes]}
        case Lens():
            return {"focal": part.focal}
        case Glass():
            return {"absorption": part.absorption}
        case Fiber():
            return {
                "absorption": part.absorption,
                "cladding": 0 if isinstance(part.cladding, str) else part.cladding or 0,
            }
    return {}


def _selection(part: Mirror | Splitter | Filter) -> dict[str, float]:
    band = part.passband if isinstance(part, Filter) else part.band
    return {"shortest": band[0], "longest": band[1], "inverted": part.invert} if band else {}


def _source_table(level: Level, colors: list[float]) -> Records:
    color_of = {wavelength: column for column, wavelength in enumerate(colors)}
    rows, first_ray = [], 0
    for number, laser in enumerate(level.laser):
        beam = (*laser.at, laser.opening_angle, laser.width, laser.spread)
        power, s_share = laser.power / laser.rays / len(laser.wavelengths), S_SHARES[laser.polarization]
        for wavelength in laser.wavelengths:
            rows.append((*beam, power, s_share, wavelength, first_ray, laser.rays, color_of[wavelength], number))
            first_ray += laser.rays
    return np.array(rows, tables.SOURCE)


def _receiver_table(receivers: Sequence[Receiver], body_of: dict[int, int]) -> Records:
    rows = []
    for slot, receiver in enumerate(receivers):
        facing, bounces, graze, order = (0.0, 0.0), (0.0, math.inf), 1, 0
        if isinstance(receiver, Target):
            facing = facing if receiver.facing is None else heading(receiver.facing)
            bounces, graze, order = receiver.bounce_range, -1 if receiver.is_sensor else 1, receiver.order
        disc = (*receiver.at, receiver.radius)
        rows.append((*disc, *receiver.passband, *facing, *bounces, graze, order, body_of.get(id(receiver), -1), slot))
    table = np.array(rows, RECEIVER)
    return table[np.argsort(table["order"], kind="stable")]
