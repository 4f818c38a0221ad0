"""The faint light of a machine's earlier steps, as rows for beam.glsl."""

from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.color import displayed
from game.puzzle.simulate.drawn import drawn_light
from game.render.light.legs import grouped, point_keys, summed, visible_legs
from game.render.picture import Picture
from game.styles.solid import bench_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

_LEGS = 1500
_FAINTEST, _REACH = 0.3, 0.06


def echo_rows(picture: Picture) -> Floats:
    """Legs that the present step has too are left out."""
    unit = bench_unit(picture.level.size)
    present = _keys(drawn_light(picture.light, unit).segments / unit) if picture.light else np.empty(0)
    return np.vstack([_rows(picture, drawn_light(echo, unit), present) for echo in picture.echoes])


def _rows(picture: Picture, echo: "Light", present: Floats) -> Floats:
    legs, _ = visible_legs(Picture(picture.level), echo, max(_LEGS // len(picture.echoes), 50))
    legs = legs[~np.isin(_keys(legs.ends), present)]
    if not len(legs):
        return np.empty((0, 12))
    first, group = grouped(*point_keys(legs.ends).T)
    brightness = np.sqrt(summed(legs.power, group)).clip(_FAINTEST, 1)
    rest = np.zeros(len(first)), brightness, brightness, legs.distance[first], np.full(len(first), _REACH)
    return np.column_stack([legs.ends[first], displayed(summed(legs.color, group)), *rest])


def _keys(ends: Floats) -> Floats:
    """One value for each row of x0, y0, x1, y1."""
    return np.ascontiguousarray(ends, np.float32).view("V16").ravel()
