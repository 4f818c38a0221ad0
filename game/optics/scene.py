"""Builds the tracer's scene from edges and bodies."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.compiled import Records
from game.geometry.rays.edge_table import edge_table
from game.geometry.rays.edges import EDGE, pose_edges
from game.geometry.rays.grid import build_grid, build_strips
from game.geometry.rays.traverse import EdgeIndex
from game.geometry.shapes.outline import Floats, Point
from game.geometry.shapes.primitives import box
from game.geometry.vectors import unit_vector
from game.optics.kernel.tables import AIR, BARE_INTERFACE, BODY, BRANCH, PLATE, RESPONSE, SURFACE, FullTables, Scene
from game.optics.materials import Material
from game.optics.surfaces import INTERFACE, Law, Makeup, Plate, Rank, Response, Surface

FAINTEST = 2.0**-200
"""The least `min_power`. It bounds the stack of branches."""


class Limits(NamedTuple):
    max_bounces: int
    min_power: float
    fresnel: bool


def build_scene(
    size: Point, edges: Records, bodies: Sequence[Makeup], wavelengths: Floats, limits: Limits, *, is_full: bool = False
) -> Scene:
    """Index the fixed edges. The field's border is added to them, as the last body.

    The scene is for the full kernel if a surface needs that, or if `is_full` says that a laser or a receiver does.
    """
    width, height = map(float, size)
    field = max(width, height)
    border, _ = edge_table([box((0, 0), size)], field)
    border["body"], border["sharp_a"], border["sharp_b"] = len(bodies), False, False
    posed = np.empty(len(edges) + len(border), EDGE)
    pose_edges(edges, 0.0, 0.0, 0.0, field, posed)
    pose_edges(border, 0.0, 0.0, 0.0, field, posed[len(edges) :])

    surfaces, materials = {Surface(INTERFACE): BARE_INTERFACE}, dict[Material, int]()
    rows = []
    for surface, medium, absorption in (*bodies, Makeup(Surface(Response(Rank.BORDER)))):
        material = materials.setdefault(medium, len(materials)) if medium else AIR
        rows.append((absorption, material, surfaces.setdefault(surface, len(surfaces))))
    body_table = np.array(rows, BODY)
    surface_table, responses, branches = _surface_tables(surfaces)
    min_power = max(float(limits.min_power), FAINTEST)
    shape, full = (len(materials), len(wavelengths)), None
    if is_full or any(response.needs_full_kernel for surface in surfaces for response in surface.responses):
        full = FullTables(
            np.array([_plate_row(response.plate) for surface in surfaces for response in surface.responses], PLATE),
            wavelengths,
            np.array([material.group_index(wavelengths) for material in materials]).reshape(shape),
        )
    return Scene(
        EdgeIndex(field, posed, len(posed), build_grid(posed, (width, height))),
        body_table,
        surface_table,
        responses,
        branches,
        np.array([material.index(wavelengths) for material in materials]).reshape(shape),
        *build_strips(posed, np.flatnonzero(body_table["material"][posed["body"]] != AIR), height),
        width,
        height,
        limits.max_bounces,
        min_power,
        limits.fresnel,
        _stack_depth(int(responses["branches"].max()), min_power),
        full,
    )


def _plate_row(plate: Plate | None) -> tuple[float, float, complex, bool, bool]:
    if plate is None or plate.axis is None:
        return 0, 1, 1, False, plate is not None
    cos, sin = unit_vector(360 * (plate.retardance % 1))
    return plate.axis, plate.across, math.sqrt(plate.across) * complex(cos, -sin), True, False


def _surface_tables(surfaces: Iterable[Surface]) -> tuple[Records, Records, Records]:
    surface_rows, response_rows, branch_rows = [], [], list[tuple[float, ...]]()
    for surface in surfaces:
        band, invert = (surface.band, surface.invert) if surface.band else ((0, math.inf), False)
        surface_rows.append((*band, invert, surface.back is not None))
        for rank, branches, plate in surface.responses:
            is_mirror = len(branches) == 1 and branches[0].reflects and branches[0].law is Law.SPECULAR
            response_rows.append((len(branch_rows), len(branches), rank, is_mirror and plate is None))
            branch_rows += [(b.s, b.p, b.parameter, b.law, b.reflects, b.is_mirrored) for b in branches]
    return np.array(surface_rows, SURFACE), np.array(response_rows, RESPONSE), np.array(branch_rows, BRANCH)


def _stack_depth(most_branches: int, min_power: float) -> int:
    """Siblings wait below the weakest of them, and an interface can double them. The rest is for halves and sorting."""
    siblings = 2 * most_branches + 1
    return (siblings - 1) * math.ceil(-math.log(min_power, siblings)) + siblings + 4


def with_loose_edges(
    scene: Scene, shapes: Iterable[tuple[Records, Point, float]], dials: Sequence[float] = ()
) -> Scene:
    """The scene with more edges, each set turned, shifted and given its dial. The grid is shared, not built again."""
    shapes, space = list(shapes), scene.space
    if not shapes:
        return scene
    count = space.first_loose
    edges = np.empty(count + sum(len(local) for local, _, _ in shapes), EDGE)
    edges[:count].view(np.uint64)[:] = space.edges.view(np.uint64)
    for local, (x, y), degrees in shapes:
        pose_edges(local, float(x), float(y), float(degrees), space.field, edges[count:])
        count += len(local)
    if any(dials):
        edges["dial"][space.first_loose :] = np.repeat(dials, [len(local) for local, _, _ in shapes])
    return scene._replace(space=space._replace(edges=edges))
