"""Draws a pulse: the bench goes dark, and a spark with a tail runs along each ray at the speed of its group index."""

from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.color import displayed, linear_color
from game.optics.ended import Ended
from game.render.gl.device import Blend, Device
from game.render.gl.mesh import Mesh
from game.render.picture import Picture
from game.styles.solid import bench_unit

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

_MOST_RAYS, _MOST_LEGS = 96, 20_000
_FAINTEST = 0.004
"""As a share of its ray's power."""


class PulsePass:
    """The legs are uploaded once. The shader picks out those that the pulse is on."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._kept: tuple[Light, Mesh] | None = None

    def draw(self, picture: Picture) -> None:
        device, light, pulse = self._device, picture.light, picture.pulse
        if not (pulse and light):
            self._kept = None
            return
        if not self._kept or self._kept[0] is not light:
            self._kept = light, device.quads(pulse_rows(light))
        now = pulse.time / bench_unit(picture.level.size)
        device.draw("pulse DARKEN", device.one_quad, strength=pulse.strength)
        device.draw("pulse", self._kept[1], Blend.SCREEN, now=now, strength=pulse.strength)


def pulse_rows(light: "Light") -> Floats:
    """The columns of pulse.glsl, for evenly chosen rays."""
    firsts, unit = np.flatnonzero(light.parent < 0), bench_unit(light.level.size)
    launched = np.cumsum(light.parent < 0) - 1
    is_bright = (light.power >= _FAINTEST * light.power[firsts][launched]) & (light.length > 1e-4 * unit)
    stride = max(-(-len(firsts) // _MOST_RAYS), -(-int(is_bright.sum()) // _MOST_LEGS), 1)
    rows = np.flatnonzero(is_bright & (launched % stride == min(stride, len(firsts)) // 2))
    rows = rows[np.argsort(light.delay[rows], kind="stable")[:_MOST_LEGS]]
    share = light.power[rows] * min(stride, len(firsts)) / max((each.power for each in light.level.laser), default=1)
    # Under 1, the exponent keeps the sparks of a smeared pulse visible.
    brightness = np.minimum(share, 1) ** 0.5
    start, lands = light.delay[rows] / unit, light.ended[rows] == Ended.TARGET
    times = start, start + light.duration[rows] / unit, lands, np.zeros(len(rows))
    color = displayed(linear_color(light.wavelength[rows]))
    return np.column_stack([light.segments[rows] / unit, *times, color, brightness])
