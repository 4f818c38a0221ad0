"""Which bodies a beam is inside. Crossing a body's outline flips that, and the latest body in the level holds."""

from game.compiled import Ints, inner
from game.geometry.rays.skin import encloses
from game.optics.kernel.tables import AIR, Scene


@inner
def flip(inside: Ints, count: int, body: int) -> int:
    """Enter or leave a body. Returns the new count."""
    for slot in range(count):
        if inside[slot] == body:
            inside[slot] = inside[count - 1]
            return count - 1
    inside[count] = body
    return count + 1


@inner
def holding(inside: Ints, count: int) -> int:
    medium = AIR
    for slot in range(count):
        medium = max(medium, inside[slot])
    return medium


@inner
def locate(scene: Scene, x: float, y: float, inside: Ints) -> int:
    """List the bodies around a point that is clear of all edges. Returns their count."""
    edges, strips = scene.space.edges, len(scene.strip_starts) - 1
    strip = min(max(int(y * strips / scene.height), 0), strips - 1)
    count = 0
    for slot in range(scene.strip_starts[strip], scene.strip_starts[strip + 1]):
        edge = edges[scene.strip_edges[slot]]
        if encloses(edge, x, y):
            count = flip(inside, count, edge.body)
    for index in range(scene.space.first_loose, len(edges)):
        edge = edges[index]
        if scene.bodies[edge.body].material != AIR and encloses(edge, x, y):
            count = flip(inside, count, edge.body)
    return count
