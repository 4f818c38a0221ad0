"""The rows of beam.glsl for the light of an earlier step."""

import math

from game.compiled import Records, compiled
from game.render.light.kernel.neighbors import ends_key
from game.render.light.kernel.tables import Slots, VisibleRow, first_value
from game.render.light.kernel.vertices import BeamRow, displayed

_FAINTEST, _REACH = 0.3, 0.06


@compiled
def write_echoes(present: Records, drawn: Records, legs: Records, unit: float, slots: Slots, beams: Records) -> int:
    """One for each line that `legs` lie on and no `present` leg does. Returns their count. `beams` starts as zeros."""
    count = 0
    for row in range(len(present)):
        first_value(slots, ends_key(present[row], unit), -1)
    for row in range(len(legs)):
        leg: VisibleRow = legs[row]
        line = first_value(slots, ends_key(drawn[leg.row], unit), count)
        if line >= 0:
            beam: BeamRow = beams[line]
            beam.x0, beam.y0, beam.x1, beam.y1, beam.reach = leg.x0, leg.y0, leg.x1, leg.y1, _REACH
            beam.red, beam.green, beam.blue = beam.red + leg.red, beam.green + leg.green, beam.blue + leg.blue
            beam.brightness_0 += leg.power
            count += line == count
    for row in range(count):
        beam = beams[row]
        beam.red, beam.green, beam.blue = displayed(beam.red, beam.green, beam.blue)
        beam.brightness_0 = beam.brightness_1 = min(max(math.sqrt(beam.brightness_0), _FAINTEST), 1.0)
    return count
