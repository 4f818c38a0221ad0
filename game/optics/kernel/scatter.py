"""A beam meets a surface: which one acts, and which branches go on."""

import math
from typing import NamedTuple

import numpy as np

from game.compiled import inlined, inner, integer
from game.geometry.rays.edges import EdgeRow
from game.geometry.rays.intersect import ContactRow, Ray, curvature
from game.geometry.rays.traverse import Nearest, is_alone
from game.geometry.shapes.outline import Floats
from game.optics.ended import Ended
from game.optics.kernel.grade_tables import Grades
from game.optics.kernel.graded.index import index_at
from game.optics.kernel.laws import focus, fresnel, reflect, refract
from game.optics.kernel.stack import copy_beam, is_inside, medium_among, sort_and_cut, toggle_inside
from game.optics.kernel.tables import (
    ABSORBED,
    AIR,
    BARE_INTERFACE,
    CUT,
    ESCAPED,
    TO_TARGETS,
    BeamRow,
    BranchRow,
    FullBeamRow,
    FullTables,
    LegRow,
    ResponseRow,
    Scene,
    Scratch,
    SourceRow,
    SurfaceRow,
)
from game.optics.kernel.waves import cross_plate, leave_at, leaving_sine, mix_reflections, reflection_phase
from game.optics.surfaces import Law, Rank

# Curvatures that differ by a smaller share are those of one curve, typed twice.
_SAME_CURVE = 2.0**-20


class _Incidence(NamedTuple):
    """The beam in slot `top` of the stack, which has reached the edge that acts."""

    top: int
    ray: Ray
    nearest: Nearest
    edge: int
    color: int


@inlined
def scatter(
    scene: Scene,
    full: FullTables | None,
    source: SourceRow,
    scratch: Scratch,
    top: int,
    ray: Ray,
    nearest: Nearest,
    leg: LegRow,
    ledger: Floats,
) -> int:
    """Replace the beam on top, which has just reached a surface, by its branches. Returns the new top."""
    beam: FullBeamRow = scratch.beams[np.uint32(top)]
    contact: ContactRow = scratch.contacts[np.uint32(nearest.first)]
    edge: EdgeRow = scene.space.edges[np.uint32(contact.edge)]
    if is_alone(nearest, scratch.contacts, scene.space.field):
        row, leg.edge = _response_row(scene, scratch, top, edge, contact, source.wavelength), contact.edge
    else:
        row, leg.edge = _acting(scene, scratch, top, nearest, source.wavelength)
    response: ResponseRow = scene.responses[np.uint32(row)]
    if response.rank == Rank.TARGET.value:
        return _end(beam, top, leg, Ended.TARGET.value, ledger, TO_TARGETS)
    if response.rank == Rank.BORDER.value:
        return _end(beam, top, leg, Ended.ESCAPED.value, ledger, ESCAPED)
    if response.branches == 0:
        return _end(beam, top, leg, Ended.ABSORBED.value, ledger, ABSORBED)
    if beam.bounces == scene.max_bounces:
        return _end(beam, top, leg, Ended.BOUNCE_LIMIT.value, ledger, CUT)

    beam.bounces += 1
    if not response.is_mirror:
        if full is not None:
            cross_plate(beam, full.plates[row], contact, scene.space.edges[leg.edge], ledger)
        incidence = _Incidence(top, ray, nearest, integer(leg.edge), integer(source.color))
        return _split(scene, full, scratch, incidence, response, leg, ledger)
    branch: BranchRow = scene.branches[np.uint32(response.first_branch)]
    ledger[ABSORBED] += beam.s * (1 - branch.s) + beam.p * (1 - branch.p)
    beam.s, beam.p = beam.s * branch.s, beam.p * branch.p
    reflect(beam, contact.nx, contact.ny, edge)
    if full is not None:
        beam.coherence = -beam.coherence
    if beam.s + beam.p <= beam.floor:
        return _end(beam, top, leg, Ended.POWER_LIMIT.value if beam.s + beam.p else Ended.ABSORBED.value, ledger, CUT)
    leg.ended = Ended.SURFACE.value
    return top


@inner
def _acting(scene: Scene, scratch: Scratch, top: int, nearest: Nearest, wavelength: float) -> tuple[int, int]:
    """Of the coincident edges, the response and index of the one that acts: by rank, then the later in the level.

    Opaque surfaces that only touch do not coincide: just beside the point, the one that bulges less is in front.
    """
    best_rank, best_body, best_row, best_edge, best_bulge = -1, -1, -1, -1, 0.0
    beam: BeamRow = scratch.beams[top]
    for slot in range(nearest.found):
        contact: ContactRow = scratch.contacts[slot]
        if contact.enters <= scratch.contacts[nearest.first].leaves:
            edge: EdgeRow = scene.space.edges[contact.edge]
            row = _response_row(scene, scratch, top, edge, contact, wavelength)
            rank, bulge = scene.responses[row].rank, curvature(edge, beam.x, beam.y, contact.nx, contact.ny)
            only_touch = abs(bulge - best_bulge) > _SAME_CURVE * max(abs(bulge), abs(best_bulge))
            if only_touch and min(rank, best_rank) >= Rank.CLADDING.value:
                acts = bulge < best_bulge
            else:
                acts = rank > best_rank or (rank == best_rank and edge.body > best_body)
            if acts:
                best_rank, best_body, best_row, best_edge, best_bulge = rank, edge.body, row, contact.edge, bulge
    return best_row, best_edge


@inlined
def _response_row(
    scene: Scene, scratch: Scratch, top: int, edge: EdgeRow, contact: ContactRow, wavelength: float
) -> int:
    """`Surface.response`, in the tables."""
    body = scene.bodies[np.uint32(edge.body)]
    row = integer(BARE_INTERFACE if edge.is_open else body.surface)
    surface: SurfaceRow = scene.surfaces[np.uint32(row)]
    if (surface.shortest <= wavelength <= surface.longest) == surface.inverted:
        return 3 * row + 2
    if not surface.two_sided:
        return 3 * row
    if body.material != AIR:
        return 3 * row + is_inside(scratch, top, edge.body)
    return 3 * row + (contact.nx * edge.nx + contact.ny * edge.ny < 0)


@inlined
def _end(beam: BeamRow, top: int, leg: LegRow, ended: int, ledger: Floats, entry: int) -> int:
    leg.ended = ended
    ledger[entry] += beam.s + beam.p
    return top - 1


@inner
def _split(
    scene: Scene,
    full: FullTables | None,
    scratch: Scratch,
    incidence: _Incidence,
    response: ResponseRow,
    leg: LegRow,
    ledger: Floats,
) -> int:
    """Push a response's branches. All that is mirrored is one beam, which takes the incident beam's slot."""
    top = last = incidence.top
    beam: FullBeamRow = scratch.beams[top]
    contact: ContactRow = scratch.contacts[incidence.nearest.first]
    mirrored_s = mirrored_p = escaped = 0.0
    left_s = left_p = 1.0
    if full is not None:
        amplitudes = 0j
    for row in range(response.first_branch, response.first_branch + response.branches):
        branch: BranchRow = scene.branches[row]
        s, p, core = branch.s, branch.p, 1.0
        if branch.law == Law.FRESNEL.value:
            core = _index(scene, scene.grades, scene.space.edges[incidence.edge].body, beam, incidence.color)
            s, p, _ = fresnel(_cosine(beam, contact), core / branch.parameter, scene.fresnel)
        if branch.is_mirrored:
            left_s, left_p, mirrored_s, mirrored_p = left_s - s, left_p - p, mirrored_s + s, mirrored_p + p
            if full is not None:
                is_fresnel = branch.law == Law.FRESNEL.value
                phase = reflection_phase(_cosine(beam, contact), core / branch.parameter) if is_fresnel else -1 + 0j
                amplitudes += math.sqrt(s * p) * phase
            continue

        if not _copy_and_turn(scene, full, scratch, incidence, branch, last + 1):
            continue
        left_s, left_p, last = left_s - s, left_p - p, last + 1
        leaving: BeamRow = scratch.beams[last]
        if not branch.reflects and _cross_outlines(scene, scratch, incidence, last):
            escaped, last = escaped + beam.s * s + beam.p * p, last - 1
            continue
        before = _index(scene, scene.grades, beam.medium, beam, incidence.color)
        after = _index(scene, scene.grades, leaving.medium, leaving, incidence.color)
        if before != after:
            is_bent = branch.law != Law.SPECULAR.value
            dx, dy = leaving.dx, leaving.dy
            ratio, cos_in = before / after, _cosine(leaving, contact)
            back_s, back_p, cos_out = fresnel(cos_in, ratio, scene.fresnel)
            refract(leaving, contact.nx, contact.ny, scene.space.edges[contact.edge], ratio, cos_in, cos_out)
            if is_bent:  # the interface sends it back in a direction of its own
                last += 1
                copy_beam(scratch, top, last)
                scratch.beams[last].dx, scratch.beams[last].dy = dx, dy
                _mirror(scene, scratch.beams[last], contact, s * back_s, p * back_p)
                if full is not None:
                    scratch.beams[last].coherence *= reflection_phase(cos_in, ratio)
            else:
                mirrored_s, mirrored_p = mirrored_s + s * back_s, mirrored_p + p * back_p
                if full is not None:
                    amplitudes += math.sqrt(s * back_s * p * back_p) * reflection_phase(cos_in, ratio)
            s, p = s * (1 - back_s), p * (1 - back_p)
        leaving.s, leaving.p = beam.s * s, beam.p * p

    absorbed = beam.s * left_s + beam.p * left_p
    ledger[ABSORBED] += absorbed
    ledger[ESCAPED] += escaped
    _mirror(scene, beam, contact, mirrored_s, mirrored_p)
    if full is not None:
        mix_reflections(beam, amplitudes, mirrored_s, mirrored_p)
    new_top = sort_and_cut(scratch, top, last, ledger)
    if response.rank == Rank.CLADDING.value and absorbed > 0:
        leg.ended = Ended.CLADDING.value
    elif new_top >= top:
        leg.ended = Ended.SURFACE.value
    elif escaped > 0:
        leg.ended = Ended.ESCAPED.value
    else:
        leg.ended = Ended.POWER_LIMIT.value if beam.s + beam.p > 0 else Ended.ABSORBED.value
    return new_top


@inlined
def _copy_and_turn(
    scene: Scene, full: FullTables | None, scratch: Scratch, incidence: _Incidence, branch: BranchRow, slot: int
) -> bool:
    """Copy the incident beam to a slot, and give it the direction of a branch's law. Returns whether there is one."""
    copy_beam(scratch, incidence.top, slot)
    beam: FullBeamRow = scratch.beams[slot]
    contact: ContactRow = scratch.contacts[incidence.nearest.first]
    beam.reflected = False
    if branch.reflects:
        reflect(beam, contact.nx, contact.ny, scene.space.edges[contact.edge])
    if branch.law == Law.FOCUS.value:
        focus(beam, scene.space.edges[incidence.edge], branch.parameter)
    if full is not None:
        beam.coherence = -beam.coherence if branch.reflects else beam.coherence
        if branch.law == Law.GRATING.value or branch.law == Law.FAN.value:
            edge: EdgeRow = scene.space.edges[incidence.edge]
            wavelength = full.wavelengths[incidence.color] / _index(
                scene, scene.grades, beam.medium, beam, incidence.color
            )
            sine = leaving_sine(scratch.beams[incidence.top], branch, contact, edge, wavelength)
            if math.isnan(sine):
                return False
            leave_at(beam, sine, branch.reflects, contact, edge)
    return True


@inlined
def _cross_outlines(scene: Scene, scratch: Scratch, incidence: _Incidence, slot: int) -> bool:
    """Move a beam just past the coincident edges, into the medium there. Returns whether that is off the field."""
    beam: BeamRow = scratch.beams[slot]
    ray, leaves, has_escaped = incidence.ray, scratch.contacts[incidence.nearest.first].leaves, False
    beam.x, beam.y = ray.x + leaves * ray.dx, ray.y + leaves * ray.dy
    for index in range(incidence.nearest.found):
        contact: ContactRow = scratch.contacts[index]
        if contact.enters <= leaves:
            body = scene.space.edges[contact.edge].body
            has_escaped |= body == len(scene.bodies) - 1
            if contact.crosses and scene.bodies[body].material != AIR:
                beam.media = toggle_inside(scratch.inside[slot], beam.media, body)
    beam.medium = medium_among(scratch.inside[slot], beam.media)
    return has_escaped


@inlined
def _mirror(scene: Scene, beam: BeamRow, contact: ContactRow, share_s: float, share_p: float) -> None:
    reflect(beam, contact.nx, contact.ny, scene.space.edges[contact.edge])
    beam.s, beam.p = beam.s * share_s, beam.p * share_p


@inlined
def _cosine(beam: BeamRow, contact: ContactRow) -> float:
    return max(-(beam.dx * contact.nx + beam.dy * contact.ny), 0.0)


@inlined
def _index(scene: Scene, grades: Grades | None, medium: int, beam: BeamRow, color: int) -> float:
    """Of a medium, where a beam is."""
    index = 1.0 if medium == AIR else float(scene.indices[scene.bodies[medium].material, color])
    if grades is not None:
        index = index_at(grades, scene.space, integer(medium), index, grades.wavelengths[color], beam.x, beam.y)
    return index
