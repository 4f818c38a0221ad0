"""The faint light of a machine's earlier steps, as rows for beam.glsl."""

import numpy as np

from game.compiled import Records
from game.geometry.shapes.outline import Floats
from game.render.light.kernel.echoes import write_echoes
from game.render.light.kernel.tables import new_slots
from game.render.light.kernel.vertices import BEAM, BEAM_COLUMNS, floats
from game.render.light.legs import visible_legs
from game.render.picture import Picture

_LEGS = 1500


def echo_rows(picture: Picture, present: Records) -> Floats:
    """Legs that are among the `present` step's drawn ones are left out."""
    whole, budget, rows = Picture(picture.level), max(_LEGS // len(picture.echoes), 50), []
    for echo in picture.echoes:
        lasers, drawn, legs, _ = visible_legs(whole, echo, budget)
        beams, slots = np.zeros(len(legs), BEAM), new_slots(len(present) + len(legs))
        rows.append(floats(beams)[: write_echoes(present, drawn, legs, lasers.unit, slots, beams), :BEAM_COLUMNS])
    return np.concatenate(rows)
