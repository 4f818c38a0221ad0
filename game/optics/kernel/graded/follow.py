"""Following a beam through a graded medium, in short legs that are each tested against the edges as any leg is."""

import math

from game.compiled import inlined, inner, integer
from game.geometry.rays.intersect import Ray
from game.geometry.rays.traverse import traverse
from game.geometry.shapes.outline import Floats
from game.optics.ended import Ended
from game.optics.kernel.grade_tables import GradeRow, Grades
from game.optics.kernel.graded.bytecode import run_code
from game.optics.kernel.graded.index import Medium, Sample, locate, own_coordinates, sample
from game.optics.kernel.graded.jumps import cross_jump
from game.optics.kernel.graded.steps import Motion, Step, take_step
from game.optics.kernel.legs import absorb, cut_short, steer_off_edge, write_leg
from game.optics.kernel.tables import CUT, FullBeamRow, FullLegRow, Legs, Scene, Scratch, SourceRow
from game.optics.media import LEAST_INDEX, MAX_STEPS

SHORTEST = 2.0**-28
"""The legs next to a surface, as a share of the field's size. So short, they show the beam's true direction there."""
# Where a beam grazes a surface, aiming just short of it hardly shortens the step. It is then halved.
_AIMED_TRIES = 6
_DIFFERENCE = 2.0**-24
"""The share of the wavelength over which dispersion is measured."""
_LEAST_JUMP = 2.0**-20


@inner
def follow_curve(
    scene: Scene,
    grades: Grades,
    source: SourceRow,
    scratch: Scratch,
    beam: FullBeamRow,
    legs: Legs,
    count: int,
    ledger: Floats,
) -> tuple[int, float]:
    """Take a beam to within the shortest leg of its next surface or corner.

    Returns the new count of legs, and the index there, or 0 if a limit has cut the beam.
    """
    field, grade = scene.space.field, grades.bodies[beam.medium]
    base = scene.indices[scene.bodies[beam.medium].material, source.color]
    medium = locate(grades, scene.space, integer(beam.medium), base, source.wavelength, beam.x, beam.y)
    motion, last = _setting_out(grades, medium, beam), count + MAX_STEPS
    shortest = length = SHORTEST * field
    stride, tries = grade.longest_step, 0
    while count < min(last, len(legs.rows)) and beam.bounces <= scene.max_bounces:
        step = take_step(grades, medium, beam.x, beam.y, motion, length, field)
        if step.excess > 1 and length > shortest:
            length = stride = max(length * max(0.9 / step.excess, 0.2), shortest)
            continue
        chord = math.sqrt(step.x * step.x + step.y * step.y)
        ray = Ray(beam.x, beam.y, step.x / chord, step.y / chord)
        nearest = traverse(scene.space, ray, scratch.contacts)
        room = min(nearest.enters, nearest.corner) if beam.whole else nearest.enters
        if room < chord + shortest / 4:
            if length <= shortest:
                beam.dx, beam.dy = ray.dx, ray.dy
                return count, motion.here.n
            tries += 1
            length = max(length * min((room - 0.75 * shortest) / chord, 1.0 if tries < _AIMED_TRIES else 0.5), shortest)
            continue
        x, y, onward = ray.x + chord * ray.dx, ray.y + chord * ray.dy, step.end
        if step.excess > 1 and abs(step.end.here.n - motion.here.n) > _LEAST_JUMP:
            onward, has_crossed = cross_jump(grades, medium, beam.x, beam.y, motion, step)
            if not has_crossed:
                motion, last = onward, last - 1
                continue
        beam.dx, beam.dy = ray.dx, ray.dy
        if nearest.cramped and steer_off_edge(scene.space, beam, x, y):
            motion, length = _setting_out(grades, medium, beam), shortest
            continue

        leg: FullLegRow = write_leg(scene, scene.full, legs, count, beam, source, x, y)
        _time_leg(grades, medium, beam, motion, step, chord, leg)
        absorb(beam, _optical_depth(scene, grades, medium, beam, step, chord), ledger)
        leg.ended, beam.x, beam.y, beam.parent, beam.reflected = Ended.CURVED.value, x, y, count, False
        if length == stride:
            stride = max(min(length * min(0.9 / step.excess, 4.0), grade.longest_step), shortest)
        motion, count, tries = onward, count + 1, 0
        length = shortest if room - chord < 1.25 * shortest else stride

    if count == last:
        ledger[CUT] += beam.s + beam.p
        if beam.parent >= 0:
            legs.rows[beam.parent].ended = Ended.STEP_LIMIT.value
    else:
        cut_short(beam, legs, count, ledger)
    return count, 0.0


@inner
def _setting_out(grades: Grades, medium: Medium, beam: FullBeamRow) -> Motion:
    here = sample(grades, medium, beam.x, beam.y, integer(-1))
    if not (math.isfinite(here.n + here.by_x + here.by_y) and here.n >= LEAST_INDEX):
        here = Sample(here.n if LEAST_INDEX <= here.n < math.inf else LEAST_INDEX, 0.0, 0.0, here.stretch)
    return Motion(here, here.n * beam.dx, here.n * beam.dy, 0.0, 0.0)


@inlined
def _time_leg(
    grades: Grades, medium: Medium, beam: FullBeamRow, start: Motion, step: Step, chord: float, leg: FullLegRow
) -> None:
    """Replace the base indices of a leg by its optical path, ∫n² dt, and its time of flight, over its length."""
    slowing = leg.group_index - leg.index
    leg.index = leg.group_index = (
        step.time * (start.here.n**2 + 4 * step.middle.n**2 + step.end.here.n**2) / (6 * chord)
    )
    if slowing or grades.bodies[medium.body].has_wavelength:  # the group index is n − λ dn/dλ
        base, wavelength = medium.base + _DIFFERENCE * slowing, medium.wavelength * (1 - _DIFFERENCE)
        bluer = Medium(medium.body, medium.x, medium.y, medium.cos, medium.sin, base, wavelength)
        x, y, stretch = beam.x + step.x / 2, beam.y + step.y / 2, step.middle.stretch
        change = sample(grades, bluer, x, y, stretch).n - sample(grades, medium, x, y, stretch).n
        leg.group_index += change / _DIFFERENCE if math.isfinite(change) else 0.0


@inlined
def _optical_depth(scene: Scene, grades: Grades, medium: Medium, beam: FullBeamRow, step: Step, chord: float) -> float:
    """A formula is summed by the two-point Gauss rule."""
    grade: GradeRow = grades.bodies[medium.body]
    first, stop = integer(grade.first_absorption), integer(grade.stop_absorption)
    if first == stop:
        return float(scene.bodies[medium.body].absorption * chord)
    depth = 0.0
    for share in (0.5 - 0.5 / math.sqrt(3.0), 0.5 + 0.5 / math.sqrt(3.0)):
        u, v = own_coordinates(medium, beam.x + share * step.x, beam.y + share * step.y)
        depth += run_code(grades.code, first, stop, u, v, medium.wavelength, 0.0)[0] * chord / 2
    return depth
