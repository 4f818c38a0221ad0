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
from game.puzzle.simulate.drawn import place_in_curve
from game.render.light.legs import Ints, VisibleLegs, lengths

if TYPE_CHECKING:
    from game.puzzle.simulate.light import Light

# Rays that differ by more have met different faces of a part.
_WIDEST_SINE = 0.3
_WIDEST_START = 1.0
_STEEPEST_SLANT = 4.0
# Neighbours drift far apart along a fibre, and a sheet that spanned them would seem to leak from it.
_WIDEST_IN_FIBER = 0.18


def path_ids(light: "Light", legs: VisibleLegs) -> Ints:
    """Equal for legs of one laser that met the same parts in the same order, and were reflected by the same ones."""
    rows = _rows_up_to(light, legs.row)
    parent, own = light.parent[rows], np.arange(len(rows))
    # The event that starts a leg: its laser's emission, or a part's reflection or transmission. 0 is for none.
    reflected, first_emission = light.reflections[rows] - light.reflections[parent], 2 * len(light.parts) + 3
    event = np.where(parent < 0, first_emission + light.emitter[rows], 2 * light.struck[parent] + 3 + reflected)
    if light.level.grating or light.level.diffuser:  # each order is a sheet of its own
        event = 1 + np.unique(event * 2**22 + light.order[rows], return_inverse=True)[1]
    parted = (parent >= 0) & np.isin(light.ended[parent], (Ended.PARTED, Ended.CURVED))
    parent = np.where(parent < 0, -1, own - (rows - parent))  # Now an index into `rows`.
    # Parting in mid-air is no event, so both halves stand for the leg that was parted.
    whole = np.where(parted, parent, own)
    while (whole != whole[whole]).any():
        whole = whole[whole]
    # Prefix doubling: each round, a key covers twice as many of the latest events. Row −1 stands before the laser.
    key, ancestor = np.append(event, 0).astype(np.intp), np.append(np.where(parent < 0, -1, whole[parent]), -1)
    while ancestor.max() >= 0:
        if key.max() >= 2**31:
            key = np.unique(key, return_inverse=True)[1]
        key, ancestor = key * (key.max() + 1) + key[ancestor], ancestor[ancestor]
    ids = np.unique(key[whole[np.searchsorted(rows, legs.row)]], return_inverse=True)[1]
    if (legs.ended == Ended.CURVED).any():  # along a curve, neighbours are the legs that are as far into it
        ids = np.unique(ids * len(light.ended) + place_in_curve(light)[legs.row], return_inverse=True)[1]
    return ids


def _rows_up_to(light: "Light", wanted: Ints) -> Ints:
    """Each ray's rows up to its last wanted one. They hold all the ancestors, and are few when light is thinned."""
    roots = np.flatnonzero(light.parent < 0)
    counts = np.zeros(len(roots), np.intp)
    ray = np.searchsorted(roots, wanted, side="right") - 1
    np.maximum.at(counts, ray, wanted - roots[ray] + 1)
    rows: Ints = np.arange(counts.sum()) + np.repeat(roots - (np.cumsum(counts) - counts), counts)
    return rows


def gaps(light: "Light", legs: VisibleLegs, unit: float) -> Floats:
    """To the next ray at each leg's start and end, then the same to the next wavelength. Signed; zero if none."""
    path = path_ids(light, legs)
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
    # The mean of both gaps is smoothest, unless one is far larger: that is a discontinuity.
    share = np.where(sizes[0] > 3 * sizes[1], 0, np.where(sizes[1] > 3 * sizes[0], 1, 0.5))
    return np.column_stack([pair[0] * share + pair[1] * (1 - share) for pair in (starts, stops)])


def slants(light: "Light", legs: VisibleLegs) -> Floats:
    """The slope of the surface at each end: its distance along the leg, for each unit to the leg's left."""
    parent = light.parent[legs.row]
    dx, dy = (legs.ends[:, 2:] - legs.ends[:, :2]).T
    found = []
    for normal, real in ((light.normal[parent], parent >= 0), (light.normal[legs.row], legs.ended >= 0)):
        along, aside = normal[:, 0] * dx + normal[:, 1] * dy, normal[:, 0] * dy - normal[:, 1] * dx
        found.append(np.divide(aside, along, out=np.zeros(len(legs)), where=real & (along != 0)))
    return np.column_stack(found).clip(-_STEEPEST_SLANT, _STEEPEST_SLANT)
