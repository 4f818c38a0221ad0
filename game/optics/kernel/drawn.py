"""The legs as a picture shows them, with all that it needs to know of each. Nothing here decides a verdict.

The short legs of a curve are merged, and what a cladding takes gets a leg that fades into it.
"""

import math

from game.compiled import Int32, Ints, Records, UInt8, compiled, inlined, inner, integer, row_dtype
from game.geometry.shapes.outline import Floats
from game.optics.ended import Ended
from game.optics.kernel.receivers import normal_at_end
from game.optics.kernel.tables import AIR, FullLegRow, FullTables, LegRow, Legs, Scene, SourceRow

MOST_FLOORS_CUT = 4
"""`min_power` takes at most its floor from each of two branches. Of more than this, the surface absorbed over half."""

# In bench units and radians. A drawn leg then strays a tenth of a pixel from its curve.
_LONGEST, _MOST_TURN = 0.5, 0.1
# In bench units. The shortest legs, next to a surface, have no direction that a picture could use.
_SHORTEST_START = 1e-3
# In bench units: how deep into a cladding light shows, and how far along it.
_LEAK_DEPTH, _LONGEST_LEAK = 0.25, 0.9
_LEAK_KEPT = 0.02
_PRIME = 2**40 - 87


class DrawnRow:
    """Parents come before their children. Lengths are the level's."""

    x0: float
    y0: float
    x1: float
    y1: float
    nx: float
    ny: float
    """Of the surface at its end, facing the light; or zero."""
    length: float
    distance: float
    """From the laser to its start."""
    power: float
    arriving: float
    lost: float
    """What arrives and goes on in no other leg."""
    wavelength: float
    route: int
    """Equal for legs of one laser that met the same parts in the same order, and were reflected by the same ones."""
    place_in_curve: Int32
    parent: Int32
    first: Int32
    """The row in which its ray left the laser."""
    depth: Int32
    reflections: Int32
    """The surfaces that its path has met before it, and how many of them reflected it."""
    laser: Int32
    color: Int32
    ray: Int32
    rays: Int32
    """Its number among its laser's rays of that colour, and how many those are."""
    medium: Int32
    edge: Int32
    ended: UInt8
    is_cut: bool
    """Whether a limit ended it. Not so if a surface absorbed it and only a trace was left for `min_power`."""


class TracedRow:
    """Scratch for each traced leg."""

    going_on: float
    drawn: Int32


DRAWN, TRACED = row_dtype(DrawnRow), row_dtype(TracedRow)


@inlined
def hashed(earlier: int, value: int) -> int:
    """Adds a value's low 22 bits to a hash. It is a polynomial modulo a prime, since no integer may overflow."""
    return (integer(earlier) * 3_141_601 + (integer(value) & 0x3FFFFF) * 679_535_556_937 + 1) % _PRIME


@compiled
def draw_legs(
    scene: Scene,
    sources: Records,
    legs: Legs,
    orders: Ints,
    claddings: Floats,
    unit: float,
    traced: Records,
    drawn: Records,
) -> int:
    """Fills `drawn`, and returns its count. `traced` starts as zeros. `orders` may be empty if all are 0.

    `claddings` has the index of each body's, and `unit` is the length on the field of one bench unit.
    """
    for row in range(len(legs.rows)):
        if legs.rows[row].back:
            traced[row - legs.rows[row].back].going_on += legs.rows[row].power
    count, row, slot, emitter, halves, spent = 0, 0, 0, 0, 0, 0.0
    while row < len(legs.rows):
        leg: FullLegRow = legs.rows[row]
        shown: DrawnRow = drawn[count]
        if leg.back:
            _continue(scene, drawn, count, integer(traced[row - leg.back].drawn), leg.reflected)
            if len(orders) and drawn[shown.parent].edge >= 0:
                shown.route = hashed(shown.route, orders[row])
        else:
            if halves >= 2 * sources[slot].rays and slot + 1 < len(sources):
                slot, halves = slot + 1, 0
                emitter += not _is_next_color(sources, slot)
            _launch(shown, count, sources[slot], emitter, halves // 2)
            halves += 1 if leg.power < 0.75 * sources[slot].power else 2  # A ray that starts along an edge has two.
        shown.x0, shown.y0, shown.power = legs.segments[row, 0], legs.segments[row, 1], leg.power
        shown.wavelength, shown.medium = leg.wavelength, leg.medium
        row, spent = _last_merged(legs, row, unit, spent if shown.place_in_curve else 0.0)
        _finish(scene, legs, row, traced[row].going_on, shown)
        shown.is_cut &= shown.ended != Ended.POWER_LIMIT.value or (
            shown.arriving <= MOST_FLOORS_CUT * scene.min_power * sources[slot].power
        )
        traced[row].drawn = count
        count += 1
        is_leaking = shown.ended == Ended.CLADDING.value and scene.space.edges[shown.edge].body == shown.medium
        if is_leaking and shown.lost > 0:
            ratio = _index(scene, scene.full, legs.rows[row], shown.color) / claddings[shown.medium]
            _continue(scene, drawn, count, count - 1, False)
            _leak(legs, row, shown, ratio, unit, drawn[count])
            count += 1
        row += 1
    return count


@inner
def _is_next_color(sources: Records, slot: int) -> bool:
    """Whether a source goes on with the laser before it, and is not the first colour of another, or of a copy."""
    earlier = slot - 1
    while earlier >= 0 and sources[earlier].laser == sources[slot].laser:
        earlier -= 1
    return bool(sources[earlier + 1].color != sources[slot].color)


@inner
def _launch(shown: DrawnRow, row: int, source: SourceRow, emitter: int, ray: int) -> None:
    shown.distance, shown.route, shown.parent, shown.first = 0.0, hashed(0, emitter), -1, row
    shown.place_in_curve = shown.depth = shown.reflections = 0
    shown.laser, shown.color, shown.ray, shown.rays = source.laser, source.color, ray, source.rays


@inner
def _continue(scene: Scene, drawn: Records, row: int, parent: int, reflected: bool) -> None:
    drawn[row] = drawn[parent]
    shown: DrawnRow = drawn[row]
    shown.parent, shown.distance = parent, shown.distance + shown.length
    shown.place_in_curve = shown.place_in_curve + 1 if shown.ended == Ended.CURVED.value else 0
    shown.reflections += reflected
    if shown.edge >= 0:
        shown.depth += 1
        shown.route = hashed(shown.route, 2 * scene.space.edges[shown.edge].body + reflected)


@inner
def _last_merged(legs: Legs, row: int, unit: float, spent: float) -> tuple[int, float]:
    """A short leg's only child is the next row. `spent` counts from the curve's start, so neighbours are cut alike."""
    while row + 1 < len(legs.rows) and legs.rows[row].ended == Ended.CURVED.value:
        (x, y), (next_x, next_y) = _way(legs, row), _way(legs, row + 1)
        turn = abs(math.atan2(x * next_y - y * next_x, x * next_x + y * next_y))
        before, spent = spent, spent + math.hypot(x, y) / (_LONGEST * unit) + turn / _MOST_TURN
        if int(spent) != int(before) and math.hypot(next_x, next_y) > _SHORTEST_START * unit:
            break
        row += 1
    return row, spent


@inlined
def _way(legs: Legs, row: int) -> tuple[float, float]:
    return legs.segments[row, 2] - legs.segments[row, 0], legs.segments[row, 3] - legs.segments[row, 1]


@inner
def _finish(scene: Scene, legs: Legs, row: int, going_on: float, shown: DrawnRow) -> None:
    """From the last traced leg that it stands for."""
    leg: LegRow = legs.rows[row]
    shown.x1, shown.y1, shown.edge, shown.ended = legs.segments[row, 2], legs.segments[row, 3], leg.edge, leg.ended
    shown.nx, shown.ny = normal_at_end(scene.space.edges, legs, row)
    x, y = shown.x1 - shown.x0, shown.y1 - shown.y0
    shown.length, shown.arriving = math.sqrt(x * x + y * y), leg.power
    if leg.ended == Ended.CURVED.value and going_on > 0:  # Absorption may vary along it.
        shown.arriving = min(going_on, leg.power)
    elif leg.medium != AIR:
        x, y = _way(legs, row)
        shown.arriving *= math.exp(-scene.bodies[leg.medium].absorption * math.sqrt(x * x + y * y))
    shown.lost = max(shown.arriving - going_on, 0.0)
    shown.is_cut = leg.ended >= Ended.BOUNCE_LIMIT.value and leg.ended != Ended.CURVED.value


@inlined
def _index(scene: Scene, full: FullTables | None, leg: FullLegRow, color: int) -> float:
    if full is not None:
        return leg.index
    return float(scene.indices[scene.bodies[leg.medium].material, color])


@inner
def _leak(legs: Legs, row: int, core: DrawnRow, ratio: float, unit: float, leak: DrawnRow) -> None:
    """By Snell's law. `ratio` is the core's index over the cladding's."""
    x, y = _way(legs, row)
    sine = min(max(ratio * (x * core.ny - y * core.nx) / max(math.sqrt(x * x + y * y), 1e-300), -1.0), 1.0)
    cosine = math.sqrt(1 - sine * sine)
    leak.length = unit * _LEAK_DEPTH / max(cosine, _LEAK_DEPTH / _LONGEST_LEAK)
    leak.x0, leak.y0, leak.nx, leak.ny = core.x1, core.y1, 0.0, 0.0
    leak.x1 = core.x1 + leak.length * (sine * core.ny - cosine * core.nx)
    leak.y1 = core.y1 - leak.length * (sine * core.nx + cosine * core.ny)
    leak.power, leak.arriving, leak.lost = core.lost, _LEAK_KEPT * core.lost, 0.0
    leak.edge, leak.ended, leak.is_cut = -1, Ended.ESCAPED.value, False
