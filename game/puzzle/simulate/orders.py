"""Which order of a grating, or which ray of a diffuser, a leg is. Legs do not store it, so it is read from angles."""

from collections.abc import Sequence

import numpy as np

from game.geometry.shapes.outline import Floats
from game.puzzle.model.kinds.wave_optics import NM_A_MM, Diffuser, Grating
from game.puzzle.model.parts import Part


def fan_table(parts: Sequence[Part]) -> Floats:
    """For each part: its lines a nm, and its rays. Both are 0 if it fans no light, as in a last row for the border."""
    rows = [
        (part.lines / NM_A_MM if isinstance(part, Grating) else 0, part.rays if isinstance(part, Diffuser) else 0)
        for part in parts
    ]
    return np.array([*rows, (0, 0)], dtype=float)


def sines_along(segments: Floats, fronts: Floats) -> Floats:
    """Each leg's sine at a surface with this normal on its left."""
    dx, dy = (segments[:, 2:] - segments[:, :2]).T
    return np.asarray((dx * fronts[:, 1] - dy * fronts[:, 0]) / np.maximum(np.hypot(dx, dy), np.finfo(float).tiny))


def orders_between(fans: Floats, arriving: Floats, leaving: Floats, wavelength: Floats) -> Floats:
    """From rows of `fan_table`, and the sines and the wavelength in the medium that the light came from."""
    lines, rays = fans.T
    with np.errstate(all="ignore"):
        order = np.where(rays > 0, ((leaving + 1) * rays - 1) / 2, (leaving - arriving) / (lines * wavelength))
    return np.asarray(np.nan_to_num(order).clip(-1e6, 1e6).round())
