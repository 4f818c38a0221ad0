"""The stack of beams that are still to follow, and the bodies that each is inside.

Crossing a body's outline enters or leaves it. Where bodies overlap, the latest in the level is the medium.
"""

from game.compiled import Ints, inlined, inner
from game.geometry.rays.edges import EdgeRow
from game.geometry.rays.intersect import encloses
from game.geometry.shapes.outline import Floats
from game.optics.kernel.tables import AIR, CUT, BeamRow, Scene, Scratch


@inlined
def copy_beam(scratch: Scratch, slot: int, to: int) -> None:
    scratch.beams[to] = scratch.beams[slot]
    for index in range(scratch.beams[slot].media):
        scratch.inside[to, index] = scratch.inside[slot, index]


@inlined
def sort_and_cut(scratch: Scratch, first: int, last: int, ledger: Floats) -> int:
    """Sort sibling beams with the weakest on top, and drop those that are too faint. Returns the new top.

    Following the weakest first bounds the stack: with k siblings below it, a beam has at most 1/(k + 1) of the power.
    """
    for start in range(first + 1, last + 1):
        slot = start
        while slot > first and _power(scratch.beams[slot]) > _power(scratch.beams[slot - 1]):
            copy_beam(scratch, slot, last + 1)
            copy_beam(scratch, slot - 1, slot)
            copy_beam(scratch, last + 1, slot - 1)
            slot -= 1
    cut = 0.0
    while last >= first and _power(scratch.beams[last]) <= scratch.beams[last].floor:
        cut += _power(scratch.beams[last])
        last -= 1
    ledger[CUT] += cut
    return last


@inlined
def _power(beam: BeamRow) -> float:
    return beam.s + beam.p


@inner
def is_inside(scratch: Scratch, slot: int, body: int) -> bool:
    found = False
    for index in range(scratch.beams[slot].media):
        found |= scratch.inside[slot, index] == body
    return found


@inner
def toggle_inside(inside: Ints, count: int, body: int) -> int:
    """Enter or leave a body. Returns the new count."""
    for slot in range(count):
        if inside[slot] == body:
            inside[slot] = inside[count - 1]
            return count - 1
    inside[count] = body
    return count + 1


@inner
def medium_among(inside: Ints, count: int) -> int:
    medium = AIR
    for slot in range(count):
        medium = max(medium, inside[slot])
    return medium


@inner
def find_enclosing(scene: Scene, x: float, y: float, inside: Ints) -> int:
    """List the bodies around a point that is clear of all edges. Returns their count."""
    edges, strips = scene.space.edges, len(scene.strip_starts) - 1
    strip = min(max(int(y * strips / scene.height), 0), strips - 1)
    count = 0
    for slot in range(scene.strip_starts[strip], scene.strip_starts[strip + 1]):
        edge: EdgeRow = edges[scene.strip_edges[slot]]
        if encloses(edge, x, y):
            count = toggle_inside(inside, count, edge.body)
    for index in range(scene.space.first_loose, len(edges)):
        edge = edges[index]
        if scene.bodies[edge.body].material != AIR and encloses(edge, x, y):
            count = toggle_inside(inside, count, edge.body)
    return count
