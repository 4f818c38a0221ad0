"""The tracer's tables for a level, which are built once, and for one position of it."""

import functools
import math
import struct
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.compiled import Records
from game.geometry.rays.edge_table import edge_table
from game.geometry.rays.edges import EDGE
from game.geometry.shapes.outline import Floats, Indices, Outline
from game.geometry.vectors import unit_vector
from game.optics.kernel import tables
from game.optics.kernel.receivers import RECEIVER
from game.optics.polarization import stokes_of
from game.optics.scene import Limits, build_scene, with_loose_edges
from game.optics.surfaces import Makeup, Rank, Response, Surface
from game.puzzle.model.bodies import axis_of, dial_turn, local_shapes, posed_components, scenery
from game.puzzle.model.components import Laser, Optic
from game.puzzle.model.kinds.media import grade_of
from game.puzzle.model.level import Level, per_level
from game.puzzle.model.receivers import Receiver, Switch, Target
from game.puzzle.model.state import AT_REST, Setting, State
from game.puzzle.simulate.grades import level_grades

_TARGET = Makeup(Surface(Response(Rank.TARGET)))
# A time that is off by this share of itself, or of the field, is on time on paper. A corner's hop is a seventh of it.
_TIME_ROUNDING = 1e-10
_POSE = struct.Struct("3d")
"""How a row of the sources starts: x, y and degrees."""


@dataclass(frozen=True, eq=False)
class LevelTables:
    parts: tuple[Optic | Receiver, ...]
    """The bodies of the scene, in its order."""
    scene: tables.Scene
    movable_edges: dict[str, Records]
    """By component, about its origin. A laser with nothing fixed to it has no entry."""
    sources: dict[str, Records]
    """By laser."""
    wavelengths: Floats
    """The columns of the scene's indices."""
    receivers: Records
    first_rows: Indices
    """For each of `Level.discs`, its first row of the readings. It has one for each band that it wants."""


class PosedTables(NamedTuple):
    scene: tables.Scene
    sources: Records
    emitted: float


@per_level
def level_tables(level: Level) -> LevelTables:
    field = float(max(level.size))
    targets = tuple(disc for disc in level.discs if disc.absorbs)
    parts: tuple[Optic | Receiver, ...] = (*level.optics, *targets)
    body_of = {id(part): index for index, part in enumerate(parts)}
    colors = sorted(set(level.wavelengths))
    bodies = [optic.makeup() for optic in level.optics] + [_TARGET] * len(targets)
    limits = Limits(level.max_bounces, level.min_power, level.fresnel)

    fixed: list[tuple[Optic | Receiver, Outline]] = [(body.optic, body.outline) for body in scenery(level)]
    fixed += [(target, Outline.ellipse(target.at, (target.radius, target.radius))) for target in targets]
    edges = _edges(fixed, body_of, field)
    is_full = any(stokes_of(laser.polarization).coherence for laser in level.laser) or any(
        disc.delay or disc.polarization is not None for disc in level.discs
    )
    is_graded = any(map(grade_of, level.optics))
    scene = build_scene(level.size, edges, bodies, np.array(colors, dtype=float), limits, is_full=is_full or is_graded)
    movable = {name: _edges(shapes, body_of, field) for name, shapes in local_shapes(level).items() if shapes}
    if is_graded:
        scene = scene._replace(grades=level_grades(level, edges, movable, len(scene.bodies), np.array(colors, float)))
    return LevelTables(
        parts,
        scene,
        movable,
        {laser.id: _source_rows(laser, number, colors) for number, laser in enumerate(level.laser)},
        np.array(colors, dtype=float),
        _receiver_table(level.discs, body_of, field),
        np.cumsum([0, *(len(disc.passbands) for disc in level.discs)])[:-1],
    )


@per_level
def group_indices(level: Level) -> Floats:
    """Laid out as the scene's `indices`."""
    shared = level_tables(level)
    table = np.empty_like(shared.scene.indices)
    for optic, material in zip(level.optics, shared.scene.bodies["material"].tolist(), strict=False):
        if medium := optic.makeup().medium:
            table[material] = medium.group_index(shared.wavelengths)
    return table


def posed_tables(level: Level, state: State, on: Setting = AT_REST) -> PosedTables:
    """The scene and the sources, with all that the player and the switches move in its place."""
    shared, loose, dials, lasers, poses = level_tables(level), [], [], [], []
    for part, at, angle, is_present, handle in posed_components(level, state, on):
        if is_present and part.id in shared.movable_edges:
            loose.append((shared.movable_edges[part.id], at, angle))
            if shared.scene.full:
                dials.append(dial_turn(part, axis_of(level, state, handle, on)))
        if is_present and isinstance(part, Laser):
            lasers.append(part.id)
            poses.append((*at, angle))
    rows, starts, emitted = _sources_by_lasers(level)(tuple(lasers))
    posed = bytearray(rows)  # numpy would copy the records field by field
    for start, emitter in starts:
        _POSE.pack_into(posed, start, *poses[emitter])
    scene = with_loose_edges(shared.scene, loose, dials) if loose else shared.scene
    return PosedTables(scene, np.frombuffer(posed, tables.SOURCE), emitted)


@per_level
def _sources_by_lasers(level: Level) -> Callable[[tuple[str, ...]], tuple[bytes, list[tuple[int, int]], float]]:
    """For lasers by id: `joined_sources` as bytes, each row's offset and emitter, and the power of them all."""
    sources, powers = level_tables(level).sources, {laser.id: laser.power for laser in level.laser}

    @functools.lru_cache(16)  # The same ones shine in most traces of a level.
    def joined(ids: tuple[str, ...]) -> tuple[bytes, list[tuple[int, int]], float]:
        rows, emitters = joined_sources([sources[name] for name in ids])
        starts = [(row * rows.itemsize, emitter) for row, emitter in enumerate(emitters.tolist())]
        return rows.tobytes(), starts, math.fsum(powers[name] for name in ids)

    return joined


def ray_count(sources: Records) -> int:
    return sum(sources["rays"].tolist())


def joined_sources(emitters: Sequence[Records]) -> tuple[Records, Indices]:
    """One table with its rays numbered through, and for each row which of the emitters it came from."""
    sources = np.frombuffer(bytearray().join(each.data for each in emitters), tables.SOURCE)
    sources["first_ray"] = np.cumsum(sources["rays"]) - sources["rays"]
    return sources, np.repeat(np.arange(len(emitters)), np.array([len(each) for each in emitters], dtype=np.intp))


def _edges(shapes: Sequence[tuple[Optic | Receiver, Outline]], body_of: dict[int, int], field: float) -> Records:
    if not shapes:
        return np.zeros(0, EDGE)
    table, origin = edge_table([outline for _, outline in shapes], field)
    counts = np.array([len(outline.edges) for _, outline in shapes])
    firsts, is_open = (np.cumsum(counts) - counts).tolist(), np.zeros(counts.sum(), dtype=bool)
    mouths = [first + mouth for first, (_, outline) in zip(firsts, shapes, strict=True) for mouth in outline.mouths]
    is_open[mouths] = True
    table["is_open"] = is_open[origin]
    table["body"] = np.repeat([body_of[id(part)] for part, _ in shapes], counts)[origin]
    return table


def _source_rows(laser: Laser, number: int, colors: list[float]) -> Records:
    power, stokes = laser.power / laser.rays / len(laser.wavelengths), stokes_of(laser.polarization)
    beam = (*laser.at, laser.opening_angle, laser.width, laser.spread, power, stokes.s_share)
    rows = [
        (*beam, wavelength, index * laser.rays, laser.rays, bisect_left(colors, wavelength), number, stokes.coherence)
        for index, wavelength in enumerate(laser.wavelengths)
    ]
    return np.array(rows, tables.SOURCE)


def _receiver_table(discs: Sequence[Receiver], body_of: dict[int, int], field: float) -> Records:
    rows: list[tuple[float, ...]] = []
    for disc in discs:
        facing, bounces, graze, order = (0.0, 0.0), (0.0, math.inf), 1, 0
        if isinstance(disc, Target | Switch) and disc.facing is not None:
            facing = unit_vector(disc.facing)
        if isinstance(disc, Target):
            bounces, graze, order = disc.bounce_range, -1 if disc.is_sensor else 1, disc.order
        earliest, latest = disc.delay or (0.0, math.inf)
        window = earliest - _TIME_ROUNDING * max(field, earliest), latest + _TIME_ROUNDING * max(field, latest)
        stokes = stokes_of("none" if disc.polarization is None else disc.polarization)
        rules = (*facing, *bounces, graze, *window, *stokes, order, body_of.get(id(disc), -1))
        for band in disc.passbands:
            rows.append((*disc.at, disc.radius, *band, *rules, len(rows)))
    table = np.array(rows, RECEIVER)
    return table[np.argsort(table["order"], kind="stable")]
