"""Reading targets and gems off the legs of a trace."""

import math

from game.compiled import Int32, Records, compiled, inlined, inner, row_dtype
from game.geometry.rays.edges import CORNER_RADIUS
from game.geometry.rays.intersect import chord_coordinates, height
from game.geometry.shapes.outline import Floats
from game.optics.ended import Ended
from game.optics.kernel.tables import AIR, FullLegRow, FullTables, LegRow, Legs, Scene
from game.optics.kernel.waves import EXTINCT


class ReceiverRow:
    """A target or a gem. The table is sorted by `order`."""

    x: float
    y: float
    radius: float
    shortest: float
    longest: float
    facing_x: float
    facing_y: float
    """Both 0 if it takes light from every side."""
    fewest: float
    most: float
    """The reflections of light that counts."""
    graze: float
    """1 if a beam that only touches the rim on its way through counts, and −1 if not."""
    earliest: float
    latest: float
    """The times of flight that count."""
    q: float
    u: float
    v: float
    """The Stokes vector of the component that counts. All are 0 if any does."""
    order: int
    body: Int32
    """−1 if light passes through it."""
    slot: Int32
    """Its row of the readings."""


class PathRow:
    """How far along a leg its path has passed certain receivers; infinity if it has not."""

    this: float
    this_order: float
    earlier_orders: float
    elapsed: float
    arrival: float
    """The time at the leg's end, and when its path came to this receiver. Only the full kernel keeps them."""
    reflections: Int32


RECEIVER, PATH = row_dtype(ReceiverRow), row_dtype(PathRow)

# The columns of the readings.
COUNTED, WRONG_COLOR, WRONG_SIDE, WRONG_BOUNCES, WRONG_ORDER, WRONG_POLARIZATION, TOO_EARLY, TOO_LATE, MISS = range(9)
READINGS = 9

# A branch with less of its ray's power is a stray reflection, which tells a search nothing by coming close.
_STRAY = 0.125


@inlined
def read_receivers(scene: Scene, receivers: Records, legs: Legs, paths: Records, readings: Floats) -> None:
    """Fill in the power that each receiver counts or refuses, and how narrowly light misses it."""
    for index in range(len(receivers)):
        for column in range(READINGS):
            readings[receivers[index].slot, column] = 2 * scene.space.field if column == MISS else 0.0
    add_readings(scene, receivers, legs, paths, readings)


@compiled
def add_readings(scene: Scene, receivers: Records, legs: Legs, paths: Records, readings: Floats) -> None:
    """Carry the readings on over more rays. The sums are rounded as if all had been read at once."""
    for row in range(len(legs.rows)):
        leg, path = legs.rows[row], paths[row]
        path.reflections = paths[row - leg.back].reflections + leg.reflected if leg.back else 0
        path.this_order = 0.0
    order = 0
    for index in range(len(receivers)):
        receiver = receivers[index]
        if receiver.order != order:
            order = receiver.order
            for row in range(len(legs.rows)):
                paths[row].earlier_orders, paths[row].this_order = paths[row].this_order, math.inf
        _read(scene, scene.full, receiver, legs, paths, readings[receiver.slot])


@inner
def _read(
    scene: Scene, full: FullTables | None, receiver: ReceiverRow, legs: Legs, paths: Records, reading: Floats
) -> None:
    ray_power = 0.0
    rounding = min(CORNER_RADIUS * scene.space.field, receiver.radius / 2)
    for row in range(len(legs.rows)):
        leg, path = legs.rows[row], paths[row]
        ray_power = ray_power if leg.back else leg.power
        if leg.back and paths[row - leg.back].this < math.inf:  # a path counts only once
            path.this = path.this_order = 0.0
            continue
        path.this = math.inf
        x, y = legs.segments[row, 0], legs.segments[row, 1]
        dx, dy = legs.segments[row, 2] - x, legs.segments[row, 3] - y
        length = math.sqrt(dx * dx + dy * dy)
        if length > 0:
            dx, dy = dx / length, dy / length
        along, aside = (receiver.x - x) * dx + (receiver.y - y) * dy, (receiver.y - y) * dx - (receiver.x - x) * dy
        beyond = max(-along, along - length, 0.0)
        miss = math.sqrt(aside * aside + beyond * beyond) - receiver.radius if length > 0 else math.inf

        if receiver.body >= 0:
            arrives = leg.ended == Ended.TARGET.value and scene.space.edges[leg.edge].body == receiver.body
            enters = leaves = length
        else:
            half_chord = math.sqrt(max(receiver.radius**2 - aside * aside, 0.0))
            is_in_line = abs(aside) < receiver.radius + receiver.graze * rounding
            arrives = length > 0 and is_in_line and along + half_chord > rounding and along - half_chord < length
            enters, leaves = max(along - half_chord, 0.0), (along + half_chord if arrives else along)
        column = _column(receiver, leg, path, dx, dy, leaves)
        is_wanted, miss = column == COUNTED, 0.0 if arrives else max(miss, 0.0)
        if full is not None:
            late, share = _lateness(receiver, legs, paths, row, length, enters), _counted_share(receiver, leg)
            miss += abs(late) + receiver.radius * (share == 0)  # time is a length too, and leads a search on
            if is_wanted and (late or not share):
                column = TOO_LATE if late > 0 else TOO_EARLY if late < 0 else WRONG_POLARIZATION
        if is_wanted and (arrives or leg.power >= _STRAY * ray_power):
            reading[MISS] = min(reading[MISS], miss)
        if arrives and (column == COUNTED or enters > 0 or receiver.body >= 0):
            absorption = scene.bodies[leg.medium].absorption if leg.medium != AIR else 0.0
            power = leg.power * math.exp(-absorption * enters)
            if full is not None:
                refused = power * (1 - share) * (column == COUNTED)
                reading[WRONG_POLARIZATION] += refused
                power -= refused
            reading[column] += power
            if column == COUNTED:
                path.this = max(enters, path.earlier_orders) if receiver.order else enters
                path.this_order = min(path.this_order, path.this)


@inlined
def _column(receiver: ReceiverRow, leg: LegRow, path: PathRow, dx: float, dy: float, leaves: float) -> int:
    """Whether this light counts, or the first reason why not."""
    if not receiver.shortest <= leg.wavelength <= receiver.longest:
        return WRONG_COLOR
    if dx * receiver.facing_x + dy * receiver.facing_y > CORNER_RADIUS:  # exactly 90° counts, however it is rounded
        return WRONG_SIDE
    if not receiver.fewest <= path.reflections <= receiver.most:
        return WRONG_BOUNCES
    if receiver.order and path.earlier_orders > leaves:
        return WRONG_ORDER
    return COUNTED


@inlined
def _lateness(receiver: ReceiverRow, legs: Legs, paths: Records, row: int, length: float, enters: float) -> float:
    """How long after the receiver's window the light crosses its rim, or if negative how long before."""
    leg, path = legs.rows[row], paths[row]
    started = paths[row - leg.back].elapsed if leg.back else 0.0
    path.elapsed, path.arrival = started + length * leg.group_index, started + min(enters, length) * leg.group_index
    from_center = math.hypot(legs.segments[row, 0] - receiver.x, legs.segments[row, 1] - receiver.y)
    if leg.back and receiver.body < 0 and from_center < receiver.radius:
        path.arrival = paths[row - leg.back].arrival
    return float(path.arrival - min(max(path.arrival, receiver.earliest), receiver.latest))


@inlined
def _counted_share(receiver: ReceiverRow, leg: FullLegRow) -> float:
    if not (receiver.q or receiver.u or receiver.v):
        return 1.0
    share = (1 + receiver.q * leg.q + receiver.u * leg.u + receiver.v * leg.v) / 2
    return 0.0 if share < EXTINCT else 1.0 if share > 1 - EXTINCT else share


@compiled
def find_normals(edges: Records, legs: Legs, normals: Floats) -> None:
    for row in range(len(legs.rows)):
        normals[row, 0], normals[row, 1] = normal_at_end(edges, legs, row)


@inner
def normal_at_end(edges: Records, legs: Legs, row: int) -> tuple[float, float]:
    """That of the surface at the end of a leg, facing the light; or zero if there is none."""
    if legs.rows[row].edge < 0:
        return 0.0, 0.0
    edge = edges[legs.rows[row].edge]
    along, across = chord_coordinates(edge, legs.segments[row, 2], legs.segments[row, 3])
    above, nx, ny = height(edge, along, across)
    return (nx, ny) if above > 0 else (-nx, -ny)


@compiled
def sum_along_paths(rows: Records, values: Floats) -> None:
    """Add to each leg's value those of all its ancestors."""
    for row in range(len(rows)):
        if rows[row].back:
            values[row] += values[row - rows[row].back]
