"""One leg of a beam: its row, what it loses on the way, and how it can end early."""

import math

import numpy as np

from game.compiled import inlined, inner
from game.geometry.rays.traverse import CRAMPED, EdgeIndex, least_clearance
from game.geometry.shapes.outline import Floats
from game.optics.ended import Ended
from game.optics.kernel.tables import (
    ABSORBED,
    AIR,
    CUT,
    UNFINISHED,
    WHOLE_SHARE,
    BeamRow,
    FullBeamRow,
    FullLegRow,
    FullTables,
    Legs,
    Scene,
    SourceRow,
)
from game.optics.kernel.waves import cross_term


@inlined
def write_leg(
    scene: Scene,
    full: FullTables | None,
    legs: Legs,
    count: int,
    beam: FullBeamRow,
    source: SourceRow,
    x: float,
    y: float,
) -> FullLegRow:
    """Fill in row `count` with the leg from the beam to a point."""
    row, power = np.uint32(count), beam.s + beam.p
    legs.segments[row, 0], legs.segments[row, 1], legs.segments[row, 2], legs.segments[row, 3] = beam.x, beam.y, x, y
    leg: FullLegRow = legs.rows[row]
    leg.power, leg.wavelength, leg.medium, leg.edge = power, source.wavelength, beam.medium, -1
    leg.back, leg.reflected = count - beam.parent if beam.parent >= 0 else 0, beam.reflected
    power = power or 1.0
    leg.s_share = int(beam.s / power * WHOLE_SHARE + 0.5)
    if full is not None:
        cross = cross_term(beam)
        leg.q, leg.u, leg.v = (beam.s - beam.p) / power, cross.real / power, cross.imag / power
        leg.index = leg.group_index = 1.0
        if beam.medium != AIR:
            entry = scene.bodies[beam.medium].material, source.color
            leg.index, leg.group_index = scene.indices[entry], full.group_indices[entry]
    return leg


@inner
def steer_off_edge(space: EdgeIndex, beam: BeamRow, x: float, y: float) -> bool:
    """Whether rounding its end would take a beam that skims an edge closer still. If so it is steered off, to retry."""
    room, nx, ny = least_clearance(space, x, y)
    if room >= min(CRAMPED, least_clearance(space, beam.x, beam.y)[0]):
        return False
    if beam.hop:
        beam.hop = 0
        return True
    lift = max(abs(beam.dx * nx + beam.dy * ny), 2.0**-50)
    dx, dy = beam.dx + lift * nx, beam.dy + lift * ny
    length = math.hypot(dx, dy)
    beam.dx, beam.dy = (dx / length, dy / length) if length > 0 else (nx, ny)
    beam.bounces += 1
    return True


@inlined
def absorb(beam: BeamRow, optical_depth: float, ledger: Floats) -> None:
    if optical_depth > 0:
        kept = math.exp(-optical_depth)
        ledger[ABSORBED] += (beam.s + beam.p) * (1 - kept)
        beam.s, beam.p = beam.s * kept, beam.p * kept


@inner
def cut_short(beam: BeamRow, legs: Legs, count: int, ledger: Floats) -> None:
    is_full = count == len(legs.rows)
    ledger[CUT] += beam.s + beam.p
    ledger[UNFINISHED] += is_full
    if beam.parent >= 0:
        legs.rows[beam.parent].ended = Ended.LEG_LIMIT.value if is_full else Ended.BOUNCE_LIMIT.value
