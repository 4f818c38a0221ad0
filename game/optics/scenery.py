"""Putting a scene together from its tables."""

from collections.abc import Iterable

import numpy as np

from game.compiled import Records
from game.geometry.edge_table import edge_table
from game.geometry.figures import box
from game.geometry.grid import build_grid, build_strips
from game.geometry.outline import Floats, Point
from game.geometry.rays.edges import EDGE, pose_edges
from game.geometry.rays.sight import Space
from game.optics.kernel.tables import AIR, BODY, BORDER, Scene
from game.optics.tracer import FAINTEST


def build_scene(
    size: Point, edges: Records, bodies: Records, indices: Floats, max_bounces: int, min_power: float, *, fresnel: bool
) -> Scene:
    """Index the fixed edges. The field's border is added to them, as the last body."""
    width, height = map(float, size)
    field = max(width, height)
    border, _ = edge_table([box((0, 0), size)], field)
    border["kind"], border["body"], border["sharp_a"], border["sharp_b"] = BORDER, len(bodies), False, False
    bodies = np.concatenate([bodies, np.zeros(1, BODY)], dtype=BODY)
    bodies["material"][-1] = AIR

    posed = np.empty(len(edges) + len(border), EDGE)
    pose_edges(edges, 0.0, 0.0, 0.0, field, posed)
    pose_edges(border, 0.0, 0.0, 0.0, field, posed[len(edges) :])
    space = Space(field, posed, len(posed), build_grid(posed, (width, height)))
    strips = build_strips(posed, np.flatnonzero(bodies["material"][posed["body"]] != AIR), height)
    return Scene(space, bodies, indices, *strips, width, height, max_bounces, max(float(min_power), FAINTEST), fresnel)


def with_loose_edges(scene: Scene, shapes: Iterable[tuple[Records, Point, float]]) -> Scene:
    """The scene with more edges, each set of them turned and shifted. The grid is shared, not built again."""
    shapes, space = list(shapes), scene.space
    if not shapes:
        return scene
    count = space.first_loose
    edges = np.empty(count + sum(len(local) for local, _, _ in shapes), EDGE)
    edges[:count].view(np.uint64)[:] = space.edges.view(np.uint64)
    for local, (x, y), degrees in shapes:
        pose_edges(local, float(x), float(y), float(degrees), space.field, edges[count:])
        count += len(local)
    return scene._replace(space=space._replace(edges=edges))
