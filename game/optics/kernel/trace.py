"""Following rays, and every branch of them, leg by leg."""

import numpy as np

from game.compiled import Records, compiled, inlined, inner
from game.geometry.rays.edges import HOP
from game.geometry.rays.intersect import Ray
from game.geometry.rays.traverse import Nearest, cross_on_ray, is_alone, meets_vertex, traverse
from game.geometry.shapes.outline import Floats
from game.optics.ended import Ended
from game.optics.kernel.emit import emit
from game.optics.kernel.grade_tables import Grades
from game.optics.kernel.graded.follow import follow_curve
from game.optics.kernel.graded.index import is_graded
from game.optics.kernel.legs import absorb, cut_short, steer_off_edge, write_leg
from game.optics.kernel.scatter import scatter
from game.optics.kernel.stack import copy_beam
from game.optics.kernel.tables import (
    ABSORBED,
    AIR,
    CUT,
    ESCAPED,
    UNFINISHED,
    BeamRow,
    FullBeamRow,
    Legs,
    Scene,
    Scratch,
    SourceRow,
)


@compiled
def trace_rays(
    scene: Scene, sources: Records, first: int, stop: int, scratch: Scratch, legs: Legs, ledger: Floats
) -> int:
    """Trace a range of rays into `legs`, and add what became of their power to `ledger`. Returns the legs' count."""
    count = 0
    for slot in range(len(sources)):
        source = sources[slot]
        for ray in range(max(first - source.first_ray, 0), min(stop - source.first_ray, source.rays)):
            if count == len(legs.rows) or scene.min_power >= 1:
                ledger[CUT] += source.power
                ledger[UNFINISHED] += count == len(legs.rows)
                continue
            top = emit(scene, scene.full, source, ray, scratch) - 1
            while top >= 0:
                top, count = _advance(scene, scene.grades, source, scratch, top, legs, count, ledger)
    return count


@inlined
def _advance(
    scene: Scene,
    grades: Grades | None,
    source: SourceRow,
    scratch: Scratch,
    top: int,
    legs: Legs,
    count: int,
    ledger: Floats,
) -> tuple[int, int]:
    """Take the beam on top of the stack one step. Returns the new top, and the new count of legs."""
    beam: FullBeamRow = scratch.beams[np.uint32(top)]
    if count == len(legs.rows) or beam.bounces > scene.max_bounces:
        cut_short(beam, legs, count, ledger)
        return top - 1, count
    if beam.parent < 0:
        is_off_field = not (0 < beam.x < scene.width and 0 < beam.y < scene.height)
        if is_off_field or beam.trapped:
            leg = write_leg(scene, scene.full, legs, count, beam, source, beam.x, beam.y)
            leg.ended = Ended.ESCAPED.value if is_off_field else Ended.ABSORBED.value
            ledger[ESCAPED if is_off_field else ABSORBED] += beam.s + beam.p
            return top - 1, count + 1

    if grades is not None:
        index = 0.0
        if is_graded(grades, beam.medium) and not beam.hop:
            count, index = follow_curve(scene, grades, source, scratch, beam, legs, count, ledger)
            if not index:
                return top - 1, count

    ray = Ray(beam.x, beam.y, beam.dx, beam.dy)
    if beam.hop:
        ray = Ray(beam.x, beam.y, -beam.hop * beam.dy, beam.hop * beam.dx)
    nearest = traverse(scene.space, ray, scratch.contacts)
    distance = nearest.enters
    parts = beam.whole and _meets_corner(scene, ray, nearest, scratch.contacts)
    if parts:  # mid-leg, there is most room to step aside
        distance = min(distance, nearest.corner) / 2
    elif beam.hop:
        distance = min(HOP * scene.space.field, distance / 2)
    x, y = ray.x + distance * ray.dx, ray.y + distance * ray.dy

    if nearest.cramped and steer_off_edge(scene.space, beam, x, y):
        return top, count
    if beam.hop:
        beam.x, beam.y, beam.hop = x, y, 0
        return top, count

    leg = write_leg(scene, scene.full, legs, count, beam, source, x, y)
    if grades is not None:
        leg.index = index or leg.index
    beam.x, beam.y, beam.parent = x, y, count
    if beam.medium != AIR:
        absorb(beam, scene.bodies[beam.medium].absorption * distance, ledger)
    if parts:
        leg.ended = Ended.PARTED.value
        return _part(scratch, top), count + 1
    return scatter(scene, scene.full, source, scratch, top, ray, nearest, leg, ledger), count + 1


@inlined
def _meets_corner(scene: Scene, ray: Ray, nearest: Nearest, contacts: Records) -> bool:
    space, border = scene.space, len(scene.bodies) - 1
    if meets_vertex(nearest, contacts, space.field):
        return True
    first = contacts[np.uint32(nearest.first)]
    for slot in range(0 if is_alone(nearest, contacts, space.field) else nearest.found):
        other = contacts[slot]
        if cross_on_ray(first, other, ray, space.field) and not (
            space.edges[first.edge].body == border == space.edges[other.edge].body
        ):
            return True
    return False


@inner
def _part(scratch: Scratch, top: int) -> int:
    """Make two halves of the beam on top, each about to step to its own side."""
    beam: BeamRow = scratch.beams[top]
    beam.s, beam.p, beam.floor = beam.s / 2, beam.p / 2, beam.floor / 2
    beam.whole, beam.reflected, beam.hop = False, False, -1
    copy_beam(scratch, top, top + 1)
    scratch.beams[top + 1].hop = 1
    return top + 1
