"""Follows whole intervals of aim through straight mirrors, splitting them at corners.

All the rays of a wedge have met the same surfaces, so they seem to come from one image of the laser.
"""

import math
from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.geometry.shapes.outline import Flags, Floats, Indices
from game.geometry.vectors import unit_vector
from game.optics.color import S_SHARES
from game.puzzle.model.level import Level
from game.puzzle.model.parts import Laser, Target
from game.solver.budget import Budget
from game.solver.exact.planar_scene import PlanarScene
from game.solver.vectors import cross

# In radians. Each bounce adds a rounding of about 2e-16, so corners that line up on paper stay well within this.
RESOLUTION = 2.0**-43
# A batch of wedges times the corners and edges that each is tested against: it bounds memory and the time to cancel.
_BATCH_CELLS = 200_000
# The wedges that wait and the aims that are kept, together: it bounds memory, and the work after the last batch.
_MOST_HELD = 1_000_000

Wedges = NDArray[Any]
_WEDGE = np.dtype(
    [
        ("low", float),  # The aims, in radians.
        ("high", float),
        ("image", float, 2),
        ("offset", float),  # The ray of an aim heads for offset + handedness × aim.
        ("handedness", float),
        ("edge", int),  # Where the rays start; -1 at the laser.
        ("power", float, 2),  # s and p, as shares of the ray's starting power.
        ("wavelength", int),
        ("surfaces", int),
        ("reflections", int),
        ("counted", np.int64),  # A bit for each target at which this path has counted,
        ("crossed", np.int64),  # and for each that it has crossed since its last surface.
    ]
)


@dataclass(frozen=True, eq=False)
class Arrivals:
    """Each row is an interval of aims, in radians, all of which bring the same power to one target."""

    spans: Floats
    target: Indices
    power: Floats
    unfinished: Floats
    """The intervals whose light was still travelling when the budget ran out, or the wedges became too many."""
    delicate: Floats
    """Single aims that the corner rule may not cover: at a tangent, at the side of a hood, or along a surface."""
    touching: Floats
    """Those whose light may pass through one of the points in `PlanarScene.touches`."""


def trace_wedges(level: Level, flats: PlanarScene, laser: Laser, low: float, high: float, budget: Budget) -> Arrivals:
    """Where every aim between two angles sends its light. Each wedge's leg costs one trace."""
    batch = max(1, _BATCH_CELLS // (len(flats.corners) + len(flats.starts)))
    waiting = deque([_first_wedges(laser, low, high)] if level.min_power < 1 else [])
    arrived, targets = [np.zeros(0, _WEDGE)], [np.zeros(0, dtype=int)]
    delicate, touching, held = [np.zeros(0)], [np.zeros(0)], 0
    while waiting and held < _MOST_HELD and not budget.exhausted:
        whole = _take(waiting, batch)
        if (parts := _split(flats, level.target, whole, budget)) is None:
            waiting.appendleft(whole)
            break
        budget.spend(len(whole))
        wedges, struck = parts
        target = struck - len(flats.starts)
        at_disc, at_edge = target >= 0, (struck >= 0) & (target < 0)
        counts, through = _meet_targets(flats, level.target, wedges[at_disc], target[at_disc])
        arrived.append(wedges[at_disc][counts])
        targets.append(target[at_disc][counts])
        onward = np.concatenate([through, *_meet_edges(flats, wedges[at_edge], struck[at_edge])])
        alive = (onward["power"].sum(axis=1) > level.min_power) & (onward["surfaces"] <= level.max_bounces)
        onward = onward[alive & (onward["high"] - onward["low"] > RESOLUTION)]
        towards = _aims_towards(whole, _headings_to(flats.touches, whole), RESOLUTION)
        touching.append(towards[towards <= whole["high"][:, None] + RESOLUTION])
        delicate.append(np.union1d(_spans(wedges[at_disc | (wedges["edge"] < 0)]), touching[-1]))
        # The sweep keeps a power for each target at each arrival.
        held += len(onward) - len(whole) + len(delicate[-1]) + len(targets[-1]) * len(level.target) // 2
        if len(onward):
            waiting.append(onward)
    lit, left = np.concatenate(arrived), np.concatenate([np.zeros(0, _WEDGE), *waiting])
    power = lit["power"].sum(axis=1) * laser.power / len(laser.wavelengths)
    return Arrivals(
        _spans(lit), np.concatenate(targets), power, _spans(left), np.concatenate(delicate), np.concatenate(touching)
    )


def _spans(wedges: Wedges) -> Floats:
    return np.column_stack([wedges["low"], wedges["high"]])


def _first_wedges(laser: Laser, low: float, high: float) -> Wedges:
    # Three for each wavelength, so that none is as wide as a half turn.
    bounds = np.linspace(low, high, 4)
    wedges = np.zeros((len(laser.wavelengths), 3), _WEDGE)
    wedges["low"], wedges["high"] = bounds[:-1], bounds[1:]
    wedges["image"], wedges["handedness"], wedges["edge"] = laser.at, 1, -1
    wedges["power"] = S_SHARES[laser.polarization], 1 - S_SHARES[laser.polarization]
    wedges["wavelength"] = np.arange(len(laser.wavelengths))[:, None]
    return wedges.ravel()


def _take(waiting: deque[Wedges], most: int) -> Wedges:
    """The oldest wedges, so that short routes are known first."""
    taken = [waiting.popleft()]
    while waiting and sum(map(len, taken)) < most:
        taken.append(waiting.popleft())
    wedges = np.concatenate(taken)
    if len(wedges) > most:
        waiting.appendleft(wedges[most:])
    return wedges[:most]


def _split(
    flats: PlanarScene, targets: tuple[Target, ...], wedges: Wedges, budget: Budget
) -> tuple[Wedges, Indices] | None:
    """Wedges that each strike one thing, and what that is. None if the budget runs out first."""
    low, high = wedges["low"][:, None], wedges["high"][:, None]
    cuts = _aims_towards(wedges, _critical_headings(flats, targets, wedges))
    cuts = np.sort(np.hstack([low, np.minimum(cuts, high), high]), axis=1)
    parent, column = np.nonzero(cuts[:, 1:] > cuts[:, :-1])
    parts = wedges[parent]
    parts["low"], parts["high"] = cuts[parent, column], cuts[parent, column + 1]
    step = max(1, _BATCH_CELLS // len(flats.starts))
    struck = np.empty(len(parts), dtype=int)
    for first in range(0, len(parts), step):
        if budget.exhausted:
            return None
        struck[first : first + step] = _first_struck(flats, parts[first : first + step])
    # Most cuts are at corners out of sight. Those on a disc stay, since the side that it faces may be the cause.
    same = (parent[1:] == parent[:-1]) & (struck[1:] == struck[:-1]) & (struck[1:] < len(flats.starts))
    firsts, lasts = np.append(True, ~same), np.append(~same, True)
    joined = parts[firsts]
    joined["high"] = parts["high"][lasts]
    return joined, struck[firsts]


def _aims_towards(wedges: Wedges, headings: Floats, margin: float = 0) -> Floats:
    """For each wedge, the first aims from a margin before its low end whose rays would have these headings."""
    low = wedges["low"][:, None] - margin
    return np.asarray(low + (wedges["handedness"][:, None] * (headings - wedges["offset"][:, None]) - low) % math.tau)


def _headings_to(points: Floats, wedges: Wedges) -> Floats:
    image: Floats = wedges["image"]
    return np.arctan2(points[:, 1] - image[:, 1:], points[:, 0] - image[:, :1])


def _critical_headings(flats: PlanarScene, targets: tuple[Target, ...], wedges: Wedges) -> Floats:
    """The directions from each wedge's image in which a ray's fate can change."""
    to_centers, centers = flats.centers - wedges["image"][:, None], _headings_to(flats.centers, wedges)
    half_width = np.arcsin(flats.radii / np.maximum(np.linalg.norm(to_centers, axis=-1), flats.radii))
    sides = np.radians([t.facing + side for t in targets if t.facing is not None for side in (-90, 90)])
    return np.hstack(
        [
            _headings_to(flats.corners, wedges),
            centers - half_width,
            centers + half_width,
            np.tile(sides, (len(wedges), 1)),
        ]
    )


def _middle_rays(wedges: Wedges) -> Floats:
    headings = wedges["offset"] + wedges["handedness"] * (wedges["low"] + wedges["high"]) / 2
    return np.column_stack([np.cos(headings), np.sin(headings)])


def _first_struck(flats: PlanarScene, wedges: Wedges) -> Indices:
    """What each wedge's middle ray meets: an edge, a target (numbered after the edges), or -1 for nothing."""
    rows, edge = np.arange(len(wedges)), wedges["edge"]
    direction, image = _middle_rays(wedges)[:, None], wedges["image"][:, None]
    to_starts, along = flats.starts - image, flats.ends - flats.starts
    with np.errstate(divide="ignore", invalid="ignore"):
        distance = cross(to_starts, along) / cross(direction, along)
    begun = np.where(edge < 0, 0, distance[rows, edge])[:, None]
    crosses = (cross(direction, to_starts) > 0) != (cross(direction, flats.ends - image) > 0)
    crosses &= (distance > begun) & ~flats.in_line[edge]
    distance = np.where(crosses, distance, np.inf)
    acting = _acting(flats, wedges, crosses & flats.in_line[distance.argmin(axis=1)])

    to_centers = flats.centers - image
    half_chord_squared = flats.radii**2 - cross(direction, to_centers) ** 2
    entry = (direction * to_centers).sum(axis=-1) - np.sqrt(np.abs(half_chord_squared))
    behind = (wedges["crossed"][:, None] >> np.arange(len(flats.radii))) & 1 == 1
    entry = np.where((half_chord_squared > 0) & (entry > begun) & ~behind, entry, np.inf)
    disc = flats.disc_order[entry[:, flats.disc_order].argmin(axis=1)]
    struck = np.where(entry[rows, disc] < distance.min(axis=1), len(flats.starts) + disc, -1)
    struck = np.where((struck < 0) & crosses.any(axis=1), acting, struck)
    return np.where((edge < 0) & (direction[:, 0] @ flats.outward.T > 0).any(axis=1), -1, struck)


def _acting(flats: PlanarScene, wedges: Wedges, coinciding: Flags) -> Indices:
    """Of the edges that a wedge meets at once, the one that acts."""
    acting: Indices = coinciding.argmax(axis=1)
    tied = coinciding.sum(axis=1) > 1
    from_behind = cross(flats.ends - flats.starts, wedges["image"][tied, None] - flats.starts) < 0
    ranks = flats.ranks[np.arange(len(flats.starts)), from_behind.astype(int), wedges["wavelength"][tied, None]]
    acting[tied] = (coinciding[tied] * (1 + ranks)).argmax(axis=1)
    return acting


def _meet_edges(flats: PlanarScene, wedges: Wedges, edge: Indices) -> tuple[Wedges, Wedges]:
    """The light that is reflected, and the light that passes."""
    along = flats.ends[edge] - flats.starts[edge]
    left = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
    height = ((wedges["image"] - flats.starts[edge]) * left).sum(axis=1)
    where = edge, (height < 0).astype(int), wedges["wavelength"]
    passed = wedges.copy()
    passed["edge"], passed["crossed"] = edge, 0
    passed["surfaces"] += 1
    reflected = passed.copy()
    passed["power"] *= flats.passed[where]
    reflected["power"] *= flats.reflected[where]
    reflected["image"] -= 2 * height[:, None] * left
    reflected["offset"] = np.fmod(2 * np.arctan2(along[:, 1], along[:, 0]) - wedges["offset"], math.tau)
    reflected["handedness"] *= -1
    reflected["reflections"] += 1
    return reflected, passed


def _meet_targets(
    flats: PlanarScene, targets: tuple[Target, ...], wedges: Wedges, struck: Indices
) -> tuple[Flags, Wedges]:
    """Which wedges count at the target that they strike, and the light that goes on through."""
    counts = flats.accepts[struck, wedges["wavelength"]] & (wedges["counted"] >> struck & 1 == 0)
    for number in np.unique(struck):
        here = struck == number
        counts[here] &= _obeys(targets, targets[number], wedges[here])
    through = wedges.copy()
    through["counted"] |= counts.astype(np.int64) << struck
    through["crossed"] |= 1 << struck
    return counts, through[np.array([target.through for target in targets])[struck]]


def _obeys(targets: tuple[Target, ...], target: Target, wedges: Wedges) -> Flags:
    """Whether light keeps a target's rules on side, bounces and order."""
    obeys = np.ones(len(wedges), dtype=bool)
    if target.facing is not None:
        obeys &= _middle_rays(wedges) @ unit_vector(target.facing) < 0
    if target.bounces is not None:
        fewest, most = target.bounce_range
        obeys &= (fewest <= wedges["reflections"]) & (wedges["reflections"] <= most)
    for order in {other.order for other in targets if 0 < other.order < target.order}:
        obeys &= wedges["counted"] & sum(1 << k for k, other in enumerate(targets) if other.order == order) != 0
    return obeys
