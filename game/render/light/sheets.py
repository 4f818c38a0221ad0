"""Joins neighbouring rays into sheets of continuous light.

Two legs are neighbours if they have met the same parts in the same way, and come from adjacent rays or adjacent
wavelengths. Each is drawn as wide as the gap to its neighbour, and as much dimmer: a few dozen rays then look like
infinitely many, and a caustic is bright because the gaps close.
"""

from typing import TYPE_CHECKING

import numpy as np

from game.geometry.shapes.outline import Floats
from game.optics.color import WHITE
from game.optics.ended import Ended
from game.puzzle.model.kinds import Fiber
from game.render.light.legs import Ints, VisibleLegs, lengths

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

# Rays that differ by more have met different faces of a part.
_WIDEST_SINE = 0.3
_WIDEST_START = 1.0
_STEEPEST_SLANT = 4.0
# Neighbours drift far apart along a fibre, and a sheet that spanned them would seem to leak from it.
_WIDEST_IN_FIBER = 0.18


def path_keys(light: "Light", legs: VisibleLegs) -> Floats:
    """A number that is the same for legs of one laser with the same history, and almost never otherwise."""
    turns = light.reflections
    step = np.where(light.ended == Ended.PARTED, 0, np.sqrt(4.1 + light.struck * np.pi + turns * np.e + light.depth))
    row = legs.row
    keys: Floats = light.sum_before(step)[row] + np.euler_gamma * turns[row] + np.sqrt(light.laser[row] + 0.3)
    return keys


def gaps(light: "Light", legs: VisibleLegs, unit: float) -> Floats:
    """To the next ray at each leg's start and end, then the same to the next wavelength. Signed; zero if none."""
    path = np.unique(path_keys(light, legs), return_inverse=True)[1]
    color, colors, rays = legs.hue, len(WHITE) + 2, int(legs.ray.max()) + 2
    direction = (legs.ends[:, 2:] - legs.ends[:, :2]) / lengths(legs.ends)[:, None]
    found = np.zeros((len(legs), 4))
    if legs.dense.any():
        found[:, :2] = _gaps(legs.ends, direction, (path * colors + color) * rays + legs.ray) * legs.dense[:, None]
    if legs.white.any():
        found[:, 2:] = _gaps(legs.ends, direction, (path * rays + legs.ray) * colors + color)
    widest = _WIDEST_IN_FIBER / unit * _fiber_widths(light, legs)[:, None]
    return found.clip(-widest, widest)


def _fiber_widths(light: "Light", legs: VisibleLegs) -> Floats:
    """The least width of the fibre that each leg runs in, or infinity."""
    media, place = np.unique(light.medium[legs.row], return_inverse=True)
    parts = (light.parts[medium] if medium >= 0 else None for medium in media)
    return np.array([min(part.widths) if isinstance(part, Fiber) else np.inf for part in parts])[place]


def _gaps(ends: Floats, direction: Floats, number: Ints) -> Floats:
    """Neighbours are the legs whose number differs by one."""
    numbers, first, place = np.unique(number, return_index=True, return_inverse=True)
    (x0, y0, x1, y1), (dx, dy) = np.ascontiguousarray(ends.T), np.ascontiguousarray(direction.T)
    starts, stops, sizes = [], [], []
    for step in (1, -1):
        beside = (place + step).clip(0, len(numbers) - 1)
        other = first[beside]
        ox, oy, odx, ody = x0[other], y0[other], dx[other], dy[other]
        start, stop = odx * (y0 - oy) - ody * (x0 - ox), odx * (y1 - oy) - ody * (x1 - ox)
        alike = (np.abs(odx * dy - ody * dx) < _WIDEST_SINE) & (odx * dx + ody * dy > 0)
        alike &= (numbers[beside] == number + step) & (np.abs(start) < _WIDEST_START)
        starts.append(step * start * alike)
        stops.append(step * stop * alike)
        sizes.append(np.where(alike, np.abs(start) + np.abs(stop), 1e9))
    # The mean of both gaps is smoothest, unless one of them is a jump.
    share = np.where(sizes[0] > 3 * sizes[1], 0, np.where(sizes[1] > 3 * sizes[0], 1, 0.5))
    return np.column_stack([pair[0] * share + pair[1] * (1 - share) for pair in (starts, stops)])


def slants(light: "Light", legs: VisibleLegs) -> Floats:
    """For each end, how far along the leg the surface there lies for each step to the leg's left."""
    parent = light.parent[legs.row]
    dx, dy = (legs.ends[:, 2:] - legs.ends[:, :2]).T
    found = []
    for normal, real in ((light.normal[parent], parent >= 0), (light.normal[legs.row], legs.ended >= 0)):
        along, aside = normal[:, 0] * dx + normal[:, 1] * dy, normal[:, 0] * dy - normal[:, 1] * dx
        found.append(np.divide(aside, along, out=np.zeros(len(legs)), where=real & (along != 0)))
    return np.column_stack(found).clip(-_STEEPEST_SLANT, _STEEPEST_SLANT)
