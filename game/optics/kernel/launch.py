"""How a ray starts."""

import math

from game.compiled import Record, inner
from game.geometry.rays.edges import CORNER_RADIUS, SKIN, heading
from game.geometry.rays.sight import CRAMPED, Space, least_clearance
from game.optics.kernel.media import holding, locate
from game.optics.kernel.tables import Scene, Scratch

# A laser that is turned from its surface by less than this many radians points along it, on paper.
_ALONG = 2.0**-40


@inner
def launch(scene: Scene, source: Record, ray: int, scratch: Scratch) -> int:
    """Put one ray of a source on the stack. Returns the number of beams: two if it starts along a surface."""
    fraction = (ray + 0.5) / source.rays - 0.5
    ahead_x, ahead_y = heading(source.degrees)
    x, y = source.x - fraction * source.width * ahead_y, source.y + fraction * source.width * ahead_x
    dx, dy = heading(source.degrees + fraction * source.spread)

    room, nx, ny = least_clearance(scene.space, x, y)
    beams, side = 1, 0
    if room < CRAMPED:  # it is on a surface, and starts on the side that it points into
        x, y, is_clear = _step_clear(scene.space, x, y, dx, dy, CORNER_RADIUS)
        if not is_clear:
            climb = nx * dx + ny * dy
            beams, side = (2, 1) if abs(climb) < _ALONG else (1, 1 if climb * (dx * ny - dy * nx) > 0 else -1)

    for slot in range(beams):
        beam = scratch.beams[slot]
        beam.x, beam.y, beam.dx, beam.dy = x, y, dx, dy
        if side:
            beam.x, beam.y, _ = _step_clear(scene.space, x, y, -side * dy, side * dx, 1.0)
        power = source.power / beams
        beam.s, beam.p, beam.floor = power * source.s_share, power * (1 - source.s_share), power * scene.min_power
        beam.bounces, beam.parent, beam.reflected = 0, -1, False
        beam.whole, beam.hop = beams == 1, side if beams == 2 else 0
        beam.media = locate(scene, beam.x, beam.y, scratch.inside[slot])
        beam.medium = holding(scratch.inside[slot], beam.media)
        side = -side
    return beams


@inner
def _step_clear(space: Space, x: float, y: float, dx: float, dy: float, most: float) -> tuple[float, float, bool]:
    """The first point along a direction that is on no surface, or the last tried within `most` of the field."""
    step = SKIN
    while True:
        to_x, to_y = x + step * space.field * dx, y + step * space.field * dy
        is_clear = least_clearance(space, to_x, to_y)[0] >= CRAMPED
        if is_clear or step >= most:
            return to_x, to_y, is_clear
        step *= math.sqrt(2.0)
