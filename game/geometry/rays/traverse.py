"""Traversing the grid: the nearest edges along a ray, or around a point."""

import math
from typing import NamedTuple

import numpy as np

from game.compiled import Int32, Ints, Records, inlined, inner, integer, row_dtype
from game.geometry.rays.edges import CORNER_RADIUS, SKIN, EdgeRow
from game.geometry.rays.intersect import ContactRow, Ray, chord_coordinates, clearance, sides, touch_arc, touch_line
from game.geometry.rays.packs import Packs, Stretch, candidates, next_pack
from game.jit.lanes import LANES, lowest_bit


class BlockRow:
    """A rectangle of equal cells."""

    x: float
    y: float
    cell_width: float
    cell_height: float
    per_width: float
    per_height: float
    """Their reciprocals."""
    columns: Int32
    rows: Int32
    first_cell: Int32


BLOCK = row_dtype(BlockRow)

# A point nearer to an edge than this many skins has used up half of its margin.
CRAMPED = 0.5
# In corner radii: how far past the first surface a second may lie and still cross it at a corner.
_CROSSING_DEPTH = 1024.0
# Surfaces that meet at a smaller angle lie along each other.
_LEAST_CROSSING = 2.0**-20


class Grid(NamedTuple):
    """Two levels: `blocks[0]` divides the field into the other blocks, and each of those has its own cells."""

    blocks: Records
    cell_starts: Ints
    cell_edges: Ints
    packs: Packs


class EdgeIndex(NamedTuple):
    """All edges, with the grid over the fixed ones."""

    field: float
    """The longer side of the field, of which all tolerances are shares."""
    edges: Records
    first_loose: int
    """Edges from here on move between traces. They are in no cell, and every ray tests them."""
    grid: Grid


class Nearest(NamedTuple):
    """The nearest contacts that a ray has found so far."""

    found: int
    """The number of contacts."""
    first: int
    """The contact that starts soonest, at `enters`."""
    enters: float
    second: float
    """Where the next one starts."""
    corner: float
    """The distance of a corner that the ray passes, or infinity."""
    cramped: bool


@inlined
def traverse(space: EdgeIndex, ray: Ray, contacts: Records) -> Nearest:
    """Walk the cells along a ray until its nearest surface is certain.

    That surface is the first contact, with all those whose skins overlap it: they start before it `leaves`.
    """
    edges, (blocks, cell_starts, cell_edges, packs) = space.edges, space.grid
    per_field = 1 / space.field
    depth = _CROSSING_DEPTH * CORNER_RADIUS * space.field
    step_x, step_y = 2 * (ray.dx >= 0) - 1, 2 * (ray.dy >= 0) - 1
    per_x, per_y = 1 / _greater(abs(ray.dx), 1e-200), 1 / _greater(abs(ray.dy), 1e-200)

    nearest = Nearest(integer(0), integer(0), math.inf, math.inf, math.inf, False)
    for index in range(space.first_loose, len(edges)):
        if _passes_near(edges[index], ray):
            nearest = _touch(space, index, ray, 0.0, math.inf, nearest, contacts)

    top = blocks[0]
    block_x, block_y = _cell_in(top, ray.x, ray.y)
    entered = 0.0
    while 0 <= block_x < top.columns and 0 <= block_y < top.rows:
        block = blocks[np.uint64(1 + block_y * top.columns + block_x)]
        column, row = _cell_in(block, ray.x + entered * ray.dx, ray.y + entered * ray.dy)
        exit_x = step_x * (block.x + (column + (step_x > 0)) * block.cell_width - ray.x) * per_x
        exit_y = step_y * (block.y + (row + (step_y > 0)) * block.cell_height - ray.y) * per_y
        while (0 <= column < block.columns) & (0 <= row < block.rows):
            exits = _greater(_lesser(exit_x, exit_y), entered)
            cell = np.uint64(block.first_cell + row * block.columns + column)
            stretch = Stretch(
                ray.x * per_field, ray.y * per_field, ray.dx, ray.dy, entered * per_field, exits * per_field
            )
            pack, slot = integer(cell), integer(cell_starts[cell])
            while True:
                bits = candidates(packs, pack, stretch)
                while bits:
                    index = integer(cell_edges[np.uint64(slot + lowest_bit(bits))])
                    bits &= bits - 1
                    if _passes_near(edges[np.uint64(index)], ray):
                        nearest = _touch(space, index, ray, entered, exits, nearest, contacts)
                pack, slot = next_pack(len(cell_starts) - 1, slot), slot + LANES
                if slot >= cell_starts[cell + np.uint64(1)]:
                    break
            if nearest.enters < exits:
                leaves = contacts[np.uint64(nearest.first)].leaves + depth
                if nearest.second <= leaves:
                    leaves = _merge_overlaps(nearest, contacts) + depth
                if leaves < exits:
                    return nearest
            entered, sideways = exits, exit_x < exit_y
            column, exit_x = column + sideways * step_x, exit_x + sideways * (block.cell_width * per_x)
            row, exit_y = row + (1 - sideways) * step_y, exit_y + (1 - sideways) * (block.cell_height * per_y)
        block_x += step_x * (not 0 <= column < block.columns)
        block_y += step_y * (not 0 <= row < block.rows)
    return nearest


@inlined
def is_alone(nearest: Nearest, contacts: Records, field: float) -> bool:
    """Whether no other contact is near enough to the first to matter."""
    return bool(nearest.second > contacts[np.uint64(nearest.first)].leaves + _CROSSING_DEPTH * CORNER_RADIUS * field)


@inlined
def _lesser(a: float, b: float) -> float:
    """One instruction, where `min` spends four on NaN."""
    return a if a < b else b


@inlined
def _greater(a: float, b: float) -> float:
    return a if a > b else b


@inlined
def _cell_in(block: BlockRow, x: float, y: float) -> tuple[int, int]:
    column, row = int((x - block.x) * block.per_width), int((y - block.y) * block.per_height)
    return min(max(column, 0), block.columns - 1), min(max(row, 0), block.rows - 1)


@inlined
def _passes_near(edge: EdgeRow, ray: Ray) -> bool:
    left_a, left_b = sides(edge, ray)
    return bool(_greater(_lesser(left_a, left_b), -_greater(left_a, left_b)) <= edge.reach)


@inlined
def _touch(
    space: EdgeIndex, index: int, ray: Ray, since: float, until: float, nearest: Nearest, contacts: Records
) -> Nearest:
    """Add an edge's contacts that start in one stretch of the ray. So an edge in two cells is met only once."""
    edge: EdgeRow = space.edges[np.uint64(index)]
    left_a, left_b = sides(edge, ray)
    above = edge.nx * (ray.x - edge.ax) + edge.ny * (ray.y - edge.ay)
    if edge.curved | (_lesser(abs(left_a), abs(left_b)) <= edge.reach) | (abs(above) < CRAMPED * edge.skin):
        if _is_out_of_the_way(edge, ray, left_a, left_b, until):
            return nearest
        return _touch_general(edge, index, ray, since, until, CORNER_RADIUS * space.field, nearest, contacts)

    # The caps are out of the way, so only the two long faces clip the ray.
    climb = edge.nx * ray.dx + edge.ny * ray.dy
    contact, side, per_height = contacts[np.uint64(nearest.found)], math.copysign(1.0, above), 1 / abs(climb)
    enters = contact.enters = _greater((abs(above) - edge.skin) * per_height, 0.0)
    contact.leaves = (abs(above) + edge.skin) * per_height
    contact.nx, contact.ny, contact.edge = side * edge.nx, side * edge.ny, index
    contact.crosses, contact.end_on = True, False
    return _count_contact(nearest, _greater(enters, math.copysign(math.inf, side * climb)), since, until)


@inlined
def _is_out_of_the_way(edge: EdgeRow, ray: Ray, left_a: float, left_b: float, until: float) -> bool:
    """Whether an edge lies wholly behind the ray or beyond this stretch, or is an arc that bows away from it."""
    ahead_a = (edge.ax - ray.x) * ray.dx + (edge.ay - ray.y) * ray.dy
    ahead_b = (edge.bx - ray.x) * ray.dx + (edge.by - ray.y) * ray.dy
    bows_left = edge.rise * (edge.ny * ray.dx - edge.nx * ray.dy) - edge.skew * (edge.nx * ray.dx + edge.ny * ray.dy)
    left_control, margin = (left_a + left_b) / 2 + bows_left, 2 * CORNER_RADIUS / SKIN * edge.skin
    return bool(
        (_greater(ahead_a, ahead_b) < -edge.reach)
        | (_lesser(ahead_a, ahead_b) > until + 2 * edge.reach)
        | (_lesser(_lesser(left_a, left_b), left_control) > margin)
        | (_greater(_greater(left_a, left_b), left_control) < -margin)
    )


@inlined
def _count_contact(nearest: Nearest, enters: float, since: float, until: float) -> Nearest:
    """Keep the contact after the last if it starts in the stretch. It has no branch, which would be a coin toss."""
    enters = _greater(enters, math.copysign(math.inf, _greater(-(enters - since), enters - until)))  # x − x is +0
    first = nearest.found if enters < nearest.enters else nearest.first
    soonest, second = _lesser(nearest.enters, enters), _lesser(nearest.second, _greater(nearest.enters, enters))
    return Nearest(nearest.found + (enters < until), first, soonest, second, nearest.corner, nearest.cramped)


@inner
def _touch_general(
    edge: EdgeRow, index: int, ray: Ray, since: float, until: float, radius: float, nearest: Nearest, contacts: Records
) -> Nearest:
    """`_touch` for any edge, which also notes its corners and whether it cramps the ray's start."""
    start, corner = nearest.found, nearest.corner
    stop = touch_arc(edge, ray, contacts, start) if edge.curved else touch_line(edge, ray, contacts, start)
    left_a, left_b = sides(edge, ray)
    edge_on = not edge.curved and max(abs(left_a), abs(left_b)) <= radius  # then even a smooth joint parts the beam
    for x, y, left, sharp in ((edge.ax, edge.ay, left_a, edge.sharp_a), (edge.bx, edge.by, left_b, edge.sharp_b)):
        ahead = (x - ray.x) * ray.dx + (y - ray.y) * ray.dy
        if abs(left) <= radius and ahead > 0 and (sharp or edge_on):
            # At a glancing angle the ray meets the edge well before the corner that it is aimed at.
            corner = min(corner, min(ahead, contacts[start].enters) if stop > start and not edge.curved else ahead)

    for slot in range(start, stop):
        contacts[nearest.found] = contacts[slot]
        contacts[nearest.found].edge = index
        nearest = _count_contact(nearest, contacts[slot].enters, since, until)
    cramped = nearest.cramped or clearance(edge, ray.x, ray.y)[0] < CRAMPED
    return Nearest(nearest.found, nearest.first, nearest.enters, nearest.second, corner, cramped)


@inner
def _merge_overlaps(nearest: Nearest, contacts: Records) -> float:
    """Stretch the first contact over all that overlap it. Returns where it then ends."""
    first, grown = contacts[nearest.first], True
    while grown:
        grown = False
        for slot in range(nearest.found):
            if contacts[slot].enters <= first.leaves < contacts[slot].leaves:
                first.leaves, grown = contacts[slot].leaves, True
    return float(first.leaves)


@inlined
def meets_vertex(nearest: Nearest, contacts: Records, field: float) -> bool:
    """Whether the ray passes a vertex no later than its nearest surface."""
    return bool(nearest.corner <= contacts[np.uint64(nearest.first)].leaves + 4 * CORNER_RADIUS * field)


@inlined
def cross_on_ray(first: ContactRow, other: ContactRow, ray: Ray, field: float) -> bool:
    """Whether the surfaces of two contacts cross each other within the corner radius of the ray."""
    radius = CORNER_RADIUS * field
    if other.end_on or other.enters - first.leaves > _CROSSING_DEPTH * radius:
        return False
    apart = other.enters - first.enters
    sine = abs(first.nx * other.ny - first.ny * other.nx)
    slants = (first.nx * ray.dx + first.ny * ray.dy) * (other.nx * ray.dx + other.ny * ray.dy)
    return bool(sine > _LEAST_CROSSING and abs(apart * slants) <= radius * sine)


@inner
def slots_around(space: EdgeIndex, x: float, y: float) -> tuple[int, int]:
    """The first and past the last slot of `cell_edges` for the cell that holds a point."""
    blocks, cell_starts = space.grid.blocks, space.grid.cell_starts
    block_x, block_y = _cell_in(blocks[0], x, y)
    block = blocks[1 + block_y * blocks[0].columns + block_x]
    column, row = _cell_in(block, x, y)
    cell = block.first_cell + row * block.columns + column
    return integer(cell_starts[cell]), integer(cell_starts[cell + 1])


@inlined
def edge_in_cell(space: EdgeIndex, slot: int, first: int) -> int:
    """The edge in a slot. Slots before a cell's first count back from the last edge, so they reach the loose ones."""
    return integer(space.grid.cell_edges[slot]) if slot >= first else len(space.edges) + slot - first


@inner
def least_clearance(space: EdgeIndex, x: float, y: float) -> tuple[float, float, float]:
    """A point's distance in skins from the nearest edge, up to 1, and the way out."""
    first, stop = slots_around(space, x, y)
    least = (1.0, 0.0, 0.0)
    for slot in range(first - (len(space.edges) - space.first_loose), stop):
        edge: EdgeRow = space.edges[edge_in_cell(space, slot, first)]
        if abs(chord_coordinates(edge, x, y)[1]) <= edge.reach:  # Every ray's start asks, and most edges are far.
            found = clearance(edge, x, y)
            if found[0] < least[0]:
                least = found
    return least
