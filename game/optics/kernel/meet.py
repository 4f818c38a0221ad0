"""A beam meets a surface: which one acts, and which branches go on."""

import numpy as np

from game.compiled import Record, inlined, inner
from game.geometry.outline import Floats
from game.geometry.rays.sight import Sight, is_alone
from game.geometry.rays.skin import Ray
from game.optics.ended import Ended
from game.optics.kernel import tables
from game.optics.kernel.media import flip, holding
from game.optics.kernel.surfaces import Shares, focused, in_band, in_series, interface, kind_met, leaving
from game.optics.kernel.tables import ABSORBED, AIR, CUT, ESCAPED, TO_TARGETS, Scene, Scratch


@inlined
def meet(
    scene: Scene, source: Record, scratch: Scratch, top: int, ray: Ray, sight: Sight, leg: Record, ledger: Floats
) -> int:
    """Replace the beam on top, which has just reached a surface, by its branches. Returns the new top."""
    beam, contact = scratch.beams[np.uint32(top)], scratch.contacts[np.uint32(sight.first)]
    kind, leg.edge = _acting(scene, source, scratch, sight)
    edge = scene.space.edges[np.uint32(leg.edge)]
    body = scene.bodies[np.uint32(edge.body)]
    if kind == tables.TARGET:
        return _end(beam, top, leg, Ended.TARGET.value, ledger, TO_TARGETS)
    if kind == tables.WALL or (kind == tables.CLADDING and not _is_inside(scratch, top, edge.body)):
        return _end(beam, top, leg, Ended.ABSORBED.value, ledger, ABSORBED)
    if kind == tables.BORDER:
        return _end(beam, top, leg, Ended.ESCAPED.value, ledger, ESCAPED)
    if beam.bounces == scene.max_bounces:
        return _end(beam, top, leg, Ended.BOUNCE_LIMIT.value, ledger, CUT)

    beam.bounces += 1
    if kind != tables.MIRROR:
        return _branch(scene, source, scratch, top, ray, sight, kind, leg, ledger)
    ledger[ABSORBED] += (beam.s + beam.p) * (1 - body.reflectance)
    _reflect(beam, contact, scene.space.edges[np.uint32(contact.edge)], body.reflectance, body.reflectance)
    if body.focal != 0:
        beam.dx, beam.dy = focused(beam.dx, beam.dy, beam.x, beam.y, edge, body.focal)
    if beam.s + beam.p <= beam.floor:
        return _end(beam, top, leg, Ended.POWER_LIMIT.value if beam.s + beam.p else Ended.ABSORBED.value, ledger, CUT)
    leg.ended = Ended.SURFACE.value
    return top


@inlined
def _acting(scene: Scene, source: Record, scratch: Scratch, sight: Sight) -> tuple[int, int]:
    """Of the coincident edges, the kind and index of the one that acts: by kind, then the later in the level."""
    best_kind, best_body, best = -1, -1, -1
    leaves, alone = (
        scratch.contacts[np.uint32(sight.first)].leaves,
        is_alone(sight, scratch.contacts, scene.space.field),
    )
    for slot in range(sight.first if alone else 0, sight.first + 1 if alone else sight.found):
        contact = scratch.contacts[np.uint32(slot)]
        if contact.enters <= leaves:
            edge = scene.space.edges[np.uint32(contact.edge)]
            kind = kind_met(edge, scene.bodies[np.uint32(edge.body)], contact, source.wavelength)
            if kind > best_kind or (kind == best_kind and edge.body > best_body):
                best_kind, best_body, best = kind, edge.body, contact.edge
    return best_kind, best


@inlined
def _end(beam: Record, top: int, leg: Record, ended: int, ledger: Floats, entry: int) -> int:
    leg.ended = ended
    ledger[entry] += beam.s + beam.p
    return top - 1


@inlined
def _reflect(beam: Record, contact: Record, edge: Record, share_s: float, share_p: float) -> None:
    twice = 2 * min(beam.dx * contact.nx + beam.dy * contact.ny, 0.0)
    beam.dx, beam.dy = leaving(beam.dx - twice * contact.nx, beam.dy - twice * contact.ny, contact.nx, contact.ny, edge)
    beam.s, beam.p, beam.reflected = beam.s * share_s, beam.p * share_p, True


@inner
def _branch(
    scene: Scene,
    source: Record,
    scratch: Scratch,
    top: int,
    ray: Ray,
    sight: Sight,
    kind: int,
    leg: Record,
    ledger: Floats,
) -> int:
    """At a surface that may let light through, reflect the beam on top and put the onward one above it."""
    beam, onward, contact = scratch.beams[top], scratch.beams[top + 1], scratch.contacts[sight.first]
    edge, nearest = scene.space.edges[leg.edge], scene.space.edges[contact.edge]
    body = scene.bodies[edge.body]
    copy_beam(scratch, top, top + 1)
    has_escaped = _step_through(scene, scratch, top + 1, ray, sight)

    shares = Shares(0.0, 0.0, 1.0, 1.0)
    if kind == tables.SPLITTER:
        shares = Shares(body.reflectance, body.reflectance, 1 - body.reflectance, 1 - body.reflectance)
    elif kind == tables.FILTER and not in_band(body, source.wavelength):
        shares = Shares(0.0, 0.0, 0.0, 0.0)
    elif kind == tables.POLARIZER:
        shares = Shares(0.0, 0.0, body.passes_s, 1 - body.passes_s)
    elif kind == tables.LENS:
        beam.dx, beam.dy = onward.dx, onward.dy = focused(ray.dx, ray.dy, beam.x, beam.y, edge, body.focal)

    cos_in = max(-(beam.dx * contact.nx + beam.dy * contact.ny), 0.0)
    here, beyond = _index(scene, beam.medium, source), _index(scene, onward.medium, source)
    if kind == tables.CLADDING:
        shares, _ = interface(cos_in, _index(scene, edge.body, source) / body.cladding, scene.fresnel)
        shares = Shares(shares.back_s, shares.back_p, 0.0, 0.0)
    elif here != beyond and not has_escaped:  # what a thin optic on a face passes then meets the face
        ratio = here / beyond
        face, cos_out = interface(cos_in, ratio, scene.fresnel)
        shares = in_series(shares, face)
        bend = ratio * cos_in - cos_out
        dx, dy = ratio * beam.dx + bend * contact.nx, ratio * beam.dy + bend * contact.ny
        onward.dx, onward.dy = leaving(dx, dy, -contact.nx, -contact.ny, nearest)

    absorbed = beam.s * (1 - shares.back_s - shares.on_s) + beam.p * (1 - shares.back_p - shares.on_p)
    ledger[ABSORBED] += absorbed
    onward.s, onward.p = beam.s * shares.on_s, beam.p * shares.on_p
    _reflect(beam, contact, nearest, shares.back_s, shares.back_p)
    escaped = onward.s + onward.p if has_escaped else 0.0
    if has_escaped:  # the surface lay on the border
        ledger[ESCAPED] += escaped
        onward.s = onward.p = 0.0

    going_on = beam.s + beam.p + onward.s + onward.p
    new_top = _keep_bright(scratch, top, ledger)
    if kind == tables.CLADDING and absorbed > 0:
        leg.ended = Ended.CLADDING.value
    elif new_top >= top:
        leg.ended = Ended.SURFACE.value
    elif escaped > 0:
        leg.ended = Ended.ESCAPED.value
    else:
        leg.ended = Ended.POWER_LIMIT.value if going_on > 0 else Ended.ABSORBED.value
    return new_top


@inlined
def _step_through(scene: Scene, scratch: Scratch, slot: int, ray: Ray, sight: Sight) -> bool:
    """Land a beam just beyond a surface, in the medium there. Returns whether that is off the field."""
    beam, leaves, has_escaped = scratch.beams[slot], scratch.contacts[sight.first].leaves, False
    beam.x, beam.y, beam.reflected = ray.x + leaves * ray.dx, ray.y + leaves * ray.dy, False
    for index in range(sight.found):
        contact = scratch.contacts[index]
        if contact.enters <= leaves:
            edge = scene.space.edges[contact.edge]
            has_escaped |= edge.kind == tables.BORDER
            if contact.crosses and scene.bodies[edge.body].material != AIR:
                beam.media = flip(scratch.inside[slot], beam.media, edge.body)
    beam.medium = holding(scratch.inside[slot], beam.media)
    return has_escaped


@inlined
def _keep_bright(scratch: Scratch, top: int, ledger: Floats) -> int:
    """Of the two branches on top, drop the faint, and leave the weaker uppermost. Returns the new top.

    Following the weaker first keeps the stack shallow: power at least halves with each level of it.
    """
    lower, upper = scratch.beams[top], scratch.beams[top + 1]
    weaker, stronger = min(lower.s + lower.p, upper.s + upper.p), max(lower.s + lower.p, upper.s + upper.p)
    if stronger <= lower.floor:
        ledger[CUT] += weaker + stronger
        return top - 1
    if upper.s + upper.p > lower.s + lower.p:
        copy_beam(scratch, top, top + 2)
        copy_beam(scratch, top + 1, top)
        copy_beam(scratch, top + 2, top + 1)
    if weaker <= lower.floor:
        ledger[CUT] += weaker
        return top
    return top + 1


@inlined
def _index(scene: Scene, medium: int, source: Record) -> float:
    return 1.0 if medium == AIR else float(scene.indices[scene.bodies[medium].material, source.color])


@inner
def _is_inside(scratch: Scratch, slot: int, body: int) -> bool:
    found = False
    for index in range(scratch.beams[slot].media):
        found |= scratch.inside[slot, index] == body
    return found


@inlined
def copy_beam(scratch: Scratch, slot: int, to: int) -> None:
    scratch.beams[to] = scratch.beams[slot]
    for index in range(scratch.beams[slot].media):
        scratch.inside[to, index] = scratch.inside[slot, index]
