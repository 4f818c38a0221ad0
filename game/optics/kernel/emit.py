"""Emitting a ray from its source."""

import math

from game.compiled import inner
from game.geometry.rays.edges import CELL_OVERLAP, HOP, SKIN
from game.geometry.rays.intersect import Ray
from game.geometry.rays.sectors import Sector, sector_around, step_into
from game.geometry.rays.traverse import CRAMPED, least_clearance
from game.geometry.vectors import unit_vector
from game.optics.kernel.stack import find_enclosing, medium_among
from game.optics.kernel.tables import BeamRow, FullBeamRow, FullTables, Scene, Scratch, SourceRow

# A cap reaches √2 skins from its vertex, and a straight edge's skin can be 16 times the field's.
_PAST_CAPS = 24 * SKIN


@inner
def emit(scene: Scene, full: FullTables | None, source: SourceRow, ray: int, scratch: Scratch) -> int:
    """Put one ray of a source on the stack. Returns the number of beams: two if it starts along an edge."""
    fraction = (ray + 0.5) / source.rays - 0.5
    ahead_x, ahead_y = unit_vector(source.degrees)
    x, y = source.x - fraction * source.width * ahead_y, source.y + fraction * source.width * ahead_x
    dx, dy = unit_vector(source.degrees + fraction * source.spread)

    is_on_edge = least_clearance(scene.space, x, y)[0] < CRAMPED
    sector = sector_around(scene.space, Ray(x, y, dx, dy)) if is_on_edge else Sector(0.0, 0.0, False)
    beams = 2 if sector.is_divided else 1
    for slot in range(beams):
        beam: FullBeamRow = scratch.beams[slot]
        beam.x, beam.y, beam.dx, beam.dy = x, y, dx, dy
        power = source.power / beams
        beam.s, beam.p, beam.floor = power * source.s_share, power * (1 - source.s_share), power * scene.min_power
        beam.bounces, beam.parent, beam.reflected = 0, -1, False
        beam.whole, beam.hop, beam.trapped = beams == 1, 0, False
        if full is not None:
            beam.coherence = source.coherence
        if is_on_edge:
            # The first half takes the sector on the left of the edge, and the second the one on its right.
            left, right = sector.left * (slot == 0), sector.right * (slot == beams - 1)
            _enter_sector(scene, beam, (left - right) / 2, scratch)
        beam.media = find_enclosing(scene, beam.x, beam.y, scratch.inside[slot])
        beam.medium = medium_among(scratch.inside[slot], beam.media)
    return beams


@inner
def _enter_sector(scene: Scene, beam: BeamRow, bisector: float, scratch: Scratch) -> None:
    """Move a beam off the edges that it is on, along their bisector. A half goes on until it is a hop to the side."""
    cos, sin = math.cos(bisector), math.sin(bisector)
    way = Ray(beam.x, beam.y, cos * beam.dx - sin * beam.dy, sin * beam.dx + cos * beam.dy)
    wanted = _PAST_CAPS if beam.whole else min(HOP / abs(sin), CELL_OVERLAP / 2)
    step = step_into(scene.space, way, wanted * scene.space.field, scratch.contacts)
    beam.x, beam.y, beam.trapped = way.x + step * way.dx, way.y + step * way.dy, step == 0
