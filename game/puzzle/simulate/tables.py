"""A level as the tracer's tables. They are built once, and shared by all its states."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.compiled import Records
from game.geometry.rays.edge_table import edge_table
from game.geometry.rays.edges import EDGE
from game.geometry.shapes.outline import Outline
from game.geometry.vectors import unit_vector
from game.optics.color import S_SHARES
from game.optics.kernel import tables
from game.optics.kernel.receivers import RECEIVER
from game.optics.scene import Limits, build_scene
from game.optics.surfaces import Makeup, Rank, Response, Surface
from game.puzzle.model.bodies import movable_optics, scenery
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.parts import Optic, Receiver, Target

_TARGET = Makeup(Surface(Response(Rank.TARGET)))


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
    bodies = [optic.makeup() for optic in level.optics] + [_TARGET] * len(targets)
    limits = Limits(level.max_bounces, level.min_power, level.fresnel)

    fixed: list[tuple[Optic | Target, Outline]] = [(body.optic, body.outline) for body in scenery(level)]
    fixed += [(target, Outline.ellipse(target.at, (target.radius, target.radius))) for target in targets]
    edges = _edges(fixed, body_of, field)
    return LevelTables(
        parts,
        build_scene(level.size, edges, bodies, np.array(colors, dtype=float), limits),
        {name: _edges([shape], body_of, field) for name, shape in movable_optics(level).items()},
        _source_table(level, colors),
        _receiver_table(level.receivers, body_of),
    )


def _edges(shapes: Sequence[tuple[Optic | Target, Outline]], body_of: dict[int, int], field: float) -> Records:
    if not shapes:
        return np.zeros(0, EDGE)
    table, origin = edge_table([outline for _, outline in shapes], field)
    counts = np.array([len(outline.edges) for _, outline in shapes])
    is_open, firsts = np.zeros(counts.sum(), dtype=bool), (np.cumsum(counts) - counts).tolist()
    is_open[[first + mouth for first, (_, outline) in zip(firsts, shapes, strict=True) for mouth in outline.mouths]] = (
        True
    )
    table["is_open"], table["body"] = (
        is_open[origin],
        np.repeat([body_of[id(part)] for part, _ in shapes], counts)[origin],
    )
    return table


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
            facing = facing if receiver.facing is None else unit_vector(receiver.facing)
            bounces, graze, order = receiver.bounce_range, -1 if receiver.is_sensor else 1, receiver.order
        disc = (*receiver.at, receiver.radius)
        rows.append((*disc, *receiver.passband, *facing, *bounces, graze, order, body_of.get(id(receiver), -1), slot))
    table = np.array(rows, RECEIVER)
    return table[np.argsort(table["order"], kind="stable")]
