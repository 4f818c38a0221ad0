"""What lies ahead of a ray, or around a point, among all the edges."""

import math
from typing import NamedTuple

import numpy as np

from game.compiled import Ints, Record, Records, inlined, inner, record
from game.geometry.rays.edges import CORNER_RADIUS
from game.geometry.rays.skin import Ray, clearance, sides, touch_arc, touch_line

BLOCK = record(x="f8", y="f8", cell_width="f8", cell_height="f8", columns="i4", rows="i4", first_cell="i4")

# A point nearer to an edge than this many skins has used up half of its margin.
CRAMPED = 0.5
# In corner radii: how far past the first surface a second may lie and still cross it at a corner.
_CROSSING_DEPTH = 1024.0
# Surfaces that meet at a smaller angle lie along each other.
_LEAST_CROSSING = 2.0**-20


class Grid(NamedTuple):
    """Two levels of uniform cells: `blocks[0]` divides the field into the other blocks, and each of those into cells."""

    blocks: Records
    cell_starts: Ints
    cell_edges: Ints


class Space(NamedTuple):
    field: float
    """The longer side of the field, of which all tolerances are shares."""
    edges: Records
    first_loose: int
    """Edges from here on move between traces. They are in no cell, and every ray tests them."""
    grid: Grid


class Sight(NamedTuple):
    """The nearest surface. All contacts that start before `leaves` belong to it: their skins overlap."""

    count: int
    first: int
    leaves: float
    corner: float
    """The distance of a corner that the ray passes on its way, or infinity."""
    cramped: bool


@inlined
def look_ahead(space: Space, ray: Ray, near: Ints, contacts: Records) -> Sight:
    """Walk the cells along a ray until its nearest surface is certain. `near` and `contacts` are scratch."""
    edges, (blocks, cell_starts, cell_edges) = space.edges, space.grid
    depth = _CROSSING_DEPTH * CORNER_RADIUS * space.field
    step_x, step_y = (1 if ray.dx >= 0 else -1), (1 if ray.dy >= 0 else -1)
    per_x, per_y = 1 / max(abs(ray.dx), 1e-200), 1 / max(abs(ray.dy), 1e-200)

    sight = Sight(0, 0, math.inf, math.inf, False)
    for index in range(space.first_loose, len(edges)):
        if _passes_near(edges[index], ray):
            sight = _touch(space, index, ray, 0.0, math.inf, sight, contacts)

    top = blocks[0]
    block_x, block_y = _cell_in(top, ray.x, ray.y)
    entered = 0.0
    while 0 <= block_x < top.columns and 0 <= block_y < top.rows:
        block = blocks[np.uint32(1 + block_y * top.columns + block_x)]
        column, row = _cell_in(block, ray.x + entered * ray.dx, ray.y + entered * ray.dy)
        exit_x = step_x * (block.x + (column + (step_x > 0)) * block.cell_width - ray.x) * per_x
        exit_y = step_y * (block.y + (row + (step_y > 0)) * block.cell_height - ray.y) * per_y
        while True:
            exits = max(min(exit_x, exit_y), entered)
            cell = np.uint32(block.first_cell + row * block.columns + column)
            found = 0
            for slot in range(np.uint32(cell_starts[cell]), np.uint32(cell_starts[cell + np.uint32(1)])):
                near[np.uint32(found)] = cell_edges[slot]  # kept only if it is counted: no branch to mispredict
                found += _passes_near(edges[np.uint32(cell_edges[slot])], ray)
            for slot in range(np.uint32(found)):
                sight = _touch(space, near[slot], ray, entered, exits, sight, contacts)
            if sight.leaves + depth < exits:
                sight = _merge_overlaps(sight, contacts)
                if sight.leaves + depth < exits:
                    return sight
            entered = exits
            if exit_x < exit_y:
                column, exit_x = column + step_x, exit_x + block.cell_width * per_x
                if not 0 <= column < block.columns:
                    block_x += step_x
                    break
            else:
                row, exit_y = row + step_y, exit_y + block.cell_height * per_y
                if not 0 <= row < block.rows:
                    block_y += step_y
                    break
    return _merge_overlaps(sight, contacts)


@inlined
def _cell_in(block: Record, x: float, y: float) -> tuple[int, int]:
    column, row = int((x - block.x) / block.cell_width), int((y - block.y) / block.cell_height)
    return min(max(column, 0), block.columns - 1), min(max(row, 0), block.rows - 1)


@inlined
def _passes_near(edge: Record, ray: Ray) -> bool:
    left_a, left_b = sides(edge, ray)
    return bool((min(left_a, left_b) <= edge.reach) & (max(left_a, left_b) >= -edge.reach))


@inlined
def _touch(space: Space, index: int, ray: Ray, since: float, until: float, sight: Sight, contacts: Records) -> Sight:
    """Add an edge's contacts that start in one stretch of the ray. So an edge in two cells is met only once."""
    edge = space.edges[np.uint32(index)]
    count, first, leaves, corner, cramped = sight
    left_a, left_b = sides(edge, ray)
    if edge.curved or min(abs(left_a), abs(left_b)) <= edge.reach:
        stop, vertex, is_cramped = _touch_with_care(edge, ray, CORNER_RADIUS * space.field, contacts, count)
        corner, cramped = min(corner, vertex), cramped | is_cramped
    else:  # the caps are out of the way, so only the two long faces clip the ray
        above = edge.nx * (ray.x - edge.ax) + edge.ny * (ray.y - edge.ay)
        climb = edge.nx * ray.dx + edge.ny * ray.dy
        cramped |= abs(above) < CRAMPED * edge.skin
        contact, side, per_height = contacts[np.uint32(count)], math.copysign(1.0, above), 1 / abs(climb)
        contact.enters = max((abs(above) - edge.skin) * per_height, 0.0)
        contact.leaves = (abs(above) + edge.skin) * per_height
        contact.nx, contact.ny, contact.crosses = side * edge.nx, side * edge.ny, True
        stop = count + (side * climb < 0)

    for slot in range(count, stop):
        contact = contacts[np.uint32(slot)]
        if since <= contact.enters < until:
            if count == 0 or contact.enters < contacts[np.uint32(first)].enters:
                first, leaves = count, contact.leaves
            contact.edge = index
            if slot != count:
                contacts[count] = contact
            count += 1
    return Sight(count, first, leaves, corner, cramped)


@inner
def _touch_with_care(edge: Record, ray: Ray, radius: float, contacts: Records, count: int) -> tuple[int, float, bool]:
    """The new count of contacts, the distance of a corner that the ray passes, and whether its start is cramped."""
    stop = touch_arc(edge, ray, contacts, count) if edge.curved else touch_line(edge, ray, contacts, count)
    left_a, left_b = sides(edge, ray)
    edge_on = not edge.curved and max(abs(left_a), abs(left_b)) <= radius  # then even a smooth joint parts the beam
    corner = math.inf
    for x, y, left, sharp in ((edge.ax, edge.ay, left_a, edge.sharp_a), (edge.bx, edge.by, left_b, edge.sharp_b)):
        ahead = (x - ray.x) * ray.dx + (y - ray.y) * ray.dy
        if abs(left) <= radius and ahead > 0 and (sharp or edge_on):
            # At a glancing angle the ray meets the edge well before the corner that it is aimed at.
            corner = min(corner, min(ahead, contacts[count].enters) if stop > count and not edge.curved else ahead)
    return stop, corner, clearance(edge, ray.x, ray.y)[0] < CRAMPED


@inlined
def _merge_overlaps(sight: Sight, contacts: Records) -> Sight:
    leaves, grown = sight.leaves, sight.count > 1
    while grown:
        grown = False
        for slot in range(sight.count):
            if contacts[slot].enters <= leaves < contacts[slot].leaves:
                leaves, grown = contacts[slot].leaves, True
    return Sight(sight.count, sight.first, leaves, sight.corner, sight.cramped)


@inlined
def meets_vertex(sight: Sight, field: float) -> bool:
    """Whether the ray passes a vertex no later than its nearest surface."""
    return sight.corner <= sight.leaves + 4 * CORNER_RADIUS * field


@inlined
def cross_on_ray(first: Record, other: Record, ray: Ray, field: float) -> bool:
    """Whether the surfaces of two contacts cross each other within the corner radius of the ray."""
    radius = CORNER_RADIUS * field
    if other.enters - first.leaves > _CROSSING_DEPTH * radius:
        return False
    apart = (other.enters + other.leaves - first.enters - first.leaves) / 2
    sine = abs(first.nx * other.ny - first.ny * other.nx)
    slants = (first.nx * ray.dx + first.ny * ray.dy) * (other.nx * ray.dx + other.ny * ray.dy)
    return bool(sine > _LEAST_CROSSING and abs(apart * slants) <= radius * sine)


@inner
def least_clearance(space: Space, x: float, y: float) -> tuple[float, float, float]:
    """A point's distance in skins from the nearest edge, up to 1, and the way out."""
    blocks, cell_starts, cell_edges = space.grid
    block_x, block_y = _cell_in(blocks[0], x, y)
    block = blocks[1 + block_y * blocks[0].columns + block_x]
    column, row = _cell_in(block, x, y)
    cell = block.first_cell + row * block.columns + column
    least = (1.0, 0.0, 0.0)
    for slot in range(cell_starts[cell] - (len(space.edges) - space.first_loose), cell_starts[cell + 1]):
        index = cell_edges[slot] if slot >= cell_starts[cell] else len(space.edges) + slot - cell_starts[cell]
        found = clearance(space.edges[index], x, y)
        if found[0] < least[0]:
            least = found
    return least
