"""Moving a point that lies on edges into one of the sectors between them, without crossing any edge."""

import math
from typing import NamedTuple

from game.compiled import Records, inner, integer
from game.geometry.rays.edges import CELL_OVERLAP, SKIN, EdgeRow
from game.geometry.rays.intersect import Ray, chord_coordinates, clearance, height, touch_arc, touch_line
from game.geometry.rays.traverse import CRAMPED, EdgeIndex, edge_in_cell, least_clearance, slots_around

# In radians. A ray aimed at a point 1/1000 of the field away has a direction that is rounded by less.
_PARALLEL = 2.0**-40


class Sector(NamedTuple):
    """Radians from a ray to the nearest edge through its origin on each side, up to a right angle."""

    left: float
    right: float
    is_divided: bool
    """Whether the ray runs along an edge, which `left` and `right` then leave out."""


@inner
def sector_around(space: EdgeIndex, ray: Ray) -> Sector:
    sector = _sector(space, ray, 0.0)
    is_sliver = max(sector.left, sector.right) < _PARALLEL and not sector.is_divided
    return sector if is_sliver else _sector(space, ray, _PARALLEL)


@inner
def _sector(space: EdgeIndex, ray: Ray, parallel: float) -> Sector:
    left = right = math.pi / 2
    is_divided = False
    first, stop = slots_around(space, ray.x, ray.y)
    for slot in range(first - (len(space.edges) - space.first_loose), stop):
        edge: EdgeRow = space.edges[edge_in_cell(space, slot, first)]
        if clearance(edge, ray.x, ray.y)[0] >= 1:
            continue
        along, across = chord_coordinates(edge, ray.x, ray.y)
        _, nx, ny = height(edge, along, across)
        for way in (1.0, -1.0):  # towards each end of the edge
            length = edge.half - way * along
            if length > edge.skin:
                sign = math.copysign(1.0, way * (nx * edge.nx + ny * edge.ny))
                angle = math.atan2(-sign * (nx * ray.dx + ny * ray.dy), sign * (ny * ray.dx - nx * ray.dy))
                if abs(angle) <= max(parallel, min(2 * edge.skin / length, 2.0**-10)):
                    is_divided = True
                elif angle > 0:
                    left = min(left, angle)
                else:
                    right = min(right, -angle)
    return Sector(left, right, is_divided)


@inner
def step_into(space: EdgeIndex, ray: Ray, wanted: float, contacts: Records) -> float:
    """How far to go along a ray to be clear of every edge: about `wanted` if there is room. 0 if it never is."""
    best, step = 0.0, SKIN * space.field
    while step < space.field and (best == 0 or best < wanted):
        if least_clearance(space, ray.x + step * ray.dx, ray.y + step * ray.dy)[0] >= CRAMPED:
            if _is_blocked(space, ray, step, contacts):
                break
            best = step
        step *= math.sqrt(2.0)
    return best


@inner
def _is_blocked(space: EdgeIndex, ray: Ray, step: float, contacts: Records) -> bool:
    """Whether a step meets an edge that its origin is not on, or ends on the wrong side of one that it is on."""
    first, stop = slots_around(space, ray.x, ray.y)
    loose = len(space.edges) - space.first_loose
    if step > CELL_OVERLAP * space.field:  # it may leave the cell, so every edge is tested
        stop, loose = first, len(space.edges)
    for slot in range(first - loose, stop):
        edge: EdgeRow = space.edges[edge_in_cell(space, slot, first)]
        if clearance(edge, ray.x, ray.y)[0] >= 1:
            none = integer(0)
            found = touch_arc(edge, ray, contacts, none) if edge.curved else touch_line(edge, ray, contacts, none)
            if found and contacts[0].enters < step:
                return True
        elif edge.curved:
            along, across = chord_coordinates(edge, ray.x, ray.y)
            _, nx, ny = height(edge, along, across)
            along, across = chord_coordinates(edge, ray.x + step * ray.dx, ray.y + step * ray.dy)
            if abs(along) < edge.half and height(edge, along, across)[0] * (nx * ray.dx + ny * ray.dy) < 0:
                return True
    return False
