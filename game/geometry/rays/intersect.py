"""Intersecting a ray with one edge, and a point's distance from one.

A skin is a band about the edge, closed by a cap just past each end. For a straight edge that is a thin rectangle,
and a ray is clipped to it as Cyrus and Beck do: the latest entry against the earliest exit.

An arc is the zero of f = conic·v² + 2v − 1 + z², where v is the height over its chord as a share of the control
point's, and z is the distance from the line through the chord's middle and the control point, in half chords.
f is negative on the hollow side. None of its terms cancel, however flat the arc is.
"""

import math
from typing import NamedTuple

from game.compiled import Int32, Records, inlined, inner, row_dtype
from game.geometry.rays.edges import EdgeRow


class ContactRow:
    """Where a ray meets an edge's skin."""

    enters: float
    leaves: float
    """The stretch of the ray that lies in the skin."""
    nx: float
    ny: float
    """The skin's normal where the ray enters, facing the ray."""
    edge: Int32
    crosses: bool
    """Whether the ray passes the edge itself, and does not only brush its skin."""
    end_on: bool
    """Whether it enters by a cap."""


CONTACT = row_dtype(ContactRow)

# The rest of an arc's ellipse stays below v = −0.8 along the chord, since lopsided arcs have been halved.
_FAR_SIDE = -0.4


class Ray(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float


@inlined
def sides(edge: EdgeRow, ray: Ray) -> tuple[float, float]:
    """How far each end lies to the ray's left. Two edges get the same answer for the vertex that they share."""
    return (
        ray.dx * (edge.ay - ray.y) - ray.dy * (edge.ax - ray.x),
        ray.dx * (edge.by - ray.y) - ray.dy * (edge.bx - ray.x),
    )


@inlined
def chord_coordinates(edge: EdgeRow, x: float, y: float) -> tuple[float, float]:
    """A point along the chord from its middle, and to its left."""
    x, y = x - edge.ax, y - edge.ay
    return edge.ny * x - edge.nx * y - edge.half, edge.nx * x + edge.ny * y


@inlined
def arc_value(edge: EdgeRow, along: float, across: float) -> tuple[float, float, float]:
    """f at a point, and its gradient along and across the chord."""
    v = across / edge.rise
    z = (along - edge.skew * v) / edge.half
    by_along = 2 * z / edge.half
    return v * (edge.conic * v + 2) + z * z - 1, by_along, (2 * edge.conic * v + 2 - by_along * edge.skew) / edge.rise


@inner
def height(edge: EdgeRow, along: float, across: float) -> tuple[float, float, float]:
    """A nearby point's signed distance from the edge, and the unit normal along which that grows."""
    if not edge.curved:
        return across, edge.nx, edge.ny
    value, by_along, by_across = arc_value(edge, along, across)
    scale = 1 / math.sqrt(by_along * by_along + by_across * by_across)
    nx, ny = by_along * edge.ny + by_across * edge.nx, by_across * edge.ny - by_along * edge.nx
    return value * scale, nx * scale, ny * scale


@inner
def curvature(edge: EdgeRow, x: float, y: float, nx: float, ny: float) -> float:
    """The edge's curvature at a point on it: positive if it bulges towards the normal."""
    if not edge.curved:
        return 0.0
    along, across = chord_coordinates(edge, x, y)
    _, by_along, by_across = arc_value(edge, along, across)
    dv = by_along / edge.rise  # along the tangent, which is the gradient turned by a right angle
    dz = (-by_across - edge.skew * dv) / edge.half
    _, out_x, out_y = height(edge, along, across)
    size = 2 * (edge.conic * dv * dv + dz * dz) / math.hypot(by_along, by_across) ** 3
    return math.copysign(size, out_x * nx + out_y * ny)


@inner
def clearance(edge: EdgeRow, x: float, y: float) -> tuple[float, float, float]:
    """How far a point is from the edge, in skins, and the way out. Past one skin, only a lower bound."""
    along, across = chord_coordinates(edge, x, y)
    overhang = abs(along) - edge.half
    if overhang > edge.skin or abs(across) > edge.reach or (edge.curved and not _FAR_SIDE < across / edge.rise < 1):
        return 1.0, 0.0, 0.0
    above, nx, ny = height(edge, along, across)
    if overhang > abs(above):
        outward = math.copysign(1.0, along)
        return overhang / edge.skin, outward * edge.ny, -outward * edge.nx
    outward = math.copysign(1.0, above)
    return abs(above) / edge.skin, outward * nx, outward * ny


@inner
def touch_line(edge: EdgeRow, ray: Ray, contacts: Records, count: int) -> int:
    """Append the ray's contact with a straight edge, if any. Returns the new count."""
    _, above = chord_coordinates(edge, ray.x, ray.y)
    climb = edge.nx * ray.dx + edge.ny * ray.dy
    side = -math.copysign(1.0, climb)
    rate = max(abs(climb), 1e-200)
    left_a, left_b = sides(edge, ray)
    contacts[count].crosses = (left_a > 0) != (left_b > 0)
    enters, leaves = (side * above - edge.skin) / rate, (side * above + edge.skin) / rate
    return count + _clip_to_caps(edge, ray, enters, leaves, side, contacts[count])


@inner
def touch_arc(edge: EdgeRow, ray: Ray, contacts: Records, count: int) -> int:
    """Append the ray's contacts with an arc: into its hollow side, and out again. Returns the new count."""
    along, across = chord_coordinates(edge, ray.x, ray.y)
    d_along, d_across = edge.ny * ray.dx - edge.nx * ray.dy, edge.nx * ray.dx + edge.ny * ray.dy
    # Measure t from where the ray is nearest to the arc: from a distant start the discriminant would cancel.
    dv, ds = d_across / edge.rise, d_along / edge.half
    nearest = -(across / edge.rise * dv + along / edge.half * ds) / (dv * dv + ds * ds)
    along, across = along + nearest * d_along, across + nearest * d_across
    c, by_along, by_across = arc_value(edge, along, across)
    dz = ds - edge.skew * dv / edge.half
    a, b = edge.conic * dv * dv + dz * dz, (by_along * d_along + by_across * d_across) / 2  # f = at² + 2bt + c

    left_a, left_b = sides(edge, ray)
    parts_ends = (left_a > 0) != (left_b > 0)
    deepest = -b / a
    if b * b - a * c < a * 64 * edge.skin / min(abs(edge.rise), edge.half):  # cheaply: the ray may be a tangent
        level = _skin_level(edge, along + deepest * d_along, across + deepest * d_across)
        least = c + b * deepest
        if not (least < level and (across + deepest * d_across) / edge.rise > _FAR_SIDE) and least > -level:
            return count
        if least > -level:  # it dips into the skin and never gets through
            enters, leaves = _root(a, b, c - level, 1.0), _root(a, b, c - level, -1.0)
            contacts[count].crosses = parts_ends
            return count + _clip_to_caps(edge, ray, nearest + enters, nearest + leaves, 0.0, contacts[count])

    left_control = (left_a + left_b) / 2 - edge.skew * d_across + edge.rise * d_along
    for side in (1.0, -1.0):
        t = _root(a, b, c, side)
        if not (_FAR_SIDE < (across + t * d_across) / edge.rise < 1 and abs(along + t * d_along) < 2 * edge.half):
            continue
        level = side * _skin_level(edge, along + t * d_along, across + t * d_across)
        enters, leaves = _root(a, b, c - level, side), _root(a, b, c + level, side)
        # The ends' sides decide what is crossed, not the roots, so that a joint is crossed exactly once.
        if parts_ends:
            contacts[count].crosses = ((left_a > 0) == (edge.rise > 0)) == (side < 0)
        else:
            contacts[count].crosses = (left_control > 0) != (left_a > 0)
        count += _clip_to_caps(edge, ray, nearest + enters, nearest + leaves, side, contacts[count])
    return count


@inner
def _skin_level(edge: EdgeRow, along: float, across: float) -> float:
    """The value of f one skin away from the arc, near this point."""
    _, by_along, by_across = arc_value(edge, along, across)
    return float(edge.skin * math.sqrt(by_along * by_along + by_across * by_across))


@inner
def _root(a: float, b: float, c: float, side: float) -> float:
    """Where at² + 2bt + c falls through zero (side 1) or rises through it (side −1), without cancellation."""
    spread = side * math.sqrt(max(b * b - a * c, 0.0))
    if spread == 0:
        return -b / a
    return c / (spread - b) if side * b < 0 else -(b + spread) / a


@inner
def _clip_to_caps(edge: EdgeRow, ray: Ray, enters: float, leaves: float, side: float, contact: ContactRow) -> int:
    """Fill in a contact from the ray's stretch in the band. Returns 1, or 0 if it misses the skin or is leaving it.

    `side` is the sign of the height that the ray comes from, or 0 if it only dips into the band of an arc.
    """
    along, across = chord_coordinates(edge, ray.x, ray.y)
    d_along, d_across = edge.ny * ray.dx - edge.nx * ray.dy, edge.nx * ray.dx + edge.ny * ray.dy
    forward, rate = math.copysign(1.0, d_along), max(abs(d_along), 1e-200)
    enters = max(enters, (-edge.half - edge.skin - forward * along) / rate, 0.0)
    leaves = min(leaves, (edge.half + edge.skin - forward * along) / rate)
    if not enters <= leaves:
        return 0

    along += enters * d_along
    above, nx, ny = height(edge, along, across + enters * d_across)
    contact.end_on = abs(above) < min(abs(along) - edge.half, edge.skin / 2)
    if contact.end_on:
        if along * d_along >= 0:
            return 0
        side, nx, ny = -forward, edge.ny, -edge.nx
    elif side == 0:
        if above > 0 and nx * ray.dx + ny * ray.dy >= 0:
            return 0
        side = math.copysign(1.0, above)
    elif side * above < 0:
        return 0
    contact.enters, contact.leaves, contact.nx, contact.ny = enters, leaves, side * nx, side * ny
    return 1


@inner
def encloses(edge: EdgeRow, x: float, y: float) -> bool:
    """Whether the edge crosses the half-line from a point towards +x an odd number of times."""
    along, across = chord_coordinates(edge, x, y)
    on_left = across > 0 or (across == 0 and edge.ny > 0)
    odd = (edge.ay > y) != (edge.by > y) and on_left == (edge.by > edge.ay)
    under_arc = edge.curved and on_left == (edge.rise > 0) and arc_value(edge, along, across)[0] < 0
    return bool(odd != under_arc)
