"""Draws the signs of `game.styles.signs`, one quad for each stretch of a line."""

import functools
import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Flags, Floats
from game.puzzle.measuring.polarization import depends_on_polarization
from game.puzzle.measuring.timing import timed_discs, timings
from game.puzzle.model.level import Level
from game.render.gl.device import Device
from game.render.gl.mesh import Mesh
from game.render.picture import Picture
from game.styles.signs.polarization import polarization_signs
from game.styles.signs.sign import Drawing, Sign
from game.styles.signs.timing import gauge
from game.styles.solid import bench_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light


class SignPass:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._kept: dict[str, tuple[object, Mesh]] = {}

    def draw_polarization(self, picture: Picture) -> None:
        level, light = picture.level, picture.light

        def signs() -> list[Sign]:
            shown = _finished(picture, light) if light and not _is_whole(picture) else None
            return polarization_signs(level, picture.state, picture.on, light, shown)

        if depends_on_polarization(level):
            self._draw(
                "polarization", level, (picture.state, picture.on, light, picture.legs, picture.travelled), signs
            )

    def draw_gauges(self, picture: Picture) -> None:
        """They stay empty until all the light shows, and under a pulse fill as it arrives."""
        if timed_discs(level := picture.level):
            light, now = picture.light if _is_whole(picture) else None, picture.pulse and picture.pulse.time
            until = math.inf if now is None else now
            self._draw(
                "gauges", level, (light, now), lambda: [gauge(level, t, now) for t in timings(level, light, until)]
            )

    def _draw(self, name: str, level: Level, key: object, signs: Callable[[], list[Sign]]) -> None:
        if name not in self._kept or self._kept[name][0] != (level, key):
            self._kept[name] = (level, key), self._device.quads(_rows(signs(), bench_unit(level.size)))
        self._device.draw("sign", self._kept[name][1])


def _is_whole(picture: Picture) -> bool:
    return picture.legs is None and picture.travelled is None


def _rows(signs: Iterable[Sign], unit: float) -> Floats:
    """The columns of sign.glsl."""
    tables = [np.empty((0, 12))]
    for (x, y), drawing, heading in signs:
        tables.append(_drawing_rows(drawing).copy())
        tables[-1][:, :4] = x / unit, y / unit, heading.real, heading.imag
    return np.concatenate(tables)


@functools.lru_cache(512)
def _drawing_rows(drawing: Drawing) -> Floats:
    rows = [
        (0, 0, 0, 0, start.real, start.imag, end.real, end.imag, *color, width / 2)
        for points, width, color in drawing
        for start, end in pairwise(points * 2 if len(points) == 1 else points)
    ]
    return np.array(rows, dtype=float)


def _finished(picture: Picture, light: "Light") -> Flags:
    """The legs whose ends `Picture.legs` and `Picture.travelled` let light reach."""
    shows = np.ones(len(light.power), bool)
    if picture.legs is not None:
        shows &= light.depth < picture.legs
    if picture.travelled is not None:
        shows &= light.distance + light.length <= picture.travelled
    return shows
